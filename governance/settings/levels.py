"""Trust levels, approval modes and toolsets."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Final


class Level(StrEnum):
    """Members compare in the order of their trust."""

    L1 = "L1"
    L2 = "L2"
    L3 = "L3"
    L4 = "L4"

    @property
    def toolsets(self) -> tuple[str, ...]:
        return ("web", "skills") if self is Level.L1 else ("terminal", "file", "web", "skills")

    @property
    def mode(self) -> "Mode":
        return Mode.SMART if self >= Level.L3 else Mode.MANUAL

    @property
    def retention_days(self) -> int:
        return {Level.L3: 365, Level.L4: 2555}.get(self, 90)


class Mode(StrEnum):
    MANUAL = "manual"
    SMART = "smart"
    OFF = "off"


CHAT_PLATFORMS: Final = ("slack", "telegram", "discord")
PLATFORMS: Final = ("cli", *CHAT_PLATFORMS)

TOOLSETS: Final[Mapping[str, tuple[str, ...]]] = {
    "terminal": ("terminal",),
    "file": ("read_file", "write_file", "patch"),
    "web": ("web_fetch", "web_search"),
    "skills": ("skill",),
    "code_execution": ("execute_code",),
    "cronjob": ("cronjob",),
}
TOOLS: Final = tuple(tool for tools in TOOLSETS.values() for tool in tools)
OTHER_NAMES: Final = {"execute_shell": "terminal", "web_extract": "web_fetch"}
MCP_SEPARATOR: Final = "__"


def expand(names: Iterable[str], servers: Collection[str] = ()) -> frozenset[str]:
    """Toolset, tool and MCP server names as tool names. A server becomes `SERVER__*`."""
    tools: set[str] = set()
    for name in names:
        if name in servers:
            tools.add(f"{name}{MCP_SEPARATOR}*")
        else:
            tools.update(TOOLSETS.get(name) or (OTHER_NAMES.get(name, name),))
    return frozenset(tools)


def names_of(tool: str) -> tuple[str, ...]:
    """Every name by which `expand` can select this tool."""
    server, separator, bare = tool.partition(MCP_SEPARATOR)
    if not separator:
        return (tool,)
    whole_server = f"{server}{MCP_SEPARATOR}*"
    # Offering the built-in `read_file` must not offer a server's tool of the same name.
    return (tool, whole_server) if bare in TOOLS else (tool, whole_server, bare)


def infer_level(tools: frozenset[str], mode: Mode | None) -> Level:
    if tools <= expand(Level.L1.toolsets):
        return Level.L1
    return Level.L2 if mode in (None, Mode.MANUAL) else Level.L3
