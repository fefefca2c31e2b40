"""Proposals as rows. What is searched by has a column, and the rest is JSON."""

import json
from typing import Any, Final

from gateway.journal.events import Kind
from gateway.journal.rows import Call
from gateway.journal.transaction import Transaction
from governance.proposal import Proposal, State, Step, Terms, random_id

_COLUMNS: Final = ("id", "session_id", "turn_id", "state", "created_at", "deadline", "settled_at")
_SELECT: Final = f"SELECT {', '.join(f'p.{column}' for column in _COLUMNS)}, p.body FROM proposals p"
OPEN: Final = "state IN ('pending', 'approved', 'running')"
WAITING: Final = "state = 'pending' AND deadline > ?"


class Outrun(Exception):
    """The proposal is no longer in the state that was read."""


def unused_id(tx: Transaction) -> str:
    while tx.value("SELECT 1 FROM proposals WHERE id = ?", candidate := random_id()):
        pass
    return candidate


def insert(tx: Transaction, proposal: Proposal) -> None:
    values = (getattr(proposal, column) for column in _COLUMNS)
    tx.execute("INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values, _body(proposal))


def replace(tx: Transaction, old: Proposal, new: Proposal) -> Proposal:
    changed = tx.execute(
        "UPDATE proposals SET state = ?, settled_at = ?, body = ? WHERE id = ? AND state = ?",
        new.state,
        new.settled_at,
        _body(new),
        old.id,
        old.state,
    )
    if changed.rowcount != 1:
        raise Outrun(old.id)
    tx.signal("proposal", new.id)
    return new


def find(tx: Transaction, id: str) -> Proposal | None:
    found = select(tx, "id = ?", id)
    return found[0] if found else None


def get(tx: Transaction, id: str) -> Proposal:
    (proposal,) = select(tx, "id = ?", id)
    return proposal


def of_call(tx: Transaction, call: Call) -> Proposal | None:
    return get(tx, call.proposal_id) if call.proposal_id else None


def latest(tx: Transaction, kind: Kind, limit: int) -> list[Proposal]:
    """Those that were last proposed or last settled, newest first. Only their events are indexed by time."""
    ids = tx.execute("SELECT proposal_id FROM events WHERE kind = ? ORDER BY at DESC LIMIT ?", kind, limit)
    return [proposal for (id,) in list(ids) if (proposal := find(tx, id))]


def select(tx: Transaction, where: str, *parameters: Any) -> list[Proposal]:
    """A pruned proposal keeps its row, so that its id is never used again, but has no body."""
    return [_proposal(row) for row in tx.execute(f"{_SELECT} WHERE body != '' AND {where}", *parameters)]


def _body(proposal: Proposal) -> str:
    return json.dumps({name: value for name, value in vars(proposal).items() if name not in _COLUMNS}, default=vars)


def _proposal(row: tuple[Any, ...]) -> Proposal:
    fields = dict(zip(_COLUMNS, row, strict=False)) | json.loads(row[-1])
    parts = {"state": State(fields["state"]), "terms": Terms(**fields["terms"])}
    return Proposal(**fields | parts | {"steps": [Step(**step) for step in fields["steps"]]})
