"""The tools that exist, and those that a surface offers."""

from typing import TYPE_CHECKING, Any

from gateway.tools.cronjob import CronjobTool
from gateway.tools.terminal import TerminalTool
from gateway.tools.tool import Tool
from governance.settings.levels import OTHER_NAMES
from governance.surface import Surface

if TYPE_CHECKING:
    from gateway.runtime import Runtime


class Toolbox:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._built_in: dict[str, Tool] = {tool.name: tool for tool in (TerminalTool(), CronjobTool())}

    async def specs(self, surface: Surface) -> list[dict[str, Any]]:
        return [tool.spec() for name, tool in self._built_in.items() if surface.offers(name)]

    async def find(self, name: str, surface: Surface) -> Tool | None:
        return self._built_in.get(OTHER_NAMES.get(name, name))

    async def close(self) -> None:
        """Nothing is held open."""
