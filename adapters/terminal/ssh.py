"""Runs commands on another host, through OpenSSH's client and so with the operator's own `~/.ssh/config`."""

import os
import shlex
from typing import Final

from adapters.terminal.environment import Environment
from adapters.terminal.protocol import Job
from adapters.terminal.remote import SHELL, Link, RemoteTerminal
from governance.settings.schema import SshSettings

_OPTIONS: Final = {
    "BatchMode": "yes",
    "ConnectTimeout": "20",
    "ServerAliveInterval": "15",
    "RequestTTY": "no",
    "RemoteCommand": "none",
    # The far host gets neither this one's keys nor a way back to its ports.
    "ForwardAgent": "no",
    "ClearAllForwardings": "yes",
}


class SshTerminal(RemoteTerminal):
    def __init__(self, settings: SshSettings, environment: Environment) -> None:
        user, port = f"{settings.user}@" if settings.user else "", f":{settings.port}" if settings.port else ""
        super().__init__(f"ssh {user}{settings.host}{port}", settings.cwd, environment)
        options = {
            **_OPTIONS,
            "User": settings.user,
            "Port": settings.port,
            "IdentityFile": _file(settings.identity_file),
            "IdentitiesOnly": settings.identity_file and "yes",
        }
        # Of two values, ssh takes the first.
        flags = [f"-o{name}={value}" for name, value in (*settings.options.items(), *options.items()) if value]
        self._argv = ["ssh", *flags, "--", settings.host, f"exec {shlex.join(SHELL)}"]

    async def _carry(self, job: Job, link: Link) -> None:
        await self._carry_through(self._argv, link)


def _file(path: str | None) -> str | None:
    return path and f'"{os.path.abspath(os.path.expanduser(path))}"'
