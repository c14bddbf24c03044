"""Which of our fields the fields of an imported entry hold. Readers and writers share this."""

import re
from collections.abc import Sequence

from citex_gui.fields import FIELDS
from citex_gui.reference import Field

Fields = tuple[Field, ...]
Pairs = Sequence[tuple[str, str]]

# `Imported.preamble` is the blocks that go before the entry, then those that go at the file's end.
BLOCK_BREAK, ENTRY_PLACE = "\f", "\v"

_DATE = (Field.YEAR, Field.MONTH)
_BIBTEX: dict[str, Fields] = {
    **{
        name: (field,)
        for field, row in FIELDS.items()
        for name in (row.bibtex, row.biblatex)
        if name
    },
    "date": _DATE,
    "subtitle": (Field.TITLE,),
    "booksubtitle": (Field.BOOKTITLE,),
    "school": (Field.INSTITUTION,),
    "organization": (Field.INSTITUTION,),
    "issue": (Field.NUMBER,),
}
_RIS: dict[str, Fields] = {
    tag: fields
    for tags, fields in {
        "AU A1": (Field.AUTHOR,),
        "A2 ED": (Field.EDITOR,),
        "TI T1": (Field.TITLE,),
        "T2 JF JO JA J2": (Field.JOURNAL,),
        "BT": (Field.BOOKTITLE,),
        "PY Y1 DA": _DATE,
        "SP EP": (Field.PAGES,),
        "PB": (Field.PUBLISHER,),
        "CY PP": (Field.ADDRESS,),
    }.items()
    for tag in tags.split()
} | {
    FIELDS[field].ris: (field,)
    for field in map(
        Field,
        re.findall(
            r"\w+",
            "translator series volume number edition genre doi url isbn pmid pmcid accessed note",
        ),
    )
}
_ISSN = re.compile(r"(?<![\d-])\d{4}-?\d{3}[\dXx](?![\d-])")
_REMARKS = {f"{row.name}: ": field for field, row in FIELDS.items()}


def bibtex_name(written: str) -> str:
    """A field's name, less the comment lines that may stand above it."""
    return written.rpartition("\n")[2].strip().lower()


def bibtex_fields(pairs: Pairs) -> list[Fields]:
    """For each field of a BibTeX entry, the fields of ours that it holds."""
    named = {bibtex_name(name): value for name, value in reversed(pairs)}
    held = dict(_BIBTEX)
    archive = named.get("archiveprefix") or named.get("eprinttype")
    if archive and "arxiv" not in archive.lower():
        held["eprint"] = ()
    elif archive:
        held["archiveprefix"] = held["eprinttype"] = (Field.EPRINT,)
    if not archive and "://" in named.get("eprint", ""):  # publishers put a PDF's address there
        held["eprint"] = ()
    if "url" not in named and re.fullmatch(
        r"\W*(?:\\url\W)?https?://\S+", named.get("howpublished", "")
    ):
        held["howpublished"] = (Field.URL,)
    # Where an entry has two fields for one of ours, the second is carried as an unknown one.
    for second, firsts in (
        ("issue", "number"),
        ("organization", "school institution"),
        ("location", "address"),
    ):
        if not named.keys().isdisjoint(firsts.split()):
            held[second] = ()
    return [held.get(bibtex_name(name), ()) for name, _ in pairs]


def ris_fields(kind: str, pairs: Pairs) -> list[Fields]:
    """For each line of an RIS record of type `kind`, the fields of ours that it holds."""
    held = dict(_RIS)
    tags = {tag for tag, _ in pairs}
    if kind in ("CHAP", "ECHAP", "CONF", "CPAPER", "ENCYC", "DICT"):
        held |= dict.fromkeys(("T2", "C3", "JF", "JO"), (Field.BOOKTITLE,))
    elif kind in ("BOOK", "EBOOK", "EDBOOK"):
        held |= {"T2": (Field.SERIES,), "BT": (Field.TITLE,), "A3": (Field.EDITOR,)}
        if "A3" in tags:  # then A2 is the editor of the series
            held["A2"] = ()
        if kind == "EDBOOK":
            held["AU"] = (Field.EDITOR,)
    elif kind in ("THES", "RPRT"):
        held |= {"T2": (Field.SERIES,), "PB": (Field.INSTITUTION,)}
    if kind in ("BOOK", "EBOOK", "EDBOOK", "THES") and "EP" not in tags:
        held["SP"] = (Field.PAGETOTAL,)
    if kind in ("JOUR", "EJOUR"):  # here these are a database's class, and a book's tags reused
        held |= {"M3": (), "ET": (), "A4": ()}
    if not any(
        tag in ("DB", "DP") and re.search("(?i)pubmed|medline|nlm", text) for tag, text in pairs
    ):
        held["AN"] = ()

    def fields(tag: str, text: str) -> Fields:
        if tag == "N1" and (field := _REMARKS.get(text[: text.find(": ") + 2])):
            return (field,)
        if (tag == "SN" and _ISSN.search(text)) or (tag == "C2" and not text.startswith("PMC")):
            return ()
        if tag == "SP" and not text.isdigit():
            return (Field.PAGES,)
        return held.get(tag, ())

    return [fields(tag, text) for tag, text in pairs]
