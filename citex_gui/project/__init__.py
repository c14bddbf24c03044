"""The saved list and the edits on it. Nothing here knows of the window."""

from pathlib import Path

from citex_gui.project.store import read_only
from citex_gui.reference import Reference

SUFFIX = ".citex"


def read_references(path: Path) -> list[Reference]:
    """Return a project's references in order, also while a window has it open."""
    return read_only(path).references()
