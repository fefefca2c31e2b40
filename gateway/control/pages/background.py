"""Work that must hold up neither the event loop nor the journal's writer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import Any, Final, Generic, TypeVar

from gateway.journal.opening import open_store
from gateway.journal.reading import Progress
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from gateway.runtime import Runtime
from gateway.service import Service
from governance.errors import SaysoError

T = TypeVar("T")

PATIENCE: Final = 0.4
"""A page waits this long for a result, and otherwise gets it with a later update."""
REST: Final = 20
"""A result is kept this many times as long as it took, so that a page left open costs little."""
# The gateway needs the default pool for itself, and an export must not make a page wait.
_FOR_PAGES: Final = ThreadPoolExecutor(4, "pages")
_FOR_LONG_WORK: Final = ThreadPoolExecutor(4, "pages-long")

log = logging.getLogger(__name__)


class _Abandoned(Exception):
    pass


async def in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_FOR_PAGES, work)


async def read(runtime: Runtime, work: Callable[..., T], *arguments: Any) -> T:
    """`work(tx, *arguments)` on a connection of its own."""

    def perform() -> T:
        with closing(open_store(runtime.home, runtime.settings)) as store, store.transaction(write=False) as tx:
            return work(tx, *arguments)

    return await in_thread(perform)


async def read_at_length(runtime: Runtime, work: Callable[[Transaction, Progress], T]) -> T:
    def perform(store: Store, progress: Progress) -> T:
        with store.transaction(write=False) as tx:
            return work(tx, progress)

    return await at_length(runtime, perform)


async def at_length(runtime: Runtime, work: Callable[[Store, Progress], T]) -> T:
    """Once nobody waits for it, the work ends at its next report of progress."""
    abandoned = Event()

    def progress(done: int, total: int) -> None:
        if abandoned.is_set():
            raise _Abandoned

    def perform() -> T:
        with closing(open_store(runtime.home, runtime.settings)) as store:
            return work(store, progress)

    try:
        return await asyncio.get_running_loop().run_in_executor(_FOR_LONG_WORK, perform)
    finally:
        abandoned.set()


class Kept(Generic[T]):
    """The last result of some slow work, which all viewers share."""

    def __init__(self, service: Service, work: Callable[[], Awaitable[T]]) -> None:
        self._service, self._work = service, work
        self._task: asyncio.Task[None] | None = None
        self._took = 0.0
        self.value: T | None = None
        self.problem = ""
        self.at = 0.0

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    async def refresh(self, max_age: float) -> None:
        if time.time() - self.at > max(max_age, self._took * REST):
            await self.start()

    async def start(self) -> None:
        if not self.busy:
            self._task = self._service.start(self._run())
            await asyncio.wait([self._task], timeout=PATIENCE)

    async def _run(self) -> None:
        began = time.monotonic()
        try:
            self.value, self.problem = await self._work(), ""
        except Exception as error:  # a service stops when one of its tasks fails
            log.error("A page's figures are unavailable: %s", error, exc_info=not isinstance(error, SaysoError))
            self.value, self.problem = None, str(error) or type(error).__name__
        self.at, self._took = time.time(), time.monotonic() - began
