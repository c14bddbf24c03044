"""The vocabulary that every step shares. All of it is immutable, and none of it has logic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Field(StrEnum):
    """A label for a stretch of a reference. The values are stored in projects and corpora."""

    AUTHOR = "author"
    EDITOR = "editor"
    TRANSLATOR = "translator"
    TITLE = "title"
    JOURNAL = "journal"
    BOOKTITLE = "booktitle"
    SERIES = "series"
    YEAR = "year"
    MONTH = "month"
    VOLUME = "volume"
    NUMBER = "number"
    PAGES = "pages"
    PUBLISHER = "publisher"
    INSTITUTION = "institution"
    ADDRESS = "address"
    EDITION = "edition"
    GENRE = "genre"
    DOI = "doi"
    URL = "url"
    EPRINT = "eprint"
    ISBN = "isbn"
    PMID = "pmid"
    PMCID = "pmcid"
    PAGETOTAL = "pagetotal"
    STATUS = "status"
    ACCESSED = "accessed"
    NOTE = "note"
    LABEL = "label"


NAME_FIELDS = (Field.AUTHOR, Field.EDITOR, Field.TRANSLATOR)


class EntryType(StrEnum):
    ARTICLE = "article"
    BOOK = "book"
    INCOLLECTION = "incollection"
    INPROCEEDINGS = "inproceedings"
    PHDTHESIS = "phdthesis"
    MASTERSTHESIS = "mastersthesis"
    TECHREPORT = "techreport"
    ONLINE = "online"
    PREPRINT = "preprint"
    MISC = "misc"


class Origin(StrEnum):
    PARSED = "parsed"
    INHERITED = "inherited"  # from the reference above: a dash, "Idem"
    TYPED = "typed"
    IMPORTED = "imported"


class Span(NamedTuple):
    """`text[start:end]`, in code points, holds `field`. Spans are in order and never overlap.

    The model's spans leave out cue words ("In", "pp.") and enclosing punctuation; a user's may not.
    """

    start: int
    end: int
    field: Field
    confidence: float = 1.0


class Assignment(NamedTuple):
    """The user gave `text[start:end]` to `field` or, with None, took it out of every field."""

    start: int
    end: int
    field: Field | None


class Name(NamedTuple):
    """A person or, with its whole name in `family`, an organisation."""

    family: str
    given: str = ""
    particle: str = ""
    suffix: str = ""
    organisation: bool = False


OTHERS = Name("others")  # "et al.", always last in its list


class Value(NamedTuple):
    """One field's clean value, as plain Unicode text.

    Ranges have an en dash, a month is "1" to "12", an edition is its number where it has one, an
    access date is ISO 8601 where it can be read, and names are "Smith, J. A.; Silva, E. F.".
    A typed value with no text is a field that the user emptied.
    """

    text: str
    names: tuple[Name, ...] = ()
    origin: Origin = Origin.PARSED
    spans: tuple[Span, ...] = ()
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Record:
    entry_type: EntryType = EntryType.MISC
    values: Mapping[Field, Value] = field(default_factory=dict)
    type_origin: Origin = Origin.PARSED
    leftover: tuple[str, ...] = ()  # text that is in no field, and no cue word or punctuation

    def text(self, name: Field) -> str:
        return value.text if (value := self.values.get(name)) else ""

    def names(self, name: Field) -> tuple[Name, ...]:
        return value.names if (value := self.values.get(name)) else ()


class Place(NamedTuple):
    """Where a reference stood."""

    file: str = ""  # the name alone, never the folder
    section: str = ""
    label: str = ""  # the list's own: "[12]", "[Aas 1999]"


class Imported(NamedTuple):
    """An entry as its file had it, so that what the user did not change comes out unchanged."""

    format: str  # "bibtex", "ris" or "table"
    entry_type: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # known and unknown, in file order, markup and all
    preamble: str = ""  # the @string and @preamble blocks that the fields rely on


@dataclass(frozen=True, slots=True)
class Reference:
    """One reference. Readers and the splitter fill in its text and place; parsing, the rest."""

    text: str
    place: Place = Place()  # noqa: RUF009 - a tuple
    spans: tuple[Span, ...] = ()
    assigned: tuple[Assignment, ...] = ()  # the user's own labels, which outlive any re-parse
    record: Record = field(default_factory=Record)
    confidence: float = 1.0  # the chance that every field is right
    key: str = ""  # a citation key that must not change: imported, typed or once exported
    columns: Mapping[str, str] = field(default_factory=dict)  # the user's own
    imported: Imported | None = None  # set on finished records, which are never parsed
    checked: bool = False
    id: int = 0  # given by the project that holds it


class Line(NamedTuple):
    """A line of a document or, where the format knows paragraphs, a whole paragraph."""

    text: str
    page: int = 0
    indent: float = 0.0  # from its column's left edge, in character widths
    heading: bool = False  # the format marks or sets it as one
    whole: bool = False  # a paragraph, list item or cell, so not cut by wrapping


@dataclass(frozen=True, slots=True)
class Document:
    """What a reader yields: lines to be split, references that the format sets apart, or both."""

    name: str = ""
    lines: Sequence[Line] = ()
    references: Sequence[Reference] = ()
    left_out: Sequence[str] = ()  # text that the reader knows to be no reference


class LeftOut(NamedTuple):
    """A line that went into no reference, kept so that the user can bring it back."""

    text: str
    file: str = ""
    before: int = 0  # the index of the reference that follows it


class Found(NamedTuple):
    """A document's references, not yet parsed, and all the rest of its text."""

    references: list[Reference]
    left_out: list[LeftOut]
