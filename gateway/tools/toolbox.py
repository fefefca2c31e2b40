"""The tools that exist, and those that a surface offers."""

from typing import TYPE_CHECKING, Any

from adapters.mcp import McpServers
from gateway.tools.cronjob import CronjobTool
from gateway.tools.files import Patch, ReadFile, WriteFile
from gateway.tools.mcp import McpTool, open_servers
from gateway.tools.skills import SkillTool
from gateway.tools.terminal import ExecuteCode, TerminalTool
from gateway.tools.tool import Tool
from gateway.tools.web import WebFetch, WebSearch
from governance.settings.levels import OTHER_NAMES
from governance.surface import Surface

if TYPE_CHECKING:
    from gateway.runtime import Runtime


class Toolbox:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        tools = [TerminalTool(), ExecuteCode(), ReadFile(), WriteFile(), Patch(), WebFetch(), WebSearch()]
        self._built_in = {tool.name: tool for tool in (*tools, SkillTool(runtime.home.skills), CronjobTool())}
        self._servers: dict[str, McpServers] = {}
        """By the settings that they were started with. A call on an earlier set may still be running."""

    async def specs(self, surface: Surface) -> list[dict[str, Any]]:
        tools = [*self._built_in.values(), *await self._from_servers(surface)]
        return [tool.spec() for tool in tools if surface.offers(tool.name)]

    async def find(self, name: str, surface: Surface) -> Tool | None:
        if tool := self._built_in.get(OTHER_NAMES.get(name, name)):
            return tool
        return next((tool for tool in await self._from_servers(surface) if tool.name == name), None)

    async def close(self) -> None:
        for servers in self._servers.values():
            await servers.close()

    async def _from_servers(self, surface: Surface) -> list[Tool]:
        runtime, configured = self._runtime, self._runtime.settings.mcp_servers
        if not configured or surface.tools <= self._built_in.keys():
            return []
        if (key := repr(configured)) not in self._servers:
            self._servers[key] = open_servers(runtime.home, runtime.settings, runtime.tokens)
        return [McpTool(self._servers[key], tool) for tool in await self._servers[key].tools()]
