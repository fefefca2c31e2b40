"""The record as audit entries: one for each request, with the actions that it led to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge
from operator import itemgetter
from typing import Any, Final

from gateway.audit.log import Action, Filter, actions, among
from gateway.journal.events import Kind
from gateway.journal.reading import Progress, detail_of, holding, in_pages, iso, unwatched
from gateway.journal.rows import JOB, Event
from gateway.journal.transaction import Transaction
from governance.proposal import State

HORIZON: Final = 5000
"""A request is over once this many records have passed since its last. A later action gets a line with the same id."""
SWEEP_EVERY: Final = 500
_REQUESTS: Final = f"SELECT {', '.join(Event._fields)} FROM events e WHERE e.kind = '{Kind.TURN}'"
_CATEGORIES: Final = {"allow": "DO", "ask": "APPROVE", "deny": "NEVER"}
_STATUSES: Final[dict[str, str]] = {State.SUCCEEDED: "success", State.FAILED: "failure"}


@dataclass(slots=True)
class _Request:
    event: Event
    last_seq: int
    actions: list[Action] = field(default_factory=list)


def entries(tx: Transaction, wanted: Filter, progress: Progress = unwatched) -> Iterator[dict[str, Any]]:
    """It streams. A request is given whole if any of its actions passes the filter."""
    anything = not (wanted.effects or wanted.outcomes or wanted.text)
    head = tx.chain_head()[0]
    span = Filter(wanted.since, wanted.until, channels=wanted.channels, sessions=wanted.sessions)
    for request in _requests(tx, span):
        progress(request.last_seq, head)
        by_request = anything and (not wanted.people or request.event.actor in wanted.people)
        if by_request or any(map(wanted.admits, request.actions)):
            yield _entry(request)


def _requests(tx: Transaction, span: Filter) -> Iterator[_Request]:
    where, values = among(channel=span.channels, session_id=span.sessions)
    asked = map(Event._make, in_pages(tx, _REQUESTS + where, *values, since=span.since, until=span.until))
    records: Iterator[Event | Action] = merge(asked, actions(tx, span), key=itemgetter(1, 0))
    under_way: dict[str, _Request] = {}
    for count, record in enumerate(records):
        if isinstance(record, Event):
            under_way[detail_of(record.detail).get("turn") or str(record.seq)] = _Request(record, record.seq)
        else:
            if record.turn_id not in under_way:
                under_way[record.turn_id] = _Request(_earlier_request(tx, record), record.seq)
            request = under_way[record.turn_id]
            request.actions.append(record)
            request.last_seq = max(request.last_seq, record.last_seq)
        if count % SWEEP_EVERY == 0:
            over = [turn for turn, request in under_way.items() if request.last_seq < record.seq - HORIZON]
            yield from map(under_way.pop, over)
    yield from under_way.values()


def _earlier_request(tx: Transaction, action: Action) -> Event:
    """If it was pruned, the action says what it can of it."""
    where = "session_id = ? AND seq < ? AND kind || '' = ? AND detail LIKE ? ORDER BY seq DESC"
    found = tx.first(Event, where, action.session_id, action.seq, Kind.TURN, holding("turn", action.turn_id))
    return found or Event(
        seq=action.seq,
        at=action.at,
        level=action.level,
        kind=Kind.TURN,
        channel=action.channel,
        session_id=action.session_id,
        call_id=None,
        proposal_id=None,
        actor=action.requester,
        effect=None,
        rule=None,
        detail="",
    )


def _entry(request: _Request) -> dict[str, Any]:
    event, done = request.event, request.actions
    detail, timestamp = detail_of(event.detail), iso(event.at)
    claims = {key: claim for action in done for key, claim in action.claims.items()}
    skills = [action.command.removeprefix("skill ") for action in done if action.tool == "skill"]
    proposed = [action.command for action in done if action.proposal_id]
    trigger, _, job = (detail.get("trigger") or "").partition(JOB)
    return {
        "audit_id": f"AUD-{timestamp[:10]}-{event.seq:04}",
        "timestamp": timestamp,
        "agent": {
            "profile": done[0].profile if done else None,
            "governance_level": event.level,
            "skill": skills[-1] if skills else None,
        },
        "trigger": {"type": "cron" if job else trigger or None, "task": detail.get("task"), "job": job or None},
        "requester": event.actor,
        "channel": event.channel,
        "session_id": event.session_id,
        "actions": [_step(number, action) for number, action in enumerate(done, 1)],
        "outcome": {
            "diagnosis": claims.get("root_cause"),
            "confidence": claims.get("confidence"),
            "escalation": "approval" if proposed else None,
            "recommendation": proposed[-1] if proposed else None,
        },
    }


def _step(number: int, action: Action) -> dict[str, Any]:
    return {
        "sequence": number,
        "action_type": action.claims.get("action_type"),
        "tool": action.tool,
        "command": action.command,
        "dangerous_pattern_matched": action.categories[0] if action.categories else None,
        "governance_category": _CATEGORIES.get(action.verdict),
        "status": _STATUSES.get(action.outcome, action.outcome),
        "timestamp": iso(action.at),
        "effect": action.effect,
        "rule": action.rule,
        "proposal_id": action.proposal_id,
        "approvers": action.approvers,
        "granted_by": action.granted_by,
        "denied_by": action.denied_by,
        "decided_at": action.decided_at and iso(action.decided_at),
        "record": action.seq,
    }
