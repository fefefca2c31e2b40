"""What a local MCP server writes to its error stream, which may hold the secrets that it was given."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from typing import Final, TextIO

_LAST_WORDS_SECONDS: Final = 1

log = logging.getLogger(__name__)


class ServerLog:
    def __init__(self, server: str, mask: Callable[[str], str]) -> None:
        self._server, self._mask = server, mask
        self.last_line = ""

    @asynccontextmanager
    async def stream(self) -> AsyncIterator[TextIO]:
        """For the server to write to. Each line is masked and logged."""
        self.last_line = ""
        source, sink = os.pipe()
        lines, loop = asyncio.StreamReader(), asyncio.get_running_loop()
        with open(source, "rb") as ours, open(sink, "w") as theirs:
            pipe, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), ours)
            relay = asyncio.create_task(self._relay(lines))
            with closing(pipe):  # which ends the relay, even if a child of the server's holds the other end
                try:
                    yield theirs
                finally:
                    theirs.close()
                    await asyncio.wait([relay], timeout=_LAST_WORDS_SECONDS)

    async def _relay(self, lines: asyncio.StreamReader) -> None:
        while not lines.at_eof():
            with suppress(ValueError):  # a line past the reader's limit is dropped
                if line := (await lines.readline()).decode(errors="replace").strip():
                    self.last_line = self._mask(line)
                    log.info("%s: %s", self._server, self.last_line)
