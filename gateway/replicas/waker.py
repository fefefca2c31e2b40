"""Doing the jobs in the shared queue."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Final, NoReturn

from gateway.journal import queue
from gateway.journal.database import JournalError, Sidelined
from gateway.journal.queue import Claim
from gateway.journal.transaction import Transaction
from gateway.replicas import sites
from gateway.runtime import Runtime
from gateway.waker import Jobs, keep_trying, wind_down

POLL_INTERVAL: Final = 0.5
"""Nothing announces that a deadline has come."""
AT_ONCE: Final = 8
"""Few, so that a burst is spread over the replicas."""


class QueueWaker:
    def __init__(self, runtime: Runtime, jobs: Jobs) -> None:
        self._runtime, self._journal, self._jobs = runtime, runtime.journal, jobs
        self._member: int | None = None
        self._last_member: int | None = None
        self._running: dict[asyncio.Task[bool], Claim] = {}
        self._may_have_strays = False
        self._look_again = asyncio.Event()

    def resume(self, member: int) -> None:
        if member != self._member:
            self._member = self._last_member = member
            self._look_again.set()

    def pause(self) -> None:
        """The jobs under way go on, and can start nothing without the journal."""
        self._member = None

    def abandon(self) -> None:
        """They are another replica's now. A command that is still running is killed."""
        self.pause()
        for task in self._running:
            if not task.cancelling():
                task.cancel()

    async def run(self) -> NoReturn:
        self._journal.listen("wake", self._hear)
        try:
            while True:
                self._look_again.clear()
                with suppress(JournalError):  # the replica reports it
                    if self._may_have_strays and self._last_member is not None:
                        await self._hand_back(self._last_member)
                    if self._member is not None:
                        await self._start_due(self._member)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_INTERVAL):
                        await self._look_again.wait()
        finally:
            self._journal.unlisten("wake", self._hear)

    async def drain(self, grace: float) -> None:
        await wind_down(self._running, grace)

    def _hear(self, _: object) -> None:
        self._look_again.set()

    async def _start_due(self, member: int) -> None:
        queues = [self._runtime.worker, *sites.queues(self._runtime)]
        if not await self._journal.read(lambda tx: queue.has_due(tx.store.database, queues)):
            return
        try:
            claims = await self._journal.write(_claim, queues, member)
        except JournalError:
            self._may_have_strays = True  # a commit can take effect and still be reported as failed
            raise
        if member != self._member:
            self._may_have_strays = True
            return
        for claim in claims:
            task = asyncio.create_task(self._work(claim, member))
            self._running[task] = claim
            task.add_done_callback(self._forget)
        if len(claims) == AT_ONCE:
            self._look_again.set()

    async def _work(self, claim: Claim, member: int) -> bool:
        """Whether it is done, and off the queue."""
        if (early := claim.due_at - time.time()) > 0:  # by this host's clock, which is the one that the job reads
            await asyncio.sleep(min(early, POLL_INTERVAL))
        try:
            await keep_trying(claim.job, claim.key, partial(self._do, claim, member))
        except Sidelined:
            self.pause()  # until the next heartbeat has found out why
            return False
        except asyncio.CancelledError:
            if self._runtime.closing:  # a survivor need not wait for the rest of this process's grace
                with suppress(JournalError):
                    await self._hand_back(member, besides=claim)
            raise
        return True

    async def _do(self, claim: Claim, member: int) -> None:
        if not claim.lacks_its_lock:
            await self._jobs[claim.job](claim.key)
        await self._journal.write(_finish, claim, member)

    async def _hand_back(self, member: int, besides: Claim | None = None) -> None:
        """Whatever the queue has down as being done here, and is not."""
        keeping = [claim.id for claim in self._running.values() if claim is not besides]
        self._may_have_strays = False
        try:
            await self._journal.write(_hand_back, member, keeping)
        except JournalError:
            self._may_have_strays = True
            raise

    def _forget(self, task: asyncio.Task[bool]) -> None:
        del self._running[task]
        self._may_have_strays |= task.cancelled() or not task.result()


def _claim(tx: Transaction, queues: list[str], member: int) -> list[Claim]:
    claims: list[Claim] = []
    while len(claims) < AT_ONCE and (claim := queue.fetch(tx.store.database, queues, member)):
        claims.append(claim)
    return claims


def _finish(tx: Transaction, claim: Claim, member: int) -> None:
    if claim.lacks_its_lock:
        tx.wake(claim.job, claim.key, worker=claim.worker)
    if queue.finish(tx.store.database, claim, member):
        tx.signal("wake")


def _hand_back(tx: Transaction, member: int, keeping: list[int]) -> None:
    if queue.hand_back(tx.store.database, member, keeping=keeping):
        tx.signal("wake")
