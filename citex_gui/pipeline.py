"""The one way through: document -> references -> spans -> records. Window and CLI both call it."""

from collections.abc import Iterable, Iterator
from itertools import tee

from citex_gui import labelling, records, splitting
from citex_gui.errors import MAX_REFERENCE_CHARACTERS, MAX_REFERENCES, CitexError
from citex_gui.reference import Document, Found, LeftOut, Reference


def find(document: Document, *, one_per_line: bool = False) -> Found:
    """Return the document's references, not yet parsed, and the lines that are in none."""
    split = splitting.one_per_line if one_per_line else splitting.split
    references, left_out = split(document.lines, document.name)
    left_out += [LeftOut(text, document.name, len(references)) for text in document.left_out]
    references += document.references
    if len(references) > MAX_REFERENCES:
        raise CitexError(f"More than {MAX_REFERENCES:,} references: divide the list into parts.")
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
    texts = (reference.text for reference in ahead if _is_parsed(reference))
    labellings = _labelled(texts, labeller)
    for reference in references:
        if _is_parsed(reference):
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


def _is_parsed(reference: Reference) -> bool:
    return not reference.imported and len(reference.text) <= MAX_REFERENCE_CHARACTERS
