"""Small pastes with the values due, each of a kind of fault. Model-written, with invented names."""

import json
from pathlib import Path

import pytest

from citex_gui import Field, parse
from citex_gui.reference import OTHERS

SAME_MARKS = str.maketrans("–—‐’‘“”", "---''\"\"")


def cases(file):
    rows = map(json.loads, Path(__file__).with_name(file).read_bytes().splitlines())
    return [pytest.param(row["input"], row["expect"], id=row["kind"]) for row in rows]


def letters(text):
    return "".join(filter(str.isalnum, text.casefold()))


def comparable(record, key, due):
    """Names are compared without case or dots; other values without a final full stop."""
    if key == "type":
        return record.entry_type.replace("online", "misc"), due
    if key in ("author", "editor"):
        names = [name for name in record.names(Field(key)) if name != OTHERS]
        found = [[letters(n.particle + n.family), letters(n.given + n.suffix)] for n in names]
        return found, [list(map(letters, name)) for name in due]
    return tuple(t.translate(SAME_MARKS).rstrip(".") for t in (record.text(Field(key)), due or ""))


@pytest.mark.parametrize(("paste", "expected"), cases("cases.jsonl") + cases("case_siblings.jsonl"))
def test_a_paste_gives_the_values_due(paste, expected):
    references = parse(paste)
    assert len(references) == len(expected)
    for reference, values in zip(references, expected, strict=True):
        pairs = {key: comparable(reference.record, key, due) for key, due in values.items()}
        assert {k: found for k, (found, _) in pairs.items()} == {
            k: d for k, (_, d) in pairs.items()
        }
