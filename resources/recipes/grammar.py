"""Read the rule files: sections of `name = one choice ¦ another`."""

from functools import cache
from pathlib import Path


@cache
def rules(file: str) -> dict[str, dict[str, list[str]]]:
    sections: dict[str, dict[str, list[str]]] = {}
    for line in Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = sections[line.strip("[]")] = {}
        elif line and not line.startswith("#"):
            name, choices = line.split(" =", 1)
            section[name] = [c[1:] if c.startswith(" ") else c for c in choices.split(" ¦")]
    return sections
