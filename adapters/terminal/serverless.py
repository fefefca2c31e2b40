"""What rented sandboxes share: one is started for the first command, and serves the rest until it expires."""

import asyncio
import logging
import time
from abc import abstractmethod
from typing import Final, Generic, TypeVar

from adapters.terminal.environment import Environment
from adapters.terminal.protocol import Job
from adapters.terminal.remote import SHELL, Link, RemoteTerminal

Sandbox = TypeVar("Sandbox")

# The services enforce both, so a gateway that dies leaves no bill running.
LIFE_SECONDS: Final = 24 * 3600
IDLE_SECONDS: Final = 3600
# The shell signals its whole session, which must not be that of the service's own agent.
SHELL_IN_SESSION: Final = ("sh", "-c", 'setsid "$@"; exit', "sayso", *SHELL)

log = logging.getLogger(__name__)


class ServerlessTerminal(RemoteTerminal, Generic[Sandbox]):
    def __init__(self, host: str, cwd: str, environment: Environment) -> None:
        super().__init__(host, cwd, environment)
        self._lock = asyncio.Lock()
        self._sandbox: Sandbox | None = None
        self._expires = 0.0

    @abstractmethod
    async def _create(self) -> Sandbox: ...

    @abstractmethod
    async def _is_running(self, sandbox: Sandbox) -> bool: ...

    @abstractmethod
    async def _execute(self, sandbox: Sandbox, link: Link) -> None:
        """Start SHELL_IN_SESSION, and carry its streams until they end."""

    @abstractmethod
    async def _delete(self, sandbox: Sandbox) -> None: ...

    async def _carry(self, job: Job, link: Link) -> None:
        async with self._lock:
            lasts = time.time() + min(job.timeout, LIFE_SECONDS / 2) < self._expires
            if self._sandbox is None or not lasts or not await self._is_running(self._sandbox):
                # The old one is left to expire: it may still be running a command.
                self._sandbox, self._expires = await self._create(), time.time() + LIFE_SECONDS
            sandbox = self._sandbox
        await self._execute(sandbox, link)

    async def close(self) -> None:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox is not None:
            try:
                async with asyncio.timeout(10):
                    await self._delete(sandbox)
            except Exception as error:
                log.warning("The sandbox at %s was not deleted, and is left to expire: %r", self.location, error)
