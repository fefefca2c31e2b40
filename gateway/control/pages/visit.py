"""One request from someone who is signed in."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from aiohttp import web

from gateway.control.access import refused, runtime_of
from gateway.control.pages.background import in_thread
from gateway.control.pages.rendering import render
from gateway.control.pages.signin import Viewer
from gateway.governing import Author
from gateway.journal.transaction import Transaction, storable
from gateway.runtime import Runtime
from governance.errors import SaysoError


class Visit(NamedTuple):
    request: web.Request
    viewer: Viewer
    fields: Mapping[str, str]
    """The query, or the form that was posted."""

    @property
    def runtime(self) -> Runtime:
        return runtime_of(self.request)

    def text(self, name: str) -> str:
        return storable(self.fields.get(name, "").replace("\r\n", "\n"))

    def number(self, name: str) -> int:
        text = self.text(name) or "0"
        if not (text.isdecimal() and len(text) < 16):
            raise SaysoError(f"`{name}` must be a whole number.")
        return int(text)

    def choice(self, name: str, options: Mapping[str, Any], default: str) -> str:
        if (chosen := self.text(name) or default) not in options:
            raise SaysoError(f"`{name}` must be one of {', '.join(options)}.")
        return chosen

    async def author(self) -> Author:
        """Of a change to the rules, which would otherwise be a way round a quorum."""
        if not self.viewer.is_admin:
            why = "Your sign-in can read and decide, but not change the rules. That takes a link made with --admin."
            raise await refused(self.request, 403, why, self.viewer.token)
        return Author(self.viewer.name, self.viewer.via)

    async def page(self, template: str, *, notice: str = "", status: int = 200, **values: Any) -> web.Response:
        shared = {
            "viewer": self.viewer,
            "waiting": await self.runtime.journal.read(_count_waiting),
            "config_problem": self.runtime.config_problem,
            "profile": self.runtime.home.profile,
            "now": time.time(),
        }
        text = await in_thread(lambda: render(template, notice=notice, failed=status >= 400, **shared, **values))
        return web.Response(text=text, status=status, content_type="text/html")


def _count_waiting(tx: Transaction) -> int:
    return int(tx.value("SELECT COUNT(*) FROM proposals WHERE state = 'pending'"))
