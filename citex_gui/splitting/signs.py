"""Patterns that several steps look for."""

import re

CJK = "\u3040-\u30ff\u3400-\u9fff"
WIDE = re.compile(f"[{CJK}\u3000-\u303f\uff00-\uffef]")
YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?<![\d/]....)(?!\d)")
LINK = re.compile(r"https?://|ftp://|www\.|\b10\.\d{4,9}/|arxiv:|\bisbn\b|\bpmid\b", re.I)


def is_dated_or_linked(text: str) -> bool:
    return bool(YEAR.search(text) or LINK.search(text))
