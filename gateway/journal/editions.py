"""Which configuration is in force on a shared journal, so that a replica that missed an edit decides nothing."""

from typing import Final

from gateway.journal.database import Sidelined
from gateway.journal.transaction import Transaction

OUT_OF_DATE: Final = (
    "a newer configuration is in force on this journal, so the one here decides nothing. Bring it up to date, or run "
    "`sayso journal adopt` here to go back to it"
)
_CURRENT: Final = "edition"


def declare(tx: Transaction, home_id: str) -> None:
    """A gateway's edition comes into force if it is new, or if the one in force was edited into it in that home."""
    edited_here = tx.note(f"edition:at:{home_id}") == tx.note(_CURRENT)
    tx.set_note(f"edition:at:{home_id}", tx.store.edition)
    if edited_here or not is_superseded(tx):
        adopt(tx)


def adopt(tx: Transaction) -> bool:
    """Whether that changed anything."""
    if (current := tx.note(_CURRENT)) == tx.store.edition:
        return False
    tx.set_note(f"edition:past:{current}")
    tx.execute("DELETE FROM notes WHERE key = ?", f"edition:past:{tx.store.edition}")
    tx.set_note(_CURRENT, tx.store.edition)
    tx.signal("edition")
    return True


def is_superseded(tx: Transaction) -> bool:
    return tx.store.database.shared and tx.note(f"edition:past:{tx.store.edition}") is not None


def require_current(tx: Transaction) -> None:
    if is_superseded(tx):
        raise Sidelined(OUT_OF_DATE)
