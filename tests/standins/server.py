"""A loopback HTTP server, and waiting for what it sees."""

import asyncio
import traceback

from aiohttp import web

STRANGE_ANSWERS = [
    ("<p>Sign in", "text/html"),
    *((body, "application/json") for body in ('{"cut":', '{"hello": "world"}', "[1, 2]", "null")),
]
PATIENCE = 30.0
"""Seconds before a wait fails. Generous, since a wait that succeeds returns at once."""


class LoopbackServer:
    """Serves `routes` on a free port of 127.0.0.1, which it keeps when it goes down and comes back."""

    def __init__(self):
        self.port = 0
        self.violations = []
        """What the real service would have refused, and any crash of the stand-in itself."""
        self.down = False
        self._runner = self._impostor = None

    def routes(self):
        """The aiohttp route definitions to serve."""
        raise NotImplementedError

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        app = web.Application(client_max_size=64 << 20, middlewares=[self._guard])
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def stop(self):
        self.drop_connections()
        await self._runner.cleanup()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *exception):
        await self.stop()

    def drop_connections(self):
        """Cut every open connection, long polls and sockets included."""
        for connection in self._runner.server.connections:
            if connection.transport is not None:
                connection.transport.abort()

    def go_down(self):
        """Hang up on everyone until `come_back`."""
        self.down = True
        self.drop_connections()

    def come_back(self):
        self.down = False

    def answer_everything_with(self, body, content_type):
        """As a proxy's sign-in page or a mistaken address would."""
        self._impostor = {"body": body.encode(), "content_type": content_type}

    @web.middleware
    async def _guard(self, request, handler):
        if self.down:
            return hang_up(request)
        if self._impostor:
            return web.Response(**self._impostor)
        try:
            return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            self.violations.append(f"the stand-in crashed: {traceback.format_exc()}")
            raise


def hang_up(request):
    """The response to return in order to drop the connection with no answer."""
    if request.transport is not None:
        request.transport.abort()
    return web.Response(status=500)


class Changes:
    """Lets a test wait for a condition without polling."""

    def __init__(self):
        self._waiters = set()

    def notify(self):
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, condition):
        """The first true value of `condition()`, which is tried again after each change."""
        while not (value := condition()):
            waiter = asyncio.get_running_loop().create_future()
            self._waiters.add(waiter)
            try:
                await waiter
            finally:
                self._waiters.discard(waiter)
        return value

    async def expect(self, condition, explain, timeout=PATIENCE):
        """Like `until`, but fails the test with `explain()` when time runs out."""
        try:
            async with asyncio.timeout(timeout):
                return await self.until(condition)
        except TimeoutError:
            raise AssertionError(f"after {timeout:g} s, {explain()}") from None
