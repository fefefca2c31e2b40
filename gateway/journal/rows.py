"""The rows of the journal's tables."""

from enum import StrEnum
from typing import Final, NamedTuple

from adapters.chat.protocol import Place
from gateway.journal.database import GATEWAY, Wake

CONSOLE: Final = "cli"
MAIN: Final = "main"
JOB: Final = "job:"
NOWHERE: Final = Place("", "")


def worker_for(place: Place) -> str:
    """A terminal chat runs its own turns and draws its own messages."""
    return f"{CONSOLE}.{place.chat}.{place.thread}" if place.platform == CONSOLE else GATEWAY


class Event(NamedTuple):
    seq: int
    at: float
    level: str
    kind: str
    channel: str | None
    session_id: str | None
    call_id: str | None
    proposal_id: str | None
    actor: str | None
    """None when the gateway acted by itself, as on expiry."""
    effect: str | None
    rule: str | None
    detail: str


class Line(NamedTuple):
    """A row of `messages`."""

    seq: int
    timestamp: float
    level: str
    session_id: str
    turn_id: str
    role: str
    tool_name: str | None
    content: str
    """Masked, for people."""
    lane: str | None
    """The model's history that it belongs to: MAIN, a side turn's id, or None if it is only on record."""
    tool_use_id: str | None
    is_error: int
    wire: str | None
    """Packed: exactly what the model sent or gets, where that is not just `content`."""


class Session(NamedTuple):
    id: str
    started_at: float
    title: str
    platform: str
    chat: str
    thread: str
    direct: int
    origin: str = ""
    """Empty for a conversation; otherwise what started it, such as `job:NAME`."""
    channel: str = ""
    """The surface that governs it, where that is not simply its place's."""
    ended_at: float | None = None
    context_tokens: int = 0
    """The size of the main history at the model's last reply."""

    @property
    def place(self) -> Place:
        return Place(self.platform, self.chat, self.thread)


class TurnKind(StrEnum):
    AGENT = "agent"
    """The main conversation. A session has one under way at a time."""
    SIDE = "side"
    """A question answered with reads only, while the agent's turn waits on a card or its command."""
    DIRECT = "direct"
    """A person's own command, with no model."""
    RETRY = "retry"
    """As DIRECT, for the agent's expired proposal. The agent carries on afterwards."""
    LENT = "lent"
    """One call of another agent, which runs it on its own machine."""


class TurnState(StrEnum):
    QUEUED = "queued"
    ACTIVE = "active"
    UNREPORTED = "unreported"
    """Over, but the main conversation has not yet heard of it."""
    DONE = "done"


class Turn(NamedTuple):
    id: str
    session_id: str
    position: int
    kind: str
    state: str
    requester: str
    """A person's name, or the account of someone who is not in `people`."""
    request: str
    """Packed text."""
    created_at: float
    opened: int = 0
    """Its request is in `messages`."""
    replies: int = 0
    fork_seq: int = 0
    """The last message of the main history that a side turn sees."""
    halt: str | None = None
    """Why it must do nothing more."""
    stopped_by: str | None = None
    """Who asked that what it is running be interrupted."""


class CallState(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"
    """By a person or a rule, which narrows what the rest of the turn may do."""


class Call(NamedTuple):
    id: str
    turn_id: str
    position: int
    tool_use_id: str | None
    tool: str
    arguments: str
    """Packed."""
    state: str = CallState.OPEN
    subject: str = ""
    """Packed. Set once the gate has seen it."""
    proposal_id: str | None = None
    editors: str = "[]"
    """JSON: the people whose /edit made it."""
    after_failure: int = 0
    """An earlier call of the same reply failed, so this one may only read."""


class CopyState(StrEnum):
    QUEUED = "queued"
    SENDING = "sending"
    """Every earlier part is delivered, and the message with the buttons may be."""
    DELIVERED = "delivered"
    FAILED = "failed"


class CardCopy(NamedTuple):
    """One posting of a proposal's card."""

    id: str
    proposal_id: str
    platform: str
    chat: str
    thread: str
    state: str = CopyState.QUEUED
    detail: str = "full"
    """How much of the card fits the message with the buttons. The rest went before it."""
    message_id: str | None = None
    delivered_at: float | None = None

    @property
    def place(self) -> Place:
        return Place(self.platform, self.chat, self.thread)


class SessionGrant(NamedTuple):
    id: str
    session_id: str
    tool: str
    subject: str
    granted_by: str
    granted_at: float


class Letter(NamedTuple):
    """A row of `outbox`."""

    id: str
    sender: str
    lane: str
    """Letters in one lane go one at a time."""
    priority: int
    position: int
    part: int
    platform: str
    chat: str
    thread: str
    kind: str
    card_id: str | None
    body: str
    created_at: float
    not_before: float
    attempts: int = 0

    @property
    def place(self) -> Place:
        return Place(self.platform, self.chat, self.thread)


class AgentJob(NamedTuple):
    """A scheduled job that the agent created. Its id is its name."""

    id: str
    schedule: str
    prompt: str
    """Packed."""
    channel: str
    session_id: str
    platform: str
    chat: str
    thread: str
    creator: str


class Token(NamedTuple):
    id: str
    digest: str
    name: str
    kind: str
    owner: str
    channel: str
    created_at: float
    expires_at: float | None = None
    revoked_at: float | None = None


class Loan(NamedTuple):
    """An action that another agent asked about. Its id is its turn's."""

    id: str
    token_id: str
    key: str
    digest: str
    call_id: str
    site: str
    """Packed: where it would run, and the files that it uses there."""
    wanted: int = 0
    """The client has come for it since it was approved."""
    released_at: float | None = None
    taken: int = 0
    """The client has been told to go ahead, which happens once."""


TABLES: Final[dict[type, str]] = {
    Event: "events",
    Line: "messages",
    Session: "sessions",
    Turn: "turns",
    Call: "calls",
    CardCopy: "cards",
    SessionGrant: "grants",
    Letter: "outbox",
    Wake: "wakeups",
    AgentJob: "jobs",
    Token: "tokens",
    Loan: "loans",
}
