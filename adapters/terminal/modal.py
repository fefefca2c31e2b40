"""Runs commands in a Modal sandbox."""

import asyncio
import importlib
from collections.abc import AsyncIterable, Callable, Mapping
from typing import TYPE_CHECKING

from adapters.terminal.environment import Environment
from adapters.terminal.remote import Link
from adapters.terminal.serverless import IDLE_SECONDS, LIFE_SECONDS, SHELL_IN_SESSION, ServerlessTerminal
from governance.settings.schema import ModalSettings

if TYPE_CHECKING:
    from modal import Sandbox


class ModalTerminal(ServerlessTerminal["Sandbox"]):
    def __init__(self, settings: ModalSettings, cwd: str, tokens: Mapping[str, str], environment: Environment) -> None:
        super().__init__(f"modal {settings.app} {settings.image}", cwd, environment)
        self._settings = settings
        self._token = tokens.get("MODAL_TOKEN_ID"), tokens.get("MODAL_TOKEN_SECRET")

    async def _create(self) -> "Sandbox":
        await asyncio.to_thread(importlib.import_module, "modal")
        import modal

        token_id, secret = self._token
        # Without a token in `.env`, the SDK looks in the environment and in ~/.modal.toml.
        client = await modal.Client.from_credentials.aio(token_id, secret) if token_id and secret else None
        return await modal.Sandbox.create.aio(
            app=await modal.App.lookup.aio(self._settings.app, create_if_missing=True, client=client),
            image=modal.Image.from_registry(self._settings.image),
            block_network=not self._settings.network,
            timeout=LIFE_SECONDS,
            idle_timeout=IDLE_SECONDS,
            client=client,
        )

    async def _is_running(self, sandbox: "Sandbox") -> bool:
        return await sandbox.poll.aio() is None

    async def _execute(self, sandbox: "Sandbox", link: Link) -> None:
        shell = await sandbox.exec.aio(*SHELL_IN_SESSION, text=False)

        async def write(data: bytes) -> None:
            shell.stdin.write(data)
            await shell.stdin.drain.aio()

        await link.carry(write, asyncio.gather(_read(shell.stdout, link.on_output), _read(shell.stderr, link.on_error)))

    async def _delete(self, sandbox: "Sandbox") -> None:
        await sandbox.terminate.aio()
        await sandbox.detach.aio()  # type: ignore[no-untyped-call]


async def _read(stream: AsyncIterable[bytes], sink: Callable[[bytes], None]) -> None:
    async for data in stream:
        sink(data)
