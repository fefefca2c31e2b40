"""A tool of one of the operator's MCP servers."""

import os
import re
from collections.abc import Mapping
from typing import Any

from adapters import mcp
from gateway.home import TOKEN_VARIABLES, Home
from gateway.stopping import unless_stopped
from gateway.tools.tool import REASON, Controls, Outcome, Particulars, Tool, Use
from governance.settings import Settings
from governance.settings.levels import MCP_SEPARATOR


def open_servers(home: Home, settings: Settings, tokens: Mapping[str, str]) -> mcp.McpServers:
    """None starts until it is needed, and none can be given Sayso's own tokens."""
    lendable = {name: value for name, value in {**os.environ, **tokens}.items() if name not in TOKEN_VARIABLES}
    return mcp.McpServers(settings.mcp_servers, home.root, lendable)


class McpTool(Tool):
    def __init__(self, servers: mcp.McpServers, tool: mcp.Tool) -> None:
        self._servers, self._tool = servers, tool
        self.name = re.sub(r"[^A-Za-z0-9_-]", "_", f"{tool.server}{MCP_SEPARATOR}{tool.name}")[:128]
        self.description = tool.description
        self.parameters = tool.schema.get("properties", {})

    def spec(self) -> dict[str, Any]:
        required = list(dict.fromkeys([*self._tool.schema.get("required", ()), "reason"]))
        schema = self._tool.schema | {"type": "object", "properties": {**REASON, **self.parameters}}
        return {"name": self.name, "description": self.description, "input_schema": schema | {"required": required}}

    def own_arguments(self, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        return {key: value for key, value in arguments.items() if key != "reason" or key in self.parameters}

    async def particulars(self, use: Use) -> Particulars:
        server = use.runtime.settings.mcp_servers[self._tool.server]
        return Particulars(f"the MCP server {self._tool.server}", fingerprint=repr(server))

    async def run(self, use: Use, controls: Controls) -> Outcome:
        answer = await unless_stopped(
            controls.stop, self._servers.call(self._tool.server, self._tool.name, use.call.arguments)
        )
        return Outcome(not answer.failed, "error" if answer.failed else "done", answer.text)
