"""A real MCP server, made with the SDK. As a script it serves stdio."""

import asyncio
import os
from pathlib import Path

from mcp.server.mcpserver import MCPServer

server = MCPServer("stand-in", log_level="CRITICAL")


@server.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


@server.tool()
def read(path: str) -> str:
    return Path(path).read_text()


@server.tool()
def environment() -> str:
    return "\n".join(f"{name}={value}" for name, value in os.environ.items())


@server.tool()
async def hang() -> str:
    return await asyncio.Future()


@server.tool()
def crash(tally: str) -> str:
    with open(tally, "a") as file:
        file.write("called\n")
    os._exit(1)


if __name__ == "__main__":
    server.run()
