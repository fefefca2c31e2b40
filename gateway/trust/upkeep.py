"""What a running Sayso does for its journal unasked: quick checks often, and verifying and pruning once a day."""

import asyncio
import logging
from contextlib import closing, suppress
from threading import Event
from typing import Final, NoReturn

from gateway.home import Home
from gateway.journal import editions
from gateway.journal.opening import open_store
from gateway.journal.reading import Progress, unwatched
from gateway.journal.retention import DAY, prune
from gateway.runtime import Runtime
from gateway.schedule import outputs
from gateway.trust import patrol
from governance.errors import SaysoError
from governance.settings import Settings

INTERVAL: Final = 60.0
_DONE: Final = "upkeep"

log = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


async def keep_up(runtime: Runtime) -> NoReturn:
    """On a thread and a connection of its own, so that no chat waits for it."""
    stopping = Event()

    def unless_stopping(done: int, total: int) -> None:
        if stopping.is_set():
            raise _Stopped

    try:
        while True:
            await asyncio.sleep(INTERVAL)
            try:
                await asyncio.to_thread(attend, runtime.home, runtime.settings, unless_stopping)
            except Exception as error:
                log.error("The journal could not be checked: %s", error, exc_info=not isinstance(error, SaysoError))
    finally:
        stopping.set()


def attend(home: Home, settings: Settings, progress: Progress = unwatched) -> None:
    with closing(open_store(home, settings)) as store, suppress(_Stopped):
        with store.transaction(write=False) as tx:
            if editions.is_superseded(tx):  # its rules for keeping records may be out of date
                return
            due = abs(tx.now - (tx.value("SELECT at FROM notes WHERE key = ?", _DONE) or 0)) >= DAY
            found = patrol.inspect(tx, whole=due, progress=progress)
        for line in patrol.enforce(store, settings, found):
            log.warning("%s", line)
        if due:
            if removed := prune(store, settings, progress=progress):
                log.info("Pruned %d events and %d messages.", removed["events"], removed["messages"])
            with store.transaction() as tx:
                tx.set_note(_DONE)
        with store.transaction() as tx:
            due_here = tx.once(f"{_DONE}:{home.id}", every=DAY)  # each replica has files of its own
        if due_here and (reports := outputs.prune(home, tx.now)):
            log.info("Pruned %d job reports.", reports)
