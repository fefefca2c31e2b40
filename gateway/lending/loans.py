"""What a client does with an action: submit it, wait, collect a yes once, and report."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from hashlib import sha256
from typing import Final, NamedTuple, TypeAlias

from adapters.chat.protocol import Place
from gateway.approvals.followups import stop_turn
from gateway.approvals.lifecycle import move
from gateway.control import tokens
from gateway.journal import events, proposals
from gateway.journal.rows import NOWHERE, Call, CallState, Event, Loan, Session, Token, Turn, TurnKind
from gateway.journal.transaction import Transaction
from gateway.lending.site import Site
from gateway.lending.submission import Submission
from gateway.lending.waiting import LEFT_TO_HOST, TAKE_PATIENCE, close_unreported
from gateway.runtime import Runtime
from gateway.sessions import open_session, start_direct, wake_turn
from gateway.surfaces import place_of, surface_of
from gateway.tools.tool import Outcome
from gateway.turn import results
from gateway.turn.scene import load_scene
from governance.card import summary_for_agent
from governance.errors import SaysoError
from governance.gate import refusal
from governance.proposal import State
from governance.settings import Settings
from governance.settings.levels import CHAT_PLATFORMS

Digests: TypeAlias = Mapping[str, str | None] | None

JUDGING_PATIENCE: Final = 10.0


class UnknownAction(SaysoError):
    pass


class Conflict(SaysoError):
    pass


class TooMany(SaysoError):
    pass


class Standing(StrEnum):
    JUDGING = "judging"
    PENDING = "pending"
    CONFIRM_FILES = "confirm_files"
    """Approved. The client collects it with its files' digests as they are now."""
    ALLOW = "allow"
    """Run it now. An action gets this answer once."""
    DENY = "deny"
    DEFER = "defer"
    """Left to the agent's own prompt."""
    SPENT = "spent"
    """Its one ALLOW has been given."""


class Status(NamedTuple):
    id: str
    verdict: Standing
    reason: str = ""
    """Fit for the agent: it names no setting."""
    effect: str | None = None
    categories: tuple[str, ...] = ()
    proposal_id: str | None = None
    deadline: float | None = None
    approved_by: tuple[str, ...] = ()
    outcome: str | None = None


def submit(tx: Transaction, settings: Settings, token: Token, submission: Submission, *, asks: bool) -> str:
    """Returns the action's id. The same key gives the same action. `asks`: it is expected to need a card."""
    key, tool, arguments, site, client_session = submission
    digest = _digest(tool, arguments, site)
    if earlier := tx.first(Loan, "token_id = ? AND key = ?", token.id, key):
        if earlier.digest != digest:
            raise Conflict("That idempotency key was already used for a different action.")
        return earlier.id
    waiting = (
        "SELECT COUNT(*) FROM proposals p JOIN loans l ON l.id = p.turn_id WHERE state = 'pending' AND token_id = ?"
    )
    if asks and tx.value(waiting, token.id) >= settings.limits.pending_proposals:
        raise TooMany(f"This token already has {settings.limits.pending_proposals} proposals waiting.")
    # A Session grant must not follow its command to another folder or host, or to a script that was rewritten.
    origin = f"token:{token.id}:{_digest(client_session, site.location, site.digests)[:16]}"
    place = _place_for(tx, settings, token)
    session = tx.first(Session, "origin != '' AND origin = ? ORDER BY started_at DESC", origin)
    if session is None or session.place != place:
        title = f"{site.agent} on {site.host}"
        session = open_session(tx, place, direct=False, title=title, origin=origin, channel=token.channel)
    surface, reason = surface_of(tx, settings, session), str(arguments.get("reason") or tool)
    if asks and place == NOWHERE and token.channel in CHAT_PLATFORMS and not surface.route:
        raise Conflict(f"Its card has nowhere to go until {token.owner} messages the bot on {token.channel}.")
    turn = start_direct(tx, session, surface, token.owner, reason, [(tool, arguments)], TurnKind.LENT)
    (call,) = tx.select(Call, "turn_id = ?", turn.id)
    return tx.insert(Loan(turn.id, token.id, key, digest, call.id, tx.pack(site._asdict()))).id


async def collect(runtime: Runtime, token: Token, action_id: str, patience: float, digests: Digests = None) -> Status:
    """Wait up to that long for a final answer. A client that is still PENDING asks again, even after a restart."""
    journal, changed = runtime.journal, asyncio.Event()
    watched: set[str | None] = {None, action_id}
    status: Status | None = None

    def hear(id: str | None) -> None:
        if id in watched:
            changed.set()

    loop = asyncio.get_running_loop()
    began, topics = loop.time(), ("call", "proposal", "turn")
    for topic in topics:
        journal.listen(topic, hear)
    try:
        while True:
            changed.clear()
            # Any other process's commit wakes it, and that must not cost the journal's write lock.
            if status is None or not await journal.read(_still_waits, runtime.settings, token, status):
                status = await journal.write(_collect, runtime.settings, token, action_id, digests, watched)
            # The gate's own answer is worth a wait even for a client that asked for none.
            left = (
                began
                + (max(patience, JUDGING_PATIENCE) if status.verdict is Standing.JUDGING else patience)
                - loop.time()
            )
            if status.verdict not in (Standing.JUDGING, Standing.PENDING) or left <= 0:
                return status
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await changed.wait()
    finally:
        for topic in topics:
            journal.unlisten(topic, hear)


def report(tx: Transaction, settings: Settings, token: Token, action_id: str, outcome: Outcome) -> None:
    loan = _loan(tx, token, action_id)
    scene = load_scene(tx, settings, loan.id)
    if not loan.taken or scene is None or not scene.calls:
        raise Conflict("That action is not waiting for a report.")
    results.finished(tx, scene, outcome, tx.now - (loan.released_at or tx.now))
    wake_turn(tx, loan.id)


def withdraw(tx: Transaction, settings: Settings, token: Token, id_or_key: str) -> None:
    """The client has given up, maybe before it heard the id."""
    loan = tx.first(Loan, "token_id = ? AND key = ?", token.id, id_or_key) or _loan(tx, token, id_or_key)
    _abandon(tx, settings, loan, token.name)


def withdraw_all(tx: Transaction, settings: Settings, token: Token, who: str) -> None:
    for loan in tx.select(Loan, "token_id = ? AND id IN (SELECT id FROM turns WHERE state = 'active')", token.id):
        _abandon(tx, settings, loan, who)


def _abandon(tx: Transaction, settings: Settings, loan: Loan, who: str) -> None:
    """Its card must not look as if a yes would do something, or as if a report were on its way."""
    if not loan.taken:
        stop_turn(tx, tx.get(Turn, loan.id), who, interrupt=False)
    elif (scene := load_scene(tx, settings, loan.id)) and scene.calls:
        close_unreported(tx, scene)
        wake_turn(tx, loan.id)


def _still_waits(tx: Transaction, settings: Settings, token: Token, status: Status) -> bool:
    state = tx.value("SELECT state FROM proposals WHERE id = ?", status.proposal_id or "")
    return state == State.PENDING and tokens.problem(tx.get(Token, token.id), settings, tx.now) is None


def _collect(
    tx: Transaction, settings: Settings, token: Token, action_id: str, digests: Digests, watched: set[str | None]
) -> Status:
    loan = _loan(tx, token, action_id)
    if why := tokens.problem(tx.get(Token, token.id), settings, tx.now):  # it was good when the wait began
        withdraw(tx, settings, token, loan.id)
        return Status(loan.id, Standing.DENY, refusal(why))
    call = tx.get(Call, loan.call_id)
    watched |= {call.id, call.proposal_id}
    record = {event.kind: event for event in tx.select(Event, "call_id = ? ORDER BY seq", call.id)}
    status = Status(loan.id, Standing.JUDGING)
    if attempt := record.get(events.Kind.ATTEMPT):
        status = status._replace(effect=attempt.effect, categories=tuple(json.loads(attempt.detail)["categories"]))
    proposal = proposals.find(tx, call.proposal_id) if call.proposal_id else None
    if proposal:
        approvers = tuple(proposal.votes) if proposal.scope else ()
        status = status._replace(proposal_id=proposal.id, deadline=proposal.deadline, approved_by=approvers)
    ending = json.loads(record[events.Kind.FINISHED].detail) if events.Kind.FINISHED in record else None
    if loan.taken:
        reason = refusal("This action was already released once.")
        return status._replace(verdict=Standing.SPENT, reason=reason, outcome=ending and ending["outcome"])
    if ending:
        verdict = Standing.DEFER if ending["outcome"] == LEFT_TO_HOST else Standing.DENY
        told = ending.get("told", "")
        if proposal and proposal.state is not State.DENIED:
            told = summary_for_agent(proposal).removesuffix(" Nothing ran.")
        reason = "" if verdict is Standing.DEFER else told if told.startswith("BLOCKED") else refusal(told)
        return status._replace(verdict=verdict, reason=reason, outcome=ending["outcome"])
    if call.state == CallState.RUNNING:
        return _take(tx, settings, loan, status)
    if proposal and proposal.state is State.APPROVED and not loan.wanted:
        shown = Site(**tx.unpack(loan.site)).digests
        if any(shown.values()) and digests is None:
            return status._replace(verdict=Standing.CONFIRM_FILES)
        if any(shown.values()) and digests != shown:
            move(tx, proposal, State.LAPSED, note="its files changed after the card was posted")
        tx.update(loan, wanted=1)
        wake_turn(tx, loan.id)
    return status._replace(verdict=Standing.PENDING) if proposal and proposal.state is State.PENDING else status


def _take(tx: Transaction, settings: Settings, loan: Loan, status: Status) -> Status:
    scene = load_scene(tx, settings, loan.id)
    if scene is None or scene.site is None or scene.turn.halt or tx.now >= (loan.released_at or 0) + TAKE_PATIENCE:
        return status._replace(verdict=Standing.DENY, reason=refusal("It was withdrawn, or not collected in time."))
    tx.update(loan, taken=1)
    if not scene.site.reports:
        close_unreported(tx, scene)
        wake_turn(tx, loan.id)
    return status._replace(verdict=Standing.ALLOW)


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _loan(tx: Transaction, token: Token, action_id: str) -> Loan:
    loan = tx.first(Loan, "id = ? AND token_id = ?", action_id, token.id)
    if loan is None:
        raise UnknownAction("This token has submitted no such action.")
    return loan


def _place_for(tx: Transaction, settings: Settings, token: Token) -> Place:
    """A channel; for a platform's name, the owner's latest direct chat there; for `cli`, no chat at all."""
    if token.channel in settings.channels:
        return place_of(tx, settings, token.channel)
    spoke_there = "EXISTS (SELECT 1 FROM turns WHERE session_id = sessions.id AND requester = ?)"
    where = f"platform = ? AND platform != 'cli' AND direct = 1 AND {spoke_there} ORDER BY started_at DESC"
    session = tx.first(Session, where, token.channel, token.owner)
    return Place(session.platform, session.chat) if session else NOWHERE
