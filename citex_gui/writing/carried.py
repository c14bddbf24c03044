"""What a reference carries that a format has no field for, so that no export drops it."""

from citex_gui.fields import FIELDS
from citex_gui.reference import NAME_FIELDS, OTHERS, Field, Record, Reference
from citex_gui.syntax.aliases import bibtex_fields, bibtex_name, ris_fields
from citex_gui.syntax.bibtex_values import expanded, macros_of, plain_value

LEFTOVER = "Unparsed text"
ET_AL = "et al."
RIS_NAMES = {
    "AB": "abstract",
    "KW": "keywords",
    "LA": "language",
    "SN": "issn",
    "ST": "shorttitle",
    "CN": "callnumber",
}


def leftover(record: Record) -> str:
    return " | ".join(record.leftover)


def remarks(record: Record, homeless: list[Field]) -> list[str]:
    """Lines for a note: values with no place of their own, "et al." and the leftover text."""
    lines = [f"{FIELDS[field].name}: {record.text(field)}" for field in homeless]
    lines += [
        f"{FIELDS[field].name}: {ET_AL}" for field in NAME_FIELDS if OTHERS in record.names(field)
    ]
    return [*lines, f"{LEFTOVER}: {leftover(record)}"] if record.leftover else lines


def unknown_fields(reference: Reference) -> dict[str, str]:
    """An imported entry's other fields as plain text, by their BibTeX names where they have one."""
    if not (imported := reference.imported):
        return {}
    pairs = imported.fields
    if imported.format == "bibtex":
        macros = macros_of(imported.preamble)
        found = [
            (bibtex_name(name), plain_value(name, expanded(value, macros)))
            for (name, value), held in zip(pairs, bibtex_fields(pairs), strict=True)
            if not held and not bibtex_name(name).startswith(("%", "crossref"))
        ]
    elif imported.format == "ris":
        names = RIS_NAMES | {"N2": "abstract"}
        found = [
            (names.get(tag, f"ris-{tag.lower()}"), text)
            for (tag, text), held in zip(pairs, ris_fields(imported.entry_type, pairs), strict=True)
            if not held and tag != "ID"
        ]
    else:
        found = list(pairs)
    merged: dict[str, list[str]] = {}
    for name, text in found:
        if text:
            merged.setdefault(name, []).append(" ".join(text.split()))
    return {name: ", ".join(texts) for name, texts in merged.items()}
