"""The user's own labels: how a selection becomes one, and how they lie over the model's spans."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from citex_gui.reference import NAME_FIELDS, Assignment, Field, Reference, Span

_Stretch = TypeVar("_Stretch", Span, Assignment)

_IN_PIECES = (*NAME_FIELDS, Field.NOTE)  # may stand in several places; others stand once
_OF_WORDS = (  # grow when the words next to them are added; a number is replaced instead
    *_IN_PIECES,
    Field.TITLE,
    Field.JOURNAL,
    Field.BOOKTITLE,
    Field.SERIES,
    Field.PUBLISHER,
    Field.INSTITUTION,
    Field.ADDRESS,
    Field.GENRE,
    Field.ACCESSED,
)


def with_selection(
    reference: Reference, start: int, end: int, field: Field | None
) -> tuple[Assignment, ...]:
    """Return the reference's assignments once `text[start:end]` is given to `field`."""
    text = reference.text
    pieces = []
    for span in reference.spans:
        if span.field is not field or (span.start <= start and end <= span.end):
            continue  # a selection inside the field's own fragment narrows that fragment
        between = text[min(end, span.end) : max(start, span.start)]
        if field in _OF_WORDS and not any(map(str.isalnum, between)):
            start, end = min(start, span.start), max(end, span.end)
        elif field in _IN_PIECES:
            pieces.append(Assignment(span.start, span.end, field))
    assigned = [old for old in reference.assigned if field is None or old.field is not field]
    for new in (*pieces, Assignment(start, end, field)):
        assigned = [*_outside(text, assigned, new), new]
    return tuple(sorted(assigned, key=lambda assignment: assignment.start))


def overlay(text: str, spans: Iterable[Span], assigned: Sequence[Assignment]) -> tuple[Span, ...]:
    """The user's labels decide their own text, and the whole of any field that they name."""
    decided = {assignment.field for assignment in assigned}
    kept = [span for span in spans if span.field not in decided]
    for assignment in assigned:
        kept = list(_outside(text, kept, assignment))
    kept += [Span(start, end, field) for start, end, field in assigned if field]
    return tuple(sorted(kept))


def trimmed(text: str, start: int, end: int, marks: str = " ") -> tuple[int, int]:
    while start < end and text[start] in marks:
        start += 1
    while start < end and text[end - 1] in marks:
        end -= 1
    return start, end


def _outside(text: str, stretches: Iterable[_Stretch], hole: Assignment) -> Iterator[_Stretch]:
    for stretch in stretches:
        if stretch.end <= hole.start or hole.end <= stretch.start:
            yield stretch
            continue
        # The punctuation that parted a remnant from the hole belongs to neither.
        left = text[stretch.start : hole.start].rstrip(" ,;:([“«，：")
        right = text[hole.end : stretch.end].lstrip(" .,;:)]”»，：。")
        if any(map(str.isalnum, left)):
            yield stretch._replace(end=stretch.start + len(left))
        if any(map(str.isalnum, right)):
            yield stretch._replace(start=stretch.end - len(right))
