"""The order in which references are put before the user."""

from collections.abc import Iterable

from citex_gui.project.rows import Entry, State


def review_order(entries: Iterable[Entry]) -> list[int]:
    """The ids of the doubtful references, least sure first."""
    doubtful = [entry.item for entry in entries if entry.state is State.DOUBTFUL]
    return [reference.id for reference in sorted(doubtful, key=lambda item: item.confidence)]
