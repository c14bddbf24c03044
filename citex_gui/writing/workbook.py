"""An Excel workbook that is ready to hand on."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, BinaryIO
from urllib.parse import quote

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Color, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter

from citex_gui.errors import CitexError
from citex_gui.fields import FIELDS
from citex_gui.records.warnings import DOUBTFUL_BELOW, is_doubtful, warnings_of
from citex_gui.reference import Field, Reference
from citex_gui.writing import columns
from citex_gui.writing.cells import row_of
from citex_gui.writing.options import Options

OVERFLOW_SHEET = "Long cells"
CONTINUED = re.compile(rf"\[continued in “{OVERFLOW_SHEET}”, row \d+\]")

_LONGEST_CELL = 32_767  # Excel's limits, in UTF-16 units
_LONGEST_LINK = 2_000
_MOST_COLUMNS = 16_384
_MOST_LINKS = 65_000
_PART = 16_000  # characters, which may be two units each
_ROWS_TO_FIT = 500  # widths are written before the first row
_LINE_HEIGHT, _MOST_LINES = 15, 10
_WIDEST = {columns.SOURCE: 70, FIELDS[Field.TITLE].name: 50}
_NUMBERS = (Field.YEAR, Field.MONTH, Field.VOLUME, Field.NUMBER, Field.EDITION, Field.PAGETOTAL)
# XML has no place for these characters, and Excel reads "_x0041_" as "A".
_TO_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_COLOURS = {
    field: InlineFont(rFont="Calibri", sz=11, color=Color(f"FF{row.colour[1:]}"))
    for field, row in FIELDS.items()
}


def write(references: Iterable[Reference], stream: BinaryIO, options: Options) -> list[str]:
    headings, own = columns.chosen(options)
    if len(headings) > _MOST_COLUMNS:
        raise CitexError(f"Excel holds at most {_MOST_COLUMNS:,} columns: choose fewer, or CSV.")
    rows = ((reference, row_of(reference, headings, own)) for reference in references)
    first = list(islice(rows, _ROWS_TO_FIT))
    book = _Book(headings, [texts for _, texts in first])
    try:
        for reference, texts in chain(first, rows):
            book.append(reference, texts)
    except BaseException:
        book.discard()
        raise
    return book.save(stream)


class _Book:
    def __init__(self, headings: list[str], sample: list[list[str]]) -> None:
        self._book = Workbook(write_only=True)
        self._sheet = self._book.create_sheet("References")
        self._headings = headings
        self._fields = [columns.FIELD_COLUMNS.get(heading) for heading in headings]
        self._rests: list[list[str]] = []
        self._rows = 1
        self._links = 0
        self._styles = {style.name: self._registered(style) for style in _styles()}
        self._widths = [_fitted(*texts) for texts in zip(headings, *sample, strict=True)]
        for index, width in enumerate(self._widths, 1):
            self._sheet.column_dimensions[get_column_letter(index)].width = width
        self._sheet.freeze_panes = "B2" if headings[0] == columns.KEY else "A2"
        self._sheet.print_title_rows = "1:1"
        self._sheet.page_setup.orientation = "landscape"
        self._sheet.append(
            [self._heading(*each) for each in zip(headings, self._fields, strict=True)]
        )

    def append(self, reference: Reference, texts: list[str]) -> None:
        self._rows += 1
        doubtful = set() if reference.checked else _doubtful(reference)
        row: list[object] = []
        for heading, field, text in zip(self._headings, self._fields, texts, strict=True):
            style = "Doubtful" if (field or heading) in doubtful else "Reference"
            if not text and style == "Reference":
                row.append(None)
                continue
            link = _link(field, text) if self._links < _MOST_LINKS else ""
            cell = self._cell(
                self._value(reference, heading, field, text), style + " link" * bool(link)
            )
            if heading == columns.CONFIDENCE:
                cell.number_format = "0.00"
            if link:
                cell.hyperlink = link
                self._links += 1
            row.append(cell)
        lines = max(map(_lines, texts, self._widths))  # LibreOffice does not fit rows by itself
        self._sheet.row_dimensions[self._rows].height = _LINE_HEIGHT * min(lines, _MOST_LINES) + 3
        self._sheet.append(row)
        del self._sheet.row_dimensions[self._rows]

    def save(self, stream: BinaryIO) -> list[str]:
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(self._headings))}{self._rows}"
        if self._rests:
            sheet = self._book.create_sheet(OVERFLOW_SHEET)
            sheet.column_dimensions["A"].width = 40
            for parts in self._rests:
                sheet.append([self._cell(_escaped(part), "Reference") for part in parts])
        self._book.save(stream)
        notice = f"Text too long for one cell goes on in the sheet “{OVERFLOW_SHEET}”."
        return [notice] if self._rests else []

    def discard(self) -> None:
        """The library keeps the rows in a temporary file, which only saving removes."""
        with suppress(OSError):
            self._sheet.close()
            self._sheet._writer.cleanup()

    def _value(self, reference: Reference, heading: str, field: Field | None, text: str) -> object:
        if heading == columns.CONFIDENCE:
            return float(text)
        if field in _NUMBERS and re.fullmatch("[1-9][0-9]{0,8}", text):
            return int(text)  # so that it sorts and filters as a number
        if len(text) > _PART // 4 and len(_escaped(text).encode("utf-16-le")) // 2 > _LONGEST_CELL:
            step = _PART if _escaped(text) == text else _PART // 4
            mark = f"[continued in “{OVERFLOW_SHEET}”, row {len(self._rests) + 1}]"
            self._rests.append(
                [mark, *(text[at : at + step] for at in range(step, len(text), step))]
            )
            return _escaped(text[:step]) + mark
        if heading == columns.SOURCE and reference.spans:
            return CellRichText(list(_runs(reference)))
        return _escaped(text)

    def _heading(self, heading: str, field: Field | None) -> Any:
        cell = self._cell(_escaped(heading), "Heading")
        if field:  # the header is the legend to the source text's colours
            cell.font = Font(
                name="Calibri", size=11, bold=True, color=f"FF{FIELDS[field].colour[1:]}"
            )
        return cell

    def _cell(self, value: Any, style: str) -> Any:
        cell = WriteOnlyCell(self._sheet, value)
        if isinstance(value, str):
            cell.data_type = "s"  # or "=x" is a formula and "#N/A" an error
        cell.style = self._styles[style]
        return cell

    def _registered(self, style: NamedStyle) -> NamedStyle:
        self._book.add_named_style(style)
        return style


def _styles() -> Iterator[NamedStyle]:
    alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
    plain = Font(name="Calibri", size=11)
    link = Font(name="Calibri", size=11, color="FF0B57D0", underline="single")
    for name, fill in ("Reference", PatternFill()), ("Doubtful", PatternFill("solid", "FFFFF0C2")):
        yield NamedStyle(name, plain, fill, alignment=alignment)
        yield NamedStyle(f"{name} link", link, fill, alignment=alignment)
    bold = Font(name="Calibri", size=11, bold=True)
    yield NamedStyle(
        "Heading", bold, PatternFill("solid", "FFF3F4F6"), alignment=Alignment(vertical="center")
    )


def _doubtful(reference: Reference) -> set[str]:
    """The fields, and the headings of other columns, whose cells are tinted."""
    values = reference.record.values
    doubtful: set[str] = {field for field in values if values[field].confidence < DOUBTFUL_BELOW}
    for notice in warnings_of(reference):
        doubtful |= {columns.WARNINGS, notice.field or columns.WARNINGS}
    return doubtful | {columns.CONFIDENCE} if is_doubtful(reference) else doubtful


def _runs(reference: Reference) -> Iterator[TextBlock | str]:
    """Each span takes the white space after it, since Excel drops a run that has nothing else."""
    text, done = reference.text, 0
    ends = [*(span.start for span in reference.spans[1:]), len(text)]
    for span, limit in zip(reference.spans, ends, strict=True):
        start = span.start if text[done : span.start].strip() else done
        if start > done:
            yield _escaped(text[done:start])
        done = span.end if text[span.end : limit].strip() else limit
        yield TextBlock(_COLOURS[span.field], _escaped(text[start:done]))
    if text[done:]:
        yield _escaped(text[done:])


def _escaped(text: str) -> str:
    return _TO_ESCAPE.sub(lambda match: f"_x{ord(match.group()):04X}_", text)


def _link(field: Field | None, text: str) -> str:
    prefixes = {
        Field.DOI: "https://doi.org/",
        Field.PMID: "https://pubmed.ncbi.nlm.nih.gov/",
        Field.EPRINT: "https://arxiv.org/abs/",
    }
    link = ""
    if text and field and field in prefixes:
        link = prefixes[field] + quote(text, safe="/():;", errors="replace")
    elif field is Field.URL and re.fullmatch(r"https?://[\w.-]+(?::\d+)?(?:[/?#]\S*)?", text):
        link = quote(text, safe="%/:?#@!$&'()*+,;=", errors="replace")
    return link if len(link) <= _LONGEST_LINK else ""


def _fitted(heading: str, *texts: str) -> float:
    """Wide enough for nine cells in ten, and for the heading with its filter button."""
    widths = sorted(_width(text[:100]) for text in texts if text) or [0]
    usual = widths[len(widths) * 9 // 10] + 2
    return max(_width(heading[:40]) + 5, min(usual, _WIDEST.get(heading, 36)))


def _lines(text: str, width: float) -> int:
    length = _width(text[:1000])
    return text.count("\n") + (1 if length < width else int(length * 1.1 // width) + 1)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
