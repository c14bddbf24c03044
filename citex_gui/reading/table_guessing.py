"""What the columns hold, where no header says: the model reads a sample of the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean, median

from citex_gui import labelling
from citex_gui.reading.table_headings import Part, Role
from citex_gui.reference import Field

Rows = Sequence[Sequence[str]]

_SAMPLE = 40
_LONGEST_CELL = 1000
_MOST = 0.6
_YEAR = r"(?:1[5-9]|20)\d\d"
_DATED = re.compile(rf"(?<!\d){_YEAR}(?!\d)|https?://|n\. ?d\.|in press")
_EXACT = {
    Field.YEAR: re.compile(rf"\(?{_YEAR}(?:[a-z]|\.0)?\)?"),
    Field.DOI: re.compile(r"(?:\S*doi\S*\s?)?10\.\d{4,9}/\S+", re.IGNORECASE),
    Field.URL: re.compile(r"https?://\S+"),
    Field.PAGES: re.compile(r"(?:pp?\. ?)?[A-Za-z]?\d+ ?[-–]+ ?[A-Za-z]?\d+"),
    Field.ISBN: re.compile(r"97[89](?:-?\d){10}"),
}
_SOURCES = {Field.JOURNAL, Field.BOOKTITLE, Field.PUBLISHER, Field.INSTITUTION}
_GUESSED = {Field.AUTHOR, Field.EDITOR, Field.TITLE, Field.VOLUME, Field.NUMBER, Field.ADDRESS}


def sample(rows: Rows) -> list[list[str]]:
    """Some of the fuller rows, evenly spread, all of one width."""
    chosen = rows[:: max(1, len(rows) // _SAMPLE)]
    filled = [sum(map(bool, row)) for row in chosen]
    least = median(filled) / 2 if filled else 0
    chosen = [row for row, count in zip(chosen, filled, strict=True) if count > least]
    width = max(map(len, chosen), default=0)
    return [[cell[:_LONGEST_CELL] for cell in row] + [""] * (width - len(row)) for row in chosen]


def may_be_references(cells: Sequence[str]) -> bool:
    """A quick look that spares most tables the model: references are long, and have a date."""
    cells = [cell for cell in cells if cell]
    lengths = [len(cell.encode(errors="replace")) for cell in cells]  # Chinese says more with fewer
    return (
        bool(cells) and median(lengths) >= 35 and mean(bool(_DATED.search(c)) for c in cells) >= 0.5
    )


def reference_column(rows: Rows) -> int | None:
    """The column whose cells are whole references, if there is one."""
    shares = {}
    for index, column in enumerate(zip(*rows, strict=True)):
        if may_be_references(cells := [cell for cell in column if cell]):
            labellings = labelling.default_labeller().label(cells)
            found = [{span.field for span in each.spans} for each in labellings]
            shares[index] = mean(map(_is_whole, found))
    return max((i for i in shares if shares[i] >= 0.5), key=shares.__getitem__, default=None)


def _is_whole(fields: set[Field]) -> bool:
    return len(fields) >= 3 and not fields.isdisjoint((Field.AUTHOR, Field.EDITOR))


def field_columns(rows: Rows, known: dict[int, Role]) -> dict[int, Role]:
    """`known`, with the columns that hold one field each; nothing, unless they make references."""
    columns = {i: [c for c in cells if c] for i, cells in enumerate(zip(*rows, strict=True))}
    columns = {i: cells for i, cells in columns.items() if cells and not _counts_rows(i, cells)}
    roles = dict(known)
    for index, cells in columns.items():
        for field, pattern in _EXACT.items():
            is_free = index not in roles and field not in roles.values()
            if is_free and mean(bool(pattern.fullmatch(cell)) for cell in cells) >= _MOST:
                roles[index] = field
    words = {i: median(len(_words(cell)) for cell in cells) for i, cells in columns.items()}
    is_dated = not {Field.YEAR, Field.DOI, Part.DATE}.isdisjoint(roles.values())
    if not is_dated or max(words.values(), default=0) < 3:
        return {}
    for (index, field), share in _votes(rows, [*columns]).most_common():
        is_free = index not in roles and field not in roles.values()
        if is_free and share / len(columns[index]) >= 0.5 and field in _GUESSED | _SOURCES:
            roles[index] = field
    at = {role: index for index, role in roles.items() if index in columns}
    if Field.AUTHOR not in at or Field.TITLE not in at or words[at[Field.TITLE]] < 3:
        return {}
    has_source = not (_SOURCES | {Field.DOI, Field.PAGES, Field.ISBN}).isdisjoint(at)
    titles = columns[at[Field.TITLE]]
    are_distinct = len(set(titles)) >= 0.8 * len(titles)
    return roles if are_distinct and (has_source or words[at[Field.TITLE]] >= 5) else {}


def _words(cell: str) -> list[str]:
    return re.findall(r"[\u4e00-\u9fff]{1,2}|[^\W\d_]+", cell)


def _counts_rows(index: int, cells: list[str]) -> bool:
    return index == 0 and all(re.fullmatch(r"\W?\d{1,3}\W?", cell) for cell in cells)


def _votes(rows: Rows, indices: list[int]) -> Counter[tuple[int, Field]]:
    """Read each row as one reference, and count the field that covers most of each cell."""
    cells_of = [[(index, row[index]) for index in indices if row[index]] for row in rows]
    texts = [", ".join(cell for _, cell in cells) for cells in cells_of]
    votes: Counter[tuple[int, Field]] = Counter()
    for cells, (spans, _) in zip(cells_of, labelling.default_labeller().label(texts), strict=True):
        start = 0
        for index, cell in cells:
            end = start + len(cell)
            cover: Counter[Field] = Counter()
            for span in spans:
                cover[span.field] += max(0, min(end, span.end) - max(start, span.start))
            votes.update((index, field) for field, size in cover.items() if size * 2 > len(cell))
            start = end + len(", ")
    return votes
