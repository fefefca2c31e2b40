"""A machine with no Sayso home, whose clients borrow a stage's gate."""

import asyncio
import json
import os
import socket
import sys
import uuid
from contextlib import suppress

import aiohttp
import jsonschema
import pytest

from gateway.configuration import load
from gateway.control import tokens
from gateway.control.api import description
from tests.stage import REPOSITORY, eventually

PIPE = asyncio.subprocess.PIPE
DELETION = "kubectl delete pod web-0"


class Borrower:
    """Its token, `ci`, asks as ana in `ops`. Its `kubectl` only writes its arguments to a file."""

    def __init__(self, stage, folder):
        self.stage, self.home, self.project = stage, folder / "user", folder / "user" / "project"
        self.project.mkdir(parents=True)
        self.bin, self._calls, self._processes = folder / "bin", folder / "kubectl-calls", []
        self.bin.mkdir()
        (self.bin / "kubectl").write_text(f'#!/bin/sh\necho "$*" >> {self._calls}\necho "kubectl did $*"\n')
        (self.bin / "kubectl").chmod(0o755)
        stage.configure()
        self.port = stage.config["control"]["port"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.token = self.new_token("ci")

    def new_token(self, name, kind="agent", owner="ana", channel="ops", **how):
        settings, channel = load(self.stage.home).settings, channel if kind == "agent" else ""

        def create(tx):
            return tokens.create(tx, settings, tokens.Kind(kind), name, owner, by="ana", channel=channel, **how)[1]

        return self.stage.transact(create)

    async def start(self, **sections):
        await self.stage.start(**sections)
        await self.until_listening()

    async def until_listening(self):
        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        await eventually(listens, "the control plane")

    async def close(self):
        for process in self._processes:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @property
    def kubectl_calls(self):
        return self._calls.read_text().splitlines() if self._calls.exists() else []

    @property
    def environment(self):
        own = {"HOME": str(self.home), "PATH": f"{self.bin}:{os.environ['PATH']}", "PYTHONPATH": str(REPOSITORY)}
        return own | {"SAYSO_URL": self.url, "SAYSO_TOKEN": self.token}

    async def launch(self, *command, input="", env=None):
        """With `input` None, its stdin stays open."""
        environment, streams = self.environment | (env or {}), {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
        process = await asyncio.create_subprocess_exec(*command, cwd=self.project, env=environment, **streams)
        self._processes.append(process)
        if input is not None:
            process.stdin.write(input.encode())
            process.stdin.close()
        return process

    async def sayso(self, *arguments, **how):
        return await self.launch(sys.executable, "-m", "gateway", *arguments, **how)

    async def run(self, *arguments, **how):
        return await ended(await self.sayso(*arguments, **how))

    async def card(self, number=1):
        await self.stage.chat.wait_for(lambda: len(self.stage.channel.cards) >= number, f"card {number}")
        return self.stage.channel.cards[number - 1]

    async def decide(self, label, number=1, by=None):
        card = await self.card(number)
        await eventually(lambda: self.stage.query("SELECT 1 FROM cards WHERE state = 'delivered'")[number - 1 :])
        await self.stage.chat.click(by or self.stage.bo, card, label)
        return card

    async def until_state(self, *states):
        await eventually(lambda: [one.state for one in self.stage.proposals] == list(states), f"{states}")

    async def call(self, method, route, body=None, *, id="", token=..., query="", headers=None, **raw):
        """The status and the reply, which must be as the OpenAPI file says."""
        token = self.token if token is ... else token
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        url = self.url + route.format(id=id) + query
        async with aiohttp.request(method, url, json=body, headers=headers, **raw) as response:
            reply = await (response.json() if response.content_type == "application/json" else response.text())
        operation = description()["paths"][route][method.lower()]
        _conforms(reply, operation["responses"][str(response.status)], response.content_type)
        if body is not None and response.status == 200:
            _conforms(body, operation["requestBody"], "application/json")
        return response.status, reply

    def action(self, command=DELETION, *, site=None, **fields):
        where = {"agent": "Deployer", "host": "laptop", "cwd": "/srv/app", "home": "/home/ana", **(site or {})}
        asked = {"tool": "terminal", "arguments": {"command": command}, "reason": "It is stuck."}
        return {"idempotency_key": uuid.uuid4().hex, **asked, "site": where, **fields}

    async def submit(self, command=DELETION, *, token=..., **fields):
        status, reply = await self.call("POST", "/v1/actions", self.action(command, **fields), token=token)
        assert status == 200, reply
        return reply

    async def collect(self, action, wait=20, token=..., **fields):
        route = "/v1/actions/{id}/collect"
        status, reply = await self.call("POST", route, {"wait": wait, **fields}, id=action["id"], token=token)
        assert status == 200, reply
        return reply

    async def hook(self, host, tool, arguments, *options, mode="default", **how):
        event = {"session_id": "s1", "cwd": str(self.project), "tool_name": tool, "tool_input": arguments}
        event |= {"permission_mode": mode} if mode and host != "gemini" else {}
        return await self.sayso("hook", host, *options, input=json.dumps(event), **how)


async def ended(process):
    """Its exit status, stdout and stderr."""
    output, errors = await asyncio.gather(process.stdout.read(), process.stderr.read())
    return await process.wait(), output.decode(), errors.decode()


def _conforms(value, described, media_type):
    components = description()["components"]
    if "$ref" in described:
        described = components["responses"][described["$ref"].rpartition("/")[2]]
    schema = {**described["content"][media_type]["schema"], "components": components}
    jsonschema.Draft202012Validator(schema).validate(value)


@pytest.fixture
async def borrower(stage, tmp_path):
    borrower = Borrower(stage, tmp_path)
    yield borrower
    await borrower.close()


async def call_over_mcp(process, command):
    """Greet a `sayso mcp` process and ask it to run the command, leaving its answer unread."""
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}

    def send(method, **fields):
        process.stdin.write(json.dumps({"jsonrpc": "2.0", "method": method, **fields}).encode() + b"\n")

    send("initialize", id=1, params=hello)
    await process.stdout.readline()
    send("notifications/initialized")
    send("tools/call", id=2, params={"name": "terminal", "arguments": {"command": command, "reason": "It is stuck."}})
