"""The pages' routes, and what every request must pass."""

import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from hmac import compare_digest
from pathlib import Path
from typing import Final
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web

from gateway.control.access import Rejected, refused
from gateway.control.pages import audit, pending, policy, signin
from gateway.control.pages.chain import Chain
from gateway.control.pages.governance import Governance
from gateway.control.pages.overview import Overview
from gateway.control.pages.rendering import render
from gateway.control.pages.visit import Visit
from gateway.journal.database import JournalError
from gateway.service import Service
from governance.errors import SaysoError

KEY_HEADER: Final = "X-Sayso-Key"
MOST_FIELDS: Final = 20
_STATIC: Final = {f"static/{path.name}": path for path in (Path(__file__).parent / "static").iterdir()}
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Pages:
    def __init__(self, service: Service) -> None:
        self._runtime = service.runtime
        # Browsers keep cookies by host alone, and one machine may run several gateways.
        self._cookie = f"sayso_{service.runtime.settings.control.port}"
        governance, chain = Governance(service), Chain(service)
        self._routes: Mapping[tuple[str, str], Callable[[Visit], Awaitable[web.StreamResponse]]] = {
            ("GET", ""): Overview(service).show,
            ("GET", "pending"): pending.show,
            ("POST", "pending"): pending.press,
            ("GET", "audit"): partial(audit.show, chain),
            ("GET", "chain"): chain.show,
            ("POST", "chain"): chain.verify,
            ("GET", "export"): audit.export,
            ("GET", "session"): audit.session,
            ("GET", "governance"): governance.show,
            ("POST", "governance"): governance.toggle,
            ("GET", "policy"): policy.show,
            ("POST", "policy"): policy.submit,
            ("POST", "explain"): policy.explain,
            ("GET", "pulse"): lambda visit: visit.page("layout"),
            ("POST", "sign-out"): self._sign_out,
        }

    async def handle(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info.get("rest")
        if name is None:
            raise web.HTTPFound("dashboard/")
        if name in _STATIC:
            return web.FileResponse(_STATIC[name], headers={"Cache-Control": "no-cache", **_HEADERS})
        if "/" in name:
            raise web.HTTPNotFound
        response = await self._answer(request, name)
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    async def _answer(self, request: web.Request, name: str) -> web.StreamResponse:
        runtime, changes = self._runtime, request.method == "POST"
        await runtime.refresh()
        if changes and not self._is_from_our_page(request):
            raise await refused(request, 403, "This request did not come from the dashboard's own page.")
        fields = await _form(request) if changes else request.query
        if name == "sign-in":
            return await self._sign_in(request, fields.get("code", "")) if changes else _door(200)
        viewer = await runtime.journal.read(signin.recognise, runtime.settings, request.cookies.get(self._cookie, ""))
        if viewer is None:
            if changes:
                await refused(request, 401, "Not signed in.")
            return _door(401)
        visit = Visit(request, viewer, fields)
        try:
            if changes and not compare_digest(
                request.headers.get(KEY_HEADER, "").encode(errors="replace"), viewer.key.encode()
            ):
                why = "This browser no longer has its key. Run `sayso dashboard` to sign in again."
                raise await refused(request, 403, why, viewer.token)
            if (request.method, name) not in self._routes:
                raise Rejected(404, "There is no such page.")
            return await self._routes[request.method, name](visit)
        except JournalError:
            raise
        except SaysoError as error:
            status = error.status if isinstance(error, Rejected) else 400
            return await visit.page("layout" if changes else "problem", notice=str(error), status=status)

    def _is_from_our_page(self, request: web.Request) -> bool:
        """No other site can add the header without a preflight, which is never granted."""
        origin, public = request.headers.get("Origin"), urlsplit(self._runtime.settings.control.public_url or "")
        ours = (request.host.lower(), public.netloc.lower())
        if site := request.headers.get("Sec-Fetch-Site"):
            return site == "same-origin" and KEY_HEADER in request.headers
        return KEY_HEADER in request.headers and (origin is None or (origin.partition("://")[2] or origin) in ours)

    async def _sign_in(self, request: web.Request, code: str) -> web.Response:
        redeemed = await self._runtime.journal.write(signin.redeem, self._runtime.settings, code)
        if redeemed is None:
            raise await refused(request, 401, "This link has been used already, or has expired.")
        viewer, cookie = redeemed
        response = web.json_response({"key": viewer.key})
        secure = request.secure or request.headers.get("Origin", "").startswith("https:")
        # With no Path it is for this folder alone, wherever a proxy puts that.
        attributes = f"Max-Age={signin.BROWSER_LIFETIME}; HttpOnly; SameSite=Lax{'; Secure' if secure else ''}"
        response.headers["Set-Cookie"] = f"{self._cookie}={cookie}; {attributes}"
        return response

    async def _sign_out(self, visit: Visit) -> web.Response:
        await self._runtime.journal.write(signin.sign_out, visit.viewer)
        return _door(401)


async def _form(request: web.Request) -> Mapping[str, str]:
    try:
        return dict(parse_qsl((await request.read()).decode(), max_num_fields=MOST_FIELDS))
    except ValueError:
        raise Rejected(400, "This is not one of the dashboard's forms.") from None


def _door(status: int) -> web.Response:
    return web.Response(text=render("sign-in", now=time.time()), status=status, content_type="text/html")
