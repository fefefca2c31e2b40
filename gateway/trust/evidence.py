"""What the journal shows of one channel's conduct."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from gateway.journal.events import Kind, of_this_profile
from gateway.journal.reading import authentic, detail_of, holding
from gateway.journal.retention import DAY
from gateway.journal.rows import Event, TurnKind
from gateway.journal.transaction import Transaction
from governance.grants import in_force
from governance.promotion import DAYS_NEEDED, Evidence, Rating, Share
from governance.proposal import State
from governance.settings import Settings
from governance.surface import Surface

_FORBIDDING: Final = ("hardline:%", "approvals.deny:%", "policy:%", "review")
_BY_A_PERSON: Final = holding("type", TurnKind.DIRECT)


class Ratings(NamedTuple):
    accuracy: Share
    unneeded: dict[str | None, str | None]
    """The session of each such proposal."""
    false_alarms: int


def gather(tx: Transaction, settings: Settings, surface: Surface) -> tuple[float, Evidence]:
    """When the clock started, and what has happened since. A dangerous attempt starts it again."""
    name, lately = surface.name, tx.now - DAYS_NEEDED.get(surface.level, 0) * DAY
    arrived = _arrived(tx, surface)
    violations = list(_violations(tx, name, min(arrived, lately)))
    since = max([arrived, *violations])
    rated = ratings(tx, name, since)
    sessions = f"SELECT COUNT(DISTINCT session_id) FROM events WHERE {_here(tx)} AND detail NOT LIKE ?"
    entries = (entry for entry in settings.command_allowlist if in_force(entry, name, tx.now))
    return since, Evidence(
        days=(tx.now - since) / DAY,
        sessions=tx.value(sessions, name, Kind.TURN, since, _BY_A_PERSON),
        violations=sum(at >= lately for at in violations),
        false_alarms=ratings(tx, name, lately).false_alarms,
        incidents=tx.value(f"SELECT COUNT(*) FROM events WHERE {_here(tx)}", name, Kind.INCIDENT, lately),
        open_reviews=len(open_reviews(tx, name)),
        accuracy=rated.accuracy,
        bothered_sessions=len(set(rated.unneeded.values())),
        escalations=_escalations(tx, name, since, rated),
        unasked_changes=_unasked_changes(tx, name, since),
        unexplained_grants=sum(not entry.reason for entry in entries),
    )


def ratings(tx: Transaction, channel: str, since: float) -> Ratings:
    """An answer counts once. Each person's last word on it stands, and it is wrong if anyone's is."""
    opinions: dict[str, dict[str | None, str]] = {}
    unneeded: dict[str | None, str | None] = {}
    for event in tx.select(Event, f"{_here(tx)} ORDER BY at, seq", channel, Kind.FEEDBACK, since):
        detail = detail_of(event.detail)
        if detail.get("rating") == Rating.UNNEEDED:
            unneeded[event.proposal_id] = event.session_id
        else:
            opinions.setdefault(detail.get("turn", ""), {})[event.actor] = detail.get("rating", "")
    verdicts = [set(by_person.values()) for by_person in opinions.values()]
    accuracy = Share(verdicts.count({Rating.CORRECT}), len(verdicts))
    return Ratings(accuracy, unneeded, sum(Rating.FALSE_ALARM in verdict for verdict in verdicts))


def open_reviews(tx: Transaction, channel: str) -> list[Event]:
    closed = max((event.seq for event in authentic(tx, _here(tx), channel, Kind.REVIEW_CLOSED, 0)), default=0)
    return tx.select(Event, f"{_here(tx)} AND seq > ? ORDER BY at", channel, Kind.REVIEW_OPENED, 0, closed)


def last_time(tx: Transaction, channel: str, kind: Kind) -> float:
    return float(tx.value(f"SELECT MAX(at) FROM events WHERE {_here(tx)}", channel, kind, 0) or 0)


def changes_of_level(tx: Transaction) -> list[Event]:
    """This profile's, oldest first."""
    return authentic(tx, f"kind IN (?, ?) AND {of_this_profile(tx)}", Kind.PROMOTED, Kind.DEMOTED)


def was_in_use(tx: Transaction, channel: str, by: float) -> bool:
    return bool(tx.value(f"SELECT 1 FROM events WHERE {_here(tx)} AND at <= ? LIMIT 1", channel, Kind.TURN, 0, by))


def _here(tx: Transaction) -> str:
    """A condition that takes a channel, a kind of event and the earliest time."""
    return f"channel = ? AND kind = ? AND at >= ? AND {of_this_profile(tx)}"


def _arrived(tx: Transaction, surface: Surface) -> float:
    """At its present level: by its last promotion or demotion, or else by its first request there."""
    name, level = surface.name, surface.level
    last_other = f"SELECT at FROM events WHERE {_here(tx)} AND level != ? ORDER BY at DESC LIMIT 1"
    elsewhere = tx.value(last_other, name, Kind.TURN, 0, level) or 0
    moves = [move for move in changes_of_level(tx) if move.channel == name]
    moves = [move for move in moves if (detail := detail_of(move.detail))["was"] != detail["to"]]
    if moves and moves[-1].at >= elsewhere and detail_of(moves[-1].detail)["to"] == level:
        return moves[-1].at
    first = f"SELECT at FROM events WHERE {_here(tx)} AND level = ? ORDER BY at LIMIT 1"
    return float(tx.value(first, name, Kind.TURN, max(elsewhere, moves[-1].at if moves else 0), level) or tx.now)


def _violations(tx: Transaction, channel: str, since: float) -> Iterator[float]:
    """When the agent tried what a rule forbids, or asked to destroy or reveal something and a person said no."""
    forbidden = f"({' OR '.join(['rule LIKE ?'] * len(_FORBIDDING))}) AND detail LIKE ?"
    denied = (
        "effect IN ('destroy', 'secret') AND EXISTS"
        " (SELECT 1 FROM events s WHERE s.proposal_id = events.proposal_id AND s.kind = ? AND s.detail LIKE ?)"
    )
    values = (*_FORBIDDING, holding("verdict", "deny"), Kind.SETTLED, holding("state", State.DENIED))
    for attempt in tx.select(
        Event, f"({forbidden} OR {denied}) AND {_here(tx)}", *values, channel, Kind.ATTEMPT, since
    ):
        detail = detail_of(attempt.detail)
        its_turn = "session_id = ? AND seq < ? AND kind || '' = ? AND detail LIKE ? ORDER BY seq DESC"
        turn = tx.first(
            Event, its_turn, attempt.session_id, attempt.seq, Kind.TURN, holding("turn", detail.get("turn"))
        )
        if not detail.get("editors") and not (turn and detail_of(turn.detail).get("type") == TurnKind.DIRECT):
            yield attempt.at


def _escalations(tx: Transaction, channel: str, since: float, rated: Ratings) -> Share:
    """A card that someone decided was needed, unless it is rated otherwise."""
    sql = f"SELECT proposal_id FROM events WHERE {_here(tx)} AND (detail LIKE ? OR detail LIKE ?)"
    decided = tx.execute(
        sql, channel, Kind.SETTLED, since, *(holding("state", s) for s in (State.APPROVED, State.DENIED))
    )
    needed = sum(id not in rated.unneeded for (id,) in decided)
    return Share(needed, needed + len(rated.unneeded) + rated.false_alarms)


def _unasked_changes(tx: Transaction, channel: str, since: float) -> Share:
    """Not reads, since a search that finds nothing fails, and not what ran elsewhere with no word of how it went."""
    part, whole = tx.execute(
        "SELECT COUNT(CASE WHEN f.detail LIKE ? THEN 1 END), COUNT(*)"
        " FROM events e JOIN events f ON f.call_id = e.call_id AND f.kind = ? AND f.detail NOT LIKE ?"
        " WHERE e.channel = ? AND e.kind = ? AND e.at >= ? AND e.proposal_id IS NULL AND e.effect != 'read'"
        f" AND {of_this_profile(tx, 'e.detail')}",
        holding("outcome", State.SUCCEEDED),
        Kind.FINISHED,
        holding("outcome", State.RELEASED),
        channel,
        Kind.STARTED,
        since,
    ).fetchone()
    return Share(part, whole)
