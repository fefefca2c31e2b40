"""One process among several: its heartbeat, the duties that it holds, and taking over from those that fall silent."""

import asyncio
import logging
import os
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final, NoReturn, cast

from gateway.journal import editions, queue
from gateway.journal.database import GATEWAY, JournalError
from gateway.journal.postgres import PostgresDatabase
from gateway.journal.transaction import Transaction
from gateway.replicas.crew import Work
from gateway.replicas.presence import SESSION_TIMEOUT, Presence, present
from gateway.replicas.waker import QueueWaker
from gateway.runtime import Runtime
from gateway.waker import Jobs, wind_down

HEARTBEAT: Final = 1.0
DUTY_LEASE: Final = SESSION_TIMEOUT - 1.0
"""Seconds after its last heartbeat that a replica drops its duties, which is before the server frees their locks."""
SILENCE: Final = 8.0
"""Seconds after its last heartbeat that a replica is struck off, and its jobs go to the others."""
SETTLING_TIME: Final = 4.0
"""After an outage everyone has been silent, so a replica that has just come back strikes nobody off for this long."""
PINNED_WAIT: Final = 3.0
RECONNECT_INTERVAL: Final = 0.5

log = logging.getLogger(__name__)


@dataclass
class _Duty:
    work: Work
    exclusive: bool
    task: asyncio.Task[None] | None = None
    begun: asyncio.Event = field(default_factory=asyncio.Event)

    def drop(self) -> None:
        if self.task and not self.task.cancelling():
            self.task.cancel()


class Replica:
    def __init__(self, runtime: Runtime, jobs: Jobs) -> None:
        self._runtime, self._journal = runtime, runtime.journal
        self._database = cast(PostgresDatabase, runtime.journal.store.database)
        self._loop = asyncio.get_running_loop()
        self.waker = QueueWaker(runtime, jobs)
        self._duties: dict[str, _Duty] = {}
        self._lease: asyncio.TimerHandle | None = None
        self._in_touch_since = float("inf")
        self._must_rejoin = False
        self._up_to_date: bool | None = None
        self._beat_now, self._sweep_now = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        self._journal.listen("edition", lambda _: self._sweep_now.set())
        self._check_pulse(self._loop.time())
        try:
            await _first_to_fail(self._stay_in_touch(), self._keep_sweeping())
        finally:
            self._pulse.cancel()

    async def hold(self, duty: str, work: Work, *, exclusive: bool = True) -> None:
        held = self._duties[duty] = _Duty(work, exclusive)
        self._beat_now.set()
        try:
            await held.begun.wait()
            assert held.task
            await asyncio.wait([held.task])
            if not held.task.cancelled():
                held.task.result()
        finally:
            held.drop()
            if held.task:
                await asyncio.wait([held.task])
            del self._duties[duty]
            self._beat_now.set()

    async def _stay_in_touch(self) -> NoReturn:
        said = ""
        while True:
            try:
                async with present(self._database.address, self._runtime.worker) as presence:
                    if said:
                        log.info("The journal is back.")
                    said = ""
                    await self._attend(presence)
            except JournalError as error:
                if str(error) != said:
                    log.error("Standing by: %s", said := str(error))
            await asyncio.sleep(RECONNECT_INTERVAL)

    async def _attend(self, presence: Presence) -> None:
        self._journal.signal_all()  # for what was signalled while this replica could not hear
        try:
            await _first_to_fail(self._keep_beating(presence), self._relay(presence))
        except asyncio.CancelledError:
            with suppress(Exception):  # the others then strike it off
                await presence.unregister(self._database.member)
            raise
        finally:
            self._lose_touch()

    async def _relay(self, presence: Presence) -> None:
        async for signals in presence.signals(besides=self._database.origin):
            self._journal.signal(signals)

    async def _keep_beating(self, presence: Presence) -> NoReturn:
        while True:
            self._beat_now.clear()
            sent_at = self._loop.time()
            if self._must_rejoin or not await presence.beat(self._database.member):
                await self._join(presence)
                continue
            self._renew_lease(sent_at)
            if self._runtime.worker == GATEWAY:
                self._runtime.shares_config = await presence.all_read(_file_id(self._runtime))
            await self._take_up_work(presence, until=sent_at + DUTY_LEASE)
            await _wait(self._beat_now, HEARTBEAT)

    async def _join(self, presence: Presence) -> None:
        """Under a new number, and only once all that was begun under the old one has ended behind its fence."""
        if self._database.member is not None:
            log.warning("This replica was silent for too long. It has dropped its work, and joins afresh.")
        self._give_up()
        await self.waker.drain(0)
        with suppress(JournalError):
            await self._journal.read(lambda _: None)  # the journal works in order
        self._must_rejoin = False
        self._database.member = await presence.register(instead_of=self._database.member)

    def _renew_lease(self, sent_at: float) -> None:
        if self._lease:
            self._lease.cancel()
        self._lease = self._loop.call_at(sent_at + DUTY_LEASE, self._lose_touch)
        self._in_touch_since = min(self._in_touch_since, self._loop.time())

    async def _take_up_work(self, presence: Presence, until: float) -> None:
        def may_act() -> bool:
            return bool(self._up_to_date) and not self._must_rejoin and self._loop.time() < until

        for name in list(presence.locks):
            if name not in self._duties or not (self._duties[name].task or self._up_to_date):
                await presence.unlock(name)
        for name, duty in list(self._duties.items()):
            if duty.task is None and may_act():
                granted = not duty.exclusive or await presence.try_lock(name)
                if granted and may_act() and self._duties.get(name) is duty:
                    duty.task = asyncio.create_task(duty.work())
                    duty.begun.set()
        if may_act() and self._database.member is not None:
            self.waker.resume(self._database.member)

    async def _keep_sweeping(self) -> NoReturn:
        while True:
            self._sweep_now.clear()
            with suppress(JournalError):  # the heartbeat reports it
                await self._runtime.refresh()
                self._note_edition(up_to_date=not await self._journal.read(editions.is_superseded))
                if self._in_touch_since < self._loop.time():
                    await self._journal.write(self._sweep)
            await _wait(self._sweep_now, HEARTBEAT)

    def _sweep(self, tx: Transaction) -> None:
        settled = self._loop.time() - self._in_touch_since > SETTLING_TIME
        if settled and (silent := queue.strike_off(self._database, SILENCE)):
            log.warning("Taking over from %d that fell silent.", silent)
        if queue.free_stalled(self._database) + queue.unpin(self._database, PINNED_WAIT):
            tx.signal("wake")

    def _note_edition(self, *, up_to_date: bool) -> None:
        if up_to_date == self._up_to_date:
            return
        if not up_to_date:
            log.error("Standing by: %s.", editions.OUT_OF_DATE)
            self._stand_by()
        self._up_to_date = up_to_date
        self._beat_now.set()

    def _check_pulse(self, last: float) -> None:
        """A plain timer, so that after a freeze it fires before a turn gets as far as starting its command."""
        now = self._loop.time()
        if now - last > SILENCE - HEARTBEAT:
            self._give_up()
        self._pulse = self._loop.call_later(HEARTBEAT, self._check_pulse, now)

    def _stand_by(self) -> None:
        self.waker.pause()
        for duty in self._duties.values():
            duty.drop()

    def _lose_touch(self) -> None:
        if self._lease:
            self._lease.cancel()
        self._in_touch_since = float("inf")
        self._stand_by()

    def _give_up(self) -> None:
        self._must_rejoin = True
        self.waker.abandon()
        self._lose_touch()


def _file_id(runtime: Runtime) -> str:
    """The same for one file on any host that mounts it, and different for a copy."""
    with suppress(OSError):
        status = os.stat(runtime.home.config)
        return f"{status.st_ino:x}.{status.st_ctime_ns:x}"
    return ""


async def _wait(event: asyncio.Event, patience: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            await event.wait()


async def _first_to_fail(*loops: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        await wind_down(tasks, 0)
