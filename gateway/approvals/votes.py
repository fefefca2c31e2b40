"""Deciding a proposal. Chat, the shell and the control plane all come through here."""

from dataclasses import replace
from typing import NoReturn

from gateway.approvals.clock import expire_if_due
from gateway.approvals.lifecycle import amend, move, under_todays_terms
from gateway.journal import events, proposals
from gateway.journal.transaction import Transaction
from governance import voting
from governance.card import summary
from governance.chat_commands import Ballot
from governance.errors import SaysoError
from governance.proposal import Proposal, State
from governance.settings import Settings
from governance.wording import listing, shorten


class Refused(SaysoError):
    """Nothing was decided. The refusal is on record, so catch this inside the transaction and commit."""


def cast(tx: Transaction, settings: Settings, ballot: Ballot, voter: str, via: str) -> Proposal:
    """`voter` is a person's name, or the account of someone who is not in `people`. `via` says where they voted."""
    stored = require_pending(tx, lookup(tx, ballot.proposal_id), voter, via)
    proposal = under_todays_terms(tx, settings, stored)
    if not ballot.approve:
        require_a_say(tx, proposal, voter, via)
        reason = shorten(tx.mask(ballot.reason), 2000)
        events.record_for(tx, events.Kind.VOTE, proposal, actor=voter, via=via, vote="deny", reason=reason)
        return move(tx, proposal, State.DENIED, ended_by=voter, note=reason)
    if objection := voting.objection(proposal, voter):
        refuse(tx, proposal, voter, via, objection)
    if ballot.scope not in proposal.scopes:
        refuse(tx, proposal, voter, via, f"This one can be approved only {listing(proposal.scopes, 'or')}.")
    if proposal.votes.get(voter) == ballot.scope:
        refuse(tx, proposal, voter, via, f"Your approval is already counted. {summary(proposal)}")
    events.record_for(tx, events.Kind.VOTE, proposal, actor=voter, via=via, vote="approve", scope=ballot.scope)
    proposal = replace(proposal, votes=voting.standing_votes(proposal) | {voter: ballot.scope})
    if scope := voting.agreed_scope(proposal):
        return move(tx, proposal, State.APPROVED, scope=scope)
    return amend(tx, stored, proposal)


def lookup(tx: Transaction, proposal_id: str) -> Proposal:
    proposal = proposals.find(tx, proposal_id)
    if proposal is None:
        raise Refused(f"There is no proposal {shorten(proposal_id, 20)}.")
    return proposal


def require_pending(tx: Transaction, proposal: Proposal, voter: str, via: str) -> Proposal:
    proposal = expire_if_due(tx, proposal)
    if proposal.state is not State.PENDING:
        refuse(tx, proposal, voter, via, f"Too late for {proposal.id}. {summary(proposal)}")
    return proposal


def require_a_say(tx: Transaction, proposal: Proposal, voter: str, via: str) -> None:
    if not voting.has_a_say(proposal, voter):
        who = listing(voting.approvers(proposal), "or")
        refuse(tx, proposal, voter, via, f"You may not decide this. It is for {who} to decide.")


def refuse(tx: Transaction, proposal: Proposal, voter: str, via: str, why: str) -> NoReturn:
    events.record_for(tx, events.Kind.VOTE_REFUSED, proposal, actor=voter, via=via, why=why)
    raise Refused(why)
