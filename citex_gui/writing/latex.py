"""Plain text to LaTeX that compiles with no package, and that BibTeX's styles cannot damage.

BibTeX takes `{\\...}` for one letter when it sorts, abbreviates or changes case, and leaves any
other braced group alone. It counts `\\{` as a brace, so braces are written by name.
"""

import re
import unicodedata
from functools import lru_cache

from citex_gui.writing.latex_symbols import ACCENTS, SYMBOLS

# White space is collapsed first, so these two can stand for the braces that protect capitals.
_OPEN, _CLOSE = "\t", "\n"
_SPECIAL = re.compile(r"[&%_#$~^\\{}<>|\x00-\x1f\x7f]")
_SPECIAL_OR_ACCENTED = re.compile(
    r"[A-Za-z][\u0300-\u036f]+|[^ -~][\u0300-\u036f]*|[&%_#$~^\\{}<>|]"
)
_OPENING_QUOTE = re.compile(r'(?<![^\s(\[{])"(?=\S)')
_GREEK_WORD = re.compile(r"[\u0370-\u03ff\u1f00-\u1fff]{4}")

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_ENGLISH = frozenset(re.findall(r"\w+", "and at by for from its of on the to with"))
_UNCAPITALISED = _ENGLISH | frozenset(
    re.findall(r"\w+", "a an as between but in into nor or over s t through under via vs without")
)


class Encoder:
    """Encodes the values of one export, and remembers the symbols that it had to approximate."""

    def __init__(self) -> None:
        self.approximated: dict[str, str] = {}

    def text(self, text: str) -> str:
        return self._encode(_tidy(text))

    def title(self, text: str, *, every_capital: bool = True) -> str:
        """Encode `text`, with the capitals that a style must not lower in braces.

        In an English title that capitalises every word, only acronyms and the like are known to
        be meant. Anywhere else a capital is there for a reason: a name, a German noun.
        """
        text = _tidy(text)
        if text[1:].islower():
            return self._encode(text)
        words = list(_WORD.finditer(text))
        every_capital = every_capital and not _is_title_case([word.group() for word in words])
        pieces: list[str] = []
        done = 0
        for word in words:
            if _keeps_its_case(word, every_capital):
                gap = text[done : word.start()]
                if pieces and gap in (" ", "-", "&", ".", "/"):
                    pieces[-1:] = gap, word.group(), _CLOSE
                else:
                    pieces += gap, _OPEN, word.group(), _CLOSE
                done = word.end()
        return self._encode("".join(pieces) + text[done:])

    def _encode(self, text: str) -> str:
        if text.isascii():
            return _SPECIAL.sub(self._character, text)
        if _GREEK_WORD.search(text) or any(map(_is_foreign, _SPECIAL_OR_ACCENTED.findall(text))):
            return _SPECIAL_OR_ACCENTED.sub(_among_foreign, text)
        text = _SPECIAL_OR_ACCENTED.sub(self._character, text)
        return text.replace("?`", "?{}`").replace("!`", "!{}`")  # else the ligatures ¿ and ¡

    def _character(self, match: re.Match[str]) -> str:
        if (latex := _latex(symbol := match.group())) is None:
            from anyascii import anyascii

            self.approximated[symbol] = anyascii(symbol) or "?"
            return self.text(self.approximated[symbol])
        return latex


def _tidy(text: str) -> str:
    text = " ".join(text.split())
    if '"' in text:  # a straight quote prints as a closing one, and is a command in German
        text = _OPENING_QUOTE.sub("``", text).replace('"', "''")
    return unicodedata.normalize("NFC", text)


def _is_title_case(words: list[str]) -> bool:
    return not _ENGLISH.isdisjoint(words) and not any(
        word[0].islower() and word.islower() and word not in _UNCAPITALISED for word in words
    )


def _keeps_its_case(match: re.Match[str], every_capital: bool) -> bool:
    word, start = match.group(), match.start()
    if word == word.lower() or min(word) > "\u036f":  # BibTeX cannot lower other scripts
        return False
    if word[1:] != word[1:].lower():
        return True
    if start == 0:
        return False
    after = match.string[max(0, start - 2) : start]
    if word == "A" and after == ": ":
        return False
    starts_sentence = after in (". ", "? ", "! ")
    return every_capital or starts_sentence or len(word) == 1 or not word.isalpha()


def _is_foreign(character: str) -> bool:
    return character[0] > "~" and character[0].isalpha() and _latex(character) is None


def _among_foreign(match: re.Match[str]) -> str:
    """The text needs a Unicode engine anyway, so its own letters and punctuation stay."""
    character = match.group()
    if "\u0370" <= character[0] <= "\u03ff" or "\u3000" <= character[0] <= "\ud7ff":
        return character
    if "\uff00" <= character[0] <= "\uffef" or (latex := _latex(character)) is None:
        return character
    return latex


@lru_cache(maxsize=8192)
def _latex(character: str) -> str | None:
    """The LaTeX for a character and its accents, if there is any."""
    if character in (_OPEN, _CLOSE):
        return "{" if character == _OPEN else "}"
    if character in SYMBOLS:
        return SYMBOLS[character]
    if unicodedata.category(character[0]) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f":
        return ""  # invisible
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks and base.isalpha():
        return _accented(base, marks)
    if marks or base in ACCENTS:  # an accent that has lost its letter
        rest = _latex(base) if marks else ""
        marks = marks or [base]
        known = rest is not None and all(mark in ACCENTS for mark in marks)
        return f"{rest}{_accented('~', marks)}" if known and base < "\u0370" else None
    plain = unicodedata.normalize("NFKC", character)
    if plain == character:
        return character if character.isascii() else None
    parts = [_latex(part) for part in plain]
    if None in parts:
        return None
    latex = "".join(filter(None, parts))
    shift = unicodedata.decomposition(character).partition(" ")[0]
    return rf"{{\text{shift[1:-1]}script{{{latex}}}}}" if shift in ("<super>", "<sub>") else latex


def _accented(base: str, marks: list[str]) -> str | None:
    if not all(mark in ACCENTS for mark in marks):
        return None
    letter = base if base.isascii() else SYMBOLS.get(base, "")[1:-1]
    if not letter:
        return None
    if letter.startswith("$"):  # Greek takes text accents once it is in a box
        letter = rf"\mbox{{{letter}}}"
    if base in "ij" and unicodedata.combining(marks[0]) == 230:  # the accent replaces the dot
        letter = "\\" + base
    for mark in marks:
        accent = ACCENTS[mark]
        bare = letter.isalpha() and not accent.isalpha()
        letter = f"\\{accent}{letter}" if bare else f"\\{accent}{{{letter}}}"
    return f"{{{letter}}}"
