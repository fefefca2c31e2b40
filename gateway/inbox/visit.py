"""One message or click, with who sent it and how to answer."""

from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

from adapters.chat.protocol import Arrival
from gateway.journal import events, letters
from gateway.journal.rows import CONSOLE, Session
from gateway.journal.transaction import Transaction
from gateway.runtime import Runtime
from gateway.sessions import current_session, open_session, unfinished_turns
from governance.document import Block
from governance.errors import SaysoError
from governance.settings import Settings
from governance.surface import Surface

A = TypeVar("A", bound=Arrival)

ANSWER_LENGTH: Final = 200


@dataclass
class Visit(Generic[A]):
    tx: Transaction
    runtime: Runtime
    settings: Settings
    arrival: A
    surface: Surface
    person: str | None
    prefix: str

    @property
    def who(self) -> str:
        return self.person or self.arrival.account

    @property
    def via(self) -> str:
        return self.arrival.place.channel_id

    @property
    def at_console(self) -> bool:
        return self.arrival.place.platform == CONSOLE

    @property
    def is_known(self) -> bool:
        """In `people`, or at the operator's own terminal."""
        return self.person is not None or self.at_console

    def record(self, kind: events.Kind, **detail: Any) -> None:
        """The caller masks `detail`."""
        events.record(self.tx, kind, self.surface.level, channel=self.surface.name, actor=self.who, **detail)

    def say(self, *blocks: Block | str) -> None:
        letters.say(self.tx, self.arrival.place, *blocks)

    def typed(self, command: str) -> str:
        """After a mention, only a slash sets a command apart from talk."""
        return f"{self.prefix}{'/' if self.prefix.startswith('@') else ''}{command}"

    def session_with_room(self, title: str) -> Session:
        session = current_session(self.tx, self.arrival.place)
        if session is None:
            return open_session(self.tx, self.arrival.place, direct=self.arrival.direct, title=title)
        limits = self.settings.limits
        if len(unfinished_turns(self.tx, session)) >= limits.pending_proposals + limits.waiting_messages:
            raise SaysoError(
                f"Too much is already waiting here. Try again later, or clear it with {self.typed('stop')}."
            )
        return session
