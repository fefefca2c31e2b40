"""How a proposal reads: command and verdict first, and the gate's findings apart from the agent's claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Final, NamedTuple

from governance.chat_commands import button_data
from governance.clearance import Clearance
from governance.document import Block, Button, Code, Document, Inline, Mention, Moment, Paragraph, Span, paragraph
from governance.proposal import Proposal, State, Step
from governance.visible import visible, visible_line
from governance.voting import still_needed
from governance.wording import duration, listing, shorten

CLAIM_LABELS: Final = {
    "action_type": "Action type",
    "reason": "Summary",
    "evidence": "Evidence",
    "root_cause": "Root cause",
    "confidence": "Confidence",
    "expected_outcome": "Expected outcome",
    "rollback_plan": "Rollback plan",
    "rollback_command": "Rollback command",
    "risk": "Risk",
    "time_sensitivity": "Time sensitivity",
}
_HEADINGS: Final = {
    State.PENDING: "⏸ Action Proposal",
    State.APPROVED: "▶️ Approved",
    State.RUNNING: "▶️ Running",
    State.SUCCEEDED: "✅ Succeeded",
    State.FAILED: "❌ Failed",
    State.INTERRUPTED: "⚠️ Interrupted",
    State.RELEASED: "↗️ Released",
    State.LAPSED: "⚪ Lapsed",
    State.DENIED: "🚫 Denied",
    State.EXPIRED: "⌛ Expired",
    State.CANCELLED: "⚪ Cancelled",
    State.REPLACED: "✏️ Replaced",
    State.UNDELIVERED: "⚠️ Undelivered",
}
_SCOPE_WORDS: Final = {"session": " for this session", "always": " for always"}


class Detail(StrEnum):
    """How much one message holds. With less than FULL, the whole proposal was sent before it."""

    FULL = "full"
    COMMANDS = "commands"
    BRIEF = "brief"


class Audience(NamedTuple):
    prefix: str
    """What is typed before a command's name where this copy is posted."""
    accounts: Mapping[str, Sequence[str]]
    routed: bool = False


def render(proposal: Proposal, audience: Audience, detail: Detail = Detail.FULL, *, output: bool = True) -> Document:
    blocks: list[Block] = [_heading(proposal)]
    if proposal.state is not State.PENDING:
        blocks.append(_ending(proposal))
    if detail is Detail.BRIEF:
        blocks.append(paragraph("It is too long for one message, so the whole proposal was sent separately."))
        blocks += [paragraph(_label("Impact"), visible_line(line)) for line in proposal.steps[0].impact]
    else:
        blocks += _steps(proposal, full=detail is Detail.FULL)
        if detail is Detail.COMMANDS:
            blocks.append(paragraph("The whole proposal was sent separately."))
    latest = next((step for step in reversed(proposal.steps) if step.started_at is not None), None)
    if output and latest and latest.output.strip():
        blocks += [paragraph(Span("Latest output", bold=True)), Code(visible(latest.output))]
    return (*blocks, _invitation(proposal, audience)) if proposal.state is State.PENDING else tuple(blocks)


def particulars(proposal: Proposal) -> Document:
    """Everything that a voter must have seen, for when it does not fit the card."""
    return (paragraph(Span(f"Proposal {proposal.id} in full", bold=True)), *_steps(proposal, full=True))


def buttons(proposal: Proposal) -> tuple[Button, ...]:
    offered: list[Button] = []
    if proposal.state is State.PENDING:
        offered = [Button("Approve", "once", "yes")]
        offered += [Button(scope.title(), scope) for scope in proposal.scopes if scope != "once"]
        offered.append(Button("Deny", "deny", "danger"))
    elif proposal.state is State.APPROVED or (proposal.is_open and proposal.repeatable):
        offered = [Button("Stop", "stop", "danger")]
    elif proposal.state is State.EXPIRED and proposal.repeatable and not proposal.followed_up:
        offered = [Button("Ask again", "again")]
    elif proposal.rollback and proposal.repeatable:
        offered = [Button("Roll back", "rollback")]
    return tuple(Button(button.label, button_data(button.data, proposal.id), button.tone) for button in offered)


def id_on(text: str) -> str | None:
    """The proposal's id, if a message, as plain text, is a card in any state."""
    heading, _, proposal_id = text.partition(" · ")[0].rpartition(" ")
    return proposal_id if heading in _HEADINGS.values() else None


def summary(proposal: Proposal) -> str:
    """What became of it, in a sentence or two: for the card, a late voter and listings."""
    by = f" by {proposal.ended_by}" if proposal.ended_by else ""
    why = f": {shorten(proposal.note, 200).rstrip('.')}" if proposal.note else ""
    approved = f"Approved by {listing(proposal.votes)}{_SCOPE_WORDS.get(proposal.scope, '')}."
    started = [step for step in proposal.steps if step.started_at is not None]
    match proposal.state:
        case State.PENDING:
            return f"Waiting, with {len(proposal.votes)} of {proposal.terms.quorum} approvals."
        case State.RELEASED:
            return f"{approved} Released, result unknown."
        case State.APPROVED | State.RUNNING if not proposal.repeatable:
            return f"{approved} {'Released, with no result yet' if started else 'Not yet collected'}."
        case State.APPROVED:
            return f"{approved} Starting."
        case State.RUNNING:
            return f"{approved} Running for {duration(sum(step.elapsed for step in started))}."
        case State.SUCCEEDED | State.FAILED:
            step = f" at step {len(started)}" if len(proposal.steps) > 1 and proposal.state is State.FAILED else ""
            took = duration(sum(step.elapsed for step in started))
            return f"{approved} {proposal.state.title()}{step} after {took}: {started[-1].outcome}."
        case State.INTERRUPTED:
            return f"{approved} Interrupted{why}. It may have run, and will not be run again."
        case State.EXPIRED:
            return f"Expired{why or ': nobody decided in time'}. Nothing ran."
        case _:
            left = "The rest did not run." if started else "Nothing ran."
            return f"{approved + ' ' if proposal.scope else ''}{proposal.state.title()}{by}{why}. {left}"


def summary_for_agent(proposal: Proposal) -> str:
    """A note's later sentences name the rule, which the agent is never told."""
    return summary(replace(proposal, note=proposal.note.partition(". ")[0]))


def mentions(names: Sequence[str], accounts: Mapping[str, Sequence[str]]) -> Iterator[Inline]:
    for index, name in enumerate(names):
        if index:
            yield Span(", ")
        yield Mention(name, tuple(accounts.get(name, ())))


def _heading(proposal: Proposal) -> Paragraph:
    plan = f" · {len(proposal.steps)} steps" if len(proposal.steps) > 1 else ""
    return paragraph(
        Span(_HEADINGS[proposal.state], bold=True), " ", Span(proposal.id, code=True), f" · {proposal.effect}{plan}"
    )


def _steps(proposal: Proposal, *, full: bool) -> Iterator[Block]:
    for number, step in enumerate(proposal.steps, 1):
        if len(proposal.steps) > 1:
            state = "" if proposal.state is State.PENDING or step.state == State.PENDING else f" · {step.state}"
            yield paragraph(Span(f"Step {number}", bold=True), state)
        yield Code(visible(step.subject), "bash" if step.tool == "terminal" else "")
        yield _lines(_findings(step, full=full))
        if full:
            for exhibit in step.exhibits:
                yield paragraph(Span(visible_line(exhibit["title"]), bold=True))
                yield Code(visible(exhibit["text"]) or "(empty)", exhibit["language"])
            yield from _claims(step)
    order = " The steps run in order, and stop at the first failure." if len(proposal.steps) > 1 else ""
    requesters = visible(listing(proposal.requesters))
    yield paragraph(
        f"Requested by {requesters} through {proposal.agent} in {proposal.channel} ({proposal.level}).{order}"
    )


def _findings(step: Step, *, full: bool) -> Iterator[list[Inline]]:
    for finding in step.findings if full else step.findings[:3]:
        reason = f". {finding['reason']}" if full and finding["reason"] else ""
        effect = "" if finding["category"].startswith(finding["effect"]) else f" ({finding['effect']})"
        yield [_label("Gate"), Span(visible_line(f"{finding['category']}{effect}{reason}"))]
    for remark in step.remarks if full else ():
        yield [_label("Gate"), Span(visible_line(remark))]
    for line in step.impact:
        yield [_label("Impact"), Span(visible_line(line))]
    limit = f", for up to {duration(step.time_limit)}" if step.time_limit else ""
    yield [_label("Runs on"), Span(visible_line(step.location) + limit)]
    if step.clearance == Clearance.UNCONFINED:
        yield [_label("Unconfined"), Span("it runs without Landlock, so only this card guards Sayso's own files.")]


def _claims(step: Step) -> Iterator[Block]:
    said: list[list[Inline]] = [
        [_label(label), Span(visible(step.claims[key]), code=key == "rollback_command")]
        for key, label in CLAIM_LABELS.items()
        if key in step.claims
    ]
    if said:
        yield _lines([[Span("In the agent's words, not checked:", italic=True)], *said], quote=True)
    if not step.claims.keys() & {"rollback_plan", "rollback_command"}:
        yield paragraph("No rollback plan was given.")


def _invitation(proposal: Proposal, audience: Audience) -> Paragraph:
    needed, quorum = still_needed(proposal), proposal.terms.quorum
    # Whoever asked is already looking, so nobody is pinged for a card that they can settle alone.
    quiet = quorum == 1 and not audience.routed and not proposal.escalated and set(needed) & set(proposal.requesters)
    who = [Span(", ".join(needed))] if quiet else list(mentions(needed, audience.accounts))
    lines: list[list[Inline]] = []
    if quorum > 1:
        given = f" ({listing(proposal.votes)})" if proposal.votes else ""
        lines.append([_label("Approvals"), Span(f"{len(proposal.votes)} of {quorum}{given}")])
    lines.append([_label("May approve"), *(who or [Span("whoever runs the terminal")])])
    approve, deny = (f"{audience.prefix}{name} {proposal.id}" for name in ("approve", "deny"))
    lines.append([Span(approve, code=True), Span(" or "), Span(deny, code=True), Span(" [reason]")])
    lines.append([_label("Expires"), Moment(proposal.deadline)])
    return _lines(lines)


def _ending(proposal: Proposal) -> Paragraph:
    mark = (Span("\nAudit mark "), Span(proposal.mark, code=True)) if proposal.mark and not proposal.is_open else ()
    return paragraph(visible(summary(proposal)), *mark)


def _label(text: str) -> Span:
    return Span(f"{text}: ", bold=True)


def _lines(lines: Iterator[list[Inline]] | list[list[Inline]], *, quote: bool = False) -> Paragraph:
    content = [item for line in lines for item in (Span("\n"), *line)]
    return Paragraph(tuple(content[1:]), quote)
