"""Month names in English, Portuguese, Spanish, French, German, Italian, Russian and Chinese."""

import re

_NAMES = (
    "january janeiro enero janvier januar jänner gennaio январь января 一月",
    "february fevereiro febrero février fevrier februar febbraio февраль февраля 二月",
    "march março marco marzo mars märz maerz mrz март марта 三月",
    "april abril avril aprile апрель апреля 四月",
    "may maio mayo mai maggio май мая 五月",
    "june junho junio juin juni giugno июнь июня 六月",
    "july julho julio juillet juli luglio июль июля 七月",
    "august agosto août aout август августа 八月",
    "september setembro septiembre setiembre septembre settembre сентябрь сентября 九月",
    "october outubro octubre octobre oktober ottobre октябрь октября 十月",
    "november novembro noviembre novembre ноябрь ноября 十一月",
    "december dezembro diciembre décembre decembre dezember dicembre декабрь декабря 十二月",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, len(name))
}
del _MONTHS["jui"]  # June or July
WORD = re.compile(r"[一二三四五六七八九十]{1,2}月|[^\W\d_]+")


def month_named(word: str) -> int | None:
    return _MONTHS.get(word.lower())


def first_month(text: str) -> int | None:
    return next(filter(None, map(month_named, WORD.findall(text))), None)
