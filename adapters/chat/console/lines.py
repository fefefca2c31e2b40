"""Input a line at a time, from a pipe, a file or a terminal that cannot edit."""

import asyncio
import os
import termios
import time
from contextlib import suppress
from threading import Thread

from adapters.chat.console.typed import Key, Question, Typed

STDIN = 0


class Lines:
    def __init__(self, prompt: str) -> None:
        self._prompt, self.is_terminal = prompt, os.isatty(STDIN)
        self._line: asyncio.Future[bytes] | None = None
        self._interrupted: asyncio.Future[None] | None = None
        self.abandoned = False

    async def read(self, question: Question | None) -> Typed:
        if self.abandoned:
            return Typed(Key.END, "", question, time.time())
        self._ask(question)
        self._line = line = self._line or _next_line()
        self._interrupted = interrupted = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait([line, interrupted], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._interrupted = None
        if interrupted.done():
            return Typed(Key.INTERRUPT, "", question, time.time())
        self._line = None
        text = line.result().decode("utf-8-sig", errors="replace")
        return Typed(Key.ENTER if text else Key.END, text.strip(), question, time.time())

    def interrupt(self) -> bool:
        """Whether a `read` took it. The rest of a script is dropped."""
        self.abandoned = not self.is_terminal
        if self._interrupted is None or self._interrupted.done():
            return False
        self._interrupted.set_result(None)
        return True

    def _ask(self, question: Question | None) -> None:
        if question and question.scopes:
            if self.is_terminal:  # what was typed before the card was drawn is no answer to it
                termios.tcflush(STDIN, termios.TCIFLUSH)
                self._line = None if self._line and self._line.done() else self._line
            print(question.prompt, end="" if self.is_terminal else "\n", flush=True)
        elif self.is_terminal:
            print(self._prompt, end="", flush=True)


def _next_line() -> asyncio.Future[bytes]:
    """A daemon thread, since an executor's would keep the process alive until a line came."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[bytes] = loop.create_future()

    def read() -> None:
        line = b""
        with suppress(OSError), open(STDIN, "rb", buffering=0, closefd=False) as stream:
            line = stream.readline()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(future.set_result, line)

    Thread(target=read, name="stdin", daemon=True).start()
    return future
