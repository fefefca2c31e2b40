"""Showing a person that long work is getting on."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from gateway.journal.reading import Progress

QUIET_START: Final = 0.5
REDRAW_INTERVAL: Final = 0.1


@contextmanager
def showing_progress(label: str, *, wanted: bool = True) -> Iterator[Progress]:
    """On standard error, if that is a terminal. Quick work shows nothing."""
    due = time.monotonic() + QUIET_START if wanted and sys.stderr.isatty() else float("inf")
    line = ""

    def progress(done: int, total: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due, line = time.monotonic() + REDRAW_INTERVAL, f"{label}… {min(done / max(total, 1), 1):4.0%}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
