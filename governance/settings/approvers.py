"""Who decides a proposal, and how many of them it takes."""

from collections.abc import Mapping
from typing import NamedTuple

from governance.effects.findings import Effect
from governance.settings.schema import ChannelApprovals, Escalation, Settings


class ApproverRules(NamedTuple):
    approvers: tuple[str, ...]
    self_approval: bool
    quorum: Mapping[Effect, int]
    """For every effect."""
    escalate: Escalation | None

    @property
    def everyone_entitled(self) -> set[str]:
        return entitled(self.approvers, self.escalate)


def entitled(approvers: tuple[str, ...], escalate: Escalation | None) -> set[str]:
    return {*approvers, *(escalate.to if escalate else ())}


def approver_rules(settings: Settings, own: ChannelApprovals) -> ApproverRules:
    top = settings.approvals
    approvers = next(names for names in (own.approvers, top.approvers, settings.people) if names is not None)
    stated = {**top.quorum, **own.quorum}
    # What destroys also changes, and what is unknown may do anything.
    quorum = dict.fromkeys(Effect, 1) | {Effect.DESTROY: stated.get(Effect.CHANGE, 1)} | stated
    quorum[Effect.UNKNOWN] = max(quorum.values())
    self_approval = top.self_approval if own.self_approval is None else own.self_approval
    return ApproverRules(tuple(dict.fromkeys(approvers)), self_approval, quorum, own.escalate or top.escalate)


def strictest_approver_rules(settings: Settings) -> ApproverRules:
    """For the terminal and direct messages, which must be no way round any channel's rules."""
    top = approver_rules(settings, ChannelApprovals())
    every = [top, *(approver_rules(settings, channel.approvals) for channel in settings.channels.values())]
    escalate = top.escalate
    if escalate:
        everywhere = set.intersection(*(rules.everyone_entitled for rules in every))
        escalate = escalate._replace(to=tuple(name for name in escalate.to if name in everywhere))
    return ApproverRules(
        approvers=tuple(name for name in top.approvers if all(name in rules.approvers for rules in every)),
        self_approval=all(rules.self_approval for rules in every),
        quorum={effect: max(rules.quorum[effect] for rules in every) for effect in Effect},
        escalate=escalate if escalate and escalate.to else None,
    )
