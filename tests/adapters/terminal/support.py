"""An operator's machine in a scratch folder."""

import asyncio
import json
from pathlib import Path

from adapters.terminal import local
from adapters.terminal.protocol import Job
from gateway.home import Home
from gateway.terminals import open_terminal
from governance.clearance import Clearance
from governance.settings import parse_settings

TOKEN = "gateway-t0ken-0123456789"


class Host:
    def __init__(self, root, monkeypatch):
        self.root, self.user, self.temp = root, root / "user", root / "temp"
        self.home, self.workspace = self.user / ".sayso", self.user / "sayso-workspace"
        self.user.mkdir()
        self.temp.mkdir()
        self._terminals = []
        monkeypatch.setenv("HOME", str(self.user))
        monkeypatch.setenv("TMPDIR", str(self.temp))
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", TOKEN)
        # The scratch folder is itself in the real temp, where any command may write.
        monkeypatch.setattr(local, "TEMP_FOLDERS", ())

    def open(self, **settings):
        home = Home(self.home)
        home.create()
        home.soul.write_text("private words")
        self._terminals.append(open_terminal(home, parse_settings(json.dumps({"terminal": settings}))))
        return self._terminals[-1]

    async def close(self):
        for terminal in self._terminals:
            await terminal.close()


async def run(terminal, command, clearance=Clearance.UNASKED, timeout=60, env=None):
    return await terminal.run(Job(command, clearance, timeout, env or {}), asyncio.Event(), lambda latest: None)


async def start(terminal, command, clearance=Clearance.UNASKED, env=None):
    """The task and the Stop button of a command that has printed `ready`."""
    stop, latest = asyncio.Event(), []
    task = asyncio.create_task(terminal.run(Job(command, clearance, 60, env or {}), stop, latest.append))
    await until(lambda: task.done() or (latest and "ready" in latest[0]()))
    assert not task.done(), task.result()
    return task, stop


async def until(condition):
    async with asyncio.timeout(45):
        while not condition():
            await asyncio.sleep(0.02)


def command_lines():
    lines = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            lines.append(file.read_bytes().replace(b"\0", b" ").decode(errors="replace").strip())
        except OSError:
            continue
    return lines
