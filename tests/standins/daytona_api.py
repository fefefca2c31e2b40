"""The calls of Daytona's version 2 API and of its toolbox that one sandbox needs."""

import asyncio
import base64
import contextlib
import itertools
import json

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.standins.sandboxes import Sandboxes

API_KEY = "dtn_stand-in"


class DaytonaApi(Sandboxes):
    @contextlib.asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/sandboxes", self._create)
        app.router.add_get("/sandboxes/batch-wait", self._batch)
        app.router.add_route("*", "/sandboxes/{sandbox}", self._sandbox)
        app.router.add_post("/toolbox/{sandbox}/processes", self._start)
        app.router.add_post("/toolbox/{sandbox}/processes/{process}/stdin", self._write)
        app.router.add_get("/toolbox/{sandbox}/processes/{process}/logs", self._logs)
        async with TestServer(app) as server:
            self.url = f"http://127.0.0.1:{server.port}"
            try:
                yield self
            finally:
                await self.close()

    def _record(self, name):
        toolbox = {"toolbox_proxy_url": f"{self.url}/toolbox", "access_token": "of-the-sandbox"}
        size = {"class": "linux", "cpu": 1, "cores_max": 1, "disk_mib": 1024, "memory_mib": 1024, "port_map": []}
        place = {"region_id": "us", "access_token_expires_at": "2999-01-01T00:00:00Z"}
        status = "running" if name in self.running else "deleted"
        return {"id": name, "name": name, "status": status, **size, **place, **toolbox}

    async def _create(self, request):
        if request.headers.get("Authorization") != f"Bearer {API_KEY}":
            return web.json_response({"message": "Invalid API key"}, status=401)
        if self.refusal:
            return web.json_response({"message": self.refusal}, status=400)
        body = await request.json()
        offline = body.get("network_policy", {}).get("block_all", False)
        name = self.create({"offline": offline, "idle": body["lifecycle_policy"]["idle_expiry_seconds"]})
        return web.json_response(self._record(name), status=201)

    async def _batch(self, request):
        return web.json_response({"sandboxes": [self._record(name) for name in request.query["ids"].split(",")]})

    async def _sandbox(self, request):
        if (name := request.match_info["sandbox"]) not in self.running:
            return web.json_response({"message": "No such sandbox"}, status=404)
        if request.method == "DELETE":
            self.running.remove(name)
        return web.json_response(self._record(name))

    async def _start(self, request):
        if request.match_info["sandbox"] not in self.running:
            return web.json_response({"message": "No such sandbox"}, status=404)
        body, name = await request.json(), f"p-{len(self.processes)}"
        await self.start(name, body["argv"])
        started = {"id": name, "state": "running", "cwd": "/", "createdAt": "2026-01-01T00:00:00Z"}
        return web.json_response({**body, **started, "truncatedHead": False}, status=201)

    async def _write(self, request):
        self.processes[request.match_info["process"]].stdin.write(base64.b64decode((await request.json())["data"]))
        return web.Response(status=204)

    async def _logs(self, request):
        process, cursors = self.processes[request.match_info["process"]], itertools.count()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def send(event, **fields):
            data = json.dumps({"cursor": str(next(cursors)), **fields})
            with contextlib.suppress(ConnectionError):
                await response.write(f"event: {event}\ndata: {data}\n\n".encode())

        async def follow(channel):
            while data := await getattr(process, channel).read(65536):
                await send("log", channel=channel, data=base64.b64encode(data).decode(), timestamp=0)

        await asyncio.gather(follow("stdout"), follow("stderr"))
        await send("eof")
        return response
