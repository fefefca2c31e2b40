"""`/healthz`. A gateway that cannot write its journal allows nothing, so it is not healthy."""

import asyncio
import time
from typing import Final

from aiohttp import web

from gateway.control.access import runtime_of
from gateway.journal.database import JournalError
from gateway.journal.transaction import Transaction

PROBE_INTERVAL: Final = 1.0
"""Anyone may ask, and must not be able to keep the journal busy."""


class Health:
    def __init__(self) -> None:
        self._probing, self._next_probe, self._writable = asyncio.Lock(), 0.0, False

    async def answer(self, request: web.Request) -> web.Response:
        await asyncio.shield(self._probe(request))
        if self._writable:
            return web.json_response({"ok": True})
        return web.json_response({"error": "The gateway cannot write its journal."}, status=503)

    async def _probe(self, request: web.Request) -> None:
        async with self._probing:
            if time.monotonic() < self._next_probe:
                return
            try:
                await runtime_of(request).journal.write(Transaction.set_note, "health")
                self._writable = True
            except JournalError:
                self._writable = False
            self._next_probe = time.monotonic() + PROBE_INTERVAL
