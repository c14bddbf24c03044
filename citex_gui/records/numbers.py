"""Page ranges, volumes, issues and editions."""

import re

from citex_gui import cues

_DASH = r"\s?[-‐‑‒–—−~]{1,3}\s?"
_RANGE = re.compile(
    rf"(?<![\w.])([A-Za-z]{{0,2}})(\d{{1,9}}){_DASH}([A-Za-z]{{0,2}})(\d{{1,9}})(?!\d)"
)
_OTHER_RANGE = re.compile(rf"(?<=\w){_DASH}(?=\w)")
_ISSUES = re.compile(rf"(\d{{1,4}}){_DASH}(\d{{1,4}})")
_ORDINALS = (
    "first erste première primera primeira prima",
    "second zweite deuxième seconde segunda seconda ii",
    "third dritte troisième tercera terceira terza iii",
    "fourth vierte quatrième cuarta quarta iv",
    "fifth fünfte cinquième quinta",
    "sixth sechste sixième sexta sesta",
    "seventh siebte septième séptima sétima settima",
    "eighth achte huitième octava oitava ottava",
    "ninth neunte neuvième novena nona",
    "tenth zehnte dixième décima decima",
)
_ORDINAL = {
    word: str(number) for number, words in enumerate(_ORDINALS, 1) for word in words.split()
}
_EDITION = re.compile(
    rf"(?i)(\d+)(?:\s?-?(?:st|nd|rd|th|d|[eè]me|[eè]re|re|[eaªºе])(?![^\W\d]))?|\b({'|'.join(_ORDINAL)})\b"
)


def pages(text: str) -> str:
    """ "1234-9" is 1234–1239, and "e1234" stays."""
    return _OTHER_RANGE.sub("–", _RANGE.sub(_written_out, text))


def _written_out(found: re.Match[str]) -> str:
    prefix, first, last_prefix, last = found.groups()
    whole = first[: max(len(first) - len(last), 0)] + last
    if int(whole) > int(first) and last_prefix in ("", prefix):
        return f"{prefix}{first}–{prefix}{whole}"
    return f"{prefix}{first}–{last_prefix}{last}"


def issue(text: str) -> str:
    """A double issue or volume is a range; a report's number such as 93-12 is not."""
    found = _ISSUES.fullmatch(text)
    return f"{found[1]}–{found[2]}" if found and 0 < int(found[2]) - int(found[1]) < 12 else text


def edition(text: str) -> str:
    """The number alone where the text says no more than that."""
    found = _EDITION.search(text)
    if found and cues.only_cues(text[: found.start()] + " " + text[found.end() :]):
        return found[1] or _ORDINAL.get(found[2].lower(), text)
    return text
