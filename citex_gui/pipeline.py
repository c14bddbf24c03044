"""The one way through: document -> references -> spans -> records. Window and CLI both call it."""

import re
from collections.abc import Iterable, Iterator
from itertools import tee

from citex_gui import labelling, records, splitting
from citex_gui.errors import MAX_REFERENCE_CHARACTERS, check_count
from citex_gui.reference import Document, Found, LeftOut, Reference

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d")


def find(document: Document, *, one_per_line: bool = False) -> Found:
    """Return the document's references, not yet parsed, and the lines that are in none."""
    split = splitting.one_per_line if one_per_line else splitting.split
    references, left_out = split(document.lines, document.name)
    left_out += [LeftOut(text, document.name, len(references)) for text in document.left_out]
    references += document.references
    check_count(len(references))
    return Found(references, left_out)


def parse(
    references: Iterable[Reference],
    labeller: labelling.Labeller | None = None,
    previous: Reference | None = None,
) -> Iterator[Reference]:
    """Yield each reference with its spans and record; `previous` stands above the first.

    The work is lazy, so a caller counts progress as it reads, and cancels by stopping.
    Finished records pass unchanged, and typed values are kept.
    """
    references, ahead = tee(references)
    texts = (reference.text for reference in ahead if is_parsed(reference))
    labellings = _labelled(texts, labeller)
    for reference in references:
        if is_parsed(reference):
            spans, confidence = next(labellings)
            reference = records.build(reference, spans, confidence, previous)
        elif not reference.imported:
            reference = records.build(reference, (), 0.0, previous)
        yield (previous := reference)


def _labelled(
    texts: Iterable[str], labeller: labelling.Labeller | None
) -> Iterator[labelling.Labelling]:
    """A generator, so that a list of finished records never loads the model."""
    yield from (labeller or labelling.default_labeller()).label(texts)


def is_parsed(reference: Reference) -> bool:
    return not reference.imported and len(reference.text) <= MAX_REFERENCE_CHARACTERS


def any_dated(left_out: Iterable[LeftOut]) -> bool:
    """A heading or a page number is not worth a word; a dated line might be a missed reference."""
    return any(_YEAR.search(line.text) for line in left_out)
