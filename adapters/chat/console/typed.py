"""What comes from the keyboard, and what it was in answer to."""

from enum import Enum, auto
from typing import Final, NamedTuple

FOLLOW_UPS: Final = {"again": "Ask again for an expired card", "rollback": "Roll back a card that ran"}
"""A settled card's buttons, which a terminal has as commands."""


class Question(NamedTuple):
    """A pending card, as the prompt offers it."""

    proposal_id: str
    message_id: str
    scopes: tuple[str, ...]
    """Empty when it waits only for other people."""

    @property
    def prompt(self) -> str:
        choices = " ".join(f"[{word[0]}]{word[1:]}" for word in (*self.scopes, "deny"))
        return f"Approve {self.proposal_id}? {choices} (Enter denies): "


class Key(Enum):
    ENTER = auto()
    INTERRUPT = auto()
    END = auto()


class Typed(NamedTuple):
    key: Key
    text: str
    question: Question | None
    """The one that was showing when the line was begun. It can answer no other."""
    began_at: float
