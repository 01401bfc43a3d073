"""A line of progress for long batches."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._types import Progress

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN = 0.2


@contextmanager
def reporting(progress: Progress) -> Iterator[Callable[[int, int], object] | None]:
    """The function that a batch reports to. By default, only a terminal or a notebook sees progress."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not isinstance(progress, bool):
        yield progress
        return
    due, line = time.monotonic() + _QUIET_SECONDS, ""

    def show(done: int, total: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due, line = time.monotonic() + _SECONDS_BETWEEN, f"{done:,} of {total:,} comparisons"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show if progress else None
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
