"""Removing what has outlived its period, in short transactions. The chain itself stays whole."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from gateway.journal import events, proposals
from gateway.journal.events import Kind
from gateway.journal.reading import PAGE, Progress, authentic, detail_of, unwatched
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from governance.settings import Level, Settings

DAY: Final = 86_400.0
PRUNED_TITLE: Final = "(its start was pruned)"
TURNS_AT_ONCE: Final = 100
_TIMES: Final = {"events": "at", "messages": "timestamp"}
_PASSING_NOTES: Final = "key LIKE ? OR key LIKE ? OR key LIKE ?", ("flood:%", "stranger:%", "config:cli.%")


class Licence(NamedTuple):
    """What a `pruned` event allows to be missing. It is in the chain, so an editor of the database cannot forge one."""

    seq: int
    before: dict[str, float]
    """By level."""
    spared: frozenset[int]

    def covers(self, seq: int, at: Any, level: str) -> bool:
        return seq < self.seq and seq not in self.spared and isinstance(at, float) and at < self.before.get(level, 0)


def licences(tx: Transaction) -> list[Licence]:
    """The last one says it all, unless the clock was set back since an earlier one."""
    found: list[Licence] = []
    for event in reversed(authentic(tx, "kind = ?", Kind.PRUNED)):
        detail = detail_of(event.detail)
        if not found or detail["before"][Level.L1] > found[-1].before[Level.L1]:
            found.append(Licence(event.seq, detail["before"], frozenset(detail["spared"])))
    return found


def prune(
    store: Store, settings: Settings, *, actor: str | None = None, dry_run: bool = False, progress: Progress = unwatched
) -> Counter[str]:
    """How many rows went, by table. A dry run counts events and messages only. It is safe to stop at any point."""
    with store.transaction(write=False) as tx:
        before = {str(level): tx.now - level.retention_days * DAY for level in Level}
        aged, head = max(before.values()), tx.chain_head()[0]
        busy = _busy_sessions(tx, aged)
        licence = Licence(head + 1, before, _spared(tx, busy, aged))
        last = tx.value("SELECT seq FROM chain WHERE at < ? ORDER BY seq DESC LIMIT 1", aged) or 0
    removed: Counter[str] = Counter()
    for table, batch in _expired(store, licence, last, progress):
        if not dry_run:
            with store.transaction() as tx:
                if not removed:
                    events.record(tx, Kind.PRUNED, Level.L4, actor=actor, before=before, spared=sorted(licence.spared))
                tx.execute(f"DELETE FROM {table} WHERE seq IN ({', '.join('?' * len(batch))})", *batch)
        removed[table] += len(batch)
    if not dry_run:
        removed += _clear_sessions(store, aged, progress) + _clear_queues(store, settings, aged)
    return removed


def _busy_sessions(tx: Transaction, aged: float) -> set[str]:
    """A turn that a closed terminal left unfinished long ago is not waiting for anything."""
    waiting = f"SELECT session_id FROM proposals WHERE {proposals.OPEN}"
    working = "SELECT session_id FROM turns WHERE state IN ('queued', 'active') AND created_at >= ?"
    return {session for (session,) in tx.execute(f"{waiting} UNION {working}", aged)}


def _spared(tx: Transaction, busy: set[str], aged: float) -> frozenset[int]:
    """The records of busy sessions, and each channel's last change of level, on which its ceiling rests."""
    changes = authentic(tx, "kind IN (?, ?)", Kind.PROMOTED, Kind.DEMOTED)
    spared = set({(detail_of(event.detail).get("profile"), event.channel): event.seq for event in changes}.values())
    for session in busy:
        for table, time in _TIMES.items():
            sql = f"SELECT seq FROM {table} WHERE session_id = ? AND {time} < ?"
            spared.update(seq for (seq,) in tx.execute(sql, session, aged))
    return frozenset(spared)


def _expired(store: Store, licence: Licence, last: int, progress: Progress) -> Iterator[tuple[str, list[int]]]:
    """By the chain's time and level, as `verify` goes by those."""
    for number, table in enumerate(_TIMES):
        sql = f"SELECT b.seq, c.at, c.level FROM {table} b JOIN chain c ON c.seq = b.seq WHERE b.seq > ? AND b.seq <= ?"
        done = 0
        while done < last:
            with store.transaction(write=False) as tx:
                page = list(tx.execute(f"{sql} ORDER BY b.seq LIMIT {PAGE}", done, last))
            if batch := [seq for seq, at, level in page if licence.covers(seq, at, level)]:
                yield table, batch
            done = page[-1][0] if page else last
            progress(number * last + done, 2 * last)


def _clear_sessions(store: Store, aged: float, progress: Progress) -> Counter[str]:
    """A turn's working rows go when the last of its messages has, and a session's when its last turn has."""
    with store.transaction(write=False) as tx:
        busy = _busy_sessions(tx, aged)
        old = [id for (id,) in tx.execute("SELECT id FROM sessions WHERE started_at < ?", aged) if id not in busy]
    removed: Counter[str] = Counter()
    for start in range(0, len(old), TURNS_AT_ONCE):
        sessions = old[start : start + TURNS_AT_ONCE]
        these = f"IN ({', '.join('?' * len(sessions))})"
        with store.transaction(write=False) as tx:
            told = set(tx.execute(f"SELECT DISTINCT turn_id FROM messages WHERE session_id {these}", *sessions))
            sql = f"SELECT id, session_id, position FROM turns WHERE session_id {these} AND created_at < ?"
            spent = [turn for turn in tx.execute(sql, *sessions, aged) if turn[:1] not in told]
        for first in range(0, len(spent), TURNS_AT_ONCE):
            with store.transaction() as tx:
                for turn in spent[first : first + TURNS_AT_ONCE]:
                    removed += _clear_turn(tx, *turn)
        with store.transaction() as tx:
            removed["sessions"] += _clear_empty_sessions(tx, these, sessions)
        progress(start + len(sessions), len(old))
    return removed


def _clear_turn(tx: Transaction, turn_id: str, session_id: str, position: int) -> Counter[str]:
    removed: Counter[str] = Counter()
    theirs = "SELECT id FROM proposals WHERE session_id = ? AND turn_id = ?"
    for (id,) in list(tx.execute(theirs, session_id, turn_id)):
        tx.execute("DELETE FROM outbox WHERE card_id IN (SELECT id FROM cards WHERE proposal_id = ?)", id)
        tx.execute("DELETE FROM wakeups WHERE key = ?", id)
        removed["cards"] += tx.execute("DELETE FROM cards WHERE proposal_id = ?", id).rowcount
        removed["proposals"] += tx.execute("UPDATE proposals SET body = '' WHERE id = ?", id).rowcount
    for table, column in (("wakeups", "key"), ("loans", "id"), ("calls", "turn_id"), ("turns", "id")):
        removed[table] += tx.execute(f"DELETE FROM {table} WHERE {column} = ?", turn_id).rowcount
    if position == 1:  # the title is its first words
        tx.execute("UPDATE sessions SET title = ? WHERE id = ?", PRUNED_TITLE, session_id)
    return removed


def _clear_empty_sessions(tx: Transaction, these: str, sessions: list[str]) -> int:
    users = ("turns", "events", "messages", "jobs")
    unused = " AND ".join(f"NOT EXISTS (SELECT 1 FROM {table} WHERE session_id = sessions.id)" for table in users)
    return tx.execute(f"DELETE FROM sessions WHERE id {these} AND {unused}", *sessions).rowcount


def _clear_queues(store: Store, settings: Settings, aged: float) -> Counter[str]:
    open_cards = f"SELECT id FROM cards WHERE proposal_id IN (SELECT id FROM proposals WHERE {proposals.OPEN})"
    notes, prefixes = _PASSING_NOTES
    stale = {
        "inbox": ("platform, key", "at < ?", ()),
        "grants": ("id", "granted_at < ?", ()),
        "notes": ("key", f"at < ? AND ({notes})", prefixes),
        "outbox": ("id", f"created_at < ? AND (card_id IS NULL OR card_id NOT IN ({open_cards}))", ()),
    }
    removed: Counter[str] = Counter()
    for table, (key, where, more) in stale.items():
        sql = f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {where} LIMIT {PAGE})"
        count = PAGE
        while count == PAGE:
            with store.transaction() as tx:
                count = tx.execute(sql, aged, *more).rowcount
            removed[table] += count
    with store.transaction(write=False) as tx:
        files = list(tx.execute("SELECT path, at FROM written WHERE at < ?", aged))
    harmless = [(path, at) for path, at in files if _suspends_no_grant(settings, path, at)]
    for start in range(0, len(harmless), PAGE):
        with store.transaction() as tx:
            for file in harmless[start : start + PAGE]:
                removed["written"] += tx.execute("DELETE FROM written WHERE path = ? AND at = ?", *file).rowcount
    return removed


def _suspends_no_grant(settings: Settings, path: str, written_at: float) -> bool:
    """Forgetting that the agent wrote a script would let an older grant cover it again."""
    if settings.terminal.backend == "local":
        return not os.path.lexists(path)
    return all((entry.added or 0) > written_at for entry in settings.command_allowlist)
