"""Where a card was posted, and so where in chat it may be decided."""

from decimal import Decimal
from typing import Final

from adapters.chat.protocol import Click, Message, Place
from gateway.approvals.lifecycle import move
from gateway.approvals.votes import refuse
from gateway.journal import letters, proposals
from gateway.journal.rows import CardCopy, CopyState, Session
from gateway.journal.transaction import Transaction, new_id
from gateway.sessions import tell
from governance.document import Span, paragraph
from governance.proposal import Proposal, State

CONFUSION_WINDOW: Final = 60.0
"""For this long after a card expired or was replaced, a bare /approve may still be meant for it."""
TYPING_TIME: Final = 10.0
"""For this long after someone else decided a card, a bare /approve may have been typed for that one."""
_IN_PLACE: Final = "id IN (SELECT proposal_id FROM cards WHERE platform = ? AND chat = ? AND thread = ?)"


def delivered(tx: Transaction, copy: CardCopy, message_id: str) -> None:
    if copy.message_id is None:
        tx.update(copy, state=CopyState.DELIVERED, message_id=message_id, delivered_at=tx.now)
    elif copy.message_id != message_id:  # a send that seemed to fail had got through
        if not card_at(tx, copy.place, message_id):
            tx.insert(copy._replace(id=new_id(), message_id=message_id, delivered_at=tx.now))
        letters.redraw(tx, copy.proposal_id)


def failed(tx: Transaction, copy: CardCopy, why: str) -> None:
    if copy.state == CopyState.DELIVERED:
        return
    tx.update(copy, state=CopyState.FAILED)
    proposal = proposals.get(tx, copy.proposal_id)
    if proposal.state is not State.PENDING:
        return
    hopeless = tx.first(CardCopy, "proposal_id = ? AND state != ?", proposal.id, CopyState.FAILED) is None
    news = f" could not be posted to {copy.place.channel_id}: {why.rstrip('.')}.{' Nothing ran.' if hopeless else ''}"
    tell(tx, tx.get(Session, proposal.session_id), paragraph("The card for ", Span(proposal.id, code=True), news))
    if hopeless:
        move(tx, proposal, State.UNDELIVERED, note=why)


def require_clicked_here(tx: Transaction, proposal: Proposal, click: Click, who: str) -> None:
    """A click's data proves nothing by itself, so its message must be one of this proposal's cards."""
    copies = _copies_in(tx, proposal, click.place)
    if any(copy.message_id == click.message_id for copy in copies):
        return
    attempted = [copy for copy in copies if copy.state in (CopyState.SENDING, CopyState.DELIVERED)]
    if not attempted or card_at(tx, click.place, click.message_id):
        refuse(tx, proposal, who, click.place.channel_id, "That button does not belong to this card.")
    delivered(tx, attempted[0], click.message_id)


def require_typed_here(tx: Transaction, proposal: Proposal, message: Message, who: str) -> None:
    """Slack's slash commands cannot be typed in a thread, so the channel itself counts as beside its threads' cards."""
    thread, via = conversation_of(message).thread, message.place.channel_id
    copies = [copy for copy in _copies_in(tx, proposal, message.place) if thread in ("", copy.thread, copy.message_id)]
    if not copies:
        refuse(tx, proposal, who, via, f"There is no proposal {proposal.id} here. Decide it where its card was posted.")
    if proposal.state is State.PENDING and all(copy.state != CopyState.DELIVERED for copy in copies):
        refuse(tx, proposal, who, via, f"The card for {proposal.id} has not been delivered whole yet.")


def conversation_of(message: Message) -> Place:
    return Place(message.place.platform, message.place.chat) if message.opens_thread else message.place


def card_at(tx: Transaction, place: Place, message_id: str) -> CardCopy | None:
    return tx.first(CardCopy, "platform = ? AND chat = ? AND message_id = ?", place.platform, place.chat, message_id)


def pending_in(tx: Transaction, place: Place, *, and_threads: bool = False) -> list[Proposal]:
    where = _IN_PLACE.replace("thread = ?", "thread >= ?") if and_threads and not place.thread else _IN_PLACE
    address = (place.platform, place.chat, place.thread)
    # The `|| ''` keeps the planner off the state index, which would walk every chat's pending proposals.
    return proposals.select(
        tx, f"{where} AND state || '' = 'pending' AND deadline > ? ORDER BY created_at", *address, tx.now
    )


def plainly_meant(tx: Transaction, message: Message, who: str) -> Proposal | None:
    """The proposal that a vote with no id is about, if there can be no doubt."""
    place = conversation_of(message)
    pending = pending_in(tx, place)
    if len(pending) != 1:
        return None
    address = (place.platform, place.chat, place.thread)
    recently_gone = tx.value(
        f"SELECT 1 FROM proposals WHERE {_IN_PLACE} AND (state IN ('expired', 'replaced') AND settled_at > ?"
        " OR state = 'pending' AND deadline <= ?)",
        *address,
        tx.now - CONFUSION_WINDOW,
        tx.now,
    )
    seen = any(_came_before(copy, pending[0], message) for copy in _copies_in(tx, pending[0], place))
    just_settled = proposals.select(tx, f"{_IN_PLACE} AND settled_at > ?", *address, tx.now - TYPING_TIME)
    outrun = any(who not in (*other.votes, other.ended_by) for other in just_settled)
    return pending[0] if seen and not recently_gone and not outrun else None


def _came_before(copy: CardCopy, proposal: Proposal, message: Message) -> bool:
    if copy.delivered_at is None:
        return False
    if message.sent_at + 0.001 >= copy.delivered_at:  # Discord rounds down to the millisecond
        return True
    # Telegram gives whole seconds, so within one it is the order of the messages that tells.
    if not (copy.message_id and message.message_id) or message.sent_at < int(proposal.created_at):
        return False
    return Decimal(copy.message_id) < Decimal(message.message_id)


def _copies_in(tx: Transaction, proposal: Proposal, place: Place) -> list[CardCopy]:
    copies = tx.select(CardCopy, "proposal_id = ?", proposal.id)
    return [copy for copy in copies if copy.place.channel_id == place.channel_id]
