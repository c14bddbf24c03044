"""Files and pastes become a `Document`. A new format is one module and one row of `FORMATS`."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple

from citex_gui.errors import CitexError
from citex_gui.reading import text as plain_text
from citex_gui.reference import Document


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    reader: str


FORMATS: dict[str, Format] = {
    "text": Format("Plain text", (".txt", ".text"), "text.read"),
    "pdf": Format("PDF", (".pdf",), "pdf.read"),
    "docx": Format("Word document", (".docx",), "docx.read"),
    "xlsx": Format("Excel workbook", (".xlsx",), "table.read_xlsx"),
    "rtf": Format("Rich text", (".rtf",), "rtf.read"),
    "html": Format("Web page", (".html", ".htm"), "html.read"),
    "markdown": Format("Markdown", (".md",), "markdown.read"),
    "latex": Format("LaTeX", (".bbl", ".tex"), "latex.read"),
    "bibtex": Format("BibTeX", (".bib",), "bibtex.read"),
    "ris": Format("RIS", (".ris",), "ris.read"),
    "csv": Format("CSV or TSV table", (".csv", ".tsv"), "table.read_csv"),
}


def read_file(path: Path, *, one_per_line: bool = False) -> Document:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CitexError(f"{path.name}: {error.strerror}.") from error
    return read_bytes(data, path.name, one_per_line=one_per_line)


def read_bytes(data: bytes, name: str = "", *, one_per_line: bool = False) -> Document:
    if PurePath(name).suffix.lower() in (".pdf", ".docx", ".xlsx"):
        return _reader(name)(data, name)
    return read_text(plain_text.decode(data), name, one_per_line=one_per_line)


def read_text(text: str, name: str = "", *, one_per_line: bool = False) -> Document:
    read = plain_text.read_one_per_line if one_per_line else _reader(name)
    return read(plain_text.with_line_feeds(text), name)


def read_html(text: str, name: str = "") -> Document:
    return _reader(".html.html")(text, name)


def _reader(name: str) -> Callable[..., Document]:
    suffix = PurePath(name).suffix.lower()
    format = next((f for f in FORMATS.values() if suffix in f.suffixes), FORMATS["text"])
    module, function = format.reader.split(".")
    reader: Callable[..., Document] = getattr(import_module(f"{__name__}.{module}"), function)
    return reader
