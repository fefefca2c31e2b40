"""A home, a workspace, stand-ins for a chat and the model, and a real gateway between them."""

import asyncio
import json
import os
import re
import signal
import socket
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

import yaml

from gateway import daemon
from gateway.configuration import load
from gateway.home import TOKEN_VARIABLES, Home
from gateway.journal import proposals
from gateway.journal.opening import open_store
from gateway.replicas.sites import MARKER
from gateway.runtime import Runtime
from tests.standins.messages import terminal
from tests.standins.server import PATIENCE

REPOSITORY = Path(__file__).resolve().parents[1]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def eventually(condition, what="the condition", timeout=PATIENCE):
    """The first true value of `condition()`, for what no stand-in announces: a file, a row, a process."""
    deadline = asyncio.get_running_loop().time() + timeout
    while not (value := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"still waiting for {what}"
        await asyncio.sleep(0.01)
    return value


def id_of(card):
    """The proposal's id, as a person reads it off the card's first line."""
    return re.search(r"\b(\w+) · ", card.history[0].text)[1]


class Stage:
    """ana, bo and cy are in `people`, and eve is not. `direct` is ana's; `ops` is a thread of an L2 channel."""

    def __init__(self, folder, chat, model, postgres=None):
        self.chat, self.model, self.postgres = chat, model, postgres
        self.home = Home(folder / "home")
        self.workspace = folder / "workspace"
        self.log = folder / "gateway.log"
        self.workspace.mkdir()
        self.home.create()
        self.ana, self.bo, self.cy, self.eve = map(chat.user, ("ana", "bo", "cy", "eve"))
        self.direct = chat.direct(self.ana)
        self.channel = chat.group()
        self.ops = chat.thread(self.channel)
        self.tokens = {**chat.env, **model.env}
        self.config = {
            "people": {user.name: [user.account] for user in (self.ana, self.bo, self.cy)},
            "channels": {"ops": {"id": self.channel.channel_id, "trust": "L2"}},
            "terminal": {"cwd": str(self.workspace)},
            "platforms": {chat.name: {**chat.config, "max_per_second": 1000}},
            "control": {"port": free_port()},
        }
        if postgres:
            self.config["journal"] = {"url": postgres.url}
        self.service = self.process = None
        self._running = AsyncExitStack()

    def configure(self, **sections):
        """Merge into the config and save it, with the tokens. A running gateway picks it up."""
        _merge(self.config, sections)
        self.home.env_file.write_text("".join(f"{name}={value}\n" for name, value in self.tokens.items()))
        self.home.config.write_text(yaml.safe_dump(self.config))

    async def start(self, **sections):
        """In this process, which is quick. Use `spawn` for one that can be killed."""
        self._prepare(sections)
        self.service = await self._running.enter_async_context(daemon.serving_everything(Runtime(self.home)))
        self.service.grace = 0.2
        await self.service.listeners[self.chat.name].ready.wait()
        await self.chat.wait_until_listening()

    async def spawn(self, **sections):
        self._prepare(sections)
        with self.log.open("ab") as log:
            self.process = await self.launch("gateway", stdout=log, stderr=log)

    async def kill(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        status, self.process = await self.process.wait(), None
        return status

    async def stop(self):
        await self._running.aclose()
        self.service = None
        if self.process and self.process.returncode is None:
            await self.kill()

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if name not in TOKEN_VARIABLES}
        return inherited | {"SAYSO_HOME": str(self.home.root), "PYTHONPATH": str(REPOSITORY)}

    async def launch(self, *arguments, env=None, **streams):
        command = (sys.executable, "-m", "gateway", *arguments)
        return await asyncio.create_subprocess_exec(*command, env=self.environment | (env or {}), **streams)

    async def sayso(self, *arguments, input="", env=None):
        """Run the command line, and return its exit status and all that it printed."""
        pipes = {
            "stdin": asyncio.subprocess.PIPE,
            "stdout": asyncio.subprocess.PIPE,
            "stderr": asyncio.subprocess.STDOUT,
        }
        process = await self.launch(*arguments, env=env, **pipes)
        output, _ = await process.communicate(input.encode())
        return process.returncode, output.decode()

    def transact(self, work, *arguments):
        with closing(open_store(self.home, load(self.home).settings)) as store, store.transaction() as tx:
            return work(tx, *arguments)

    def query(self, sql, *parameters):
        return self.transact(lambda tx: list(tx.execute(sql, *parameters)))

    @property
    def files(self):
        """What is in the workspace, but for the marker that replicas know it by."""
        return sorted(path for path in self.workspace.iterdir() if path.name != MARKER)

    @property
    def proposals(self):
        return self.transact(proposals.select, "1 = 1 ORDER BY created_at")

    def events(self, kind):
        """Each one's actor and detail, oldest first."""
        rows = self.query("SELECT actor, detail FROM events WHERE kind = ? ORDER BY seq", kind)
        return [{"actor": actor, **json.loads(detail)} for actor, detail in rows]

    async def quiet(self):
        """Wait until the gateway has nothing left to do now, so that a test can show that something did not happen."""
        due = "SELECT (SELECT COUNT(*) FROM wakeups WHERE due_at <= ?) + (SELECT COUNT(*) FROM outbox)"
        if self.postgres:
            due += " + (SELECT COUNT(*) FROM procrastinate_jobs WHERE scheduled_at IS NULL OR scheduled_at <= now())"
        await self._count_until(lambda count: count == 0, "the gateway to go quiet", due, time.time())

    async def handled(self, *actions):
        """Await these calls of a stand-in's `say` or `click`, and then all that the gateway does about them."""
        arrived = "SELECT COUNT(*) FROM inbox"
        expected = await self._count(arrived) + len(actions)
        done = [await action for action in actions]
        await self._count_until(lambda count: count >= expected, "it to be journaled", arrived)
        await self.quiet()
        return done

    async def say(self, user, where, text, **how):
        """All that the bot posts in answer. While a command runs the gateway is never quiet: use `chat.say` then."""
        before = len(self.chat.messages)
        await self.handled(self.chat.say(user, where, text, **how))
        return "\n".join(message.text for message in self.chat.messages[before:])

    async def click(self, user, card, label):
        """What that person alone is told."""
        (click,) = await self.handled(self.chat.click(user, card, label))
        return click.answer

    async def propose(self, *calls, where=None, by=None):
        """The card for one reply of the agent's, made of commands or blocks. Afterwards it says "Carrying on."."""
        self.model.script([terminal(call) if isinstance(call, str) else call for call in calls])
        self.model.respond_with(lambda request: "Carrying on.")
        return await self._card_for("Please see to it.", where or self.ops, by or self.ana)

    async def run(self, command, *, where=None, by=None):
        """The card for a person's own command."""
        return await self._card_for(f"/run {command}", where or self.ops, by or self.ana)

    def counted(self, name="runs"):
        """A command that asks, and a function that tells how many times it has run."""
        file = self.workspace / f".{name}"
        return f"echo ran >> {file}", lambda: len(file.read_text().splitlines()) if file.exists() else 0

    def held(self, name="runs"):
        """As `counted`, but the command prints "holding" and goes on until the third thing returned is called."""
        (command, runs), latch = self.counted(name), self.workspace / f".{name}-released"
        return f"{command}; echo holding; until [ -e {latch} ]; do sleep 0.05; done", runs, latch.touch

    async def _card_for(self, text, where, by):
        before = len(where.cards)
        answer = await self.say(by, where, text)
        assert len(where.cards) == before + 1, f"expected one new card, and got: {answer}"
        return where.cards[-1]

    async def _count(self, sql, *parameters):
        if self.service:
            return await self.service.runtime.journal.read(lambda tx: tx.value(sql, *parameters))
        return self.query(sql, *parameters)[0][0]

    async def _count_until(self, is_right, what, sql, *parameters):
        deadline = time.monotonic() + PATIENCE
        while not is_right(await self._count(sql, *parameters)):
            assert time.monotonic() < deadline, f"still waiting for {what}. The bot has posted {self.chat.messages}"
            await asyncio.sleep(0.01)

    def _prepare(self, sections):
        if sections or not self.home.config.exists():
            self.configure(**sections)


def _merge(target, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            _merge(target[key], value)
        else:
            target[key] = value
