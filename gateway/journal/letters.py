"""Putting messages in the outbox, in the same transaction as whatever they tell of."""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Final

from adapters.chat.protocol import Place
from gateway.journal.rows import CONSOLE, CardCopy, Letter, worker_for
from gateway.journal.transaction import Transaction, new_id, storable
from governance.document import Block, Code, Document, Inline, Mention, Moment, Paragraph, Span, paragraph


class Kind(StrEnum):
    ANSWER = "answer"
    CARD = "card"
    REDRAW = "redraw"
    TEXT = "text"
    FILE = "file"
    SEARCH = "search"


ANSWER_DELAY: Final = 0.04
"""Too short to notice, and long enough for an approved command to start first."""
_PRIORITY: Final = {Kind.ANSWER: 0, Kind.CARD: 1, Kind.REDRAW: 2, Kind.TEXT: 2, Kind.SEARCH: 3}
OUT_OF_LANE: Final = frozenset({Kind.ANSWER, Kind.SEARCH})
"""These add nothing to a chat, so they neither wait for its other letters nor hold them up."""
_SHAPES: Final[dict[str, Any]] = {shape.__name__: shape for shape in (Paragraph, Code, Span, Mention, Moment)}


def sender_for(place: Place) -> str:
    return worker_for(place) if place.platform == CONSOLE else place.platform


def say(tx: Transaction, place: Place, *blocks: Block | str) -> None:
    """The caller masks. Strings are shown as plain text."""
    document = tuple(paragraph(block) if isinstance(block, str) else block for block in blocks)
    _enqueue(tx, place, Kind.TEXT, body=encode(document))


def say_once(tx: Transaction, place: Place, text: str) -> None:
    """Not while the same words still wait to go there, or a flood's refusals would hold up everything else."""
    same = "sender = ? AND priority = 2 AND chat = ? AND thread = ? AND body = ? AND attempts = 0"
    if not tx.first(Letter, same, place.platform, place.chat, place.thread, encode((paragraph(text),))):
        say(tx, place, text)


def answer(tx: Transaction, place: Place, reply_token: str, text: str = "") -> None:
    """Only whoever clicked or typed sees it."""
    _enqueue(tx, place, Kind.ANSWER, body=json.dumps([reply_token, storable(text)]), not_before=tx.now + ANSWER_DELAY)


def post_card(tx: Transaction, proposal_id: str, place: Place) -> None:
    copy = tx.insert(CardCopy(new_id(), proposal_id, place.platform, place.chat, place.thread))
    _enqueue(tx, place, Kind.CARD, card_id=copy.id)


def redraw(tx: Transaction, proposal_id: str, *, delay: float = 0.0) -> None:
    """A redraw shows the state at the time of sending, so one that still waits serves for this one too."""
    when = tx.now + delay if delay else 0.0
    for copy in tx.select(CardCopy, "proposal_id = ? AND state != 'failed'", proposal_id):
        waiting = tx.first(Letter, "card_id = ? AND kind = 'redraw' AND attempts = 0", copy.id)
        if waiting is None:
            _enqueue(tx, copy.place, Kind.REDRAW, card_id=copy.id, not_before=when)
        elif when < waiting.not_before:
            tx.update(waiting, not_before=when)
            tx.signal("outbox", waiting.sender)


def search(tx: Transaction, copy: CardCopy, message_id: int, reach: int) -> None:
    """Have that message examined, in case it is a stray copy. `reach` more before it may follow."""
    _enqueue(tx, copy.place, Kind.SEARCH, card_id=copy.id, body=json.dumps([message_id, reach]))


def searched(letter: Letter) -> tuple[int, int]:
    message_id, reach = json.loads(letter.body)
    return message_id, reach


def has_mail(tx: Transaction, senders: Iterable[str]) -> bool:
    return any(tx.value("SELECT 1 FROM outbox WHERE sender = ? LIMIT 1", sender) for sender in senders)


def encode(document: Document) -> str:
    return json.dumps([_encode(block) for block in document])


def decode(body: str) -> Document:
    return tuple(_decode(item) for item in json.loads(body))


def _encode(item: Block | Inline) -> list[Any]:
    values = [getattr(item, name) for name in item.__slots__]
    if isinstance(item, Paragraph):
        values[0] = [_encode(inline) for inline in item.content]
    return [type(item).__name__, *values]


def _decode(item: list[Any]) -> Any:
    shape, *values = item
    if shape == "Paragraph":
        values[0] = [_decode(inline) for inline in values[0]]
    return _SHAPES[shape](*(tuple(value) if isinstance(value, list) else value for value in values))


def _enqueue(
    tx: Transaction, place: Place, kind: Kind, *, body: str = "", card_id: str | None = None, not_before: float = 0.0
) -> None:
    id, sender = new_id(), sender_for(place)
    lane = id if kind in OUT_OF_LANE else place.chat
    position = (tx.value("SELECT MAX(position) FROM outbox") or 0) + 1
    letter = Letter(
        id=id,
        sender=sender,
        lane=lane,
        priority=_PRIORITY[kind],
        position=position,
        part=0,
        platform=place.platform,
        chat=place.chat,
        thread=place.thread,
        kind=kind,
        card_id=card_id,
        body=body,
        created_at=tx.now,
        not_before=not_before,
    )
    tx.insert(letter)
    tx.signal("outbox", sender)
