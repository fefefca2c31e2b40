"""A document as plain text, or as pages that each fit in one message."""

import itertools
import re
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace

from governance.document import Block, Code, Document, Inline, Mention, Moment, Paragraph, Span

_UNSPLITTABLE = "\ufffc"
_FIRST_GUESS = 1024


def utc_text(moment: Moment) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(moment.at))


def inline_text(item: Inline) -> str:
    if isinstance(item, Span):
        return item.text
    return item.name if isinstance(item, Mention) else utc_text(item)


def plain_text(document: Document) -> str:
    return "\n\n".join(
        block.text if isinstance(block, Code) else "".join(map(inline_text, block.content)) for block in document
    )


def paginate(document: Document, fits: Callable[[Document], bool]) -> list[Document]:
    """Every character lands on exactly one page. No block, line or word is broken if it can have a page to itself."""
    if not document:
        return []
    return [document] if fits(document) else list(_Pager(document, fits).pages())


class _Pager:
    """Lays the blocks end to end as one string, so that a page is a range of offsets."""

    def __init__(self, document: Document, fits: Callable[[Document], bool]) -> None:
        self._document = document
        self._fits = fits
        pieces = [_pieces(block) for block in document]
        texts = ["".join(block_pieces) or _UNSPLITTABLE for block_pieces in pieces]
        self._text = "".join(texts)
        self._block_edges = _edges(texts)
        self._inline_edges = [_edges(block_pieces) for block_pieces in pieces]
        self._line_edges = sorted({*self._block_edges, *(match.end() for match in re.finditer("\n", self._text))})

    def pages(self) -> Iterator[Document]:
        start = 0
        while start < len(self._text):
            # Something too large for any page still goes out alone, for the platform to refuse in its own words.
            limit = max(self._reach(start, len(self._text)), start + 1)
            end = self._best_break(start, limit) if limit < len(self._text) else limit
            if end < limit and not self._fits(self._slice(start, end)):
                end = limit
            yield self._slice(start, end)
            start = end

    def _reach(self, start: int, stop: int) -> int:
        """Where the longest page from `start` ends. Never tries much more than twice that, however long the rest is."""
        good, size = start, _FIRST_GUESS
        while self._fits(self._slice(start, end := min(start + size, stop))):
            if end == stop:
                return stop
            good, size = end, size * 2
        return good + bisect_left(range(good + 1, end), True, key=lambda at: not self._fits(self._slice(start, at)))

    def _best_break(self, start: int, limit: int) -> int:
        for edges in (self._block_edges, self._line_edges):
            index = bisect_right(edges, limit)
            before, after = edges[index - 1], edges[index]
            if before == limit or (before > start and self._reach(before, after) == after):
                return before
        earliest = max(before, (start + limit) // 2)
        if isinstance(self._document[bisect_right(self._block_edges, limit) - 1], Paragraph):
            return self._text.rfind(" ", earliest, limit) + 1 or limit
        # Platforms trim the end of a message, and a space in a command matters.
        kept = self._text[earliest:limit].rstrip()
        return earliest + len(kept) if kept else limit

    def _slice(self, start: int, end: int) -> Document:
        return tuple(self._part(*overlap) for overlap in _overlaps(self._block_edges, start, end))

    def _part(self, index: int, start: int, end: int) -> Block:
        block = self._document[index]
        if end - start == self._block_edges[index + 1] - self._block_edges[index]:
            return block
        if isinstance(block, Code):
            return replace(block, text=block.text[start:end])
        parts = _overlaps(self._inline_edges[index], start, end)
        return replace(block, content=tuple(_cut(block.content[at], low, high) for at, low, high in parts))


def _pieces(block: Block) -> list[str]:
    if isinstance(block, Code):
        return [block.text]
    return [item.text if isinstance(item, Span) else _UNSPLITTABLE for item in block.content]


def _edges(pieces: list[str]) -> list[int]:
    return list(itertools.accumulate(map(len, pieces), initial=0))


def _overlaps(edges: list[int], start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each piece that the range touches: its index, and the range within it."""
    for index in range(bisect_right(edges, start) - 1, bisect_left(edges, end)):
        yield index, max(start - edges[index], 0), min(end, edges[index + 1]) - edges[index]


def _cut(item: Inline, start: int, end: int) -> Inline:
    if isinstance(item, Span) and end - start < len(item.text):
        return replace(item, text=item.text[start:end])
    return item
