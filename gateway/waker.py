"""Waking work, now or at a time. What waits is a row in `wakeups`, and holds no task."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Final, NoReturn, Protocol, TypeAlias

from gateway.journal.database import JournalError, Sidelined, Wake
from gateway.journal.transaction import Transaction
from gateway.journal.writer import RETRY_INTERVAL, Journal

Jobs: TypeAlias = Mapping[str, Callable[[str], Awaitable[None]]]

LONGEST_NAP: Final = 5.0
"""Timers run on the monotonic clock and deadlines on the wall clock, so look this often in case it was stepped."""
LONGEST_BACKOFF: Final = 30.0
LONGEST_OUTAGE_BACKOFF: Final = 4.0
SCAN_SIZE: Final = 256

log = logging.getLogger(__name__)


class Waker(Protocol):
    """Does the jobs that `Transaction.wake` asked for: each at least once, and one at a time for a job and key."""

    async def run(self) -> None:
        """Start jobs until cancelled. Those under way go on."""

    async def drain(self, grace: float) -> None:
        """Wait that long for the jobs under way, then cancel them. They are done again at the next start."""


class LocalWaker:
    def __init__(self, journal: Journal, worker: str, jobs: Jobs) -> None:
        self._journal, self._worker, self._jobs = journal, worker, jobs
        self._claimed: set[str] = set()
        self._waiting: dict[tuple[str, str], list[Wake]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._look_again = asyncio.Event()
        self._next_look = 0.0

    async def run(self) -> NoReturn:
        self._journal.listen("wake", self._hear)
        try:
            while True:
                self._look_again.clear()
                self._next_look = time.time() + LONGEST_NAP
                with suppress(TimeoutError):
                    nap = await self._start_due()
                    async with asyncio.timeout(nap):
                        await self._look_again.wait()
        finally:
            self._journal.unlisten("wake", self._hear)

    async def drain(self, grace: float) -> None:
        await wind_down(self._tasks, grace)

    def _hear(self, wake: Wake | None) -> None:
        if wake is not None and wake.worker != self._worker:
            return
        if wake is not None and wake.due_at <= time.time():
            self._start(wake)
        elif wake is None or wake.due_at < self._next_look:
            self._look_again.set()

    async def _start_due(self) -> float:
        """Returns how long to wait before looking again."""
        limit = len(self._claimed) + SCAN_SIZE
        try:
            due, upcoming = await self._journal.read(_due, self._worker, limit)
        except JournalError as error:
            log.error("%s", error)
            return RETRY_INTERVAL
        for wake in due:
            self._start(wake)
        if len(due) == limit:
            return 0.05
        self._next_look = min(self._next_look, upcoming or self._next_look)
        return min(self._next_look - time.time(), LONGEST_NAP)

    def _start(self, wake: Wake) -> None:
        if wake.id in self._claimed:
            return
        self._claimed.add(wake.id)
        name = (wake.job, wake.key)
        if name not in self._waiting:
            task = asyncio.create_task(self._work(name))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._waiting.setdefault(name, []).append(wake)

    async def _work(self, name: tuple[str, str]) -> None:
        while wakes := self._waiting[name][:]:
            await keep_trying(*name, partial(self._do, *name, wakes))
            del self._waiting[name][: len(wakes)]
            self._claimed.difference_update(wake.id for wake in wakes)
        del self._waiting[name]

    async def _do(self, job: str, key: str, wakes: list[Wake]) -> None:
        await self._jobs[job](key)
        await self._journal.write(_forget, wakes)


async def keep_trying(job: str, key: str, attempt: Callable[[], Awaitable[None]]) -> None:
    backoff, task = RETRY_INTERVAL, asyncio.current_task()
    while True:
        try:
            return await attempt()
        except Exception as error:
            if task and task.cancelling():  # it failed while winding up, which must not undo the cancelling
                raise asyncio.CancelledError from error
            if isinstance(error, Sidelined):
                raise
            is_outage = isinstance(error, JournalError)
            log.error("%s %s failed: %s", job, key, error, exc_info=not is_outage)
        await asyncio.sleep(backoff)
        backoff = min(backoff * 2, LONGEST_OUTAGE_BACKOFF if is_outage else LONGEST_BACKOFF)


async def wind_down(tasks: Collection[asyncio.Task[Any]], grace: float) -> None:
    if tasks and grace:
        await asyncio.wait(tasks, timeout=grace)
    for task in tasks:
        if not task.cancelling():
            task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _due(tx: Transaction, worker: str, limit: int) -> tuple[list[Wake], float | None]:
    return (
        tx.select(Wake, "worker = ? AND due_at <= ? ORDER BY due_at LIMIT ?", worker, tx.now, limit),
        tx.value("SELECT MIN(due_at) FROM wakeups WHERE worker = ? AND due_at > ?", worker, tx.now),
    )


def _forget(tx: Transaction, wakes: list[Wake]) -> None:
    for wake in wakes:
        tx.delete(wake)
