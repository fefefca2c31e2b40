"""What the analysis is told about the place where a command would run."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from os import DirEntry
from typing import NamedTuple

from governance.effects.rulebook import Rulebook


class Context(NamedTuple):
    cwd: str = "~/sayso-workspace"
    user_home: str = "/home/user"
    sayso_home: str = "~/.sayso"
    control_port: int = 9720
    gateway_pid: int | None = None
    environment: Mapping[str, str] = {}
    """The variables that the command would start with."""
    resolve: Callable[[str], str] = str
    """Follows the links in an absolute path. The default follows none, since the command may run elsewhere."""
    rulebook: Rulebook = Rulebook()
    list_folder: Callable[[str], AbstractContextManager[Iterator[DirEntry[str]]]] | None = None
    """`os.scandir`. Given only where the command runs on this machine."""
    keeps_variables: bool = False
    """The shell keeps what one command exports for the next, as Hermes's does."""

    def absolute(self, path: str) -> str:
        return self.user_home + path[1:] if path == "~" or path.startswith("~/") else path
