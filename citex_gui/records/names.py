"""A list of names in any common convention, taken apart and put together."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citex_gui.labelling.tokens import CJK
from citex_gui.records import organisations, person
from citex_gui.reference import OTHERS, Name

_ET_AL = re.compile(
    r"(?i)[\[(]?(?:\b(?:et\.? ?al(?:ii|\b)|e ?t ?coll\b|(?:and|&) others|e outros|y otros|y cols?\b"
    r"|и др\b|(?-i:u\. ?a\b))\.?|等$|(?:\. ?){2}\.|…)[\])]?"
)
_AND = r"(?:\b(?:and|AND|And|und|UND|et|ET|och|og|и)\b|&|\bu\.|\bwith\b)"
_STRONG = re.compile(r"[;；/|]|(?<=[\w.])\s[-–—]\s(?=\w)")
_WEAK = re.compile(rf"(\s?(?:,\s?)?{_AND}\s?|\s?,\s?)")
_ROMANCE_AND = re.compile(r"(?<=\S)\s[ey]\s(?=\S)")
_HAS_CJK = re.compile(f"[{CJK}]")
_CJK_SEPARATOR = re.compile(r"[,;；/]|(?<=\w\w)\s?[和与&]\s?(?=\w{2,3}$)")
_CJK_BODY = re.compile("(?:[会局部院所社室组馆厅委处网]|大学|公司|中心|银行)$")
_TWO_CHARACTER_FAMILIES = re.compile(
    "欧阳|司马|诸葛|上官|司徒|东方|皇甫|尉迟|公孙|慕容|令狐|夏侯|端木|南宫|宇文"
)
_COLLABORATION = re.compile(r"[(\[]([^()\[\]]{1,80}(?:[Cc]ollab|Group|Team)[^()\[\]]{0,20})[)\]]?")
_GIVEN_IN_BRACKETS = re.compile(r"(?<=[^\W\d]) ?\(([^\W\d][^()]{0,30})\)(?=$|\W|\s(?:et|and))")
_VANCOUVER = re.compile(r"(\D*[a-zß-ž]) ((?:[A-ZÀ-Þ]-?){1,4})\.?(?: (Jr|Sr|2nd|3rd|III?|IV))?")


class _Habits(NamedTuple):
    one_each: bool  # semicolons or slashes part the people
    bare_initials: bool = False  # "Smith JA"
    capitals: bool = False  # "Max WEBER"
    family_first: bool = False  # "Weber Max"


def parse_names(text: str) -> tuple[Name, ...]:
    text, others = _ET_AL.subn(",", " ".join(text.split()).strip("{}"))
    text = re.sub(r" (?=[.,])|(?<=\w-) (?=\w)", "", text.replace("‐", "-"))  # a PDF's spacing
    text = re.sub(r"(?<=\b[au]nd)(?=[A-Z])", " ", re.sub("[，、]", ", ", text))
    if text.islower() and re.search(r"\b[a-z]\b[.,]", text):  # typed without capitals
        text = re.sub(
            r"\w+",
            lambda w: w[0] if w[0] in (*person.PARTICLES, "and") and w[0] != "v" else w[0].title(),
            text,
        )
    if _HAS_CJK.search(text):
        names = [
            name for part in _CJK_SEPARATOR.split(text) for name in _cjk_names(part.strip(" .．"))
        ]
    else:
        names = _latin_names(text)
    names = [name for name in names if name.family and name != OTHERS]
    others += text.endswith("; others")
    return (*names, OTHERS) if others and names else tuple(names)


def format_names(names: Iterable[Name]) -> str:
    return "; ".join(map(_formatted, names))


def _formatted(name: Name) -> str:
    if name == OTHERS:
        return "et al."
    if _HAS_CJK.match(name.family) and _HAS_CJK.match(name.given):
        return name.family + name.given
    return ", ".join(
        filter(None, (f"{name.particle} {name.family}".strip(), name.given, name.suffix))
    )


def _cjk_names(text: str) -> list[Name]:
    if not _HAS_CJK.search(text):
        return _latin_names(text)
    words = text.split()
    if _CJK_BODY.search(text) and len(text) > 3:
        return [Name(text, organisation=True)]
    if len(words) == 2 and len(text) < 7 and min(map(len, words)) < 3:
        return [Name(words[0], words[1])]
    if len(words) > 1 and all(1 < len(word) < 5 and word.isalpha() for word in words):
        return [name for word in words for name in _cjk_names(word)]
    cut = 2 if _TWO_CHARACTER_FAMILIES.match(text) else 1
    # A longer name is foreign or Japanese, and nothing in it shows where to cut.
    return [Name(text[:cut], text[cut:]) if len(text) <= cut + 2 else Name(text)]


def _latin_names(text: str) -> list[Name]:
    text = _COLLABORATION.sub(r"; \1;", text)
    text = _GIVEN_IN_BRACKETS.sub(_with_comma, text)
    is_one_body = (
        organisations.is_acronym(text) and organisations.names_a_body(text) and ";" not in text
    )
    chunks = [text] if is_one_body else _STRONG.split(text)
    groups: list[list[str] | Name] = []
    for chunk in chunks:
        groups += _groups(chunk.strip(" ,:"))
    lists = [group for group in groups if not isinstance(group, Name)]
    texts = [part for group in lists for part in group]
    parts = list(map(person.words_of, texts))
    habits = _habits(texts, parts, one_each=len(chunks) > 1)
    only_families = (
        len(lists) > 1
        and len(lists[-1]) == 1
        and all(
            len(words) == 1
            and not person.may_be_initials(words[0])
            and person.givenness(words[0]) < 1
            for words in parts
        )
    )
    names: list[Name] = []
    for group in groups:
        if isinstance(group, Name):
            names.append(group)
        elif only_families:
            names += [person.inverted([part], []) for part in group]
        else:
            names += _people(group, habits)
    return names


def _with_comma(found: re.Match[str]) -> str:
    """French lists print "Arendt (Hannah)"; an acronym or a state in brackets is no given name."""
    first = person.words_of(found[1])[0]
    is_given = person.is_initial(first) or (not first.isupper() and person.givenness(first) > 0)
    return f", {found[1]}" if is_given else found[0]


def _habits(texts: list[str], parts: list[list[str]], one_each: bool) -> _Habits:
    """One list keeps one convention, so its clear names speak for its unclear ones."""
    capitals = any(map(_has_family_in_capitals, parts))
    bare = sum(map(bool, map(_VANCOUVER.fullmatch, texts)))
    if (
        bare > 1
        and 2 * bare >= len(texts)
        and (not capitals or any(len(words[-1]) == 1 for words in parts))
    ):
        return _Habits(one_each, bare_initials=True)
    spelled = [
        words for words in parts if len(words) > 1 and not any(map(person.is_initial, words))
    ]
    firsts, lasts = (sum(person.givenness(words[at]) for words in spelled) for at in (0, -1))
    has_middle_initial = any(
        len(words) > 2 and person.is_initial(words[1]) and not person.is_initial(words[-1])
        for words in parts
    )
    return _Habits(
        one_each, capitals=capitals, family_first=lasts > max(firsts, 0) and not has_middle_initial
    )


def _has_family_in_capitals(words: list[str]) -> bool:
    loud = [word for word in words if word.isupper() and not person.is_initial(word)]
    quiet = [word for word in words if not word.isupper() and not person.is_particle(word)]
    if not (loud and quiet):
        return False
    if person.givenness(quiet[0]) > 0 and person.givenness(loud[0]) < 0 and len(loud[0]) > 2:
        return True  # "Pierre ROY"
    return any(
        len(word) > 4 or (person.givenness(quiet[0]) >= 0 and not person.may_be_initials(word))
        for word in loud
    )


def _groups(chunk: str) -> Iterator[list[str] | Name]:
    """Yield organisations whole, and the comma-separated parts between conjunctions."""
    pieces = _WEAK.split(chunk)
    parts, joints = pieces[::2], ["", *pieces[1::2]]
    bodies = [organisations.names_a_body(part) for part in parts]
    if len(parts) == 1 and (
        organisations.is_acronym(chunk) or organisations.is_phrase(_ROMANCE_AND.split(chunk)[0])
    ):
        bodies = [True]
    personal = [True] * len(parts)
    if any(bodies):
        signs = [*map(organisations.names_a_person, parts), False]
        personal = [
            not bodies[at] and (signs[at] or (signs[at + 1] and joints[at + 1].strip() == ","))
            for at in range(len(parts))
        ]
    people: list[str] = []
    body, has_head = "", False
    for part, joint, is_body, is_person in zip(parts, joints, bodies, personal, strict=True):
        # "Department of Health and Human Services" is one body, whatever its second half says.
        goes_on = joint.strip() != "," and organisations.has_complement(body)
        is_whole = not goes_on and ((is_body and " " in part) or organisations.is_acronym(part))
        if body and (
            is_person
            or (is_whole and has_head and not re.fullmatch(r"(?i)inc|ltd|llc|co", part.strip(".")))
        ):
            yield Name(body, organisation=True)
            body, has_head = "", False
        if people and (not is_person or joint.strip() != ","):
            yield from _at_romance_and(people)
            people = []
        if not is_person:
            body, has_head = (body + joint if body else "") + part, is_whole or goes_on
        elif any(map(str.isalnum, part)):
            people.append(part.strip())
    if body:
        yield Name(body, organisation=True)
    if people:
        yield from _at_romance_and(people)


def _at_romance_and(parts: list[str]) -> Iterator[list[str]]:
    """ "e" and "y" join two people, unless they join one's family names: "Ortega y Gasset, J."."""
    group: list[str] = []
    for at, part in enumerate(parts):
        halves = _ROMANCE_AND.split(part.removeprefix("e ").removeprefix("y "), maxsplit=1)
        left_is_whole = len(person.words_of(halves[0])) > 1 or (
            bool(group)
            and (
                person.may_be_initials(halves[0])
                or person.givenness(halves[0]) > 0
                or len(group) % 2 == 1
            )
        )
        right_is_whole = len(person.words_of(halves[-1])) > 1 or at + 1 < len(parts)
        if len(halves) == 2 and left_is_whole == right_is_whole:
            yield [*group, halves[0]]
            group = [halves[1]]
        else:
            group.append(part if len(halves) == 2 else halves[0])
    yield group


def _people(texts: list[str], habits: _Habits) -> Iterator[Name]:
    parts = [person.words_of(text) for text in texts]
    at = 0

    def take_suffix(before_given: bool = False) -> str:
        nonlocal at
        word = texts[at] if at < len(texts) else ""
        if not person.SUFFIX.fullmatch(word) or (
            before_given and word.rstrip(".") in ("JR", "SR", "II", "IV")
        ):
            return ""
        at += 1
        return word

    while at < len(parts):
        words = parts[at]
        at += 1
        vancouver = habits.bare_initials and _VANCOUVER.fullmatch(texts[at - 1])
        suffix = take_suffix(before_given=len(words) == 1)
        if vancouver and len(vancouver[2]) > 1:
            yield person.inverted(
                vancouver[1].split(),
                re.findall(r"\w(?:-\w)*", vancouver[2]),
                vancouver[3] or suffix,
            )
        elif (
            at < len(parts)
            and not (habits.bare_initials and _VANCOUVER.fullmatch(texts[at]))
            and _are_halves(words, parts[at], alone=habits.one_each and len(parts) < 4)
        ):
            given = parts[at]
            at += 1
            while at < len(parts) and all(
                person.is_initial(word) or (word.islower() and person.is_particle(word))
                for word in parts[at]
            ):
                given, at = given + parts[at], at + 1  # "Smith, J., A."
            yield person.inverted(words, given, suffix or take_suffix())
        elif len(words) == 1 and organisations.is_acronym(words[0]):
            yield Name(words[0], organisation=True)
        elif habits.capitals and (name := person.with_family_in_capitals(words, suffix)):
            yield name
        else:
            yield person.uninverted(words, suffix, habits.family_first)


def _are_halves(first: list[str], second: list[str], alone: bool) -> bool:
    """Whether "first, second" is one inverted name rather than two people."""
    core, given = (
        [w for w in words if not person.is_particle(w) and not person.SUFFIX.fullmatch(w)] or words
        for words in (first, second)
    )
    if len(first) > 2 and person.SUFFIX.fullmatch(first[-1]):
        first = first[:-1]
    if len(core) == 1 and not (
        person.may_be_initials(first[-1]) and len(first) > 1 and not first[0].isupper()
    ):
        is_bare_family = len(first) == 1 or (
            person.is_particle(first[0]) and person.givenness(first[0]) < 1
        )
        if is_bare_family or len(given) == 1:
            return True
    if any(map(person.is_initial, first)) or (
        person.may_be_initials(first[-1]) and not first[0].isupper()
    ):
        return all(map(person.is_initial, second)) and not person.may_be_initials(first[-1])
    if len(given) == 1 or all(map(person.is_initial, given)):
        return True
    if person.may_be_initials(first[-1]):
        return False
    if "".join(core).isupper() != "".join(given).isupper():
        return "".join(core).isupper()
    if person.is_initial(given[-1]):
        return person.givenness(core[0]) < 1 or alone
    return alone or (
        person.givenness(core[0]) < 1
        and all(person.givenness(word) > 0 for word in given)
        and person.givenness(core[-1]) < 1
    )
