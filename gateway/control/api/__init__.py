"""The routes for programs."""

from aiohttp import web


def add_to(app: web.Application) -> None:
    app.router.add_get("/healthz", _health)


def owns(request: web.Request) -> bool:
    return request.path in ("/healthz", "/metrics", "/openapi.json") or request.path.startswith("/v1/")


async def _health(_: web.Request) -> web.Response:
    return web.json_response({"ok": True})
