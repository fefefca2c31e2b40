"""Reading many events in little memory, from a journal that someone may have edited."""

import json
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any, Final, TypeAlias

from gateway.journal.rows import Event
from gateway.journal.transaction import Transaction

Progress: TypeAlias = Callable[[int, int], None]
"""Hears how much is done, and of how much. It may raise to stop the work."""

PAGE: Final = 1000
FOREVER: Final = 1e18
_decode = json.JSONDecoder().raw_decode


def unwatched(done: int, total: int) -> None:
    """A Progress for when nobody is waiting."""


def detail_of(text: str | None) -> dict[str, Any]:
    """Empty if it is absent or damaged: finding damage is `verify`'s job, and the rest must stay readable."""
    try:
        detail = _decode(text)[0] if text else None
    except (ValueError, TypeError):
        return {}
    return detail if isinstance(detail, dict) else {}


def holding(key: str, value: str | None) -> str:
    """A LIKE pattern for a detail with this value. A person's text cannot imitate it, as its quotes are escaped."""
    return f"%{json.dumps(key)}: {json.dumps(value)}%"


def in_pages(
    tx: Transaction, select: str, *parameters: Any, since: float = 0.0, until: float = FOREVER, backwards: bool = False
) -> Iterator[Any]:
    """The rows of `SELECT e.seq, e.at, … FROM events e … WHERE …`, by time. No driver holds more than a page."""
    beyond, order = ("<", "DESC") if backwards else (">", "ASC")
    window = f"e.at >= ? AND e.at <= ? AND (e.at != ? OR e.seq {beyond} ?)"
    sql = f"{select} AND {window} ORDER BY e.at {order}, e.seq {order} LIMIT {PAGE}"
    seq, at = 0, FOREVER
    while rows := list(tx.execute(sql, *parameters, since, until, at, seq)):
        yield from rows
        seq, at = rows[-1][:2]
        since, until = (since, at) if backwards else (at, until)


def authentic(tx: Transaction, where: str, *parameters: Any) -> list[Event]:
    """Oldest first, and only those that were written with the key: for events on which a control rests."""
    found = sorted(tx.select(Event, where, *parameters))
    return [event for event in found if _is_sealed(tx, event)]


def iso(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC).isoformat(timespec='seconds')[:-6]}Z"


def _is_sealed(tx: Transaction, event: Event) -> bool:
    try:
        return bool(tx.store.key.digest(event) == tx.value("SELECT digest FROM chain WHERE seq = ?", event.seq))
    except TypeError:  # a column was given bytes
        return False
