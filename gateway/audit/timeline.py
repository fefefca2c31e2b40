"""One session as it happened: what was said, and what the gate and people did about it."""

from operator import itemgetter
from typing import Any

from gateway.journal.reading import detail_of
from gateway.journal.rows import Event
from gateway.journal.transaction import Transaction

_SAID = ("seq", "at", "level", "role", "tool", "content")


def timeline(tx: Transaction, session_id: str, *, after: int = 0, limit: int = 1000) -> list[dict[str, Any]]:
    """In the chain's order. A message has the kind `message`. For more, pass the last one's `seq` as `after`."""
    window = "session_id = ? AND seq > ? ORDER BY seq LIMIT ?"
    events = tx.select(Event, window, session_id, after, limit)
    said = f"SELECT seq, timestamp, level, role, tool_name, content FROM messages WHERE role != 'system' AND {window}"
    records = [event._asdict() | {"detail": detail_of(event.detail)} for event in events]
    records += [
        dict(zip(_SAID, row, strict=True), kind="message") for row in tx.execute(said, session_id, after, limit)
    ]
    return sorted(records, key=itemgetter("seq"))[:limit]
