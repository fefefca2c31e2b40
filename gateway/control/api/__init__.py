"""The routes for programs, as openapi.yaml describes them."""

import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from aiohttp import web

from gateway.control.access import REFUSALS, SERVICE, Rejected, bearer
from gateway.control.api import decisions
from gateway.control.api.actions import Actions
from gateway.control.api.health import Health

if TYPE_CHECKING:
    from gateway.control.api.metrics import Metrics


def add_to(app: web.Application) -> None:
    began = time.time()

    @cache
    def metrics() -> "Metrics":
        from gateway.control.api.metrics import Metrics

        return Metrics(app[SERVICE])

    async def scrape(request: web.Request) -> web.Response:
        await bearer(request)
        text = await metrics().scrape(began, app[REFUSALS].total)
        return web.Response(body=text, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})

    app.router.add_get("/healthz", Health().answer)
    app.add_routes([web.get("/metrics", scrape), web.get("/openapi.json", _describe)])
    app.add_routes(Actions().routes())
    app.router.add_get("/v1/proposals", decisions.listing)
    app.router.add_get("/v1/proposals/{id}", decisions.show)
    app.router.add_post("/v1/proposals/{id}/approve", decisions.approve)
    app.router.add_post("/v1/proposals/{id}/deny", decisions.deny)
    app.router.add_route("*", "/v1/{rest:.*}", _no_such_route)


def owns(request: web.Request) -> bool:
    return request.path in ("/healthz", "/metrics", "/openapi.json") or request.path.startswith("/v1/")


@cache
def description() -> Any:
    return yaml.safe_load(Path(__file__).with_name("openapi.yaml").read_text(encoding="utf-8"))


async def _describe(request: web.Request) -> web.Response:
    await bearer(request)
    return web.json_response(description())


async def _no_such_route(request: web.Request) -> web.Response:
    await bearer(request)
    raise Rejected(404, f"There is no {request.method} on that path. /openapi.json lists the routes.")
