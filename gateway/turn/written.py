"""The files that the agent wrote unasked. Sessions share a workspace, so one could swap a script that another runs."""

import os
import tempfile
from collections.abc import Collection
from contextlib import suppress
from typing import Final

from adapters.terminal.local import TEMP_FOLDERS
from gateway.journal import proposals
from gateway.journal.transaction import Transaction, storable
from governance.gate.files import is_within

MOST_SEARCHED: Final = 20_000
CLOCK_TICK: Final = 0.02
"""A file's times come from a coarser clock than ours."""


def begin(tx: Transaction, call_id: str, paths: Collection[str], time_limit: float) -> None:
    """Until the call ends, its write may land at any moment up to its time limit."""
    overwrite = "ON CONFLICT (path) DO UPDATE SET at = excluded.at, call_id = excluded.call_id"
    for path in paths:
        tx.execute(f"INSERT INTO written VALUES (?, ?, ?) {overwrite}", storable(path), tx.now + time_limit, call_id)


def anywhere_in(workspace: str, call_id: str) -> str:
    """A path for `begin` that stands for the whole workspace. It is this call's own, so no other can `narrow` it."""
    return f"{workspace}//{call_id}"


def end(tx: Transaction, call_id: str) -> None:
    tx.execute("UPDATE written SET at = ? WHERE call_id = ?", tx.now, call_id)


def narrow(tx: Transaction, call_id: str, paths: Collection[str]) -> None:
    """From anything in the workspace, to what the call turned out to write."""
    tx.execute("DELETE FROM written WHERE call_id = ?", call_id)
    begin(tx, call_id, paths, 0)


def changed_under(workspace: str, moment: float) -> list[str]:
    """Folders too, since moving one leaves its files' times alone. The whole workspace, if it is too big to search."""
    changed, searched = [], 0
    for folder, subfolders, names in os.walk(workspace):
        if (searched := searched + len(names) + 1) > MOST_SEARCHED:
            return [workspace]
        entries = (os.path.join(folder, name) for name in (*names, *subfolders))
        changed += [path for path in entries if _changed_at(path) >= moment - CLOCK_TICK]
    return changed


def in_temp(inputs: Collection[str]) -> dict[str, float]:
    """What the reviewer clears may write in temp unseen, so there a file's last change counts as the agent's."""
    folders = (tempfile.gettempdir(), *TEMP_FOLDERS) if inputs else ()
    return {path: _changed_at(path) for path in inputs if any(is_within(path, folder) for folder in folders)}


def latest_first(tx: Transaction, after: float = 0) -> tuple[tuple[str, float], ...]:
    latest: dict[str, float] = {}
    for path, at, call_id in tx.execute("SELECT path, at, call_id FROM written WHERE at > ? ORDER BY at DESC", after):
        latest.setdefault(path.removesuffix(anywhere_in("", call_id)), at)
    return tuple(latest.items())


def since(tx: Transaction, inputs: Collection[str], moment: float) -> bool:
    """Whether any of them has been written since then, or is being written."""
    recent = [path for path, _ in latest_first(tx, moment)] if inputs else []
    return overlap(recent, inputs)


def in_use(tx: Transaction, paths: Collection[str], *, besides: str) -> bool:
    """Bash reads a script as it goes, so the script must stay as it was shown until it ends."""
    running = proposals.select(tx, "state = 'running' AND turn_id != ?", besides)
    return overlap(paths, [path for proposal in running for step in proposal.steps for path in step.inputs])


def overlap(paths: Collection[str], inputs: Collection[str]) -> bool:
    return any(is_within(path, used) or is_within(used, path) for path in paths for used in inputs)


def _changed_at(path: str) -> float:
    with suppress(OSError):
        return os.lstat(path).st_ctime
    return 0.0
