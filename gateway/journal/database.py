"""What the journal needs from a database."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, Protocol

from governance.errors import SaysoError

GATEWAY: Final = "gateway"
"""The worker that serves everything but the terminal chats, each of which is a worker of its own."""


class JournalError(SaysoError):
    """The journal cannot be read or written, so nothing may happen."""


class Sidelined(JournalError):
    """The journal is well, but this replica may not act on it: the others have taken over, or have a newer config."""


class Wake(NamedTuple):
    """A job to do at least once, and never beside another with the same job and key."""

    id: str
    worker: str
    job: str
    key: str
    due_at: float


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...


class Database(Protocol):
    """One connection, for one thread at a time. Its own failures are raised as JournalError."""

    shared: bool
    """Whether several gateways may use it at once."""

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> Cursor:
        """Placeholders are `?`."""

    def begin(self, *, write: bool) -> None:
        """Writers take turns, across processes too: the chain and every check-then-write rely on it."""

    def commit(self) -> None:
        """Durable on return."""

    def rollback(self) -> None: ...

    def enqueue(self, wake: Wake) -> None:
        """As part of the open transaction."""

    def announce(self, signals: Sequence[tuple[str, Any]]) -> None:
        """Other processes hear them if the open transaction commits."""

    def changed_elsewhere(self) -> bool:
        """Whether another connection has committed since the last call."""

    def tables(self) -> set[str]: ...

    def close(self) -> None: ...
