"""What the benchmarks share: quick stand-ins, a gateway as a real process, one timed turn, and the table."""

import asyncio
import fcntl
import os
import signal
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from tests.stage import Stage
from tests.standins.messages import MessagesStandIn, terminal
from tests.standins.server import PATIENCE
from tests.standins.telegram import TelegramStandIn

SCRATCH = "/var/tmp"
"""On a disk. /tmp is often in memory, where a synced commit costs nothing."""
MODEL = "claude-sonnet-4-6"
REQUEST = "Please clear the build folder."
REPLY = "It is cleared"
READING_TIME = 0.4
"""Between a card and its click, and between turns."""
UNPACED = 1000


class QuickTelegram(TelegramStandIn):
    """Spends no time on the specification, and says yes to the methods that only Hermes calls."""

    def __init__(self):
        super().__init__()
        self.long_polls = 0

    def check(self, method, parameters):
        if method == "getUpdates":
            self.long_polls += bool(parameters.get("timeout"))
        else:
            self._methods.setdefault(method, lambda *_: web.json_response({"ok": True, "result": True}))


class QuickModel(MessagesStandIn):
    """Answers at once: with a call of `command`, and after its result with REPLY."""

    def __init__(self):
        super().__init__(context_tokens=10**7)
        self.command = ""
        self.respond_with(self._answer)

    def check(self, body):
        self.requests.clear()

    def routes(self):
        return [*super().routes(), web.post("/anthropic/v1/messages", self._create)]

    def _answer(self, request):
        return REPLY if request.results or REQUEST not in request.text else terminal(self.command)


class Turn(NamedTuple):
    """In seconds: the first from the message, and the others from the click."""

    card: float
    effect: float
    reply: float


class Bot:
    """A process between stand-ins. A subclass gives `process`, `start`, `stop` and the label of its button."""

    def __init__(self, chat, model, person, workspace):
        self.chat, self.model, self.person = chat, model, person
        self.target = workspace / "output" / "build"
        self.target.mkdir(parents=True)
        model.command = f"rm -r {self.target}"

    async def ask(self, where, timeout=PATIENCE):
        """The card, and the seconds that it took."""
        self.target.mkdir(exist_ok=True)
        before, began = len(where.messages), time.perf_counter()
        await self.chat.say(self.person, where, REQUEST)
        card = await self.chat.wait_for_card(where, after=before, timeout=timeout)
        return card, card.posted_at - began

    async def approve(self, card):
        """The seconds to the effect, as the kernel reports it, and to the final reply."""
        where, loop, removed = card.conversation, asyncio.get_running_loop(), []
        folder = os.open(self.target.parent, os.O_RDONLY)
        loop.add_signal_handler(signal.SIGIO, lambda: removed.append(time.perf_counter()))
        fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_DELETE)
        try:
            before, began = len(where.messages), time.perf_counter()
            await self.chat.click(self.person, card, self.approval)
            reply = await self.chat.wait_for_message(where, REPLY, after=before)
        finally:
            os.close(folder)
        assert removed and not self.target.exists(), "the command did not run"
        return removed[0] - began, reply.posted_at - began

    async def turn(self, where, rest=READING_TIME):
        card, seconds = await self.ask(where)
        await asyncio.sleep(READING_TIME)
        turn = Turn(seconds, *await self.approve(card))
        await asyncio.sleep(rest)
        return turn

    def status(self, field):
        """Summed over the process and its children."""
        return sum(_status(pid, field) for pid in _family(self.process.pid))

    @property
    def mebibytes(self):
        return self.status("VmRSS") / 1024

    @property
    def threads(self):
        return _status(self.process.pid, "Threads")

    async def cpu_percent(self, seconds):
        before = self._cpu_seconds()
        await asyncio.sleep(seconds)
        return (self._cpu_seconds() - before) / seconds * 100

    async def settle(self):
        """Wait until it has finished what it does in the background."""
        while await self.cpu_percent(0.5) > 10:
            pass

    def _cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


class Sayso(Bot):
    name = "Sayso"
    approval = "Approve"

    def __init__(self, folder, chat, model):
        self.stage = stage = Stage(folder, chat, model)
        super().__init__(chat, model, stage.ana, stage.workspace)
        limits = {"messages_per_minute": 100_000}
        stage.configure(model={"default": MODEL}, approvals={"timeout": 3600}, limits=limits)
        self.pace(UNPACED)

    @property
    def process(self):
        return self.stage.process

    def pace(self, per_second):
        """None is the default: each platform's own limits."""
        own = {"max_per_second": per_second} if per_second else {}
        self.stage.config["platforms"][self.chat.name] = self.chat.config | own
        self.stage.configure()

    def serve_groups(self, groups):
        self.stage.configure(channels={f"g{n}": {"id": g.channel_id, "trust": "L2"} for n, g in enumerate(groups)})

    async def start(self):
        await self.stage.spawn()

    async def stop(self):
        if self.process:
            await self.stage.kill(signal.SIGTERM)


@asynccontextmanager
async def rigged(make=Sayso, platform=QuickTelegram):
    """A bot that has not started yet, with its own stand-ins and folder."""
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        async with platform() as chat, QuickModel() as model:
            bot = make(Path(folder), chat, model)
            try:
                yield bot
            except Exception:
                print(Path(folder, "gateway.log").read_text()[-4000:], file=sys.stderr)
                raise
            finally:
                await bot.stop()


def medians(samples):
    """Of each field."""
    return type(samples[0])(*map(statistics.median, zip(*samples, strict=True)))


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def verdict(met):
    return "met" if met else "MISSED"


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _family(pid):
    yield pid
    for file in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in file.read_text().split():
                yield from _family(child)


def _status(pid, field):
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1])
    return 0
