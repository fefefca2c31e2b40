"""Every call that met the gate, with who decided and how it ended. All of it comes from chained events."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, Final, NamedTuple

from gateway.journal.events import Kind
from gateway.journal.reading import FOREVER, detail_of, holding, in_pages
from gateway.journal.rows import Event
from gateway.journal.transaction import Transaction
from governance.proposal import State

RAN: Final = (State.RUNNING, State.SUCCEEDED, State.FAILED, State.INTERRUPTED, State.RELEASED)
OUTCOMES: Final = ("ran", "blocked", "skipped", *State, "left_to_host")
"""What a filter may ask for. `ran` stands for all of RAN."""
_ALLOWLIST: Final = "command_allowlist:"
_FETCHED_HOST: Final = re.compile(r"[^/]*//(?:[^/@]*@)?(\[.*?\]|[\w.-]+)")

# When one step of a plan is edited the others meet the gate again, so a call can have an attempt for each proposal.
_SELECT: Final = f"""
SELECT e.seq, e.at, e.level, e.channel, e.session_id, e.call_id, e.proposal_id, e.actor, e.effect, e.rule, e.detail,
    f.seq, f.detail, s.at, s.actor, s.detail
FROM events e
LEFT JOIN events f ON f.call_id = e.call_id AND f.kind = '{Kind.FINISHED}'
    AND COALESCE(f.proposal_id, '') = COALESCE(e.proposal_id, '')
LEFT JOIN events s ON s.proposal_id = e.proposal_id AND s.kind = '{Kind.SETTLED}'
WHERE e.kind = '{Kind.ATTEMPT}'"""


class Action(NamedTuple):
    seq: int
    at: float
    level: str
    channel: str
    session_id: str
    call_id: str
    proposal_id: str | None
    requester: str
    effect: str
    rule: str
    tool: str
    command: str
    """Masked."""
    categories: list[str]
    verdict: str
    outcome: str
    result: str | None
    """Such as `exit 0`."""
    approvers: list[str]
    denied_by: str | None
    decided_at: float | None
    note: str | None
    """Why its proposal ended as it did, such as the reason given for a denial."""
    editors: list[str]
    location: str | None
    agent: str | None
    profile: str | None
    claims: dict[str, str]
    """The agent's words."""
    turn_id: str
    last_seq: int
    """Its last record so far."""
    granted_by: list[str]
    """Whose Session, Always or applied suggestion let it run with no card of its own."""


class Filter(NamedTuple):
    """An action must meet every part that is set, and within a part any one value."""

    since: float = 0.0
    until: float = FOREVER
    people: Collection[str] = ()
    """Who asked, edited, approved, granted or denied."""
    channels: Collection[str] = ()
    effects: Collection[str] = ()
    outcomes: Collection[str] = ()
    text: str = ""
    """Part of the command, in any case."""
    sessions: Collection[str] = ()

    def admits(self, action: Action) -> bool:
        if self.people:
            involved = (action.requester, action.denied_by, *action.approvers, *action.granted_by, *action.editors)
            if not any(person in self.people for person in involved):
                return False
        if self.outcomes and not (
            action.outcome in self.outcomes or ("ran" in self.outcomes and action.outcome in RAN)
        ):
            return False
        if self.effects and action.effect not in self.effects:
            return False
        return not self.text or self.text.casefold() in action.command.casefold()


def actions(tx: Transaction, wanted: Filter, *, newest_first: bool = False) -> Iterator[Action]:
    """It streams, so use it up inside the transaction."""
    where, values = among(channel=wanted.channels, effect=wanted.effects, session_id=wanted.sessions)
    rows = in_pages(tx, _SELECT + where, *values, since=wanted.since, until=wanted.until, backwards=newest_first)
    grantors = _Grantors(tx)
    return filter(wanted.admits, (grantors.name(_action(tx, row)) for row in rows))


def latest(tx: Transaction, wanted: Filter, limit: int, *, before: int | None = None) -> list[Action]:
    """Newest first. For the next page, pass the last one's `seq` as `before`."""
    at = (tx.value("SELECT at FROM chain WHERE seq = ?", before) if before else None) or FOREVER
    found = actions(tx, wanted._replace(until=min(wanted.until, at)), newest_first=True)
    return list(islice((action for action in found if (action.at, action.seq) < (at, before or 0)), limit))


def among(**columns: Collection[str]) -> tuple[str, list[str]]:
    """Conditions on `events e` for the columns that were given values, and their parameters."""
    where = (f" AND e.{name} IN ({', '.join('?' * len(values))})" for name, values in columns.items() if values)
    return "".join(where), [value for values in columns.values() for value in values]


def _action(tx: Transaction, row: tuple[Any, ...]) -> Action:
    text, end_seq, end_text, decided_at, decider, decision_text = row[10:]
    attempt, ending, decision = detail_of(text).get, detail_of(end_text).get, detail_of(decision_text).get
    details: tuple[Any, ...] = (
        attempt("tool", ""),
        attempt("subject", ""),
        attempt("categories", []),
        attempt("verdict", ""),
        ending("outcome") or _standing(tx, row[5], decision("state")),
        ending("result"),
        decision("approvers", []),
        decider if decider and decision("state") == State.DENIED else None,
        decided_at,
        decision("note") or None,
        attempt("editors", []),
        attempt("location"),
        attempt("agent"),
        attempt("profile"),
        attempt("claims", {}),
        attempt("turn", ""),
        end_seq or row[0],
        [],
    )
    return Action._make(row[:10] + details)


class _Grantors:
    def __init__(self, tx: Transaction) -> None:
        self._tx, self._given = tx, lru_cache(256)(self._read)

    def name(self, action: Action) -> Action:
        """An entry that an operator typed into the config has no grantor on record."""
        if action.rule == "grant:session":
            # For a fetch, what is granted is the host.
            host = _FETCHED_HOST.match(action.command) if action.tool == "web_fetch" else None
            text = host[1].lower().strip("[]").rstrip(".") if host else action.command.strip(" \t\n")
            given = self._given("session_id", action.session_id, "session").get(text)
        elif str(action.rule).startswith(_ALLOWLIST):
            given = self._given("channel", action.channel, "always").get(action.rule.removeprefix(_ALLOWLIST))
        else:
            return action
        earlier = [event for event in given or () if event.seq < action.seq]
        return action._replace(granted_by=str(max(earlier).actor).split(", ")) if earlier else action

    def _read(self, column: str, value: str, scope: str) -> dict[str, list[Event]]:
        given: dict[str, list[Event]] = {}
        where = f"{column} = ? AND kind = ? AND detail LIKE ?"
        for event in self._tx.select(Event, where, value, Kind.GRANTED, holding("scope", scope)):
            given.setdefault(detail_of(event.detail).get("grant", ""), []).append(event)
        return given


def _standing(tx: Transaction, call_id: str, settled_as: str | None) -> str:
    """Of a call that has not finished."""
    started = tx.value("SELECT 1 FROM events WHERE call_id = ? AND kind = ?", call_id, Kind.STARTED)
    return State.RUNNING if started and settled_as in (None, State.APPROVED) else settled_as or State.PENDING
