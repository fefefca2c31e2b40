"""Runs each command in a container of its own. Only the workspace lasts from one to the next."""

import asyncio
import contextlib
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Final

from adapters.terminal.environment import UNAPPROVED, Environment
from adapters.terminal.protocol import Job, TerminalError
from adapters.terminal.remote import SHELL, Link, RemoteTerminal
from governance.clearance import Clearance
from governance.settings.schema import DockerSettings

_REMOVAL_SECONDS: Final = 20


class DockerTerminal(RemoteTerminal):
    shares_disk = True
    """The workspace has the same path inside, so a script is the file that the card shows."""

    def __init__(
        self,
        settings: DockerSettings,
        workspace: Path,
        home: Path,
        credentials: Callable[[], Iterable[Path]],
        environment: Environment,
    ) -> None:
        super().__init__(f"docker {settings.image}", str(workspace), environment)
        self._settings = settings
        self._workspace = workspace
        self._credentials = credentials
        self._mounts = [re.sub("^[^:]*", lambda host: os.path.expanduser(host[0]), mount) for mount in settings.mounts]
        # Docker would look for it under its own working folder, so that `.:/app` would mount all of `/`.
        if relative := [mount for mount in self._mounts if mount.startswith(".")]:
            raise TerminalError(f"The mount {relative[0]} has a relative path. Start it with / or ~.")
        for source in (workspace, *(Path(mount.partition(":")[0]) for mount in self._mounts)):
            real, closed = source.resolve(), home.resolve()
            if source.is_absolute() and (closed.is_relative_to(real) or real.is_relative_to(closed)):
                raise TerminalError(f"{source} cannot be mounted in a container: it would bring Sayso's home with it.")

    def enforces(self, clearance: Clearance) -> bool:
        return True

    async def _carry(self, job: Job, link: Link) -> None:
        name = f"sayso-{secrets.token_hex(6)}"
        flags = await asyncio.to_thread(list, self._flags(job.clearance))
        program, *arguments = SHELL
        run = ["docker", "run", "--rm", "--interactive", f"--name={name}", f"--entrypoint={program}", *flags]
        try:
            await self._carry_through([*run, "--", self._settings.image, *arguments], link)
        except asyncio.CancelledError:
            with contextlib.suppress(TerminalError, TimeoutError):
                async with asyncio.timeout(_REMOVAL_SECONDS):
                    await self._carry_through(["docker", "rm", "--force", "--volumes", name], Link(lambda _: None))
            raise

    def _flags(self, clearance: Clearance) -> Iterator[str]:
        settings, sealed = self._settings, clearance is Clearance.SEALED
        yield from ("--label=sayso", "--log-driver=none", "--cap-drop=ALL", "--security-opt=no-new-privileges")
        yield f"--network={'none' if sealed else settings.network}"
        yield "--tmpfs=/tmp:exec,mode=1777"
        yield _bind(self._workspace, self._workspace)
        if settings.user:
            yield f"--user={settings.user}"
        else:  # The gateway's own user, who can then edit what a command wrote, and has no home in the image.
            yield from (f"--user={os.getuid()}:{os.getgid()}", "--env=HOME=/tmp")
        if settings.memory:
            yield f"--memory={settings.memory}"
        if clearance in UNAPPROVED:
            yield "--read-only"
        if sealed:
            inside = (path for path in self._credentials() if path.is_relative_to(self._workspace))
            yield from (_bind(Path(os.devnull), path) for path in set(inside) if path.is_file())
            return
        yield from (f"--cap-add={capability}" for capability in settings.capabilities)
        yield from (f"--volume={_read_only(mount) if clearance in UNAPPROVED else mount}" for mount in self._mounts)


def _bind(source: Path, target: Path) -> str:
    fields = (field.replace('"', '""') for field in ("type=bind", f"source={source}", f"target={target}"))
    return "--mount=" + ",".join(f'"{field}"' for field in fields)


def _read_only(mount: str) -> str:
    source, _, rest = mount.partition(":")
    target, _, options = rest.partition(":")
    kept = [option for option in options.split(",") if option not in ("", "ro", "rw")]
    return f"{source}:{target}:{','.join(['ro', *kept])}" if target else mount
