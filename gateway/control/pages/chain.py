"""The state of the chain, and verifying it at a viewer's request."""

from typing import Any, NamedTuple

from aiohttp import web

from gateway.control.pages import background
from gateway.control.pages.visit import Visit
from gateway.journal import events
from gateway.journal.reading import Progress, detail_of
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from gateway.service import Service
from gateway.trust import patrol


class Verified(NamedTuple):
    inspection: patrol.Inspection
    consequences: list[str]


class Chain:
    def __init__(self, service: Service) -> None:
        self._runtime = service.runtime
        self._check = background.Kept(service, lambda: background.at_length(self._runtime, self._inspect))
        self._percent = 0

    async def show(self, visit: Visit) -> web.Response:
        return await visit.page("chain", **await self.state())

    async def verify(self, visit: Visit) -> web.Response:
        await self._check.start()
        return await self.show(visit)

    async def state(self) -> dict[str, Any]:
        return {"check": self._check, "percent": self._percent, **await background.read(self._runtime, _chain_state)}

    def _inspect(self, store: Store, go_on: Progress) -> Verified:
        def progress(done: int, total: int) -> None:
            go_on(done, total)
            self._percent = 100 * done // max(total, 1)

        self._percent = 0
        with store.transaction(write=False) as tx:
            found = patrol.inspect(tx, progress=progress)
        return Verified(found, patrol.enforce(store, self._runtime.settings, found))


def _chain_state(tx: Transaction) -> dict[str, Any]:
    findings = [(event.at, detail_of(event.detail).get("reason")) for event in patrol.earlier_findings(tx)]
    return {"records": tx.chain_head()[0], "mark": events.mark(tx), "findings": findings[-5:]}
