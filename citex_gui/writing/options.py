"""What a user can choose about an export."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from citex_gui.writing.keys import DEFAULT_PATTERN


class Options(NamedTuple):
    key_pattern: str = DEFAULT_PATTERN
    columns: Sequence[str] | None = None  # of a spreadsheet, in order; None is all of them
    user_columns: Sequence[str] = ()  # follow those; a header cannot wait for the last row
    taken_keys: Collection[str] = ()  # new keys avoid these
