"""Pending: the queue, and one whole card. No other card has buttons here, so none can move under the pointer."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from typing import Any, Final, NamedTuple

from aiohttp import web

from gateway.approvals import followups, votes
from gateway.approvals.lifecycle import under_todays_terms
from gateway.control.pages import background
from gateway.control.pages.signin import Viewer
from gateway.control.pages.visit import Visit
from gateway.home import Home
from gateway.journal import events, proposals
from gateway.journal.transaction import Transaction
from gateway.profiles import require_same_profile
from governance import card, voting
from governance.chat_commands import SCOPES, Ballot, bare_id, parse_button
from governance.document import Block, Code, Inline, Span
from governance.errors import SaysoError
from governance.proposal import Proposal, State
from governance.settings import Settings

QUEUE_PAGE: Final = 20
RECENT: Final = 5
_WAITING: Final = f"{proposals.WAITING} ORDER BY created_at LIMIT ? OFFSET ?"


class Line(NamedTuple):
    label: str
    spans: list[Inline]


class Part(NamedTuple):
    """A block of the card as chat shows it: code, or lines that may each have a label."""

    code: Code | None
    lines: list[Line]
    quote: bool = False


async def show(visit: Visit, notice: str = "", status: int = 200) -> web.Response:
    runtime = visit.runtime
    asked = (bare_id(visit.text("id")), visit.number("skip"))
    values = await background.read(runtime, _view, runtime.settings, visit.viewer.name, *asked)
    return await visit.page("pending", notice=notice, status=status, **values)


async def press(visit: Visit) -> web.Response:
    runtime, pressed = visit.runtime, [visit.text(name) for name in ("id", "press", "shown", "reason")]
    notice, status = await runtime.journal.write(_press, runtime.home, runtime.settings, visit.viewer, *pressed)
    return await show(visit, notice, status)


def _view(tx: Transaction, settings: Settings, who: str, proposal_id: str, skip: int) -> dict[str, Any]:
    queue = proposals.select(tx, _WAITING, tx.now, QUEUE_PAGE + 1, skip)
    chosen = votes.lookup(tx, proposal_id) if proposal_id else next(iter(queue), None)
    return {
        "queue": queue[:QUEUE_PAGE],
        "recent": proposals.latest(tx, events.Kind.SETTLED, RECENT),
        "skip": skip,
        "page_size": QUEUE_PAGE,
        "more": len(queue) > QUEUE_PAGE,
        "following": next((other for other in queue if chosen and other.id != chosen.id), None),
        "card": chosen and _card(tx, settings, chosen, who),
    }


def _card(tx: Transaction, settings: Settings, proposal: Proposal, who: str) -> dict[str, Any]:
    proposal = under_todays_terms(tx, settings, proposal)
    pending = proposal.state is State.PENDING
    objection = voting.objection(proposal, who) if pending else None
    buttons = card.buttons(proposal)
    offered = {parse_button(button.data)[0]: button for button in buttons if voting.has_a_say(proposal, who)}
    started = [step for step in proposal.steps if step.started_at is not None]
    return {
        "proposal": proposal,
        "summary": card.summary(proposal),
        "parts": [_part(block) for block in _particulars(proposal)],
        "shown": _fingerprint(proposal),
        "needed": voting.still_needed(proposal),
        "objection": objection or ("Your approval is counted." if pending and who in proposal.votes else None),
        "buttons": offered,
        "output": started[-1].output if started else "",
    }


def _particulars(proposal: Proposal) -> tuple[Block, ...]:
    """The very blocks that chat shows, less their heading."""
    return card.particulars(proposal)[1:]


def _fingerprint(proposal: Proposal) -> str:
    return sha256(ascii((proposal.id, _particulars(proposal))).encode()).hexdigest()


def _part(block: Block) -> Part:
    return Part(block, []) if isinstance(block, Code) else Part(None, list(_lines(block.content)), block.quote)


def _lines(content: tuple[Inline, ...]) -> Iterator[Line]:
    for is_break, run in groupby(content, lambda item: item == Span("\n")):
        first, *rest = run
        if isinstance(first, Span) and first.bold and first.text.endswith(": "):
            yield Line(first.text.removesuffix(": "), rest)
        elif not is_break:
            yield Line("", [first, *rest])


def _press(
    tx: Transaction, home: Home, settings: Settings, viewer: Viewer, id: str, action: str, shown: str, reason: str
) -> tuple[str, int]:
    """What to tell them, and the status. A refusal is returned, so that its record is committed."""
    who, via = viewer.name, viewer.via
    try:
        proposal = votes.lookup(tx, id)
        require_same_profile(tx, home, proposal)
        if action in followups.BUTTONS:
            follow_up, confirmation = followups.BUTTONS[action]
            follow_up(tx, settings, proposal, who, via)
            return confirmation, 200
        if action != "deny" and action not in SCOPES:
            raise SaysoError("That button does nothing.")
        if action != "deny" and proposal.state is State.PENDING and shown != _fingerprint(proposal):
            votes.refuse(tx, proposal, who, via, "The card has changed since your page showed it. Read it again.")
        decided = votes.cast(tx, settings, Ballot(id, action != "deny", action, reason), who, via)
    except votes.Refused as refusal:
        return str(refusal), 409
    return card.summary(decided) if decided.state is State.PENDING else f"{decided.state.title()} {id}.", 200
