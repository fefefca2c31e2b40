"""What time alone does to a pending proposal: escalation, a reminder, and expiry."""

from dataclasses import replace
from typing import Final

from gateway.approvals.lifecycle import amend, given_up_at, move, set_clock
from gateway.journal import events, letters, proposals
from gateway.journal.rows import CONSOLE, CardCopy, CopyState, Session
from gateway.journal.transaction import Transaction
from gateway.sessions import tell, wake_turn
from governance import voting
from governance.card import mentions
from governance.document import Moment, Span, paragraph
from governance.proposal import Proposal, State
from governance.settings import Level, Settings
from governance.wording import duration

SET_BACK_TOLERANCE: Final = 30.0


def tick(tx: Transaction, settings: Settings, proposal_id: str) -> None:
    before = proposals.find(tx, proposal_id)
    if before and before.is_open and before.state is not State.PENDING:
        _give_up_if_due(tx, before)
    if before is None or expire_if_due(tx, before).state is not State.PENDING:
        return
    proposal = before
    if not proposal.escalated and tx.now >= voting.escalation_time(proposal):
        proposal = replace(proposal, escalated=True)
        events.record_for(tx, events.Kind.ESCALATED, proposal, to=proposal.terms.escalate_to)
        newcomers = [name for name in voting.still_needed(proposal) if name in proposal.terms.escalate_to]
        _nudge(tx, settings, proposal, newcomers, "has had no decision, so you may now decide it too")
    if not proposal.reminded and tx.now >= voting.reminder_time(proposal):
        proposal = replace(proposal, reminded=True)
        _nudge(tx, settings, proposal, voting.still_needed(proposal), "is still waiting for you")
    set_clock(tx, amend(tx, before, proposal))


def expire_if_due(tx: Transaction, proposal: Proposal) -> Proposal:
    if proposal.state is not State.PENDING or tx.now < proposal.deadline:
        return proposal
    was_posted = tx.first(CardCopy, "proposal_id = ?", proposal.id) is not None
    if was_posted and not _delivered_copies(tx, proposal):
        return move(tx, proposal, State.UNDELIVERED, note="the card could not be posted before its deadline")
    notice = paragraph(Span(proposal.id, code=True), " expired with no decision. Nothing ran.")
    tell(tx, tx.get(Session, proposal.session_id), notice)
    return move(tx, proposal, State.EXPIRED)


def _give_up_if_due(tx: Transaction, proposal: Proposal) -> None:
    if proposal.channel != CONSOLE or not proposal.repeatable or tx.now < given_up_at(proposal):
        return
    if proposal.state is State.APPROVED:
        move(tx, proposal, State.LAPSED, note="the terminal chat that asked was closed")
    else:
        move(tx, proposal, State.INTERRUPTED, note="the terminal chat that ran it was closed")


def close_after_set_back(tx: Transaction, seconds: float) -> None:
    """Every time in the journal now lies too far ahead, so nothing that waits for one can be trusted."""
    why = f"the clock was set back by {duration(seconds)}"
    events.record(tx, events.Kind.CLOCK, Level.L4, set_back=seconds)
    for proposal in proposals.select(tx, "state IN ('pending', 'approved')"):
        move(tx, proposal, State.EXPIRED if proposal.state is State.PENDING else State.LAPSED, note=why)
        wake_turn(tx, proposal.turn_id)
    tx.execute("DELETE FROM grants")
    tx.execute("UPDATE outbox SET not_before = 0")
    tx.signal("outbox")


def _nudge(tx: Transaction, settings: Settings, proposal: Proposal, names: list[str], news: str) -> None:
    places = {copy.place for copy in _delivered_copies(tx, proposal) if copy.platform != CONSOLE}
    line = (": ", Span(proposal.id, code=True), f" {news}. Expires: ", Moment(proposal.deadline))
    for place in places if names else ():
        letters.say(tx, place, paragraph(*mentions(names, settings.people), *line))


def _delivered_copies(tx: Transaction, proposal: Proposal) -> list[CardCopy]:
    return tx.select(CardCopy, "proposal_id = ? AND state = ?", proposal.id, CopyState.DELIVERED)
