"""Runs commands in a Daytona sandbox."""

import asyncio
import base64
import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

from adapters.terminal.environment import Environment
from adapters.terminal.remote import Link
from adapters.terminal.serverless import IDLE_SECONDS, LIFE_SECONDS, SHELL_IN_SESSION, ServerlessTerminal
from governance.settings.schema import DaytonaSettings

if TYPE_CHECKING:
    from daytona import AsyncDaytona
    from daytona.v2 import AsyncSandbox


class DaytonaTerminal(ServerlessTerminal["AsyncSandbox"]):
    def __init__(
        self, settings: DaytonaSettings, cwd: str, tokens: Mapping[str, str], environment: Environment
    ) -> None:
        super().__init__(f"daytona {settings.image or 'default image'}", cwd, environment)
        self._settings = settings
        self._api_key = tokens.get("DAYTONA_API_KEY")
        self._client: AsyncDaytona | None = None

    async def close(self) -> None:
        await super().close()
        if self._client:
            await self._client.close()

    async def _create(self) -> "AsyncSandbox":
        await asyncio.to_thread(importlib.import_module, "daytona")
        from daytona import AsyncDaytona, DaytonaConfig
        from daytona.v2 import SandboxEventsConfig

        config = DaytonaConfig(api_key=self._api_key, events=SandboxEventsConfig(enabled=False))
        self._client = self._client or AsyncDaytona(config)
        return await self._client.v2.create(
            self._settings.image,
            labels={"created-by": "sayso"},
            network_policy=None if self._settings.network else {"block_all": True},
            lifecycle_policy={
                "timeout_seconds": LIFE_SECONDS,
                "on_timeout": "delete",
                "idle_expiry_seconds": IDLE_SECONDS,
                "on_idle_timeout": "delete",
            },
        )

    async def _is_running(self, sandbox: "AsyncSandbox") -> bool:
        from daytona import DaytonaNotFoundError

        try:
            await sandbox.refresh_data()
        except DaytonaNotFoundError:
            return False
        return sandbox.state == "started"

    async def _execute(self, sandbox: "AsyncSandbox", link: Link) -> None:
        shell = await sandbox.process.start(argv=SHELL_IN_SESSION, stdin="open")

        async def read() -> None:
            async for event in shell.stream_logs(encoding="base64"):
                if event.type == "log":
                    sink = link.on_error if event.frame.channel == "stderr" else link.on_output
                    sink(base64.b64decode(event.frame.data))

        async def keep_awake() -> None:
            while True:
                await asyncio.sleep(IDLE_SECONDS / 4)
                await asyncio.gather(sandbox.reset_idle_timer(), return_exceptions=True)

        awake = asyncio.create_task(keep_awake())
        try:
            await link.carry(shell.write_stdin, read())
        finally:
            awake.cancel()

    async def _delete(self, sandbox: "AsyncSandbox") -> None:
        await sandbox.delete()
