"""Buttons, and the typed commands that decide a proposal."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from adapters.chat.protocol import Click, Message
from gateway.approvals import copies, followups, votes
from gateway.inbox.listings import pending_list
from gateway.inbox.visit import Visit
from gateway.journal import events, letters, proposals
from gateway.journal.rows import CardCopy
from governance.chat_commands import (
    SCOPES,
    Ballot,
    Command,
    bare_id,
    parse_ballot,
    parse_button,
    split_word,
    unfenced,
)
from governance.proposal import Proposal, State


def click(visit: Visit[Click]) -> str:
    action, proposal_id = parse_button(visit.arrival.data)
    proposal = votes.lookup(visit.tx, proposal_id)
    copies.require_clicked_here(visit.tx, proposal, visit.arrival, visit.who)
    if action in followups.BUTTONS:
        follow_up, confirmation = followups.BUTTONS[action]
        follow_up(visit.tx, visit.settings, proposal, visit.who, visit.via)
        return confirmation
    if action != "deny" and action not in SCOPES:
        return "That button does nothing."
    if proposal.state is not State.PENDING:
        letters.redraw(visit.tx, proposal.id)  # they saw buttons, so an edit may have been lost
    ballot = Ballot(proposal.id, approve=action != "deny", scope=action)
    return _receipt(votes.cast(visit.tx, visit.settings, ballot, visit.who, visit.via))


def vote(visit: Visit[Message], command: Command) -> str:
    ballot = parse_ballot(command)
    if ballot is None:
        return f"Nothing was approved. Try {visit.prefix}approve [id] [once|session|always]."
    if not ballot.approve and _card_replied_to(visit) and proposals.find(visit.tx, ballot.proposal_id) is None:
        ballot = Ballot("", approve=False, reason=command.text)  # "REJECT web01 is still serving" names no proposal
    proposal = _target(visit, ballot.proposal_id)
    if proposal is None:
        return _ask_which(visit, command)
    decided = votes.cast(visit.tx, visit.settings, ballot._replace(proposal_id=proposal.id), visit.who, visit.via)
    # Once it is settled, the card and the turn say the rest.
    return _receipt(decided) if decided.state is State.PENDING else ""


def edit(visit: Visit[Message], command: Command) -> str:
    target, text = split_word(command.text)
    proposal_id, _, step = bare_id(target).partition(".")
    if not text or not (step == "" or step.isdecimal()) or not (proposal := _target(visit, proposal_id)):
        return f"Try {visit.prefix}edit ID COMMAND, or ID.2 for the second step of a plan."
    number = int(step) if step else None
    followups.edit(
        visit.tx, visit.settings, proposal, step_number=number, command=unfenced(text), editor=visit.who, via=visit.via
    )
    return ""


COMMANDS: Final[Mapping[str, Callable[[Visit[Message], Command], str]]] = {"approve": vote, "deny": vote, "edit": edit}


def names_a_proposal(command: Command | None) -> bool:
    ballot = parse_ballot(command) if command else None
    return bool(ballot and ballot.proposal_id)


def record_refusal(visit: Visit[Any], why: str) -> None:
    """For a refusal that names no proposal."""
    visit.record(events.Kind.VOTE_REFUSED, via=visit.via, why=why)


def _card_replied_to(visit: Visit[Message]) -> CardCopy | None:
    message = visit.arrival
    return copies.card_at(visit.tx, message.place, message.reply_to) if message.reply_to else None


def _target(visit: Visit[Message], proposal_id: str) -> Proposal | None:
    tx, message = visit.tx, visit.arrival
    if not proposal_id and (copy := _card_replied_to(visit)):
        proposal_id = copy.proposal_id
    proposal = votes.lookup(tx, proposal_id) if proposal_id else copies.plainly_meant(tx, message, visit.who)
    if proposal:
        copies.require_typed_here(tx, proposal, message, visit.who)
    return proposal


def _ask_which(visit: Visit[Message], command: Command) -> str:
    if not visit.is_known:
        record_refusal(visit, "not in people")
        return "You may not decide proposals."
    pending = copies.pending_in(visit.tx, copies.conversation_of(visit.arrival), and_threads=True)
    if not pending:
        return "Nothing is waiting for a decision here."
    visit.say(f"Nothing was decided. Say which one: {visit.prefix}{command.name} ID", *pending_list(pending))
    return ""


def _receipt(proposal: Proposal) -> str:
    if proposal.state is State.PENDING:
        return f"Counted for {proposal.id}: {len(proposal.votes)} of {proposal.terms.quorum}."
    return f"{proposal.state.title()}."
