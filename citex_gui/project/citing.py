"""References on their way out of a project. The keys that they leave with are theirs for good."""

from collections.abc import Iterator, Sequence
from itertools import tee

from citex_gui.project.project import Project
from citex_gui.reference import Reference
from citex_gui.writing.keys import with_keys


def cited(project: Project, ids: Sequence[int], pattern: str) -> Iterator[Reference]:
    """Yield each reference with a key, and save the new keys once the last has been read.

    So a cancelled export fixes no key, and no file is finished whose keys could not be saved.
    """
    references, ahead = tee(project.reference(i) for i in ids if i in project.entries)
    keyed = with_keys((each for each in ahead if not each.key), pattern, project.taken_keys)
    new_keys = {}
    for reference in references:
        if not reference.key:
            reference = next(keyed)
            new_keys[reference.id] = reference.key
        yield reference
    if new_keys:
        project.keep_keys(new_keys)
