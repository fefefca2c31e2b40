"""Finding the copies of a card that got through when their sending seemed to fail, so that they are kept true too.

A chat's letters go one at a time, and a card that is tried again goes before any other. So its strays are the bot's
last messages before the copy that was confirmed, and a search walks back from there, one message to a letter.
"""

from typing import Final

from gateway.approvals import copies
from gateway.journal import letters
from gateway.journal.rows import CardCopy, Letter
from gateway.journal.transaction import Transaction
from governance import card

REACH: Final = 200
"""Message ids. Telegram numbers all of a bot's direct chats in one sequence."""


def look_before(tx: Transaction, copy: CardCopy, message_id: int, reach: int = REACH) -> None:
    if reach and message_id > 1:
        letters.search(tx, copy, message_id - 1, reach - 1)


def is_unknown(tx: Transaction, letter: Letter) -> bool:
    """A card that is on record is never touched. If it is another one, the search has gone far enough."""
    message_id, reach = letters.searched(letter)
    known = copies.card_at(tx, letter.place, str(message_id))
    if known is None:
        return True
    copy = tx.get(CardCopy, letter.card_id or "")
    if (known.proposal_id, known.place) == (copy.proposal_id, copy.place):
        letters.redraw(tx, copy.proposal_id)  # an earlier try may have taken its buttons
        look_before(tx, copy, message_id, reach)
    return False


def examined(tx: Transaction, letter: Letter, text: str | None) -> None:
    """`text` is None for a message that is not the bot's."""
    tx.delete(letter)
    if (copy := tx.first(CardCopy, "id = ? AND chat = ?", letter.card_id, letter.chat)) is None:
        return  # pruned meanwhile, or its chat has a new id
    message_id, reach = letters.searched(letter)
    if text is not None:
        if (original := _original_of(tx, text, copy)) is None:
            return
        copies.delivered(tx, original, str(message_id))
        letters.redraw(tx, original.proposal_id)  # which gives its buttons back
    look_before(tx, copy, message_id, reach)


def _original_of(tx: Transaction, text: str, sought: CardCopy) -> CardCopy | None:
    """It may be another card's stray, which landed after the copy that was confirmed."""
    if (proposal_id := card.id_on(text)) == sought.proposal_id:
        return sought
    return tx.first(
        CardCopy, "proposal_id = ? AND platform = ? AND chat = ?", proposal_id, sought.platform, sought.chat
    )
