"""The second wall: what a local command can touch, whatever the gate took it for.

Landlock can only allow, and what it allows for a folder holds for everything beneath. So a path is closed by allowing
each neighbour of it and of the folders above it. Those folders can be listed, and take no new entries.
"""

import contextlib
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from landlock import FSAccess  # type: ignore[import-untyped]

from adapters.terminal import kernel
from adapters.terminal.environment import UNAPPROVED
from governance.clearance import Clearance

_LIST: Final = int(FSAccess.READ_DIR)
_READ: Final = int(FSAccess.READ_FILE | FSAccess.EXECUTE)
_ON_FILES: Final = _READ | int(FSAccess.WRITE_FILE | FSAccess.TRUNCATE)
_EVERYTHING: Final = -1
_ALL_BUT_DEVICES: Final = ~int(FSAccess.MAKE_BLOCK | FSAccess.MAKE_CHAR)
_SINKS: Final = tuple(Path("/dev", name) for name in ("null", "zero", "full", "tty"))
_MOST_LINKS: Final = 40


@dataclass(frozen=True)
class Wall:
    home: Path
    writable: Sequence[Path]
    """With their links resolved."""
    credentials: Callable[[], Iterable[Path]] = tuple

    def enforces(self, clearance: Clearance) -> bool:
        if clearance is Clearance.SEALED:  # Before version 3, Landlock lets any file be truncated.
            return kernel.landlock_abi() >= 3 and kernel.can_forbid_sockets()
        return clearance is Clearance.UNCONFINED or kernel.landlock_abi() > 0

    def confine_thread(self, clearance: Clearance) -> None:
        """For good. The rules are drawn afresh each time, since they hold files and not their names."""
        if clearance is Clearance.UNCONFINED or not kernel.landlock_abi():
            return
        closed = _Closed([*self._home_paths(), *(self.credentials() if clearance is Clearance.SEALED else ())])
        unapproved = clearance in UNAPPROVED
        # An approved `kill` or `nginx -s reload` has to reach its target.
        with contextlib.closing(kernel.Ruleset(scope_signals=unapproved)) as rules:
            _allow(rules, "/", _LIST)
            closed.allow_around(rules, "/", _READ if unapproved else _EVERYTHING)
            for path in (*self.writable, *_SINKS) if unapproved else ():
                if os.path.realpath(path) == str(path):  # Or a command has put a link in its place.
                    closed.allow_around(rules, str(path), _ALL_BUT_DEVICES)
            rules.confine_thread()
        if clearance is Clearance.SEALED:
            kernel.forbid_sockets()

    def _home_paths(self) -> Iterator[Path]:
        """The home, and its links: `config.yaml` may really be kept in a repository of dotfiles."""
        yield self.home
        profiles = [Path(entry) for entry in _entries(self.home / "profiles")]
        for owner in (self.home, *profiles):
            for folder in (owner, owner / "skills", owner / "rules"):
                yield from (Path(entry) for entry in _entries(folder) if entry.is_symlink())
        yield from profiles


class _Closed:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths: set[str] = set()
        self._above: set[str] = set()
        for path in paths:
            self._paths.add(self._follow(str(path)))
        # A hard link or a bind mount is the same file to Landlock, and allowing it would open the original.
        inside = [entry.path for path in self._paths for entry in _entries(path)]
        self._files = {_identity(path) for path in (*self._paths, *self._above, *inside)}

    def allow_around(self, rules: kernel.Ruleset, path: str, access: int) -> None:
        if not any(path == closed or path.startswith(closed + "/") for closed in self._paths):
            self._allow_beneath(rules, path, access)

    def _allow_beneath(self, rules: kernel.Ruleset, path: str, access: int) -> None:
        if path not in self._above:
            _allow(rules, path, access, self._files)
            return
        children = {entry.path for entry in _entries(path) if not entry.is_symlink()}
        children |= {folder for folder in self._above if os.path.dirname(folder) == path}  # `/home` may be unlistable.
        for child in children - self._paths - {path}:
            self._allow_beneath(rules, child, access)

    def _follow(self, path: str) -> str:
        """The real path. Notes each folder on the way, since replacing a link there would replace the target."""
        real, links, ahead = "/", 0, path.split("/")
        while ahead:
            if (name := ahead.pop(0)) in ("", ".", ".."):
                real = os.path.dirname(real) if name == ".." else real
                continue
            self._above.add(real)
            step = os.path.join(real, name)
            if links < _MOST_LINKS and os.path.islink(step):
                target = os.readlink(step)
                real, links, ahead = "/" if os.path.isabs(target) else real, links + 1, target.split("/") + ahead
            else:
                real = step
        return real


def _allow(rules: kernel.Ruleset, path: str, access: int, never: Iterable[tuple[int, int] | None] = ()) -> None:
    try:
        fd = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return
    try:
        # What cannot be examined, such as another user's FUSE mount, stays closed.
        with contextlib.suppress(OSError):
            status = os.fstat(fd)
            if (status.st_dev, status.st_ino) not in never:
                rules.allow(fd, access if stat.S_ISDIR(status.st_mode) else access & _ON_FILES)
    finally:
        os.close(fd)


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _entries(folder: str | Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []
