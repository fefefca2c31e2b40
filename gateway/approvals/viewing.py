"""A proposal as the shell and the API look it up and print it."""

from typing import Any

from gateway.approvals import votes
from gateway.journal.transaction import Transaction, storable
from governance.chat_commands import bare_id
from governance.proposal import Proposal, State
from governance.voting import still_needed


def find(tx: Transaction, typed_id: str) -> Proposal:
    return votes.lookup(tx, storable(bare_id(typed_id)))


def as_it_stands(proposal: Proposal, now: float) -> Proposal:
    """Past its deadline it is over, even if no process was there to record that."""
    overdue = proposal.state is State.PENDING and proposal.deadline <= now
    return proposal.moved(State.EXPIRED, proposal.deadline) if overdue else proposal


def as_row(proposal: Proposal) -> dict[str, Any]:
    return vars(proposal) | {
        "terms": vars(proposal.terms),
        "steps": [vars(step) for step in proposal.steps],
        "effect": proposal.effect,
        "command": "\n".join(step.subject for step in proposal.steps),
        "waiting_for": still_needed(proposal) if proposal.state is State.PENDING else [],
    }
