"""The entry type, from a linear classifier over keywords and which fields are present."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from citex_gui.bundled import resource
from citex_gui.reference import EntryType, Field, Value

_KEYWORDS = {
    "meeting": r"conf(?:\b|[eé]r)|sympos|simp[oó]s|workshop|congr[eè]s|meeting"
    r"|colloq"
    r"|kongress|tagung|convegno|acta?s d|actes|atti d|encontro|seminário|jornadas|journées"
    r"|presented|конф|симпоз|会议|年会|研讨会|advances in neural|['’]\d\d\b",
    "proceedings": r"\bproc(?:\b|eed)|\banais\b|论文集",
    "society": r"\b(?:acm|ieee|spie|usenix)\b",
    "doctoral": r"\bph\.? ?d|\bd\.?phil|do[ck]tor|doutor|dottor|habilit|канд|д-ра|докт|博士",
    "master": r"master|\bm\.? ?(?:sc?|a|phil|eng)\b|mestrado|maestr[ií]a|máster|maîtrise|mémoire"
    r"|diplom|magist|laurea|bachelor|магистр|硕士",
    "thesis": r"th[eè]s[ie]s?\b|\bdiss(?:\b|ert)|\btes[ei]s?\b|arbeit\b"
    r"|\bдисс?\b|диссерт|автореф|学位",
    "report": r"\brep(?:\b|ort|t\b)|rapport|bericht|relatório|informe\b|memo(?:\b|randum)"
    r"|\btr\b|\brfc\b"
    r"|(?:working|discussion|white|research) paper|papier|document de travail"
    r"|documento de|standard|отчет|报告",
    "preprint": r"arxiv|preprint|[a-z]rxiv|\bssrn\b|\bcorr\b|e-?print",
    "web": r"online|internet|retrieved|accessed|blog|web\b|электронный|en ligne",
    "university": r"universi|univ\b|hochschule|college|универ|ун-т|大学",
    "press": r"press|verlag|publish|books|[eé]dit|出版",
}
_KEYWORD = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _KEYWORDS.items()))
_TYPE_MARK = re.compile(r"\[([A-Z]{1,2})(?:/[A-Z]{2})?\]")  # GB/T 7714
_SCANNED = (
    Field.JOURNAL,
    Field.BOOKTITLE,
    Field.SERIES,
    Field.GENRE,
    Field.NOTE,
    Field.PUBLISHER,
    Field.INSTITUTION,
    Field.URL,
)
_TELLING = (
    Field.JOURNAL,
    Field.BOOKTITLE,
    Field.PUBLISHER,
    Field.INSTITUTION,
    Field.GENRE,
    Field.URL,
    Field.EPRINT,
    Field.PAGES,
)
_DETAILS = (Field.EDITOR, Field.VOLUME, Field.NUMBER, Field.ADDRESS, Field.MONTH, Field.PAGETOTAL)
_ACRONYM = re.compile(r"\b[A-Z]{3,}")


def keyword_features(text: str, values: Mapping[Field, Value]) -> set[str]:
    """Keywords anywhere but in the title and names, whose words say nothing of the type."""
    features = {f"mark {mark}" for mark in _TYPE_MARK.findall(text)}
    for field in (Field.TITLE, Field.AUTHOR, Field.EDITOR):
        for span in values[field].spans if field in values else ():
            text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return features | {f"word {name}" for name in _keywords(" ".join(text.split()))}


def structure_features(values: Mapping[Field, Value]) -> set[str]:
    """Which fields are present, alone and together, and which field holds which keyword."""
    features = {f"has {field}" for field in values}
    pattern = " ".join(field for field in _TELLING if field in values)
    features.add(f"only {pattern}")
    features.update(f"only {pattern}, with {field}" for field in _DETAILS if field in values)
    for field in _SCANNED:
        if field in values:
            features.update(f"{field} {name}" for name in _keywords(values[field].text))
    if (book := values.get(Field.BOOKTITLE)) and _ACRONYM.search(book.text):
        features.add("booktitle acronym")
    return features


@lru_cache(maxsize=4096)
def _keywords(text: str) -> frozenset[str | None]:
    return frozenset(found.lastgroup for found in _KEYWORD.finditer(text[:1000].lower()))


def classify(text: str, values: Mapping[Field, Value]) -> EntryType:
    return _best(frozenset(keyword_features(text, values) | structure_features(values)))


@lru_cache(maxsize=4096)
def _best(features: frozenset[str]) -> EntryType:
    types, weights = _model()
    rows = [weights[feature] for feature in ("", *sorted(features)) if feature in weights]
    scores = list(map(sum, zip(*rows, strict=True)))
    return types[scores.index(max(scores))]


@cache
def _model() -> tuple[list[EntryType], dict[str, list[float]]]:
    model = json.loads(resource("models", "entry_types.json").read_bytes())
    return list(map(EntryType, model["types"])), model["weights"]
