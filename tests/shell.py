"""`sayso` as a running program that a test reads from and types to, through pipes or a pseudo-terminal."""

import asyncio
import fcntl
import os
import pty
import re
import struct
import termios
from contextlib import asynccontextmanager, suppress

from tests.standins.server import PATIENCE

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|\r")


class Shell:
    def __init__(self, process, keyboard, screen):
        self.process, self.keyboard, self.raw = process, keyboard, b""
        self._screen, self._seen = screen, 0
        self._closed = asyncio.Event()
        asyncio.get_running_loop().add_reader(screen, self._read)

    @property
    def text(self):
        return _ESCAPES.sub("", self.raw.decode(errors="replace"))

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    async def expect(self, pattern):
        """The first match after the last one."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (found := re.compile(pattern).search(self.text, self._seen)):
            assert asyncio.get_running_loop().time() < deadline, f"still waiting for {pattern!r} in:\n{self.text}"
            await asyncio.sleep(0.01)
        self._seen = found.end()
        return found

    async def question(self):
        """The id of the next card that it asks about."""
        return (await self.expect(r"Approve (\w+)\? \[o\]nce"))[1]

    def end_input(self):
        if self.keyboard is not None:
            os.close(self.keyboard)
            self.keyboard = None

    async def press_ctrl_d(self):
        """Again if need be, as a person would: the terminal swallows one that lands while the prompt is redrawn."""
        for _ in range(10):
            with suppress(OSError):
                self.type("\x04")
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._closed.wait(), 1)
        return None

    async def finish(self):
        async with asyncio.timeout(PATIENCE):
            await self._closed.wait()
            return await self.process.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    def close(self):
        asyncio.get_running_loop().remove_reader(self._screen)
        os.close(self._screen)
        self.end_input()

    def _read(self):
        chunk = b""
        with suppress(OSError):  # how a pseudo-terminal ends
            chunk = os.read(self._screen, 65_536)
        self.raw += chunk
        if not chunk:
            asyncio.get_running_loop().remove_reader(self._screen)
            self._closed.set()


@asynccontextmanager
async def shell(stage, *arguments, terminal=None, env=None):
    """`terminal` is a value for TERM. Without one, it gets pipes."""
    if terminal:
        screen, stdout = pty.openpty()
        fcntl.ioctl(stdout, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
        keyboard, stdin = os.dup(screen), os.dup(stdout)
    else:
        (stdin, keyboard), (screen, stdout) = os.pipe(), os.pipe()
    streams = {"stdin": stdin, "stdout": stdout, "stderr": stdout, "start_new_session": True}
    process = await stage.launch(*arguments, env={"TERM": terminal or "dumb", **(env or {})}, **streams)
    os.close(stdin)
    os.close(stdout)
    running = Shell(process, keyboard, screen)
    try:
        yield running
    finally:
        await running.kill()
        running.close()
