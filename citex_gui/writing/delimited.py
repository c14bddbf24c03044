"""CSV that Excel opens rightly: UTF-8 with a BOM, and no cell that it would turn into another."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import BinaryIO

from citex_gui.records import numbers
from citex_gui.reference import Field, Reference
from citex_gui.writing import columns
from citex_gui.writing.cells import row_of
from citex_gui.writing.options import Options

_FORMULA = r"\s*[=+\-@]|[\t\r]"
# Excel makes a date of 3/4, drops the zeros of 052301 and 2103.10000, and rounds an ISBN.
_ALTERED = r"(?:\d\d?[-/]\d{1,4}|\d{4}[-/]\d\d?|0\d+|\d+\.\d*0|\d{12,}|\d+[eE]\d+|\(\d+\))\Z"
_FORMULA_CELL = re.compile(rf"'*(?:{_FORMULA})")
_GUARDED_CELL = re.compile(rf"'*(?:{_FORMULA}|{_ALTERED})")


def write(references: Iterable[Reference], stream: BinaryIO, options: Options) -> list[str]:
    headings, own = columns.chosen(options)
    fields = [columns.FIELD_COLUMNS.get(heading) for heading in headings]
    stream.write(codecs.BOM_UTF8)
    table = csv.writer(codecs.getwriter("utf-8")(stream, "replace"))
    table.writerow(_guarded(heading, None) for heading in headings)
    for reference in references:
        table.writerow(map(_guarded, row_of(reference, headings, own), fields))
    return []


def _guarded(cell: str, field: Field | None) -> str:
    """An apostrophe keeps a cell text. One that has apostrophes gets another, to be read back."""
    if field in (Field.VOLUME, Field.NUMBER):
        cell = numbers.issue(cell)
    guard = _GUARDED_CELL if field or cell.startswith("'") else _FORMULA_CELL
    return f"'{cell}" if guard.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _GUARDED_CELL.match(cell) else cell
