"""A command's output, kept in constant memory."""

from collections.abc import Callable
from typing import Final

from governance.redaction import Redactor

LIMIT: Final = 30_000
_HEAD: Final = 12_000
_TAIL: Final = LIMIT - _HEAD
_LATEST: Final = 2_000
# Kept beyond each cut and never shown, so that a secret which lies across the cut is still recognised.
_CONTEXT: Final = 8_192
_LONGEST_PARTIAL_LINE: Final = 400


class Output:
    def __init__(self, redactor: Callable[[], Redactor]) -> None:
        self._redactor = redactor
        self._head = b""
        self._tail = b""
        self._size = 0

    def add(self, data: bytes) -> None:
        self._size += len(data)
        self._head += data[: LIMIT - len(self._head)]
        self._tail = (self._tail + data[-_TAIL - _CONTEXT :])[-_TAIL - _CONTEXT :]

    def latest(self) -> str:
        return self._masked_from(self._start_of_last(_LATEST))

    def text(self) -> str:
        if self._size <= LIMIT:
            return _decode(self._head)
        end = self._head.rfind(b"\n", _HEAD - _LONGEST_PARTIAL_LINE, _HEAD) + 1 or _HEAD
        start = self._start_of_last(_TAIL)
        shown = _decode(self._head[:end])
        head = self._redactor().mask_part(_decode(self._head[: end + _CONTEXT]), 0, len(shown)).removesuffix("\n")
        left_out = self._size - end - (len(self._tail) - start)
        return f"{head}\n[{left_out:,} bytes left out]\n{self._masked_from(start)}"

    def _start_of_last(self, size: int) -> int:
        if (start := len(self._tail) - size) <= 0:
            return 0
        return self._tail.find(b"\n", start, start + _LONGEST_PARTIAL_LINE) + 1 or start

    def _masked_from(self, start: int) -> str:
        context = _decode(self._tail[max(0, start - _CONTEXT) : start])
        text = context + _decode(self._tail[start:])
        return self._redactor().mask_part(text, len(context), len(text))


def _decode(data: bytes) -> str:
    # PostgreSQL stores no NUL, and `find -print0` prints them.
    return data.decode(errors="replace").replace("\0", "␀")
