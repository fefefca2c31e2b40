"""A terminal chat's place in the journal, and what is going on there."""

import json
from itertools import count
from typing import Final, NamedTuple

from adapters.chat.console.typed import Question
from adapters.chat.protocol import Place
from gateway import locks
from gateway.approvals import copies
from gateway.configuration import load
from gateway.home import Home
from gateway.journal import letters, proposals
from gateway.journal.rows import CONSOLE, CardCopy, CopyState, Turn, worker_for
from gateway.journal.transaction import Transaction
from gateway.sessions import UNFINISHED, current_session, end_session, unfinished_turns
from gateway.shell_user import user_name
from governance import voting
from governance.proposal import Proposal, State
from governance.wording import duration, listing, shorten

_HERE: Final = "session_id IN (SELECT id FROM sessions WHERE platform = ? AND chat = ? AND thread = ? AND origin = '')"


class Activity(NamedTuple):
    working: bool
    """The model or a command is at work."""
    has_mail: bool
    question: Question | None
    """The newest pending card."""
    routed: bool
    """That card is in a channel too."""
    status: str

    @property
    def settled(self) -> bool:
        return not (self.working or self.has_mail)

    @property
    def waits_for_others(self) -> bool:
        return self.question is not None and not self.question.scopes


def take_seat(home: Home) -> Place:
    """The lowest free one, so that a chat that is started again finds what it left."""
    whose = [home.id if load(home).settings.journal.url else None, home.profile]
    seats = (".".join(filter(None, [*whose, str(number)])) for number in count(1))
    places = (Place(CONSOLE, user_name(), seat) for seat in seats)
    return next(place for place in places if locks.claim(home, worker_for(place)))


def sit_down(tx: Transaction, place: Place) -> bool:
    """Whether something was left unfinished here. If not, the last chat's session and its grants end."""
    session = current_session(tx, place)
    if session and unfinished_turns(tx, session):
        for proposal in copies.pending_in(tx, place):
            letters.redraw(tx, proposal.id)
        return True
    if session:
        end_session(tx, session)
    return False


def activity(tx: Transaction, place: Place, voter: str) -> Activity:
    pending = [proposal for proposal in copies.pending_in(tx, place) if _copy_at(tx, proposal, place)]
    turns = tx.select(Turn, f"{_HERE} AND {UNFINISHED}", place.platform, place.chat, place.thread)
    working = [turn for turn in turns if turn.id not in {proposal.turn_id for proposal in pending}]
    has_mail = letters.has_mail(tx, [worker_for(place)])
    if working or not pending:
        status = _progress(tx, working[0]) if working else ""
        return Activity(working=bool(working), has_mail=has_mail, question=None, routed=False, status=status)
    proposal = pending[-1]
    may_vote = voter not in proposal.votes and voting.objection(proposal, voter) is None
    question = Question(proposal.id, _copy_at(tx, proposal, place), tuple(proposal.scopes) if may_vote else ())
    elsewhere = "proposal_id = ? AND platform != ? AND state != ?"
    routed = tx.first(CardCopy, elsewhere, proposal.id, CONSOLE, CopyState.FAILED) is not None
    status = "" if may_vote else _waiting(proposal, routed)
    return Activity(working=False, has_mail=has_mail, question=question, routed=routed, status=status)


def latest_card(tx: Transaction, place: Place, proposal_id: str) -> CardCopy | None:
    """Of those drawn here: that proposal's, or with no id, any."""
    where = "platform = ? AND chat = ? AND thread = ? AND state = ? AND ? IN ('', proposal_id) ORDER BY message_id DESC"
    return tx.first(CardCopy, where, place.platform, place.chat, place.thread, CopyState.DELIVERED, proposal_id)


def unasked_calls(tx: Transaction, place: Place, after: int) -> tuple[list[str], int]:
    """What the agent has tried here with no card since that point in the chain, and the point now."""
    sql = (
        f"SELECT detail FROM events WHERE seq > ? AND kind || '' = 'attempt' AND proposal_id IS NULL AND {_HERE}"
        " AND (SELECT tool_use_id FROM calls WHERE id = call_id) IS NOT NULL ORDER BY seq"
    )
    lines = []
    for (detail,) in tx.execute(sql, after, place.platform, place.chat, place.thread):
        attempt = json.loads(detail)
        tool = "$" if attempt["tool"] == "terminal" else attempt["tool"]
        lines.append(f"{tool} {shorten(attempt['subject'], 200)}{' (blocked)' if attempt['verdict'] == 'deny' else ''}")
    return lines, tx.chain_head()[0]


def _copy_at(tx: Transaction, proposal: Proposal, place: Place) -> str:
    """Its message id, or nothing until it has been drawn."""
    delivered = tx.select(CardCopy, "proposal_id = ? AND state = ?", proposal.id, CopyState.DELIVERED)
    return next((copy.message_id or "" for copy in delivered if copy.place == place), "")


def _progress(tx: Transaction, turn: Turn) -> str:
    running = proposals.select(tx, "session_id = ? AND turn_id = ? AND state = 'running'", turn.session_id, turn.id)
    for step in (step for proposal in running for step in proposal.steps if step.state == State.RUNNING):
        doing = f"Running for {duration(max(tx.now - (step.started_at or tx.now), 1))}. Ctrl-C stops it."
        return f"{step.output}\n{doing}".lstrip("\n")
    return "Stopping." if turn.halt else "Working. Ctrl-C stops it."


def _waiting(proposal: Proposal, routed: bool) -> str:
    where = "in chat or with" if routed else "with"
    who = listing(voting.still_needed(proposal), "or")
    return f"Waiting for {who} to decide, {where} `sayso approvals approve {proposal.id}`. Type d to deny."
