"""`sayso mcp`: a terminal on this machine, for any MCP client, behind the gate."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Final

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, TextContent
from pydantic import Field

from adapters.agents.client import Action, Gate, Permit, blocked
from adapters.agents.wire import GateError
from adapters.terminal.environment import Environment
from adapters.terminal.local import LocalTerminal
from adapters.terminal.protocol import Ending, Job, TerminalError
from adapters.terminal.wall import Wall
from governance.clearance import Clearance

PROGRESS_INTERVAL: Final = 10.0
"""A client may give up on a call that shows no progress."""
MOST_THREADS: Final = 256
"""Each call that waits holds one, and asyncio's own few would leave none for reads."""
DESCRIPTION: Final = (
    "Run a command in a fresh bash with no stdin. Reads run at once. Anything else is shown to a person, and the call "
    "waits for their decision. If the answer begins with BLOCKED, do not try it again in any form."
)


class GatedTerminal:
    def __init__(self, home: Path) -> None:
        self._cwd, self._session = os.getcwd(), os.urandom(8).hex()
        self._environment = Environment(os.environ, {"SAYSO_TOKEN": os.environ.get("SAYSO_TOKEN", "")})
        self.local = LocalTerminal(Path(self._cwd), Wall(home, ()), self._environment)
        self.closing = threading.Event()

    async def call(self, command: str, reason: str, timeout: float) -> tuple[bool, str]:
        try:
            gate = Gate("MCP client", self._session)
            permit = await self._ask(gate, Action("terminal", {"command": command}, self._cwd, reason))
        except GateError as error:
            return False, blocked(error)
        job, ok, summary, output = Job(command, Clearance.UNCONFINED, timeout), False, "stopped by its client", ""
        try:
            result = await self.local.run(job, asyncio.Event(), lambda _: None)
            ok, output = result.exit_code == 0, self._environment.redactor(job).mask(result.output)
            summary = f"exit {result.exit_code}" if result.ending is Ending.EXITED else f"killed after {timeout:g} s"
        except (TerminalError, OSError) as error:
            summary, output = "it did not start", str(error)
        finally:
            await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, gate.report, permit, ok, summary))
        approval = [f"[approval: given by {', '.join(permit.approved_by)}]"] if permit.approved_by else []
        return ok, "\n".join([*approval, f"[{summary}]", output]).rstrip()

    async def _ask(self, gate: Gate, action: Action) -> Permit:
        over = threading.Event()
        try:
            return await asyncio.to_thread(gate.ask, action, gives_up=lambda: over.is_set() or self.closing.is_set())
        finally:
            over.set()


async def serve(home: Path) -> None:
    server, gated = MCPServer("sayso", version=version("sayso"), log_level="WARNING"), GatedTerminal(home)

    @server.tool(description=DESCRIPTION)
    async def terminal(
        command: Annotated[str, Field(description="Plain commands with literal values are the easiest to clear.")],
        reason: Annotated[str, Field(description="What this does and why, in a sentence for the approver.")],
        context: Context[Any, Any],
        timeout: Annotated[float, Field(gt=0, le=86_400, description="Seconds that it may run.")] = 3600,
    ) -> CallToolResult:
        progress = asyncio.create_task(_show_progress(context))
        try:
            ok, text = await gated.call(command, reason, timeout)
        finally:
            progress.cancel()
        return CallToolResult(content=[TextContent(type="text", text=text)], is_error=not ok)

    def end(number: int) -> None:
        """The SDK's reader cannot be cancelled, so the signal is raised again once the cards are withdrawn."""
        gated.closing.set()
        loop.remove_signal_handler(number)
        signal.signal(number, signal.SIG_DFL)
        loop.call_later(1, signal.raise_signal, number)

    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(MOST_THREADS))
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        loop.add_signal_handler(number, end, number)
    try:
        await server.run_stdio_async()
    finally:
        await gated.local.close()


async def _show_progress(context: Context[Any, Any]) -> None:
    elapsed = 0.0
    while True:
        await asyncio.sleep(PROGRESS_INTERVAL)
        await context.report_progress(elapsed := elapsed + PROGRESS_INTERVAL)
