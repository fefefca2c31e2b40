"""The tools of the operator's MCP servers. A server starts when it is first needed, and again after it dies."""

import asyncio
import contextlib
import functools
import importlib
import json
import logging
import re
import sys
import time
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from adapters.chat.protocol import Check
from adapters.mcp_log import ServerLog
from adapters.terminal.output import Output
from governance.errors import SaysoError
from governance.redaction import Redactor, secrets_in
from governance.settings.schema import McpServer
from governance.wording import shorten

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult

_START_SECONDS: Final = 60
_RETRY_SECONDS: Final = 60
_MAX_PAGES: Final = 50

log = logging.getLogger(__name__)


class McpError(SaysoError):
    """The server gave no answer. The message says whether the tool may have run."""


class Tool(NamedTuple):
    server: str
    name: str
    description: str
    schema: dict[str, Any]


class Answer(NamedTuple):
    text: str
    """Capped as a command's output is, and not yet masked."""
    failed: bool


class McpServers:
    def __init__(self, servers: Mapping[str, McpServer], home: Path, variables: Mapping[str, str]) -> None:
        """`variables` fill in `${NAME}` in a server's `env` and `headers`. Leave Sayso's own tokens out of them."""
        self._servers = {name: _Server(name, settings, home, variables) for name, settings in servers.items()}

    async def tools(self) -> list[Tool]:
        """A server that is down is logged and left out, and is tried again after a minute."""
        listed = await asyncio.gather(*(server.tools() for server in self._servers.values()))
        return [tool for tools in listed for tool in tools]

    async def diagnose(self) -> list[Check]:
        """Starts each server and lists its tools. None is called."""
        return await asyncio.gather(*(server.diagnose() for server in self._servers.values()))

    async def call(self, server: str, tool: str, arguments: Mapping[str, Any]) -> Answer:
        """Never sent twice."""
        if server not in self._servers:
            raise McpError(f"There is no MCP server named {server!r}.")
        return await self._servers[server].call(tool, arguments)

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers.values()))


class _Server:
    def __init__(self, name: str, settings: McpServer, home: Path, variables: Mapping[str, str]) -> None:
        self._name = name
        self._settings = settings
        self._home = home
        self._variables = variables
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[None] | None = None
        self._client: Client | None = None
        self._tools: list[Tool] = []
        self._retry_at = 0.0
        self._log = ServerLog(name, lambda line: self._redactor.mask(line))

    @functools.cached_property
    def _redactor(self) -> Redactor:
        return Redactor(secrets_in(self._variables) | secrets_in(self._filled(self._settings.env)))

    async def tools(self) -> list[Tool]:
        if not self._tools and time.monotonic() >= self._retry_at:
            try:
                await self._connected()
            except McpError as error:
                log.warning("%s", error)
                self._retry_at = time.monotonic() + _RETRY_SECONDS
        return self._tools

    async def diagnose(self) -> Check:
        try:
            await self._connected()
        except McpError as error:
            return Check(False, str(error))
        count = len(self._tools)
        return Check(True, f"The MCP server {self._name} has {count} {'tool' if count == 1 else 'tools'}.")

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> Answer:
        client = await self._connected()
        try:
            async with asyncio.timeout(self._settings.timeout):
                result = await client.call_tool(tool, dict(arguments))
        except Exception as error:
            raise McpError(f"{tool} on the MCP server {self._name} may or may not have run: {_cause(error)}") from error
        output = Output(lambda: self._redactor)
        output.add(_text(result).encode(errors="replace"))
        return Answer(output.text(), result.is_error)

    async def close(self) -> None:
        holder, self._holder, self._client = self._holder, None, None
        if holder:
            holder.cancel()
            await asyncio.gather(holder, return_exceptions=True)

    async def _connected(self) -> "Client":
        """Listing the tools shows that the server is alive, before a call that could not be repeated."""
        async with self._lock:
            if self._client:
                with contextlib.suppress(Exception):
                    async with asyncio.timeout(self._settings.timeout):
                        return await self._list_tools(self._client)
            await self.close()
            try:
                async with asyncio.timeout(_START_SECONDS):
                    self._client = await self._list_tools(await self._start())
            except Exception as error:
                await self.close()
                said = f" (it said: {shorten(self._log.last_line, 200)})" if self._log.last_line else ""
                raise McpError(f"The MCP server {self._name} is not available: {_cause(error)}{said}") from error
            return self._client

    async def _start(self) -> "Client":
        opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()

        async def hold() -> None:  # The SDK's client has to be left by the task that entered it.
            async with self._open() as client:
                opened.set_result(client)
                await asyncio.Event().wait()

        await asyncio.to_thread(importlib.import_module, "mcp")
        holder = self._holder = asyncio.create_task(hold())
        await asyncio.wait((opened, holder), return_when=asyncio.FIRST_COMPLETED)
        if holder.done():
            holder.result()
        return opened.result()

    @contextlib.asynccontextmanager
    async def _open(self) -> AsyncIterator["Client"]:
        import httpx2
        from mcp import Client, StdioServerParameters
        from mcp.client.stdio import stdio_client
        from mcp.client.streamable_http import streamable_http_client

        settings = self._settings
        if settings.url:
            async with (
                httpx2.AsyncClient(headers=self._filled(settings.headers), timeout=None) as http,
                Client(streamable_http_client(settings.url, http_client=http)) as client,
            ):
                yield client
            return
        # The SDK passes on only a few harmless variables, such as PATH. In the workspace, `npx` or `python -m` would
        # load code that the agent wrote.
        confined = ["-P", "-m", "adapters.terminal.confined", str(self._home), settings.command or "", *settings.args]
        program = StdioServerParameters(command=sys.executable, args=confined, env=self._filled(settings.env), cwd="/")
        async with self._log.stream() as errors, Client(stdio_client(program, errors)) as client:
            yield client

    async def _list_tools(self, client: "Client") -> "Client":
        tools, cursor = [], None
        for _ in range(_MAX_PAGES):
            page = await client.list_tools(cursor=cursor, cache_mode="refresh")
            tools += [Tool(self._name, tool.name, tool.description or "", tool.input_schema) for tool in page.tools]
            if not (cursor := page.next_cursor):
                break
        self._tools = tools
        return client

    def _filled(self, values: Mapping[str, str]) -> dict[str, str]:
        def fill(reference: re.Match[str]) -> str:
            if reference[1] not in self._variables:
                raise McpError(f"{reference[1]} is not set, or is one of Sayso's own tokens.")
            return self._variables[reference[1]]

        return {name: re.sub(r"\$\{(\w+)\}", fill, value) for name, value in values.items()}


def _text(result: "CallToolResult") -> str:
    parts = []
    for block in result.content:
        holder = block.resource if block.type == "resource" else block
        parts.append(str(getattr(holder, "text", getattr(holder, "uri", f"[{block.type} left out]"))))
    if not parts and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(parts)


def _cause(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _cause(error.exceptions[0])
    return "it did not answer in time." if isinstance(error, TimeoutError) else str(error) or type(error).__name__
