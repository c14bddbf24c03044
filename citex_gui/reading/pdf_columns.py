"""A page's stretches of text in reading order, found from their places alone."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter

from citex_gui.reading.pdf_text import Stretch

Level = list[Stretch]  # all that stands on one baseline, from left to right

# In font sizes:
_COLUMN = 9  # a narrower stretch may be a label, a date or a table's cell
_OVERHANG = 3  # how far a line may stick out of its column

_MOST_GUTTERS_TRIED = 60


def levels(stretches: Iterable[Stretch]) -> list[Level]:
    found: list[Level] = []
    for stretch in sorted(stretches, key=attrgetter("y")):
        if found and stretch.y - found[-1][0].y < 0.5 * max(stretch.size, found[-1][0].size):
            found[-1].append(stretch)
        else:
            found.append([stretch])
    return [sorted(level, key=attrgetter("left")) for level in found]


def merged(level: Level) -> Stretch:
    return max(level, key=lambda stretch: len(stretch.text))._replace(
        text=" ".join(stretch.text for stretch in level),
        left=level[0].left,
        right=max(stretch.right for stretch in level),
        bold=all(stretch.bold for stretch in level),
    )


def columns(stretches: list[Stretch], depth: int = 2) -> Iterator[list[Stretch]]:
    """Yield the lines of each column, and of each full-width part above, between or below them."""
    page = levels(stretches)
    edges = sorted({round(stretch.right) for stretch in stretches if _is_wide(stretch)})
    edges = edges[:: len(edges) // _MOST_GUTTERS_TRIED + 1] if depth else []
    gain, gutter = max(((_gain(page, edge), edge) for edge in edges), default=(0, 0))
    parts = _parts(page, gutter) if gain else [(False, page)]
    for is_divided, group in groupby(parts, lambda part: part[0]):
        part = [level for _, found in group for level in found]
        if not is_divided:
            if part:
                yield [merged(level) for level in part]
            continue
        yield from columns([s for s in chain(*part) if s.left < gutter], depth - 1)
        yield from columns([s for s in chain(*part) if s.left >= gutter], depth - 1)


def _is_wide(stretch: Stretch) -> bool:
    return stretch.right - stretch.left > _COLUMN * stretch.size


def _parts(page: list[Level], gutter: float) -> Iterator[tuple[bool, list[Level]]]:
    """Divide the page at the lines that cross the gutter, and say which parts have two columns."""

    def crosses(level: Level) -> bool:
        return any(s.left < gutter < s.right - _OVERHANG * s.size for s in level)

    for is_crossing, group in groupby(page, crosses):
        part = list(group)
        wide = [stretch.left >= gutter for stretch in chain(*part) if _is_wide(stretch)]
        yield not is_crossing and wide.count(False) > 1 and any(wide) and len(wide) > 3, part


def _gain(page: list[Level], gutter: float) -> int:
    parts = (part for is_divided, part in _parts(page, gutter) if is_divided)
    return sum(_is_wide(stretch) for part in parts for stretch in chain(*part))
