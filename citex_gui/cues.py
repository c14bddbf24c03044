"""Cue words ("In", "pp.", "Hrsg.") and enclosing punctuation: what surrounds a value."""

import re

from citex_gui.reference import Field

_EDITOR = (
    r"(?:[eé]dited|edit\.|eds?\.|éds?\.|hrsg\.?|hgg?\.|herausgegeben|bearb\.|coord\.|dir\.|org\."
    r"|editado|[eé]dité|organizado|dirigé)(?: (?:by|vo[nm]|v\.|par|por|de))?(?![^\W\d])"
    r"|sous la dir(?:ection|\.)? d[e'’]|a cura di|a c\. di|edición de|organização de"
    r"|под (?:\w+\.? )?ред(?:акцией|\.)|(?:отв\. ?|науч\. ?|гл\. ?)?ред\.|сост\."
)
_EDITOR_AFTER = (
    r"[eé]ds?|edd|red|[eé]dit(?:ors?|ores|eurs?)|hrsg|hgg?|hrg|dirs?|orgs?|organizador(?:es|a|as)?"
    r"|coords?|comps?|a cura di|a\.? ?c\. ?di|cur|ред"
)
_TRANSLATOR = (
    r"(?:translated|transl?\.|tr\.|trad\.|traduit|tradu(?:ção|cción|zione)|übers(?:etzt|\.)|пер\.)"
    r"(?: (?:it\.|fr\.|с \w+\.?))?(?: (?:by|von|v\.|par|por|de|di)\b)?"
)
_IN = r"(?:in|em|en|dans|в кн\.|в сб\.)"
VOLUME = r"vols?|volumen?|v|bd|band|jg|jahrg|jahrgang|t|tom[eo]|том|т"
NUMBER = r"nos?|nr|nro|n[uú]m|n[uú]mero|numéro|number|n\.? ?[°º]|n|№|iss|issue|h|heft|fasc|вып"
_PAGES = r"pp?|p[aá]ges?|p[aá]gs?|páginas?|pagg|pgs?|ss?|seiten?|стр|с|c"
_EDITION = r"[eé]d|edn|[eé]dition|aufl|auflage|edi(?:ção|ción|zione|z)|изд"
_ACCESSED = (
    r"(?:last |zuletzt |letzter |date of |fecha de |ultimo )?(?:accessed|access|retrieved|viewed"
    r"|visited|cited|consult\w+|acess\w+|acces\w+|citad[oa]|cité|abgerufen|zugriff|stand"
    r"|recuperado|дата обращения)(?: (?:on|em|le|el|il|am|en|date)\b)?"
)
_NUMBERED = r"(?:{})(?:\s?\.|\s|(?=\d)|:)"

_BEFORE = {
    Field.AUTHOR: r"by\s",
    Field.EDITOR: rf"{_IN}(?:\s?:|\s)|{_EDITOR}",
    Field.TRANSLATOR: _TRANSLATOR,
    Field.JOURNAL: rf"{_IN}\s?:",
    Field.BOOKTITLE: rf"{_IN}\s?:|(?:in|dans)\s",
    Field.SERIES: r"(?:of|in)\s(?=(?-i:[A-Z]))|coll\.",
    Field.VOLUME: _NUMBERED.format(VOLUME) + "(?=.)|第",
    Field.NUMBER: _NUMBERED.format(NUMBER) + "(?=.)|第",
    Field.PAGES: rf"(?:{_PAGES})(?:\s?\.|\s|:)(?=.)|(?-i:pp?)(?=\d)",
    Field.DOI: r"(?:https?\s?:\s?//\s?)?(?:dx\s?\.\s?|www\.)?doi\s?\.\s?org\s?/|doi\s?:?",
    Field.URL: r"url\s?:?|(?:available|retrieved|online)(?: (?:online|at|from))*\b",
    Field.EPRINT: r"arxiv(?: preprint)?\s?:?|abs/",
    Field.ISBN: r"isbn(?:-1[03])?",
    Field.PMID: r"pmid|pubmed",
    Field.PMCID: r"pmcid",
    Field.ACCESSED: _ACCESSED,
}
_AFTER = {
    Field.EDITOR: rf"[\s,(\[]\s?(?:{_EDITOR_AFTER})\s?\.?\s?[)\]]?|主?编著?",
    Field.AUTHOR: r"编?著",
    Field.TRANSLATOR: r"[\s,(\[]\s?(?:transl?|translators?|trad|übers)\.?[)\]]?|译",
    Field.VOLUME: r"\s?(?:jg|jahrgang)|卷",
    Field.NUMBER: r"期",
    Field.PAGES: r"页",
    Field.PAGETOTAL: rf"(?<![^\W\d])(?:{_PAGES}|f)",
}
# "Ed." and "Ed" are names too: only a small letter, a comma or a bracket makes them a cue.
_NAME_LIKE_CUE = re.compile(r"(?<![,(\[])\s(?:Ed|ED|Red|RED|Dir|Org|Cur|HG)\.?$")
_LEADING = {name: re.compile(f"(?i){cue}") for name, cue in _BEFORE.items()}
_TRAILING = {name: re.compile(f"(?i)(?:{cue})$") for name, cue in _AFTER.items()}
_ENDS_WITH_IN = re.compile(rf"(?i)\b{_IN}\s?:?\s$")
_LONGEST_CUE = 24

_CUE_WORDS = re.compile(
    rf"(?i)(?<![^\W\d_])(?:{_EDITOR}|{_TRANSLATOR}|{_ACCESSED}|(?:{_EDITOR_AFTER}|{_IN}|{VOLUME}"
    rf"|{NUMBER}|{_PAGES}|{_EDITION}|doi|https?|dx|www|url|arxiv|corr|preprint|abs|isbn|pmid|pmcid|pubmed"
    r"|central|available|availability|at|from|online|on|line|internet|print|web|of|and|und|et|e|y|the"
    r"|by|de|vo[nm]|collection|anais|unter|verfügbar|dispon\w+|ligne|línea|linea|sur|su|à|l|adresse|transl?|translators?"
    r"|trad|übers|ano|año|anno|ff?|sq|sqq|art|article|paper|presented|epub|crossref|google|scholar"
    r"|coll|series|ser|режим|доступа|электронный|ресурс|текст|непосредственный)(?![^\W\d_]))"
    r"|\[[A-Z]{1,2}(?:/[A-Z]{2})?\]|[主编著译第卷册辑期页版年月日见载]"
)

_MARKS = " \t\n.,;:/|*•·，。；：、．"
_DASHES = "-‐‑–—−"
_PAIRS = {
    **dict(zip("([{<（【《〈«‹", ")]}>）】》〉»›", strict=True)),
    **{"“": '”"“', "„": '“”"', '"': '"”', "‘": "’'", "‚": "‘’", "'": "'’", "»": "«", "”": "”"},
    "`": "'",
}
_CLOSERS = {
    **dict(zip(")]}>）】》»", "([{<（【《«", strict=True)),
    "”": '“"„',
    '"': '"“„',
    "“": "„",
}
REPEAT_MARK = re.compile(
    r"(?i)(?>(?:[-‐‑–—―─−_]\s?){2,})|[—–―_-](?=\s?[.,:;(]|\s\d{4}|\s|$)"
    r"|(?:idem|eadem|(?:id|ead|dies)(?:\.|$)"
    r"|ders\b\.?|derselbe|dieselbe|(?:он|она|его|её|ее) же)(?!\w)"
)


def tighten(text: str, start: int, end: int, field: Field) -> tuple[int, int]:
    """Narrow `text[start:end]` to the value itself, without cue words or enclosing marks."""
    if field is Field.LABEL:
        return _strip(text, start, end, " ")
    keeps_dashes = field in (Field.AUTHOR, Field.EDITOR) and REPEAT_MARK.match(text, start, end)
    marks = _MARKS if keeps_dashes else _MARKS + _DASHES
    if field is Field.URL:
        marks = marks.replace("/", "")
    leading, trailing = _LEADING.get(field), _TRAILING.get(field)
    for _ in range(8):  # marks and cues nest: "(In: Smith, ed.),"
        before = start, end
        start, end = _strip(text, start, end, marks)
        # After one "In", a second is the book's own: "In In Defense of Food".
        is_cued = field is Field.BOOKTITLE and _ENDS_WITH_IN.search(text, max(start - 9, 0), start)
        if leading and not is_cued and (cue := leading.match(text, start, end)):
            start = cue.end()
        tail = max(start, end - _LONGEST_CUE)
        cue = trailing.search(text, tail, end) if trailing else None
        if cue and not _NAME_LIKE_CUE.search(text, tail, end):
            end = cue.start()
        start, end = _unenclose(text, start, end)
        if (start, end) == before:
            break
    return start, max(start, end)


def only_cues(text: str) -> bool:
    """Whether nothing would be lost with this text: it is all cue words and punctuation."""
    return not any(map(str.isalnum, text)) or not any(map(str.isalnum, _CUE_WORDS.sub("", text)))


def _strip(text: str, start: int, end: int, marks: str) -> tuple[int, int]:
    kept = text[start:end].lstrip(marks)
    return end - len(kept), end - len(kept) + len(kept.rstrip(marks))


def _unenclose(text: str, start: int, end: int) -> tuple[int, int]:
    """Drop a pair of marks around the whole, or a lone one; keep those of a quotation inside."""
    if end <= start:
        return start, end
    first, last, inner = text[start], text[end - 1], text[start + 1 : end - 1]
    if closers := _PAIRS.get(first):
        closes_at = min((at for c in closers if (at := _find_closer(inner, c)) >= 0), default=-1)
        reopened = 0 <= inner.find(first) < closes_at
        if last in closers and end - start > 1 and (closes_at < 0 or reopened):
            return start + 1, end - 1
        if closes_at < 0:
            return start + 1, end
    openers = _CLOSERS.get(last)
    if last in "([" or (openers and not any(c in text[start : end - 1] for c in openers)):
        return start, end - 1
    return start, end


def _find_closer(text: str, closer: str) -> int:
    if closer not in "'’":
        return text.find(closer)
    found = re.search(rf"(?<!s){closer}(?!\w)", text)  # not an apostrophe
    return found.start() if found else -1
