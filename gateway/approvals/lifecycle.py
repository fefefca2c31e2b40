"""Opening a proposal, and moving it from state to state with its record, its cards and its turn."""

from dataclasses import replace
from typing import Any, Final

from gateway.journal import editions, events, letters, proposals
from gateway.journal.database import GATEWAY
from gateway.journal.rows import CONSOLE, NOWHERE, Session, worker_for
from gateway.journal.transaction import Transaction
from gateway.sessions import admit_queued, halt_turn, tell, wake_turn
from gateway.surfaces import place_of, surface_of
from governance import voting
from governance.card import summary_for_agent
from governance.proposal import Proposal, State
from governance.settings import Settings
from governance.surface import Surface

CLOCK: Final = "clock"
HOUR: Final = 3600.0
PASSING_STATE_DELAY: Final = 0.5
"""Most commands end within this, and then one edit of the card serves for three states."""
_OUT_OF_SIGHT: Final = (
    "This needs others, who cannot see this chat. They can decide it from a shell or the dashboard; otherwise ask in a "
    "channel, or have the operator set approvals.route."
)
_ENDS_THE_TURN: Final = frozenset({State.EXPIRED, State.UNDELIVERED, State.CANCELLED})


def open_proposal(tx: Transaction, settings: Settings, session: Session, surface: Surface, proposal: Proposal) -> None:
    proposals.insert(tx, proposal)
    calls = [step.call_id for step in proposal.steps]
    events.record_for(
        tx,
        events.Kind.PROPOSED,
        proposal,
        actor=proposal.requesters[0],
        calls=calls,
        quorum=proposal.terms.quorum,
        approvers=proposal.terms.approvers,
        deadline=proposal.deadline,
    )
    for place in dict.fromkeys([session.place, *(place_of(tx, settings, name) for name in surface.route)]):
        if place != NOWHERE:
            letters.post_card(tx, proposal.id, place)
    alone = proposal.terms.quorum == 1 and voting.objection(proposal, proposal.requesters[0]) is None
    if session.direct and not surface.route and not alone:
        tell(tx, session, _OUT_OF_SIGHT)
    set_clock(tx, proposal)
    tx.signal("proposal", proposal.id)
    tx.signal("call", calls[0])
    admit_queued(tx, session)


def set_clock(tx: Transaction, proposal: Proposal) -> None:
    moments = [proposal.deadline]
    moments += [] if proposal.reminded else [voting.reminder_time(proposal)]
    moments += [] if proposal.escalated else [voting.escalation_time(proposal)]
    # The gateway too, since the terminal chat that asked may be gone by then.
    for worker in {GATEWAY, worker_for(tx.get(Session, proposal.session_id).place)}:
        tx.wake(CLOCK, proposal.id, at=min(moments), worker=worker)


def move(tx: Transaction, proposal: Proposal, state: State, **changes: Any) -> Proposal:
    moved = proposal.moved(state, tx.now, **changes)
    if state is not State.RUNNING:  # each step's start is an event of its own
        kind = events.Kind.SETTLED if proposal.state is State.PENDING else events.Kind.CLOSED
        events.record_for(
            tx,
            kind,
            moved,
            actor=moved.ended_by or None,
            state=state,
            waited=tx.now - proposal.created_at,
            approvers=list(moved.votes) if moved.scope else [],
            scope=moved.scope,
            note=moved.note,
        )
        moved = replace(moved, mark=events.mark(tx))
    proposals.replace(tx, proposal, moved)
    letters.redraw(tx, proposal.id, delay=PASSING_STATE_DELAY if moved.is_open else 0)
    if moved.is_open and moved.channel == CONSOLE:
        tx.wake(CLOCK, proposal.id, at=given_up_at(moved))
    if state in _ENDS_THE_TURN:
        halt_turn(tx, proposal.turn_id, summary_for_agent(moved))
    elif proposal.state is State.PENDING:
        wake_turn(tx, proposal.turn_id)
    return moved


def given_up_at(proposal: Proposal) -> float:
    """By then an approved proposal has either ended, or lost the terminal chat that was to run it."""
    patience = proposal.deadline - proposal.created_at
    if proposal.state is State.APPROVED:
        return (proposal.settled_at or 0) + patience
    return (proposal.settled_at or 0) + sum(patience + (step.time_limit or HOUR) for step in proposal.steps)


def amend(tx: Transaction, proposal: Proposal, amended: Proposal) -> Proposal:
    """A change that the cards show, within one state."""
    if amended != proposal:
        proposals.replace(tx, proposal, amended)
        letters.redraw(tx, proposal.id)
    return amended


def under_todays_terms(tx: Transaction, settings: Settings, proposal: Proposal) -> Proposal:
    editions.require_current(tx)
    surface = surface_of(tx, settings, tx.get(Session, proposal.session_id))
    return replace(proposal, terms=voting.terms_for(surface, proposal.effects))
