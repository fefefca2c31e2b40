"""The parts that a process works with, and keeping them in line with the files in the home."""

import asyncio
import json
import logging
import os
import time
from collections.abc import Mapping
from typing import Any, Final

from adapters.chat.protocol import Chat, Place
from adapters.model import AnthropicModel, Model
from gateway import configuration
from gateway.approvals.clock import SET_BACK_TOLERANCE, close_after_set_back
from gateway.home import Home
from gateway.journal import editions, events
from gateway.journal.database import GATEWAY
from gateway.journal.opening import open_store, redactor_for
from gateway.journal.rows import Session, worker_for
from gateway.journal.transaction import Transaction
from gateway.journal.writer import Journal
from gateway.schedule.jobs import SCHEDULE
from gateway.sessions import wake_turn
from gateway.terminals import open_terminal
from gateway.tools.toolbox import Toolbox
from gateway.trust import patrol
from governance.errors import SaysoError
from governance.gate import Rules
from governance.settings import Level, Settings
from governance.wording import duration

SETTLING_TIME: Final = 0.03
"""An editor's save empties or moves the file for a moment, and that must not be taken for the new config."""
CONCURRENT_PROBES: Final = 4

log = logging.getLogger(__name__)


class Runtime:
    def __init__(self, home: Home, *, worker: str = GATEWAY, yolo: bool = False) -> None:
        self.home, self.worker, self._yolo = home, worker, yolo
        self._signature = configuration.signature(home)
        self._clock_offset = time.time() - time.monotonic()
        self._reloading = asyncio.Lock()
        self.rules = configuration.load(home, yolo)
        self.config_problem = ""
        self.context = configuration.local_context(home, self.rules)
        self.terminal = open_terminal(home, self.settings)
        self._terminals = [self.terminal]
        self.tokens = home.tokens()
        self.model: Model = AnthropicModel(self.tokens.get("ANTHROPIC_API_KEY"), self.tokens.get("ANTHROPIC_BASE_URL"))
        self.toolbox = Toolbox(self)
        self.chats: Mapping[str, Chat] = {}
        """By platform."""
        self.command_slots = asyncio.Semaphore(self.settings.limits.concurrent_commands)
        self.model_slots = asyncio.Semaphore(self.settings.limits.concurrent_model_calls)
        self.probe_slots = asyncio.Semaphore(CONCURRENT_PROBES)
        self.stop_signals: dict[str, asyncio.Event] = {}
        """Of the turns that are advancing here now."""
        self.closing = False
        self.shares_config = True
        """Whether an edit of the config here would reach every replica."""
        self.journal = Journal(open_store(home, self.settings))

    @property
    def settings(self) -> Settings:
        return self.rules.settings

    def chat_at(self, place: Place) -> Chat:
        return self.chats[place.platform]

    async def start(self) -> None:
        latest = await self.journal.read(lambda tx: tx.value("SELECT at FROM chain ORDER BY seq DESC LIMIT 1"))
        self._clock_offset = (latest or 0) - time.monotonic()
        await self._check_clock()
        await self.journal.write(self._record_rules, self.rules)

    async def refresh(self) -> None:
        """Called before every decision, so an edit is in force from the moment it is saved."""
        await self._check_clock()
        if configuration.signature(self.home) != self._signature:
            async with self._reloading:
                await self._reload()

    async def close(self) -> None:
        await asyncio.gather(*(terminal.close() for terminal in self._terminals))
        await asyncio.gather(*(chat.close() for chat in self.chats.values()))
        await asyncio.gather(self.toolbox.close(), self.model.close())
        await self.journal.close()

    async def _check_clock(self) -> None:
        offset = time.time() - time.monotonic()
        if (step := self._clock_offset - offset) > SET_BACK_TOLERANCE:
            await self.journal.write(close_after_set_back, step)
            log.warning("The clock was set back by %s, so open cards and session grants have ended.", duration(step))
        self._clock_offset = offset

    async def _reload(self) -> None:
        while (signature := configuration.signature(self.home)) != self._signature:
            await asyncio.sleep(SETTLING_TIME)
            try:
                rules = await asyncio.to_thread(configuration.load, self.home, self._yolo)
                if signature != configuration.signature(self.home):
                    continue
                same_terminal = rules.settings.terminal == self.settings.terminal
                terminal = self.terminal if same_terminal else open_terminal(self.home, rules.settings)
                redactor = redactor_for(self.home, rules.settings)
            except SaysoError as error:
                log.error("The last good configuration stays in force. %s", error)
                await self.journal.write(_record_problem, str(error))
                self.config_problem = str(error)
            else:
                await self.journal.write(self._record_rules, rules)
                self.rules, self.terminal, self.config_problem = rules, terminal, ""
                self.context, self.journal.store.redactor = configuration.local_context(self.home, rules), redactor
                self._terminals += [] if same_terminal else [terminal]  # the old one may still be running a command
                log.info("Reloaded the configuration.")
            self._signature = signature

    def _record_rules(self, tx: Transaction, rules: Rules) -> None:
        """On record before they are in force. Pending proposals are then looked at again."""
        patrol.catch_up(tx, rules.settings)
        if tx.store.database.shared:
            tx.store.edition = configuration.edition(self.home, rules.settings)
            if self.worker == GATEWAY:
                editions.declare(tx, self.home.id)
            if editions.is_superseded(tx):
                return
        state: dict[str, Any] = {"files": dict(rules.digests), "yolo": self._yolo, "profile": self.home.profile}
        note = f"config:{self.worker}"
        before = json.loads(tx.note(note) or "{}")
        if before == state:
            return
        tx.set_note(note, json.dumps(state))
        if self.worker == GATEWAY:
            tx.wake(SCHEDULE, "")
        old = before.get("files", {})
        changed = sorted(name for name in {*old, *rules.digests} if old.get(name) != rules.digests.get(name))
        events.record(tx, events.Kind.CONFIG, Level.L4, changed=changed, worker=self.worker, pid=os.getpid(), **state)
        pending = list(tx.execute("SELECT turn_id, session_id FROM proposals WHERE state = 'pending'"))
        for turn_id, session_id in pending:
            if worker_for(tx.get(Session, session_id).place) == self.worker:
                wake_turn(tx, turn_id)


def _record_problem(tx: Transaction, problem: str) -> None:
    events.record(tx, events.Kind.CONFIG, Level.L4, problem=tx.mask(problem))
