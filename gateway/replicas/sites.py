"""Which replicas may run a step, when the back end is each replica's own machine.

The answer is the step's location, which its card shows and its approval is bound to.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from gateway.journal.database import GATEWAY
from gateway.journal.queue import PINNED
from gateway.runtime import Runtime
from governance.effects.findings import Effect
from governance.gate.files import is_within
from governance.verdict import Verdict

MARKER: Final = ".sayso-workspace"
_FILES_ONLY: Final = frozenset({"capability:filesystem_write"})


class _Locations(NamedTuple):
    host: str
    workspace: str
    anywhere: str
    alone: str
    """As it is with no replicas, and so in a proposal that was migrated."""


def location_for(runtime: Runtime, verdict: Verdict, shown: str = "") -> str:
    """`shown` is the location on its card, if it has one."""
    if (here := _locations(runtime)) is None:
        return runtime.terminal.location
    if shown in here:
        return shown
    analysis, workspace = verdict.analysis, os.path.realpath(runtime.context.cwd)
    paths = [*analysis.inputs, *analysis.writes, *analysis.deletes, *filter(None, [verdict.path])]
    local = [finding for finding in analysis.open_findings if not finding.remote]
    # A known change to anything but a named file is to a process, a service or a package, which belong to the host.
    names_its_files = bool(paths) and not any(finding.category == "computed file name" for finding in local)
    changes_host = any(
        finding.effect is not Effect.UNKNOWN and not (names_its_files and finding.tags == _FILES_ONLY)
        for finding in local
    )
    words = [word for command in analysis.commands for word in command.words[1:]] if local else []
    paths += [os.path.join(workspace, os.path.expanduser(word)) for word in words if word.startswith(("/", "~", ".."))]
    if analysis.elevated or changes_host or not all(is_within(os.path.realpath(path), workspace) for path in paths):
        return here.host
    return here.workspace if paths or local else here.anywhere


def is_this_host_only(runtime: Runtime, location: str) -> bool:
    here = _locations(runtime)
    return here is not None and location == here.host


def queue_elsewhere(runtime: Runtime, location: str) -> str | None:
    """Where to send a step that only other replicas may run."""
    here = _locations(runtime)
    return _queue(location) if here and location not in here and location.endswith(f":{runtime.context.cwd}") else None


def queue_for(runtime: Runtime, location: str) -> str:
    """For work on a step that was proposed here."""
    return _queue(location) if location in (_locations(runtime) or ()) else runtime.worker


def queues(runtime: Runtime) -> list[str]:
    return [_queue(location) for location in _locations(runtime) or ()]


def _queue(location: str) -> str:
    return PINNED + sha256(location.encode(errors="replace")).hexdigest()[:16]


def _locations(runtime: Runtime) -> _Locations | None:
    if not (runtime.journal.store.database.shared and runtime.worker == GATEWAY and runtime.terminal.shares_disk):
        return None
    cwd, alone, host = runtime.context.cwd, runtime.terminal.location, os.uname().nodename
    back_end = "" if runtime.settings.terminal.backend == "local" else f"{alone.removesuffix(f':{cwd}')} on "
    sharers = f"any replica with workspace {id}" if (id := _workspace_id(Path(cwd))) else host
    return _Locations(f"{back_end}{host}:{cwd}", f"{back_end}{sharers}:{cwd}", f"{back_end}any replica:{cwd}", alone)


def _workspace_id(workspace: Path) -> str | None:
    """The same wherever the folder is mounted. A copy of it has another, as its marker is another file."""
    marker = workspace / MARKER
    with suppress(OSError):
        marker.open("x").close()
    try:
        status = marker.lstat()
    except OSError:
        return None
    return sha256(f"{status.st_ino} {status.st_mtime_ns}".encode()).hexdigest()[:8]
