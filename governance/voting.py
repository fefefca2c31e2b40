"""Who may decide a proposal, and when enough of them have."""

from collections.abc import Iterable
from typing import Final

from governance.chat_commands import SCOPES
from governance.effects.findings import Effect
from governance.proposal import Proposal, Terms
from governance.surface import Surface
from governance.wording import listing

SHELL: Final = "cli:"
"""How the name begins of a shell user who is not in `people`."""
REMIND_AT: Final = 2 / 3
"""Of the way to the deadline."""


def terms_for(surface: Surface, effects: Iterable[Effect]) -> Terms:
    after, to = surface.escalate or (None, ())
    return Terms(list(surface.approvers), surface.votes_needed(effects), surface.self_approval, list(to), after)


def approvers(proposal: Proposal) -> list[str]:
    terms = proposal.terms
    return list(dict.fromkeys(terms.approvers + (terms.escalate_to if proposal.escalated else [])))


def has_a_say(proposal: Proposal, voter: str) -> bool:
    """Enough to deny, stop or edit it: an approver, or whoever asked for it."""
    is_stranger = ":" in voter and not voter.startswith(SHELL)
    asked = voter in proposal.requesters and not is_stranger
    return asked or voter in approvers(proposal) or _decides_from_a_shell(proposal.terms, voter)


def objection(proposal: Proposal, voter: str) -> str | None:
    """Why this person's yes does not count, if it does not."""
    if _decides_from_a_shell(proposal.terms, voter):
        return None
    if voter not in approvers(proposal):
        if voter.startswith(SHELL):
            return f"This needs a named approver, and {voter} is not in `people`."
        return f"You may not approve this. It is for {listing(still_needed(proposal), 'or')} to decide."
    if voter in proposal.requesters and not proposal.terms.self_approval:
        return "You asked for this, so someone else has to approve it."
    return None


def standing_votes(proposal: Proposal) -> dict[str, str]:
    return {voter: scope for voter, scope in proposal.votes.items() if objection(proposal, voter) is None}


def still_needed(proposal: Proposal) -> list[str]:
    barred = {*proposal.votes, *(() if proposal.terms.self_approval else proposal.requesters)}
    return [name for name in approvers(proposal) if name not in barred]


def agreed_scope(proposal: Proposal) -> str | None:
    """The widest scope that a whole quorum chose, or None while there is no quorum."""
    widest_first = sorted(standing_votes(proposal).values(), key=SCOPES.index, reverse=True)
    return widest_first[proposal.terms.quorum - 1] if len(widest_first) >= proposal.terms.quorum else None


def can_be_met(terms: Terms, requesters: Iterable[str]) -> bool:
    people = {*terms.approvers, *terms.escalate_to} - set(() if terms.self_approval else requesters)
    return len(people) >= terms.quorum or _decides_from_a_shell(terms, SHELL)


def reminder_time(proposal: Proposal) -> float:
    return proposal.created_at + (proposal.deadline - proposal.created_at) * REMIND_AT


def escalation_time(proposal: Proposal) -> float:
    after = proposal.terms.escalate_after
    return float("inf") if after is None else proposal.created_at + after


def _decides_from_a_shell(terms: Terms, voter: str) -> bool:
    """With no name, they might be the requester, or someone who has already voted."""
    return voter.startswith(SHELL) and terms.quorum == 1 and terms.self_approval
