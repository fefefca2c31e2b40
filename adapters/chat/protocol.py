"""What the gateway needs from a chat platform."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias, runtime_checkable

from governance.document import Button, Document
from governance.errors import SaysoError


@dataclass(frozen=True, slots=True)
class Place:
    """One conversation. `platform:chat` is the id that `channels` lists; for a thread, that of its parent."""

    platform: str
    chat: str
    thread: str = ""

    @property
    def channel_id(self) -> str:
        return f"{self.platform}:{self.chat}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrival:
    key: str
    """The same for every delivery of the same thing, and unique on its platform."""
    place: Place
    direct: bool
    account: str
    """Who did it, such as `telegram:1001`."""
    name: str
    reply_token: str = ""
    """Set where the platform waits for `Chat.answer`."""
    unheard_since: float | None = None
    """Set where nothing is replayed: all that was said before then has been handed over. It is the next `since`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Message(Arrival):
    """Edits and bots' messages never become one. A native slash command does, with the text `/name arguments`."""

    text: str
    """As typed: the platform's escapes undone, and the mention of the bot removed."""
    sent_at: float
    """By the platform's clock."""
    message_id: str = ""
    """A number that rises within a chat, as those from `send` do. Empty for a native slash command."""
    addressed: bool
    """It mentions the bot, replies to it or is a command for it. True in direct messages."""
    reply_to: str = ""
    """The id of the bot's message that it answers."""
    secondhand: bool = False
    """Forwarded, or sent anonymously or through a bot, so it is not its sender's own word."""
    opens_thread: bool = False
    """It was said in the channel itself, and `place` is the new thread that answers go to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Click(Arrival):
    message_id: str
    data: str


@dataclass(frozen=True, slots=True)
class Migration:
    """A chat has a new id."""

    platform: str
    old_chat: str
    new_chat: str


Incoming: TypeAlias = Message | Click | Migration
Receiver: TypeAlias = Callable[[Sequence[Incoming]], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Post:
    document: Document
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True, slots=True)
class Pace:
    per_second: float
    burst: int


@dataclass(frozen=True, slots=True)
class Check:
    ok: bool
    detail: str
    """What was found, or what to fix."""


class RetryLater(SaysoError):
    """The platform is unreachable or busy. The message may or may not have been posted."""

    def __init__(self, reason: str, after: float | None = None) -> None:
        super().__init__(reason)
        self.after = after


class Undeliverable(SaysoError):
    """No retry will help."""


class ChatMoved(SaysoError):
    def __init__(self, new_chat: str) -> None:
        super().__init__(f"the chat is now {new_chat}")
        self.new_chat = new_chat


class Misconfigured(SaysoError):
    """The platform refuses the token, or lacks a scope or intent."""


class Chat(Protocol):
    """Sending works whether or not `listen` runs. Calls try once, and raise only the four errors above."""

    name: str
    overall_pace: Pace

    def pace(self, place: Place) -> Pace:
        """The platform's limit for the chat that `place` is in."""

    def command_prefix(self, place: Place) -> str:
        """What to type before a command's name there: `/`, or `@sayso ` in a Slack thread."""

    def fits(self, document: Document) -> bool:
        """Whether one message holds it whole."""

    async def listen(
        self, receive: Receiver, *, commands: Mapping[str, str], since: float | None, on_ready: Callable[[], None]
    ) -> None:
        """Serve until cancelled, or raise: the caller backs off and calls again.

        Nothing is acknowledged until `receive` has returned. `commands` maps names to descriptions, for the platform's
        menu. `since` is up to when the gateway has heard all, for a platform that does not replay what was missed.
        """

    async def send(self, place: Place, post: Post, *, key: str, retry: bool) -> str:
        """Return the message id. `key`, at most 25 characters, lets a retry find a copy that did get through."""

    async def edit(self, place: Place, message_id: str, post: Post) -> None: ...

    async def attach(self, place: Place, filename: str, text: str) -> None: ...

    async def answer(self, reply_token: str, text: str) -> None:
        """End the platform's wait, showing `text` (200 characters at most; may be empty) to that person alone."""

    async def show_typing(self, place: Place) -> None:
        """Lasts about five seconds. Does nothing where the platform has no such sign."""

    async def diagnose(self) -> list[Check]: ...

    async def close(self) -> None: ...


@runtime_checkable
class Numbered(Protocol):
    """A `Chat` that cannot find a message by its key, but numbers messages in order and can tell what one says."""

    async def examine(self, place: Place, message_id: int, *, retry: bool) -> str | None:
        """Take the buttons off a message and return its text, which may be empty if it had none.

        None if the bot has no such message there. `retry` says that an earlier call may have taken them off.
        """
