"""RIS, as EndNote, Zotero and Mendeley read it."""

import re
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

from citex_gui.fields import FIELDS, TYPES
from citex_gui.reference import (
    NAME_FIELDS,
    OTHERS,
    EntryType,
    Field,
    Name,
    Origin,
    Record,
    Reference,
)
from citex_gui.syntax.aliases import ris_fields
from citex_gui.writing.carried import ET_AL, LEFTOVER, RIS_NAMES, leftover, unknown_fields
from citex_gui.writing.edits import Written, with_edits
from citex_gui.writing.options import Options
from citex_gui.writing.placement import genre, is_number, month_number, placed

_RANGE = re.compile(r"(\w+)[–-]+(\w+)")
_TAGS = {name: tag for tag, name in RIS_NAMES.items()}


def write(references: Iterable[Reference], stream: BinaryIO, _: Options) -> list[str]:
    for reference in references:
        kind = TYPES[reference.record.entry_type].ris
        if (imported := reference.imported) and imported.format == "ris":
            if reference.record.type_origin is not Origin.TYPED:
                kind = imported.entry_type
            lines = with_edits(reference, imported, partial(_lines, reference.record, kind))
        else:
            lines = _lines(reference.record, kind) + _unknown_lines(reference)
        key = Written("ID", reference.key)
        lines = [key if line.name == "ID" else line for line in lines]
        lines = [Written("TY", kind), *lines, *([] if key in lines else [key]), Written("ER", "")]
        text = "".join(f"{tag}  - {value}\n" for tag, value, _ in lines) + "\n"
        stream.write(text.replace("\n", "\r\n").encode(errors="replace"))
    return []


def _lines(record: Record, kind: str) -> list[Written]:
    places = placed(record)
    lines: list[Written] = []
    for field in filter(places.__contains__, Field):
        source = places[field]
        pairs = _pairs(record, field, source)
        if not _is_understood(field, pairs, kind) or (
            pairs and any(pairs[0][0] == line.name != "N1" for line in lines)
        ):
            pairs = [("N1", f"{FIELDS[field].name}: {record.text(source)}")]
        lines += [Written(tag, " ".join(text.split()), source) for tag, text in pairs]
    if Field.GENRE not in places and genre(record):
        lines.append(Written("M3", genre(record)))
    if record.leftover:
        lines.append(Written("N1", " ".join(f"{LEFTOVER}: {leftover(record)}".split())))
    return lines


def _is_understood(field: Field, pairs: list[tuple[str, str]], kind: str) -> bool:
    """A tag's meaning changes with the type: a book's T2 is its series, not a journal."""
    return not pairs or field in ris_fields(kind, pairs)[0]


def _pairs(record: Record, field: Field, source: Field) -> list[tuple[str, str]]:
    tag, text = FIELDS[field].ris, record.text(source)
    if field in NAME_FIELDS:
        if field is Field.EDITOR and record.entry_type is EntryType.BOOK:
            tag = "ED"  # Zotero takes a book's A2 for the editor of its series
        names = record.names(field) or (Name(text, organisation=True),)
        et_al = "N1", f"{FIELDS[field].name}: {ET_AL}"
        return [et_al if name == OTHERS else (tag, _name(name)) for name in names]
    if field is Field.MONTH:
        year, month = record.text(Field.YEAR), month_number(record)
        return [(tag, f"{year}/{month:02}//")] if month and is_number(year) else [("", text)]
    if field is Field.PAGES and (pages := _RANGE.fullmatch(text)):
        return [("SP", pages[1]), ("EP", pages[2])]
    if field is Field.PMID:
        return [(tag, text), ("DB", "PubMed")]
    return [(tag, text)]


def _name(name: Name) -> str:
    family = f"{name.particle} {name.family}".strip()
    if name.organisation:
        return f"{family},"  # the comma keeps EndNote from turning it into initials
    return ", ".join(
        [family, name.given, name.suffix] if name.suffix else filter(None, [family, name.given])
    )


def _unknown_lines(reference: Reference) -> list[Written]:
    lines = []
    for name, text in unknown_fields(reference).items():
        if name == "keywords":
            lines += [Written("KW", word) for word in re.split(r"\s*[,;]\s*", text) if word]
        else:
            lines.append(
                Written(_TAGS[name], text) if name in _TAGS else Written("N1", f"{name}: {text}")
            )
    return lines
