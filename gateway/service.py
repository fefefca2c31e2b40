"""Running a process that serves chats: the gateway, or a terminal chat."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Final, NoReturn

from adapters.chat.protocol import Chat
from gateway.approvals.clock import tick
from gateway.approvals.lifecycle import CLOCK
from gateway.inbox.listener import Listener
from gateway.journal import letters
from gateway.journal.database import JournalError
from gateway.journal.transaction import Transaction
from gateway.outbox.courier import Courier
from gateway.replicas.crew import Crew, crew_for
from gateway.runtime import Runtime
from gateway.schedule.jobs import SCHEDULE
from gateway.schedule.reports import report
from gateway.schedule.timetable import start_due_jobs
from gateway.sessions import ADVANCE, REPORT
from gateway.trust.upkeep import keep_up
from gateway.turn.advance import advance
from gateway.turn.impact import MEASURE, measure
from gateway.waker import Jobs

GRACE: Final = 20.0
"""Seconds that running commands get at shutdown. A service manager must allow more than this."""
FLUSH_TIME: Final = 3.0
RELOAD_INTERVAL: Final = 1.0
HANDOVER_TIME: Final = 1.5
"""Longer than a heartbeat, at which each replica tries for the duties that are free."""

log = logging.getLogger(__name__)


class Service:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.crew = crew_for(runtime, jobs_of(runtime))
        self.listeners = {name: Listener(runtime, chat, self.crew) for name, chat in runtime.chats.items()}
        self.grace = GRACE
        self._tasks: set[asyncio.Task[Any]] = set()
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Until shutdown. If it fails, so does `until`, since a gateway with a part missing must not look well."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    async def until(self, event: asyncio.Event) -> None:
        waiting: asyncio.Future[Any] = asyncio.ensure_future(event.wait())
        await asyncio.wait([waiting, self._failure], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if self._failure.done():
            self._failure.result()

    async def flush(self, patience: float) -> None:
        """Wait until the outbox is empty, or that long."""
        senders = [chat.name for chat in self.runtime.chats.values()]
        with suppress(TimeoutError, JournalError):
            async with asyncio.timeout(patience):
                while await self.runtime.journal.read(letters.has_mail, senders):
                    await asyncio.sleep(0.02)

    async def stop(self, intake: list[asyncio.Task[Any]]) -> None:
        """Pending proposals stay pending. What is cut short is taken up at the next start."""
        self.runtime.closing = True
        await _cancel(intake)
        await self.crew.waker.drain(self.grace)
        await self.flush(FLUSH_TIME)
        await _cancel(list(self._tasks))

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self._failure.done():
            self._failure.set_exception(error)


@asynccontextmanager
async def serving(runtime: Runtime, chats: Mapping[str, Chat]) -> AsyncIterator[Service]:
    """`chats` is by platform. The runtime is closed afterwards."""
    runtime.chats = chats
    service, intake = Service(runtime), []
    try:
        await runtime.start()
        intake.append(service.start(service.crew.waker.run()))
        intake += [service.start(listener.run()) for listener in service.listeners.values()]
        for chat in chats.values():
            service.start(_deliver(runtime, chat, service.crew))
        for chore in (service.crew.run(), _watch_files(runtime), _relay_stops(runtime), keep_up(runtime)):
            service.start(chore)
        yield service
    finally:
        await service.stop(intake)
        await runtime.close()


def jobs_of(runtime: Runtime) -> Jobs:
    async def clock(proposal_id: str) -> None:
        await runtime.journal.write(tick, runtime.settings, proposal_id)

    async def schedule(key: str) -> None:
        await runtime.journal.write(start_due_jobs, runtime.settings, key)

    work = {ADVANCE: advance, MEASURE: measure, REPORT: report}
    return {CLOCK: clock, SCHEDULE: schedule} | {job: partial(do, runtime) for job, do in work.items()}


async def _deliver(runtime: Runtime, chat: Chat, crew: Crew) -> NoReturn:
    while True:
        courier = Courier(runtime, chat)
        await crew.hold(f"send:{chat.name}", courier.run)
        while courier.steps_aside:
            await asyncio.sleep(HANDOVER_TIME)
            await crew.hold(f"send:{chat.name}", courier.run)
        await courier.make_good()


async def _watch_files(runtime: Runtime) -> NoReturn:
    while True:
        await asyncio.sleep(RELOAD_INTERVAL)
        with suppress(JournalError):  # the watcher reports it
            await runtime.refresh()


async def _relay_stops(runtime: Runtime) -> NoReturn:
    """Stop is a column of the turn, so it works from any process."""
    heard = asyncio.Event()
    runtime.journal.listen("stop", lambda _: heard.set())
    while True:
        await heard.wait()
        heard.clear()
        with suppress(JournalError):
            for turn_id in await runtime.journal.read(_stopped, list(runtime.stop_signals)):
                if signal := runtime.stop_signals.get(turn_id):
                    signal.set()


def _stopped(tx: Transaction, turn_ids: list[str]) -> list[str]:
    return [turn_id for turn_id in turn_ids if tx.value("SELECT stopped_by FROM turns WHERE id = ?", turn_id)]


async def _cancel(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
