"""Tell an organisation from a person, so that its name stays whole."""

import re

from citex_gui.records.person import givenness, is_particle, may_be_initials, words_of

_BODY = re.compile(
    r"(?i)\b(?:organi[sz]a\w+|asso[cz]ia\w+|asociación|institut\w*|istituto|universi\w+"
    r"|minist[eèé]?r\w+|depart[ae]?ment\w*|dept|département|council|conse(?:il|jo|lho)"
    r"|co[m]+i[st]+(?:ion|ão|ión|ione|ee|é|ê)|committee|agen(?:cy|ce|cia|zia)|agência"
    r"|societ\w+|socié\w+|socied\w+|f[ou]+nda\w+|cent(?:ers?|res?|ro)|group[e]?|gru(?:po|ppo)"
    r"|collaborat\w+|consorti\w+|team|task force|investigators|network|project|bureau|office"
    r"|board|administration|authority|academ\w+|académie|government|gobierno|governo"
    r"|secretar[ií]\w+|federa[tcçz]\w+|fédération|union|corporation|corp|inc|ltd|llc|gmbh"
    r"|company|co\.$|laborator\w+|library|museum|services?|survey|program(?:me|a)?|panel"
    r"|initiative|alliance|forum|(?:inter)?na[tcz]ional\w*|nations|european|europä\w+|world"
    r"|united|statistics|research|systems|college of|school of|bank of|bank$|staff|editors of"
    r"|contributors|developers|parliament|congress|\w*(?:ministerium|gesellschaft|stiftung"
    r"|verband|kommission|institut|zentrum|agentur|anstalt|museum|gruppe|verein|ausschuss"
    r"|regierung)|bundes\w+|landes\w{3,}|statistisches|deutsche[rs]|министерство|институт"
    r"|университет|академия|комитет|служба|общество|центр|организация)(?!\w)"
)
_FUNCTION_WORD = re.compile(r"(?i)(?:^the|\s(?:of|for|on|the|für|pour|para|sur|sobre))\s\w{2}")
_ACRONYM = re.compile(r"[^\W\da-zà-ÿа-я_]{2,}[\d-]*|.*\([A-Z]{2,}\w*\)|\d?[A-Z]{3,}\s[-–]\s.*")


def names_a_body(text: str) -> bool:
    if not (_BODY.search(text) or _FUNCTION_WORD.search(text)):
        return False
    words = words_of(text)
    # A few of the words are family names too: "Center JR", "Robert Service".
    return not (len(words) == 2 and (givenness(words[0]) > 0 or _has_bare_initials(words)))


def has_complement(text: str) -> bool:
    return bool(re.search(r"(?i)\s(?:of|for|on|für|pour|para)\s", text))


def is_acronym(text: str) -> bool:
    return bool(_ACRONYM.fullmatch(text))


def names_a_person(text: str) -> bool:
    """Whether there is a positive sign of one: initials, or a known given name."""
    words = words_of(text)
    if names_a_body(text) or not 0 < len(words) < 6:
        return False
    return _has_bare_initials(words) or (givenness(words[0]) > 0 and len(words) < 4)


def is_phrase(text: str) -> bool:
    """Too long or too wordy for a person."""
    words = [word for word in text.split() if not is_particle(word) and not may_be_initials(word)]
    return len(words) > 5 or sum(word.islower() and len(word) > 3 for word in words[1:]) > 1


def _has_bare_initials(words: list[str]) -> bool:
    return (may_be_initials(words[-1]) and len(words[-1].replace(".", "")) < 3) or (
        words[0].endswith(".") and may_be_initials(words[0])
    )
