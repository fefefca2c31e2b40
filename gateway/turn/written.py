"""The files that the agent wrote unasked. Sessions share a workspace, so one could swap a script that another runs."""

from collections.abc import Collection

from gateway.journal import proposals
from gateway.journal.transaction import Transaction, storable
from governance.gate.files import is_within


def begin(tx: Transaction, call_id: str, paths: Collection[str], time_limit: float) -> None:
    """Until the call ends, its write may land at any moment up to its time limit."""
    overwrite = "ON CONFLICT (path) DO UPDATE SET at = excluded.at, call_id = excluded.call_id"
    for path in paths:
        tx.execute(f"INSERT INTO written VALUES (?, ?, ?) {overwrite}", storable(path), tx.now + time_limit, call_id)


def end(tx: Transaction, call_id: str) -> None:
    tx.execute("UPDATE written SET at = ? WHERE call_id = ?", tx.now, call_id)


def latest_first(tx: Transaction) -> tuple[tuple[str, float], ...]:
    return tuple(tx.execute("SELECT path, at FROM written ORDER BY at DESC"))


def since(tx: Transaction, inputs: Collection[str], moment: float) -> bool:
    """Whether any of them has been written since then, or is being written."""
    recent = [path for (path,) in tx.execute("SELECT path FROM written WHERE at > ?", moment)] if inputs else []
    return _overlap(recent, inputs)


def in_use(tx: Transaction, paths: Collection[str], *, besides: str) -> bool:
    """Bash reads a script as it goes, so the script must stay as it was shown until it ends."""
    running = proposals.select(tx, "state = 'running' AND turn_id != ?", besides)
    return _overlap(paths, [path for proposal in running for step in proposal.steps for path in step.inputs])


def _overlap(paths: Collection[str], inputs: Collection[str]) -> bool:
    return any(is_within(path, used) or is_within(used, path) for path in paths for used in inputs)
