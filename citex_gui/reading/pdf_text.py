"""A PDF page's text, as stretches of words with their places. Only this file talks to pdfium."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from citex_gui.errors import CitexError

DAMAGED = "This PDF is cut short or damaged. Download or export it again."

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
# pdfium gives a hyphen at a line's end as U+FFFE or U+0002, with no line break after it.
_WORD = re.compile(r"[^ \t\r\n\x02\ufffe]+[\x02\ufffe]?")
_CODES = {"\x02": "-", "\ufffe": "-"}
# TeX's bitmap fonts name no characters, so these come as their positions in the font.
_CODES |= {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
_CODES |= {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—"}
_CHARACTERS = str.maketrans(_CODES)
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|bx|[-.]b[di]?$|T[BZ]I?$", re.I)
_WIDEST_SPACE = 0.85  # in font sizes; the narrowest gutter is 1


class Stretch(NamedTuple):
    """Words that follow each other on one baseline. Lengths are in points; `y` grows downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool = False


class Page(NamedTuple):
    stretches: list[Stretch]
    sideways: list[str]  # stamps in the margin, watermarks


class _Word(NamedTuple):
    stretch: Stretch
    index: int
    angle: int


def pages(data: bytes) -> list[Page]:
    with _PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                return [_page(document, number) for number in range(len(document))]
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise CitexError(
                    "This PDF is protected by a password. "
                    "Open it and save a copy without one, or paste its references."
                ) from error
            raise CitexError(DAMAGED) from error


def _page(document: pdfium.PdfDocument, number: int) -> Page:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        words = list(_words(text))
        angles = Counter(word.angle for word in words)
        upright = max(angles, key=angles.__getitem__, default=0)
        runs = _runs([word for word in words if word.angle == upright])
        sideways = " ".join(word.stretch.text for word in words if word.angle != upright)
        return Page([_stretch(run, text) for run in runs], [sideways] if sideways else [])


def _words(page: pdfium.PdfTextPage) -> Iterator[_Word]:
    handle, count = page.raw, page.count_chars()
    text = page.get_text_range()
    if len(text) != count:  # indexes must agree with pdfium's
        codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(count))
        text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for match in _WORD.finditer(text):
        middle = (match.start() + match.end() - 1) // 2
        raw.FPDFText_GetMatrix(handle, middle, matrix)
        size = abs(raw.FPDFText_GetFontSize(handle, middle)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        raw.FPDFText_GetCharOrigin(handle, match.start(), x, y)
        left = x.value * cos + y.value * sin
        raw.FPDFText_GetCharOrigin(handle, middle, x, y)
        raw.FPDFText_GetLooseCharBox(handle, match.end() - 1, box)
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        if size < 2:  # a bitmap font states none
            size = max(abs(box.top - box.bottom), 7)
        word = match[0].translate(_CHARACTERS)
        word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        stretch = Stretch(word, left, max(left, right), x.value * sin - y.value * cos, size)
        yield _Word(stretch, middle, round(math.degrees(angle) / 15) % 24)


def _runs(words: list[_Word]) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for word in words:
        if run:
            last, this = run[-1].stretch, word.stretch
            size = max(last.size, this.size)
            if abs(this.y - last.y) > size * 0.6 or not (
                -size < this.left - last.right < size * _WIDEST_SPACE
            ):
                yield run
                run = []
        run.append(word)
    if run:
        yield run


def _stretch(run: list[_Word], page: pdfium.PdfTextPage) -> Stretch:
    longest = max(run, key=lambda word: len(word.stretch.text))
    return longest.stretch._replace(
        text=" ".join(word.stretch.text for word in run),
        left=run[0].stretch.left,
        right=run[-1].stretch.right,
        bold=all(_is_bold(page, word.index) for word in (run[-1], longest, run[0])),
    )


def _is_bold(page: pdfium.PdfTextPage, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    return bool(_BOLD.search(name.value))
