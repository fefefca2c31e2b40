"""People, conversations and the bot's messages, as they look on any chat platform."""

import time
from dataclasses import dataclass, field

from adapters.chat.protocol import Place
from tests.standins.server import Changes


@dataclass(frozen=True)
class User:
    platform: str
    id: str
    name: str

    @property
    def account(self):
        return f"{self.platform}:{self.id}"


@dataclass(eq=False, repr=False)
class Conversation:
    platform: str
    chat: str
    thread: str = ""
    direct: bool = False
    parent: "Conversation | None" = None
    messages: list = field(default_factory=list)
    """The bot's, oldest first. A group's include those in its threads."""
    typing: int = 0
    """How many typing signs were shown."""
    changes: Changes = field(default_factory=Changes)

    @property
    def channel_id(self):
        return f"{self.platform}:{self.chat}"

    @property
    def place(self):
        return Place(self.platform, self.chat, self.thread)

    @property
    def cards(self):
        """The messages that have, or once had, buttons."""
        return [message for message in self.messages if message.is_card]

    @property
    def text(self):
        """All that the bot's messages and files now say."""
        return "\n".join(part for message in self.messages for part in (message.text, *message.attachments.values()))

    def with_parent(self):
        return (self,) if self.parent is None else (self, self.parent)

    def __repr__(self):
        return f"<{self.channel_id}{'/' if self.thread else ''}{self.thread}>"


@dataclass(frozen=True)
class View:
    """One version of a message, as a person sees it."""

    text: str = ""
    """With markup rendered away, and code blocks in place."""
    code: tuple = ()
    """The text of each code block."""
    buttons: dict = field(default_factory=dict)
    """Each label, in order, with whatever the platform sends back for it."""
    attachments: dict = field(default_factory=dict)
    """Each file's name and text."""
    pinged: frozenset = frozenset()
    """Accounts, and words such as `@everyone` that the platform would act on."""
    unfurled: tuple = ()
    """The URLs that the platform would fetch."""
    raw: object = field(default=None, repr=False, compare=False)
    """The payload, for a test of one platform."""


@dataclass(eq=False, repr=False)
class BotMessage:
    """Has the attributes of its latest `View`."""

    id: str
    conversation: Conversation
    history: list
    posted_at: float = field(default_factory=time.perf_counter)

    def __getattr__(self, name):
        return getattr(self.history[-1], name)

    @property
    def is_card(self):
        return any(view.buttons for view in self.history)

    def __repr__(self):
        extras = "".join(f" [{label}]" for label in (*self.buttons, *self.attachments))
        return f"<message {self.id}: {self.text[:600]!r}{extras}>"


@dataclass(eq=False)
class Action:
    """Something that a person said or clicked."""

    user: User
    conversation: Conversation
    """Where replies belong: the new thread, on a platform that opens one for a message in a group."""
    id: str
    event: object = field(default=None, repr=False)
    """What the platform delivers."""
    acknowledged: bool = False
    """The bot has confirmed it, so the platform will not deliver it again."""
    answer: str | None = None
    """What that person alone was shown: None until the bot answers, and empty if it only ended the wait."""
