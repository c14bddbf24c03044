"""Plain text, and the step from bytes to text that every text format shares."""

import re

from citex_gui.errors import MAX_FILE_BYTES, CitexError
from citex_gui.reference import Document, Line

_LINE_END = re.compile(r"\r\n|\r|\n")
_NO_TEXT = re.compile(r"[\0\ufeff]|\x1b\[[\d;]{0,20}[mK]")  # the last: a terminal's colour codes
_OTHER_BREAK = re.compile("[\v\x85\u2028\u2029]")  # Word's soft break, and Unicode's own


def decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=MAX_FILE_BYTES)["encoding"]
    if encoding is None:
        raise CitexError(
            "This is a binary file, not a list of references. "
            "Save the list as text, DOCX, RTF or PDF."
        )
    return data.decode(encoding, "replace")


def tidied(text: str) -> str:
    """Return the text with LF for every line end, and without marks that are never text."""
    return _NO_TEXT.sub("", _LINE_END.sub("\n", text))


def read(text: str, name: str) -> Document:
    pages = _OTHER_BREAK.sub("\n", text).split("\f")
    lines = [line for number, page in enumerate(pages) for line in _lines(page, number)]
    return Document(name, lines)


def read_one_per_line(text: str, name: str) -> Document:
    return Document(name, _lines(text, 0))


def _lines(text: str, page: int) -> list[Line]:
    lines = []
    for line in text.removesuffix("\n").split("\n"):
        words = line.lstrip()
        margin = line[: len(line) - len(words)] if words else ""
        lines.append(Line(words.rstrip(), page, float(len(margin.expandtabs(4)))))
    return lines
