"""The HTTP server that the API and the pages share."""

import asyncio
import logging
import os
import ssl
from functools import cache
from typing import Final, NoReturn

from aiohttp import web
from aiohttp.log import server_logger
from aiohttp.typedefs import Handler

from gateway.control import api
from gateway.control.access import (
    REFUSALS,
    SERVICE,
    SUMMARY_INTERVAL,
    Refusals,
    Rejected,
    is_own_host,
    refused,
    runtime_of,
)
from gateway.control.malformed import Malformed
from gateway.journal.database import JournalError
from gateway.runtime import Runtime
from gateway.service import Service
from governance.settings.schema import ControlSettings

LARGEST_BODY: Final = 4 * 1024 * 1024
RETRY_INTERVAL: Final = 1.0
CLOSING_TIME: Final = 0.1
"""For requests under way. A client whose long poll is cut asks again."""

log = logging.getLogger(__name__)


def application(service: Service) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=LARGEST_BODY)
    app[SERVICE], app[REFUSALS] = service, Refusals(service.runtime)
    api.add_to(app)
    _add_pages(app, service)
    app.on_response_prepare.append(_add_headers)
    return app


async def serve(service: Service) -> NoReturn:
    app, malformed = application(service), Malformed()
    server_logger.addFilter(malformed)
    # Without cancellation, the long poll of a client that has died would collect its yes.
    runner = web.AppRunner(
        app, access_log=None, handler_cancellation=True, shutdown_timeout=CLOSING_TIME, auto_decompress=False
    )
    await runner.setup()
    summarising = service.start(_summarise_regularly(app[REFUSALS], malformed))
    try:
        while True:
            await _listen(runner, service.runtime)
    finally:
        summarising.cancel()
        await runner.cleanup()
        server_logger.removeFilter(malformed)
        malformed.summarise()
        await app[REFUSALS].summarise()


async def _summarise_regularly(refusals: Refusals, malformed: Malformed) -> NoReturn:
    while True:
        await asyncio.sleep(SUMMARY_INTERVAL)
        malformed.summarise()
        await refusals.summarise()


def _add_pages(app: web.Application, service: Service) -> None:
    """They route for themselves, and load when someone first asks for one."""

    @cache
    def pages() -> Handler:
        from gateway.control.pages.app import Pages

        return Pages(service).handle

    async def page(request: web.Request) -> web.StreamResponse:
        return await pages()(request)

    for path in ("/", "/dashboard", "/dashboard/{rest:.*}"):
        app.router.add_route("*", path, page)


async def _listen(runner: web.AppRunner, runtime: Runtime) -> None:
    """Until the config says otherwise, since the gate closes to the agent only the port that the config names."""
    said = ""
    while True:
        control = runtime.settings.control
        if not control.port:  # it is off
            await asyncio.sleep(RETRY_INTERVAL)
            continue
        try:
            site = web.TCPSite(runner, control.host, control.port, ssl_context=_tls(control, runtime))
        except OSError as error:
            problem = f"cannot load {control.tls_cert} and {control.tls_key}: {error}"
        else:
            try:
                await site.start()
                break
            except (OSError, UnicodeError) as error:
                await site.stop()
                problem = f"cannot listen on {control.host}:{control.port}: {error}"
        if problem != said:
            log.error("The API and the pages are down, and will keep trying: %s", said := problem)
        await asyncio.sleep(RETRY_INTERVAL)
    log.info("control: listening on %s", site.name)
    if not (control.tls_cert or control.public_url or control.host in ("127.0.0.1", "::1", "localhost")):
        log.warning("Tokens reach %s unencrypted. Set control.tls_cert, or put a TLS proxy before it.", site.name)
    while runtime.settings.control._replace(public_url=control.public_url) == control:
        await asyncio.sleep(RETRY_INTERVAL)
    await site.stop()


def _tls(control: ControlSettings, runtime: Runtime) -> ssl.SSLContext | None:
    if not control.tls_cert or not control.tls_key:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate, key = (runtime.home.folder / os.path.expanduser(path) for path in (control.tls_cert, control.tls_key))
    context.load_cert_chain(certificate, key, password="")  # with none given, OpenSSL would prompt for one
    return context


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The API takes no cookie, so a foreign Host gains nothing there, and its clients may use any name."""
    try:
        if not api.owns(request) and not is_own_host(request.host, runtime_of(request).settings.control):
            raise await refused(request, 421, "This is not one of the gateway's names. Set control.public_url.")
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _error(await refused(request, 413, f"The request is over {LARGEST_BODY // 1024**2} MiB."))
    except Rejected as rejection:
        return _error(rejection)
    except JournalError as error:
        log.error("%s", error)
        return _error(Rejected(503, "The gateway's journal is unavailable, so nothing is allowed for now."))


def _error(rejection: Rejected) -> web.Response:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}}.get(rejection.status)
    return web.json_response({"error": str(rejection)}, status=rejection.status, headers=headers)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = "sayso"
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
