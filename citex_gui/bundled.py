"""Where the bundled models, corpora, examples, icons and docs are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(*parts: str) -> Path:
    """A wheel holds `resources/`, with `docs/` in it, inside the package; a checkout, beside it."""
    if (inside := _PACKAGE / "resources").is_dir():
        return inside.joinpath(*parts)
    return _PACKAGE.parent.joinpath("" if parts[0] == "docs" else "resources", *parts)
