"""Lines become reference strings."""

from collections.abc import Sequence

from citex_gui.reference import Found, Line, Place, Reference
from citex_gui.splitting.plain import plain


def one_per_line(lines: Sequence[Line], file: str = "") -> Found:
    texts = (plain(line.text) for line in lines)
    return Found([Reference(text, Place(file)) for text in texts if text], [])


split = one_per_line
