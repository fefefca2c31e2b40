"""Small pieces of English that cards, replies and listings share."""

from collections.abc import Iterable
from typing import Final

_UNITS: Final = ((86_400, "d"), (3_600, "h"), (60, "min"), (1, "s"))


def duration(seconds: float) -> str:
    """The two largest units: `1 h 30 min`."""
    if seconds < 0.95:
        return f"{max(seconds, 0.1):.1f} s"
    left = round(seconds)
    parts: list[str] = []
    for size, unit in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(filter(None, parts[:2]))


def listing(names: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def shorten(text: str, limit: int) -> str:
    """For titles and lists, on one line. Never for what is being approved."""
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit and len(text) <= limit * 4 else line[: limit - 1] + "…"
