"""Messages and progress, on standard error so that results can be piped."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_SECONDS_BETWEEN_REPORTS = 2.0


def report(message: str) -> None:
    print(f"citex: {message}", file=sys.stderr, flush=True)


def with_progress(items: Iterable[_Item], total: int) -> Iterator[_Item]:
    """A short run stays silent."""
    reported = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            report(f"{done:,} of {total:,} references")
            reported = time.monotonic()
        yield item
