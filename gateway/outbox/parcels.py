"""Turning the outbox's rows into messages that fit a platform, and recording how sending them went."""

import json
from collections.abc import Collection
from typing import Final, NamedTuple

from adapters.chat.protocol import Chat, Numbered, Post
from gateway.approvals import copies
from gateway.journal import proposals
from gateway.journal.letters import Kind, decode, encode, redraw
from gateway.journal.rows import CardCopy, CopyState, Letter, Session
from gateway.journal.transaction import Transaction, new_id
from gateway.outbox import strays
from governance import card
from governance.card import Audience, Detail
from governance.document import Document, paragraph
from governance.paging import paginate, plain_text
from governance.proposal import Proposal
from governance.settings import Settings

MAX_PAGES: Final = 8
"""Anything longer goes as a file."""
_ROOM_TO_GROW: Final = (paragraph("x" * 400),)
"""A card gains its impact, its votes and its ending after it is posted."""
_TIME_TO_LAND: Final = 1.0
"""For an edit that was cut off on its way, and may yet take effect."""


class Parcel(NamedTuple):
    letter: Letter
    post: Post | None = None
    """None for an answer, a file or a search, which are sent from the letter's body."""
    message_id: str | None = None
    """The message to edit."""


def next_letters(tx: Transaction, sender: str, blocked: Collection[str], limit: int) -> list[Letter]:
    """The first due letter of each lane that is free."""
    free = f"lane NOT IN ({', '.join('?' * len(blocked))})" if blocked else "1 = 1"
    where = f"sender = ? AND not_before <= ? AND {free} ORDER BY priority, position, part LIMIT ?"
    firsts: dict[str, Letter] = {}
    for letter in tx.select(Letter, where, sender, tx.now, *blocked, limit):
        firsts.setdefault(letter.lane, letter)
    return list(firsts.values())


def next_due(tx: Transaction, sender: str) -> float | None:
    sql = "SELECT MIN(not_before) FROM outbox WHERE sender = ? AND priority IN (0, 2) AND not_before > ?"
    due: float | None = tx.value(sql, sender, tx.now)
    return due


def wrap(tx: Transaction, settings: Settings, chat: Chat, letter: Letter) -> Parcel | None:
    """The attempt is counted first, so that after a crash the next one knows that this one may have got through."""
    if letter.kind == Kind.TEXT and letter.part == 0 and not chat.fits(document := decode(letter.body)):
        tx.delete(letter)
        letter = _split(tx, chat, letter, document, "reply.txt")
    elif letter.kind in (Kind.CARD, Kind.REDRAW):
        return _wrap_card(tx, settings, chat, letter)
    elif letter.kind == Kind.SEARCH and not strays.is_unknown(tx, letter):
        tx.delete(letter)
        return None
    letter = tx.update(letter, attempts=letter.attempts + 1)
    return Parcel(letter, Post(decode(letter.body)) if letter.kind == Kind.TEXT else None)


def sent(tx: Transaction, chat: Chat, letter: Letter, message_id: str | None) -> None:
    tx.delete(letter)
    if letter.kind == Kind.CARD and letter.card_id and message_id:
        copy = tx.get(CardCopy, letter.card_id)
        copies.delivered(tx, copy, message_id)
        if _may_have_strays(chat, letter):
            strays.look_before(tx, copy, int(message_id))


def give_up(tx: Transaction, letter: Letter, why: str) -> None:
    """A card with a page missing must not be posted, so all the parts go together."""
    tx.delete(letter)
    if letter.card_id and letter.kind not in (Kind.REDRAW, Kind.SEARCH):
        tx.execute("DELETE FROM outbox WHERE card_id = ? AND kind != 'redraw'", letter.card_id)
        copies.failed(tx, tx.get(CardCopy, letter.card_id), tx.mask(why))


def draw_again(tx: Transaction, card_id: str) -> None:
    if copy := tx.first(CardCopy, "id = ?", card_id):
        redraw(tx, copy.proposal_id, delay=_TIME_TO_LAND)


def _wrap_card(tx: Transaction, settings: Settings, chat: Chat, letter: Letter) -> Parcel | None:
    copy = tx.get(CardCopy, letter.card_id or "")
    proposal = proposals.find(tx, copy.proposal_id)
    posted = copy.message_id is not None
    # A click shows that one try got through. To find any others, a search needs a later message to start from.
    is_due = posted if letter.kind == Kind.REDRAW else not posted or _may_have_strays(chat, letter)
    if proposal is None or not is_due:
        tx.delete(letter)
        return None
    routed = tx.get(Session, proposal.session_id).place != copy.place
    audience = Audience(chat.command_prefix(copy.place), settings.people, routed)
    is_first_try = letter.kind == Kind.CARD and not letter.attempts
    detail, document = _richest_that_fits(chat, proposal, audience, Detail(copy.detail), roomy=is_first_try)
    if detail != copy.detail:
        tx.update(copy, detail=detail)
    if detail != copy.detail == Detail.FULL:  # what the card leaves out goes first, in messages of its own
        tx.update(letter, part=MAX_PAGES + 1)
        return wrap(tx, settings, chat, _split(tx, chat, letter, card.particulars(proposal), f"{proposal.id}.txt"))
    if not posted:
        tx.update(copy, state=CopyState.SENDING)
    post = Post(document, card.buttons(proposal))
    edited = copy.message_id if letter.kind == Kind.REDRAW else None
    return Parcel(tx.update(letter, attempts=letter.attempts + 1), post, edited)


def _may_have_strays(chat: Chat, letter: Letter) -> bool:
    return letter.attempts > 1 and isinstance(chat, Numbered)


def _richest_that_fits(
    chat: Chat, proposal: Proposal, audience: Audience, most: Detail, *, roomy: bool
) -> tuple[Detail, Document]:
    details = list(Detail)
    for detail in details[details.index(most) :]:
        for output in (True, False):
            document = card.render(proposal, audience, detail, output=output)
            if chat.fits(document + _ROOM_TO_GROW if roomy else document):
                return detail, document
    return Detail.BRIEF, paginate(document, chat.fits)[0]


def _split(tx: Transaction, chat: Chat, letter: Letter, document: Document, filename: str) -> Letter:
    """Add the document as parts of the letter, and return the first."""
    pages = paginate(document, chat.fits)
    parts = [(Kind.TEXT, encode(page)) for page in pages]
    if len(pages) > MAX_PAGES:
        parts = [parts[0], (Kind.FILE, json.dumps([filename, plain_text(document)]))]
    rows = [
        tx.insert(letter._replace(id=new_id(), part=part, kind=kind, body=body, attempts=0))
        for part, (kind, body) in enumerate(parts, 1)
    ]
    return rows[0]
