"""Rules for the whole package; docs/architecture.md draws its layers."""

import ast
import re
from pathlib import Path

import citex_gui

PACKAGE = Path(citex_gui.__file__).parent
# A module may import from its own entry and from the layers before it.
LAYERS = (
    "errors reference bundled",
    "fields cues files",
    "labelling splitting syntax",
    "records",
    "writing",
    "reading",
    "pipeline",
    "__init__",
    "learning project",
    "gui",
    "cli",
    "__main__",
)
LAYER_OF = {name: level for level, names in enumerate(LAYERS) for name in names.split()}


def imports():
    """Yield (the importing part, the imported module's dotted path)."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((part, [*node.module.split("."), alias.name]) for alias in node.names)


def test_imports_point_one_way():
    ours = {(part, path[1]) for part, path in imports() if path[0] == "citex_gui" and path[1:]}
    crossing = {(part, used) for part, used in ours if used not in (part, "__version__")}
    assert {(part, used) for part, used in crossing if LAYER_OF[used] >= LAYER_OF[part]} == set()


def test_only_the_window_imports_qt():
    assert {part for part, path in imports() if path[0] == "PySide6"} == {"gui"}


def test_nothing_imports_a_network_library():
    used = {".".join(path[:length]) for _, path in imports() for length in (1, 2)}
    assert not used & {"socket", "http", "urllib.request", "requests", "PySide6.QtNetwork"}


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches these wrongly. `(?>(?:...)*)` is safe."""
    possessive = re.compile(r"""\br[bf]?".*(?<!\\)\)(?:[*+?]|\{[\d,]*\})\+""")
    files = PACKAGE.rglob("*.py")
    assert [path.name for path in files if possessive.search(path.read_text("utf-8"))] == []
