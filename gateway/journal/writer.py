"""The journal as the event loop sees it: whole units of work go to one thread, and share a commit."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, Concatenate, Final, NoReturn, ParamSpec, TypeVar

from gateway.journal.database import JournalError, Sidelined
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")

MAX_BATCH: Final = 64
WATCH_INTERVAL: Final = 0.2
RETRY_INTERVAL: Final = 1.0

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Unit:
    work: Callable[[Transaction], Any]
    writes: bool
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    signals: list[tuple[str, Any]] = field(default_factory=list)


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Unit | None] = SimpleQueue()
        self._listeners: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._thread = Thread(target=self._serve, name="journal", daemon=True)
        self._thread.start()

    async def write(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All of `work` is durable on return, or none of it happened."""
        return await self._submit(lambda tx: work(tx, *args, **kwargs), writes=True)

    async def read(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._submit(lambda tx: work(tx, *args, **kwargs), writes=False)

    async def insist(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Write a fact that cannot be had again, such as how a command ended, however long the journal is down."""
        while True:
            try:
                return await self.write(work, *args, **kwargs)
            except JournalError as error:
                log.error("%s", error)
                await asyncio.sleep(RETRY_INTERVAL)

    def listen(self, topic: str, listener: Callable[[Any], None]) -> None:
        """The listener gets each value signalled here, and None when another process may have signalled."""
        self._listeners[topic].append(listener)

    def unlisten(self, topic: str, listener: Callable[[Any], None]) -> None:
        self._listeners[topic].remove(listener)

    async def watch(self) -> NoReturn:
        while True:
            await asyncio.sleep(WATCH_INTERVAL)
            try:
                if await self.read(lambda tx: tx.store.database.changed_elsewhere()):
                    self.signal_all()
            except JournalError as error:
                log.error("%s", error)
                await asyncio.sleep(RETRY_INTERVAL)

    def signal_all(self) -> None:
        self.signal([(topic, None) for topic in self._listeners])

    def signal(self, signals: list[tuple[str, Any]]) -> None:
        for topic, value in signals:
            for listener in self._listeners.get(topic, ()):
                self._loop.call_soon(listener, value)

    async def close(self) -> None:
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)
        self.store.close()

    def _submit(self, work: Callable[[Transaction], T], *, writes: bool) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self._loop.create_future()
        self._queue.put(_Unit(work, writes, future))
        return future

    def _serve(self) -> None:
        while True:
            taken = [self._queue.get()]
            while len(taken) < MAX_BATCH and not self._queue.empty():
                taken.append(self._queue.get())
            batch = [unit for unit in taken if unit is not None]
            self._commit(batch)
            self._loop.call_soon_threadsafe(partial(self._report, batch))
            if len(batch) < len(taken):
                return

    def _commit(self, batch: list[_Unit]) -> None:
        try:
            with self.store.transaction(write=any(unit.writes for unit in batch)) as tx:
                for unit in batch:
                    self._perform(unit)
                    tx.signals += unit.signals
        except Exception as error:
            for unit in batch:
                unit.error, unit.signals = error, []

    def _perform(self, unit: _Unit) -> None:
        tx = Transaction(self.store)
        tx.execute("SAVEPOINT unit")
        try:
            unit.result, unit.signals = unit.work(tx), tx.signals
        except Exception as error:
            if isinstance(error, JournalError) and not isinstance(error, Sidelined):
                raise
            unit.error = error
            tx.execute("ROLLBACK TO unit")
        tx.execute("RELEASE unit")

    def _report(self, batch: list[_Unit]) -> None:
        for unit in batch:
            self.signal(unit.signals)
            if unit.future.cancelled():
                continue
            if unit.error is None:
                unit.future.set_result(unit.result)
            else:
                unit.future.set_exception(unit.error)
