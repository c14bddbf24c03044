"""One person's name, taken apart into family name, given names, particle and suffix."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from citex_gui.bundled import resource
from citex_gui.reference import Name

PARTICLES = frozenset(
    "af al ben bin da dal dalla das de degli dei del della dell den der des di do dos du el "
    "la las le los op st te ten ter v van vande vanden vander vom von zu zum zur 't d' d’ фон "
    "ван де ".split()
)
SUFFIX = re.compile(r"(?i:jr|sr|jnr|snr|2nd|3rd|[4-5]th)\.?|II|III|IV")
# Portuguese names file these with the family name.
_KIN = frozenset(("filho", "neto", "netto", "júnior", "junior", "sobrinho"))
_DIGRAPH = re.compile(r"(?:Ch|Th|Ph|Yu|Ya|Zh|Sh|Kh|Ts|Chr|Wm|Cl|Fr|Gy|Cs|Zs|Sz|Вл|Ал|Вяч|Дж)\.")
_INITIAL = re.compile(r"-?[^\W\d_]\.?(?:-[^\W\d_]\.?)*-?")
_SPANISH = re.compile(r"(?:ez|García|Díaz|Ruiz|Muñoz)$")
_ELIDED = re.compile(r"(d['’])(\w.*)")


@cache
def _name_words() -> tuple[frozenset[str], frozenset[str]]:
    given, family = resource("models", "name_words.txt").read_text(encoding="utf-8").split("\n\n")
    return frozenset(given.split()), frozenset(family.split())


def givenness(word: str) -> int:
    """1 for a word that is mostly a given name, -1 for one mostly a family name, else 0."""
    given, family = _name_words()
    word = word.lower()
    return (word in given or word.partition("-")[0] in given) - (word in family)


def words_of(text: str) -> list[str]:
    return re.sub(r"\.(?=\w)", ". ", text).split()


@lru_cache(maxsize=4096)
def is_initial(word: str) -> bool:
    return bool(_DIGRAPH.fullmatch(word) or (_INITIAL.fullmatch(word) and not word.islower()))


def may_be_initials(word: str) -> bool:
    """Whether it is one, or could be several run together as in "Smith JA"."""
    letters = word.rstrip(".").replace("-", "")
    if is_initial(word) or not (letters.isalpha() and letters.isupper()):
        return is_initial(word)
    vowels = sum(letter in "AEIOUYАЕИОУЯÉÁ" for letter in letters)
    return (
        len(letters) < 3
        or (len(letters) == 3 and givenness(letters) < 1)
        or (len(letters) < 6 and not vowels)
    )


def is_particle(word: str) -> bool:
    return word.lower().rstrip(".") in PARTICLES and not is_initial(word)


def inverted(family: Sequence[str], given: Sequence[str], suffix: str = "") -> Name:
    """A name whose two halves are known: "van der Berg, J." or "Berg, J. van der"."""
    family, given = list(family), list(given)
    for words in family, given:
        # After a comma, "II" and "JR" may be initials.
        if (
            len(words) > 1
            and SUFFIX.fullmatch(words[-1])
            and (words is family or not words[-1].isupper() or words[-1] == "III")
        ):
            suffix = words.pop()
    particles: list[str] = []
    while len(given) > 1 and given[-1].islower() and is_particle(given[-1]):
        particles.insert(0, given.pop())
    while len(family) > 1 and family[0].islower() and is_particle(family[0]):
        particles.append(family.pop(0))
    if family and (elided := _ELIDED.fullmatch(family[0])):
        particles.append(elided[1])
        family[0] = elided[2]
    if suffix[:1].lower() in ("j", "s"):
        suffix = suffix.rstrip(".").capitalize() + "."
    return Name(
        " ".join(_cased(word, at) for at, word in enumerate(family)).rstrip("."),
        " ".join(_given(word, at) for at, word in enumerate(given)).replace(" -", "-"),
        " ".join(particles),
        suffix,
    )


def uninverted(words: Sequence[str], suffix: str = "", family_first: bool = False) -> Name:
    """A name with no comma in it. `family_first` settles what nothing else does: "Weber Max"."""
    words = list(words)
    if (
        len(words) > 2
        and SUFFIX.fullmatch(words[-1])
        and (words[-1] != "JR" or is_initial(words[0]))
    ):
        suffix = words.pop()
    initials = _initials_among(words)
    if len(words) == 1 or all(initials):
        return inverted(words, [], suffix)
    ends_short = next(
        (
            short
            for word, short in zip(words[::-1], initials[::-1], strict=True)
            if short or not is_particle(word)
        ),
        False,
    )
    if not initials[0] and (ends_short or (family_first and not any(initials))):
        cut = initials.index(True) if ends_short else len(words) - 1
        is_bare = (
            ends_short and "." not in "".join(words) and len(words[-1]) > 1
        )  # "Piera Robert LL"
        while (
            cut > 1
            and not is_bare
            and givenness(words[cut - 1]) > 0
            and not is_particle(words[cut - 2])
        ):
            cut -= 1
        return inverted(words[:cut], words[cut:], suffix)
    cut = _family_starts(words, initials)
    return inverted(words[cut:], words[:cut], suffix)


def with_family_in_capitals(words: Sequence[str], suffix: str = "") -> Name | None:
    """ "Max WEBER" and "WEBER Max", in a list that is known to be printed so."""
    shouted = [at for at, word in enumerate(words) if word.isupper() and not is_initial(word)]
    if not shouted:
        return None
    first, after = shouted[0], shouted[-1] + 1
    while first and is_particle(words[first - 1]):
        first -= 1
    return inverted(words[first:after], [*words[:first], *words[after:]], suffix)


def _initials_among(words: list[str]) -> list[bool]:
    initials = list(map(may_be_initials, words))
    if all(short or is_particle(word) for word, short in zip(words, initials, strict=True)):
        # In "WU X" and "J. LI", one of the short words has to be the family name.
        longer = [at for at, word in enumerate(words) if not is_initial(word)]
        longer.sort(key=lambda at: is_particle(words[at]))
        if longer and all(initials):
            initials[longer[0] if len(words) > 2 or is_initial(words[0]) else 0] = False
    for at in reversed(range(len(words) - 1)):
        if is_particle(words[at]) and not initials[at + 1] and words[at + 1].isupper():
            initials[at] = False  # "DE LA RUE"
    return initials


def _family_starts(words: list[str], initials: list[bool]) -> int:
    last = len(words) - 1 - (len(words) > 2 and words[-1].lower() in _KIN)
    while last > 1 and initials[last]:
        last -= 1
    if last > 2 and words[last - 1] in ("y", "i", "e"):  # "Ortega y Gasset"
        last -= 2
    elif last > 1 and _SPANISH.search(words[last - 1]) and givenness(words[last - 1]) < 0:
        last -= 1  # the father's name, then the mother's
    cut = next(
        (
            at
            for at in range(last)
            if is_particle(words[at]) and not initials[at] and (at or words[0].islower())
        ),
        last,
    )
    if cut == last and any(
        initials[:last]
    ):  # in "G. García Márquez", only given names are cut short
        after_initials = last - initials[:last][::-1].index(True)
        while cut > after_initials and givenness(words[cut - 1]) < 1:
            cut -= 1
    return cut


def _given(word: str, position: int) -> str:
    if (
        position
        and len(word) > 1
        and word.isupper()
        and word.lower() in ("de", "da", "do", "dos", "das")
    ):
        return word.lower()
    if _DIGRAPH.fullmatch(word) or not may_be_initials(word):
        return _cased(word, position)
    parts = (" ".join(f"{c}." for c in part if c.isalpha()) for part in word.split("-"))
    return "-".join(parts)


def _cased(word: str, position: int) -> str:
    """Undo a style's capitals: SILVA, O'NEILL, McDONALD."""
    if not word.removeprefix("Mc").removeprefix("Mac").isupper():
        return word
    if position and word.lower() in ("de", "der", "den", "da", "dos", "la", "y", "e"):
        return word.lower()
    return re.sub(r"^Mc(\w)", lambda start: "Mc" + start[1].upper(), word.title())
