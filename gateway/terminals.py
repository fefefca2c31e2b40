"""Builds the back end that the settings name."""

import contextlib
import functools
import glob
import importlib.util
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Final

from adapters.terminal.environment import Environment
from adapters.terminal.protocol import Terminal, TerminalError
from gateway.home import Home
from governance.clearance import Clearance
from governance.settings import Settings

# What these tools write while they only read. Caches that hold code, as much of ~/.cache does, are left out.
CLI_CACHES: Final = (
    "~/.aws/cli/cache",
    "~/.aws/sso/cache",
    "~/.azure/commands",
    "~/.azure/logs",
    "~/.config/gcloud/logs",
    "~/.kube/cache",
    "~/.kube/http-cache",
)
_CREDENTIAL_VARIABLES: Final = (
    "AWS_SHARED_CREDENTIALS_FILE",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "GOOGLE_APPLICATION_CREDENTIALS",
    "KUBECONFIG",
    "PGPASSFILE",
)


def open_terminal(home: Home, settings: Settings) -> Terminal:
    """Starts nothing and dials nothing: that waits for the first command."""
    terminal = settings.terminal
    tokens = home.tokens()
    environment = Environment(os.environ, tokens)
    credentials = functools.partial(_credentials, _path(terminal.cwd), {**environment.variables, **terminal.env})
    match terminal.backend:
        case "local":
            from adapters.terminal.local import LocalTerminal
            from adapters.terminal.wall import Wall

            writable = _cli_caches() if terminal.writable is None else map(_path, terminal.writable)
            wall = Wall(home.root, list(writable), credentials)
            return LocalTerminal(_workspace(home, terminal.cwd), wall, environment)
        case "docker":
            from adapters.terminal.docker import DockerTerminal

            return DockerTerminal(terminal.docker, _workspace(home, terminal.cwd), home.root, credentials, environment)
        case "ssh":
            from adapters.terminal.ssh import SshTerminal

            return SshTerminal(terminal.ssh, environment)
        case "modal":
            _require_extra("modal")
            from adapters.terminal.modal import ModalTerminal

            return ModalTerminal(terminal.modal, terminal.cwd, tokens, environment)
        case "daytona":
            _require_extra("daytona")
            from adapters.terminal.daytona import DaytonaTerminal

            return DaytonaTerminal(terminal.daytona, terminal.cwd, tokens, environment)


def missing_wall(terminal: Terminal, settings: Settings) -> str | None:
    """The warning to give, if the second wall does not stand."""
    if terminal.enforces(Clearance.UNASKED):
        return None
    cause = "this system has no Landlock" if settings.terminal.backend == "local" else "this back end has none"
    return f"The second wall is down: {cause}, so only the gate stands before a command."


def _require_extra(name: str) -> None:
    if importlib.util.find_spec(name) is None:
        raise TerminalError(f"terminal.backend is {name}, which needs Sayso installed with its `{name}` extra.")


def _workspace(home: Home, cwd: str) -> Path:
    workspace = _path(cwd)
    if workspace.resolve().is_relative_to(home.root.resolve()):
        raise TerminalError(f"terminal.cwd ({workspace}) is inside Sayso's home, which commands cannot enter.")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TerminalError(f"Cannot create the workspace {workspace}: {error.strerror}.") from error
    return workspace


def _cli_caches() -> Iterator[Path]:
    """A command could not create its cache, so make those of the tools that are set up here."""
    for cache in map(_path, CLI_CACHES):
        tool = cache.parent.parent if cache.is_relative_to(_path("~/.aws")) else cache.parent
        if os.path.isdir(tool):
            with contextlib.suppress(OSError):
                cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield cache


def _credentials(workspace: Path, variables: Mapping[str, str]) -> Iterator[Path]:
    from governance.effects.locations import CREDENTIAL_NAMES, CREDENTIALS, places

    for place in places(" ".join(CREDENTIALS.values())):
        if not place.startswith("/proc/"):  # Landlock closes other processes by itself.
            yield from map(Path, glob.glob(os.path.expanduser(place.removesuffix("/*"))))
    for name in _CREDENTIAL_VARIABLES:
        yield from map(_path, filter(os.path.isabs, variables.get(name, "").split(os.pathsep)))
    names = re.compile("|".join(expression for _, expression, _ in CREDENTIAL_NAMES))
    yield from (file for folder in (workspace, Path.home()) for file in folder.glob("*") if names.fullmatch(file.name))


def _path(text: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(text)))
