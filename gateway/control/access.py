"""Who may use the control plane, and the record of those who were turned away."""

import ipaddress
import logging
import time
from collections import Counter
from collections.abc import Collection
from typing import Any, Final
from urllib.parse import urlsplit

from aiohttp import web

from gateway.control import tokens
from gateway.journal import events
from gateway.journal.database import JournalError
from gateway.journal.rows import Token
from gateway.journal.transaction import Transaction
from gateway.runtime import Runtime
from gateway.service import Service
from governance.errors import SaysoError
from governance.settings import Level
from governance.settings.schema import ControlSettings
from governance.wording import shorten

RECORDED_IN_FULL: Final = 20
"""Refusals of one token, or of callers with none, between two summaries."""
SUMMARY_INTERVAL: Final = 600.0

log = logging.getLogger(__name__)


class Rejected(SaysoError):
    """The server answers with this status, and the message as `error`."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


class Refusals:
    """A flood leaves its first few refusals and a count, so it can neither fill the journal nor hide a token's."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._counts: Counter[tuple[str | None, str | None]] = Counter()
        self.total = 0

    async def record(self, request: web.BaseRequest, status: int, why: str, token: Token | None) -> None:
        owner, name = caller = (token.owner, token.name) if token else (None, None)
        self._counts[caller] += 1
        self.total += 1
        if self._counts[caller] <= RECORDED_IN_FULL:
            route = f"{request.method} {request.path}"
            await self._write(owner, why, route, token=name, status=status, peer=request.remote)

    async def summarise(self) -> None:
        counts, self._counts = self._counts, Counter()
        for (owner, name), count in counts.items():
            if (omitted := count - RECORDED_IN_FULL) > 0:
                await self._write(owner, f"{omitted:,} more requests were refused.", "", token=name, omitted=omitted)

    async def _write(self, owner: str | None, why: str, route: str, **detail: Any) -> None:
        def write(tx: Transaction) -> None:
            said: dict[str, Any] = {"why": tx.mask(why), "route": shorten(tx.mask(route), 200)}
            events.record(tx, events.Kind.ACCESS_REFUSED, Level.L3, actor=owner, **said, **detail)

        try:
            await self._runtime.journal.write(write)
        except JournalError as error:
            log.error("%s", error)


SERVICE: Final = web.AppKey("service", Service)
REFUSALS: Final = web.AppKey("refusals", Refusals)


def runtime_of(request: web.Request) -> Runtime:
    return request.config_dict[SERVICE].runtime


async def refused(request: web.Request, status: int, why: str, token: Token | None = None) -> Rejected:
    """Record it, and return the error to raise."""
    await request.config_dict[REFUSALS].record(request, status, why, token)
    return Rejected(status, why)


async def bearer(request: web.Request, kinds: Collection[str] = tokens.API_KINDS) -> Token:
    """The request's token, if it works and is of one of these kinds."""
    runtime = runtime_of(request)
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise await refused(request, 401, "This needs a token in the `Authorization` header, after the word `Bearer`.")
    await runtime.refresh()
    token = await runtime.journal.read(tokens.find, secret.strip())
    if token is None or token.kind not in tokens.API_KINDS:
        raise await refused(request, 401, "This gateway knows no such token.")
    if why := tokens.problem(token, runtime.settings, time.time()):
        raise await refused(request, 401, why, token)
    if token.kind not in kinds:
        raise await refused(
            request, 403, f"This needs an {' or '.join(kinds)} token, not this {token.kind} one.", token
        )
    return token


def is_own_host(header: str, control: ControlSettings) -> bool:
    """A page elsewhere can point its own name at this port, but not an address, `localhost` or a name of ours."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
        if name not in ("localhost", control.host.lower(), urlsplit(control.public_url or "//localhost").hostname):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
