"""What a test can do to any chat platform, so that one scenario runs on all of them.

async with TelegramStandIn() as chat:
    ana = chat.user("ana")
    direct = chat.direct(ana)
    await chat.say(ana, direct, "/run rm -r build")
    card = await chat.wait_for_card(direct)
    click = await chat.click(ana, card, "Approve")
    await chat.wait_for_answer(click)
    await chat.wait_for_edit(card, "Approved")
"""

import itertools
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from tests.standins.conversation import Action, BotMessage, Conversation, User, View
from tests.standins.server import PATIENCE, Changes, LoopbackServer, hang_up

__all__ = ["SPECS", "Action", "BotMessage", "ChatStandIn", "Conversation", "Fault", "User", "View"]

SPECS = Path(__file__).resolve().parents[3] / "shared" / "specs"
"""The platforms' published specifications. Payloads are checked against them where the folder exists."""


class Fault(Enum):
    RATE_LIMIT = auto()
    SERVER_ERROR = auto()
    DROP_BEFORE_POSTING = auto()
    DROP_AFTER_POSTING = auto()
    REFUSED = auto()
    """The bot is blocked, or was removed from the chat."""


@dataclass
class _PlannedFault:
    fault: Fault
    remaining: int
    conversation: Conversation | None
    cards_only: bool


class ChatStandIn(LoopbackServer):
    """All state lives here, so the bot's process may be killed and restarted at any moment."""

    name: str
    retry_after = 1
    """The seconds that a 429 asks for."""

    def __init__(self):
        super().__init__()
        self.changes = Changes()
        self.messages = []
        """The bot's, in every conversation, oldest first."""
        self.commands = {}
        """The menu that the bot registered: names and descriptions."""
        self.faults_served = 0
        self.serial = itertools.count(1001)
        self._conversations = {}
        self._messages_by_id = {}
        self._planned = {"send": [], "edit": []}
        self._refused_chats = set()

    # What each platform fills in, along with `routes`.

    @property
    def env(self):
        """The environment variables that turn this platform on."""
        raise NotImplementedError

    @property
    def config(self):
        """The value of `platforms.NAME` that points a gateway here."""
        raise NotImplementedError

    @property
    def listening(self):
        """Whether a bot is polling or connected. Call `changes.notify()` when this changes."""
        raise NotImplementedError

    def adapter(self):
        """A new instance of the product's adapter, pointed here."""
        raise NotImplementedError

    def new_id(self, kind):
        """An id in the platform's format, for a `user`, `group` or `thread`."""
        raise NotImplementedError

    def direct_chat_id(self, user):
        raise NotImplementedError

    async def say(self, user, conversation, text, *, addressed=True, reply_to=None, forwarded=False, edited=False):
        """Type `text`, and return the `Action`.

        `addressed` mentions the bot in a group, and `/name` is typed in the way that works there. `reply_to` is one of
        the bot's messages. With `edited`, the text arrives only as an edit of an earlier message.
        """
        raise NotImplementedError

    async def press(self, user, message, button):
        """Click with `button`, a value of `View.buttons` or a made-up one, and return the `Action`."""
        raise NotImplementedError

    async def redeliver(self, action):
        """Deliver it again, as if its acknowledgement had been lost."""
        raise NotImplementedError

    def fault_response(self, fault):
        """The platform's answer for RATE_LIMIT, SERVER_ERROR or REFUSED."""
        raise NotImplementedError

    # People and places.

    @property
    def platforms(self):
        """The `platforms:` section of a gateway's config."""
        return {self.name: self.config}

    def user(self, name):
        return User(self.name, self.new_id("user"), name)

    def direct(self, user):
        chat = self.direct_chat_id(user)
        return self.find_conversation(chat) or self.add_conversation(Conversation(self.name, chat, direct=True))

    def group(self):
        return self.add_conversation(Conversation(self.name, self.new_id("group")))

    def thread(self, group=None, thread_id=None):
        """A thread or topic of `group`, or of a new group."""
        group = group or self.group()
        thread_id = thread_id or self.new_id("thread")
        return self.add_conversation(Conversation(self.name, group.chat, thread_id, group.direct, parent=group))

    async def click(self, user, message, label):
        """Click the button with this label. One since removed still works, as on a screen that has not refreshed."""
        for view in reversed(message.history):
            if label in view.buttons:
                return await self.press(user, message, view.buttons[label])
        raise AssertionError(f"{message} never had a button {label!r}")

    # Waiting. `text` is looked for in the latest version of a message; `after` skips that many messages.

    async def wait_for(self, condition, what="the condition", *, conversation=None, timeout=PATIENCE):
        """The first true value of `condition()`. Naming the conversation spares a try at every change elsewhere."""
        scope = conversation or self

        def explain():
            seen = "".join(f"\n  {message.conversation} {message}" for message in scope.messages[-20:]) or " nothing"
            refused = "".join(f"\nViolation: {violation}" for violation in self.violations)
            return f"still waiting for {what}. The bot has posted:{seen}{refused}"

        return await scope.changes.expect(condition, explain, timeout)

    async def wait_until_listening(self, timeout=PATIENCE):
        await self.wait_for(lambda: self.listening, "the bot to connect", timeout=timeout)

    async def wait_for_message(self, conversation, text="", *, after=0, timeout=PATIENCE):
        def find():
            return next((message for message in conversation.messages[after:] if text in message.text), None)

        return await self.wait_for(find, f"a message with {text!r}", conversation=conversation, timeout=timeout)

    async def wait_for_card(self, conversation, text="", *, after=0, timeout=PATIENCE):
        """The first message with `text` that has buttons now."""

        def find():
            return next((each for each in conversation.messages[after:] if each.buttons and text in each.text), None)

        return await self.wait_for(find, f"a card with {text!r}", conversation=conversation, timeout=timeout)

    async def wait_for_edit(self, message, text="", *, timeout=PATIENCE):
        def find():
            return len(message.history) > 1 and text in message.text and message

        what = f"message {message.id} to be edited to hold {text!r}"
        return await self.wait_for(find, what, conversation=message.conversation, timeout=timeout)

    async def wait_for_answer(self, action, text="", *, timeout=PATIENCE):
        """The private answer to a click. Name some `text` if a platform may end the wait before it shows any."""

        def answered():
            return action.answer is not None and text in action.answer

        try:
            await self.wait_for(answered, f"an answer with {text!r}", conversation=action.conversation, timeout=timeout)
        except AssertionError as failure:
            raise AssertionError(f"{failure}\nThe answer so far: {action.answer!r}") from None
        return action.answer

    async def wait_for_acknowledgement(self, action, *, timeout=PATIENCE):
        what = f"{action} to be acknowledged"
        await self.wait_for(lambda: action.acknowledged, what, conversation=action.conversation, timeout=timeout)

    async def wait_for_typing(self, conversation, *, timeout=PATIENCE):
        await self.wait_for(lambda: conversation.typing, "a typing sign", conversation=conversation, timeout=timeout)

    # Faults. See also `drop_connections`, `go_down` and `come_back`.

    def fail_sends(self, fault, count=1, *, conversation=None, cards_only=False):
        self._planned["send"].append(_PlannedFault(fault, count, conversation, cards_only))

    def fail_edits(self, fault, count=1, *, conversation=None):
        self._planned["edit"].append(_PlannedFault(fault, count, conversation, cards_only=False))

    def stop_failing(self):
        self._planned = {"send": [], "edit": []}

    def refuse(self, conversation):
        """Refuse all that the bot sends to this chat from now on."""
        self._refused_chats.add(conversation.chat)

    # For the platforms' request handlers.

    def add_conversation(self, conversation):
        self._conversations[conversation.chat, conversation.thread] = conversation
        return conversation

    def find_conversation(self, chat, thread=""):
        return self._conversations.get((chat, thread))

    def find_message(self, chat, message_id):
        return self._messages_by_id.get((chat, message_id))

    def serve(self, request, kind, conversation, view, perform):
        """The response to a `send` or an `edit`: that of `perform()`, which records it, unless a fault is due."""
        fault = self._next_fault(kind, conversation, view)
        if fault is None:
            return perform()
        self.faults_served += 1
        self.changed(conversation)
        if fault is Fault.DROP_AFTER_POSTING:
            perform()
        if fault in (Fault.DROP_BEFORE_POSTING, Fault.DROP_AFTER_POSTING):
            return hang_up(request)
        return self.fault_response(fault)

    def record_post(self, conversation, message_id, view):
        message = BotMessage(message_id, conversation, [view])
        self._messages_by_id[conversation.chat, message_id] = message
        for scope in (self, *conversation.with_parent()):
            scope.messages.append(message)
        self.changed(conversation)
        return message

    def record_edit(self, message, view):
        message.history.append(view)
        self.changed(message.conversation)

    def record_typing(self, conversation):
        for scope in conversation.with_parent():
            scope.typing += 1
        self.changed(conversation)

    def record_acknowledgement(self, action):
        action.acknowledged = True
        self.changed(action.conversation)

    def record_answer(self, action, text):
        action.answer = text
        self.changed(action.conversation)

    def changed(self, conversation):
        for scope in (self, *conversation.with_parent()):
            scope.changes.notify()

    def _next_fault(self, kind, conversation, view):
        if conversation.chat in self._refused_chats:
            return Fault.REFUSED
        for plan in self._planned[kind]:
            here = plan.conversation is None or plan.conversation in conversation.with_parent()
            if plan.remaining and here and (view.buttons or not plan.cards_only):
                plan.remaining -= 1
                return plan.fault
        return None
