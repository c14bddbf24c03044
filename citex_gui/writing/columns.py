"""The columns of the spreadsheets."""

from citex_gui.errors import CitexError
from citex_gui.fields import FIELDS
from citex_gui.reference import Field
from citex_gui.writing.options import Options

KEY, TYPE, SOURCE = "Key", "Type", "Source text"
CONFIDENCE, WARNINGS, CHECKED = "Confidence", "Warnings", "Checked"
LEFTOVER, OTHER = "Unparsed text", "Other fields"
FILE, SECTION, LABEL = "File", "Section", FIELDS[Field.LABEL].name

FIELD_COLUMNS = {row.name: field for field, row in FIELDS.items() if field is not Field.LABEL}
_FIRST = [
    FIELDS[Field(name)].name
    for name in (
        *("author", "year", "title", "journal", "booktitle", "volume", "number", "pages"),
        *("editor", "publisher", "address", "doi", "url"),
    )
]
COLUMNS: tuple[str, ...] = (
    *(KEY, TYPE, *_FIRST, SOURCE, CONFIDENCE, WARNINGS, CHECKED, LEFTOVER),
    *(name for name in FIELD_COLUMNS if name not in _FIRST),
    *(OTHER, FILE, SECTION, LABEL),
)
OWN_MARK = " (own)"  # ends the heading of a user's column that has the name of one of ours


def chosen(options: Options) -> tuple[list[str], list[str]]:
    """Return the headings and, for each, the user's column that it shows, or ""."""
    names = COLUMNS if options.columns is None else options.columns
    columns = {name: "" if name in COLUMNS else name for name in names}
    for name in options.user_columns:
        columns.setdefault(name + OWN_MARK if name in COLUMNS else name, name)
    if not columns:
        raise CitexError("A spreadsheet needs at least one column.")
    return [*columns], [*columns.values()]
