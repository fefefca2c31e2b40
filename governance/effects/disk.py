"""What a glob or a folder holds right now, where the command shares this machine's disk.

Only names are looked at, and only so many in one analysis. Past that, the command is judged by its text alone.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from os import DirEntry
from typing import Final

from governance.effects.places import Path
from governance.effects.scope import Scope
from governance.effects.words import is_glob

# These are large, and the keys in them are other people's test data.
_VENDORED: Final = frozenset({".git", "node_modules", "site-packages"})
_COST_OF_OPENING: Final = 10


def is_visible(scope: Scope) -> bool:
    return scope.report.context.list_folder is not None and not scope.remote and scope.report.names_left > 0


def exists(relative: str, scope: Scope) -> bool:
    if not is_visible(scope) or not scope.cwd:
        return False
    folder, _, name = f"{scope.cwd}/{relative}".rpartition("/")
    return any(entry.name == name for entry in _entries(folder, scope))


def matching(path: Path, scope: Scope) -> list[str]:
    """The paths that the shell would put in place of a glob."""
    found = [""]
    for name in path.names:
        if path.glob and is_glob(name):
            entries = (entry for folder in found for entry in _entries(folder or "/", scope))
            found = [entry.path for entry in entries if path.may_be(name, entry.name)]
        else:
            found = [f"{folder}/{name}" for folder in found]
    return found


def files_under(roots: list[str], scope: Scope) -> Iterator[str]:
    """The nearest first."""
    folders = deque(roots)
    while folders:
        for entry in _entries(folders.popleft() or "/", scope):
            if not entry.is_dir(follow_symlinks=False):
                yield entry.path
            elif entry.name not in _VENDORED:
                folders.append(entry.path)


def matches_no_flag(pattern: str, scope: Scope) -> bool:
    """A file called `-o.csv` would make `sort *.csv` write. The gate asks before the agent makes such a file."""
    if not is_visible(scope) or not scope.cwd or scope.other_cwds or "/" in pattern:
        return False
    glob = Path("/" + pattern, glob=True)
    names = [entry.name for entry in _entries(scope.cwd, scope) if glob.may_be(pattern, entry.name)]
    saw_all = scope.report.names_left > 0
    return bool(names) and saw_all and all(name[0].isalnum() or name[0] == "_" for name in names)


def _entries(folder: str, scope: Scope) -> list[DirEntry[str]]:
    report = scope.report
    report.names_left -= _COST_OF_OPENING
    if report.context.list_folder is None or report.names_left <= 0:
        return []
    try:
        with report.context.list_folder(folder) as listing:
            entries = list(islice(listing, report.names_left))
    except (OSError, ValueError):
        return []
    report.names_left -= len(entries)
    return entries
