"""Telegram's Bot API on loopback."""

import asyncio
import contextlib
import itertools
import json
import re
import time
from dataclasses import dataclass, replace
from urllib.parse import unquote

from aiohttp import web

from tests.standins.chat import Action, ChatStandIn, Fault, View
from tests.standins.server import Changes
from tests.standins.telegram_rules import Refusal, buttons_of, check_against_specification, detect, units, view_of

_TEXT_FIELDS = {"text", "caption", "callback_query_id", "action", "parse_mode", "language_code"}
_COMMAND = re.compile(r"/\w+(?=\s|$)")


@dataclass(eq=False)
class _Queued:
    update: dict
    action: Action | None
    replay: bool = False
    """Served once whatever the offset, as if the poll that confirmed it had been lost."""


class TelegramStandIn(ChatStandIn):
    name = "telegram"
    token = "7000000001:AAHloopback-standin_0123456789abcdefg"
    username = "sayso_test_bot"

    def __init__(self):
        super().__init__()
        self.privacy_mode = False
        self.webhook = ""
        self.unknown_users = set()
        """The ids of people whom the bot cannot mention."""
        self.calls = []
        """The name of each method called, with the time."""
        self.update_ids = itertools.count(500_000_001)
        self._queue = []
        self._queue_changes = Changes()
        self._poll = None
        self._open_clicks = {}
        self._migrated = {}
        self._said = set()
        self._methods = {
            "getMe": lambda request, parameters: _ok(self._describe_bot()),
            "deleteWebhook": self._delete_webhook,
            "setMyCommands": self._set_commands,
            "sendMessage": self._send_message,
            "sendDocument": self._send_document,
            "editMessageText": self._edit_message,
            "editMessageReplyMarkup": self._edit_buttons,
            "sendChatAction": self._show_typing,
            "answerCallbackQuery": self._answer_click,
        }

    @property
    def env(self):
        return {"TELEGRAM_BOT_TOKEN": self.token}

    @property
    def config(self):
        return {"base_url": self.url}

    @property
    def listening(self):
        return self._poll is not None

    @property
    def bot(self):
        return {
            "id": int(self.token.partition(":")[0]),
            "is_bot": True,
            "first_name": "Sayso",
            "username": self.username,
        }

    def adapter(self):
        from adapters.chat.telegram import TelegramChat

        return TelegramChat(self.token, self.url)

    def new_id(self, kind):
        return str(-1_002_000_000_000 - next(self.serial) if kind == "group" else next(self.serial))

    def direct_chat_id(self, user):
        return user.id

    async def say(
        self, user, conversation, text, *, addressed=True, reply_to=None, forwarded=False, edited=False, fields=None
    ):
        """`fields` overrides those of Telegram's Message; None removes one."""
        conversation = reply_to.conversation if reply_to else conversation
        command = _COMMAND.match(text)
        if addressed and not conversation.direct and not reply_to:
            text = f"{command[0]}@{self.username}{text[command.end() :]}" if command else f"@{self.username} {text}"
        message = self._message(conversation, next(self.serial), _person(user), text=text, entities=detect(text))
        if reply_to:
            message["reply_to_message"] = self._bot_message(reply_to)
            if not conversation.direct:
                message.setdefault("message_thread_id", int(reply_to.id))
        if forwarded:
            message["forward_origin"] = {"type": "user", "date": message["date"], "sender_user": _person(user)}
        if edited:
            message["edit_date"] = message["date"]
        message = {name: value for name, value in {**message, **(fields or {})}.items() if value is not None}
        action = Action(user, conversation, str(message["message_id"]))
        self._said.add((conversation.chat, action.id))
        if not self.privacy_mode or conversation.direct or reply_to or text.startswith("/"):
            self.push({"edited_message" if edited else "message": message}, action)
        return action

    async def press(self, user, message, button):
        action = Action(user, message.conversation, str(next(self.serial)))
        self._open_clicks[action.id] = action
        query = {"id": action.id, "from": _person(user), "chat_instance": message.conversation.chat, "data": button}
        self.push({"callback_query": {**query, "message": self._bot_message(message)}}, action)
        return action

    async def redeliver(self, action):
        action.acknowledged = False
        self._queue.insert(0, _Queued(action.event, action, replay=True))
        self._queue_changes.notify()

    def push(self, update, action=None):
        """Queue any update, given without its id."""
        update = {"update_id": next(self.update_ids), **update}
        if action:
            action.event = update
        self._queue.append(_Queued(update, action))
        self._queue_changes.notify()

    def expire(self, click):
        """Let the time for answering it run out."""
        del self._open_clicks[click.id]

    def migrate(self, group, user, *, announce=True):
        """Make it a supergroup, which is returned."""
        new = self._migrated[group.chat] = self.group()
        if announce:
            old_id, new_id, sender = int(group.chat), int(new.chat), _person(user)
            self.push({"message": self._message(group, next(self.serial), sender, migrate_to_chat_id=new_id)})
            self.push({"message": self._message(new, next(self.serial), sender, migrate_from_chat_id=old_id)})
        return new

    def fault_response(self, fault):
        if fault is Fault.RATE_LIMIT:
            wait = self.retry_after
            return _error(Refusal(f"Too Many Requests: retry after {wait}", 429, retry_after=wait))
        if fault is Fault.REFUSED:
            return _error(Refusal("Forbidden: bot was blocked by the user", 403))
        return _error(Refusal("Bad Gateway", 502))

    def routes(self):
        return [web.route("*", "/bot{token}/{method}", self._handle)]

    def check(self, method, parameters):
        check_against_specification(method, parameters)

    async def _handle(self, request):
        method = request.match_info["method"]
        self.calls.append((method, time.perf_counter()))
        try:
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401, fault=False)
            parameters = {name: _decoded(name, value) for name, value in (await request.post()).items()}
            self.check(method, parameters)
            if method == "getUpdates":
                return await self._get_updates(parameters)
            if method not in self._methods:
                raise Refusal(f"Not Found: {method}", 404)
            return self._methods[method](request, parameters)
        except Refusal as refusal:
            if refusal.fault:
                self.violations.append(f"{method}: {refusal}")
            return _error(refusal)

    async def _get_updates(self, parameters):
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409, fault=False)
        offset = parameters.get("offset", 0)

        def is_due(queued):
            return queued.replay or queued.update["update_id"] >= offset

        for queued in self._queue:
            if not is_due(queued) and queued.action:
                self.record_acknowledgement(queued.action)
        self._queue = list(filter(is_due, self._queue))
        poll = self._poll = object()
        self._queue_changes.notify()
        self.changes.notify()
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(parameters.get("timeout", 0)):
                    await self._queue_changes.until(lambda: self._poll is not poll or any(map(is_due, self._queue)))
            if self._poll is not poll:
                raise Refusal("Conflict: terminated by other getUpdates request", 409, fault=False)
        finally:
            if self._poll is poll:
                self._poll = None
                self.changes.notify()
        batch = list(itertools.islice(filter(is_due, self._queue), parameters.get("limit", 100)))
        for queued in batch:
            queued.replay = False
        return _ok([queued.update for queued in batch])

    def _describe_bot(self):
        return {**self.bot, "can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def _delete_webhook(self, request, parameters):
        if parameters.get("drop_pending_updates"):
            self._queue.clear()
        self.webhook = ""
        return _ok(True)

    def _set_commands(self, request, parameters):
        commands = {each["command"]: each["description"] for each in parameters["commands"]}
        if not all(re.fullmatch("[a-z0-9_]{1,32}", name) and 0 < len(text) <= 256 for name, text in commands.items()):
            raise Refusal("Bad Request: BOT_COMMAND_INVALID")
        self.commands = commands
        self.changes.notify()
        return _ok(True)

    def _send_message(self, request, parameters):
        return self._post(request, parameters, self._view(parameters))

    def _send_document(self, request, parameters):
        filename, content = parameters["document"]
        if not 0 < len(content) <= 50_000_000:
            raise Refusal("Bad Request: file must be non-empty, and 50 MB at most")
        return self._post(request, parameters, View(attachments={filename: content.decode()}, raw={}))

    def _post(self, request, parameters, view):
        conversation = self._conversation(parameters)

        def post():
            return _ok(self._bot_message(self.record_post(conversation, str(next(self.serial)), view)))

        return self.serve(request, "send", conversation, view, post)

    def _edit_message(self, request, parameters):
        return self._edit(request, self._editable(parameters), self._view(parameters))

    def _edit_buttons(self, request, parameters):
        message = self._editable(parameters)
        buttons = buttons_of(parameters.get("reply_markup", {}))
        return self._edit(request, message, replace(message.history[-1], buttons=buttons))

    def _editable(self, parameters):
        address = (self._conversation(parameters).chat, str(parameters["message_id"]))
        if address in self._said:
            raise Refusal("Bad Request: message can't be edited", fault=False)
        if not (message := self.find_message(*address)):
            raise Refusal("Bad Request: message to edit not found", fault=False)
        return message

    def _edit(self, request, message, view):
        if view == message.history[-1] and view.raw.get("entities") == message.raw.get("entities"):
            raise Refusal("Bad Request: message is not modified", fault=False)

        def edit():
            self.record_edit(message, view)
            return _ok(self._bot_message(message))

        return self.serve(request, "edit", message.conversation, view, edit)

    def _show_typing(self, request, parameters):
        self.record_typing(self._conversation(parameters))
        return _ok(True)

    def _answer_click(self, request, parameters):
        if units(parameters.get("text", "")) > 200:
            raise Refusal("Bad Request: MESSAGE_TOO_LONG")
        if not (click := self._open_clicks.pop(parameters["callback_query_id"], None)):
            raise Refusal("Bad Request: query is too old and response timeout expired", fault=False)
        self.record_answer(click, parameters.get("text", ""))
        return _ok(True)

    def _view(self, parameters):
        if any(str(each.get("user", {}).get("id")) in self.unknown_users for each in parameters.get("entities", [])):
            raise Refusal("Bad Request: ENTITY_MENTION_USER_INVALID", fault=False)
        return view_of(parameters)

    def _conversation(self, parameters):
        chat, topic = str(parameters["chat_id"]), str(parameters.get("message_thread_id", ""))
        if new := self._migrated.get(chat):
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(description, fault=False, migrate_to_chat_id=int(new.chat))
        if not self.find_conversation(chat):
            raise Refusal("Bad Request: chat not found", fault=False)
        if not (conversation := self.find_conversation(chat, topic)):
            raise Refusal("Bad Request: message thread not found")
        return conversation

    def _bot_message(self, message):
        return self._message(message.conversation, int(message.id), self.bot, text=message.text)

    def _message(self, conversation, message_id, sender, **fields):
        chat = {"id": int(conversation.chat), "type": "private" if conversation.direct else "supergroup"}
        message = {"message_id": message_id, "date": int(time.time()), "chat": chat, "from": sender}
        if conversation.thread:
            topic = {"name": "Topic", "icon_color": 7322096}
            opening = {
                **message,
                "message_id": int(conversation.thread),
                "from": self.bot,
                "forum_topic_created": topic,
            }
            message |= {"message_thread_id": int(conversation.thread), "is_topic_message": True}
            message["reply_to_message"] = opening
        return message | fields


def _person(user):
    return {"id": int(user.id), "is_bot": False, "first_name": user.name}


def _decoded(name, value):
    """A form's values are JSON, except for plain strings and files."""
    if isinstance(value, web.FileField):
        with value.file:
            return unquote(value.filename), value.file.read()
    with contextlib.suppress(ValueError):
        return value if name in _TEXT_FIELDS else json.loads(value)
    return value


def _ok(result):
    return web.json_response({"ok": True, "result": result})


def _error(refusal):
    body = {"ok": False, "error_code": refusal.status, "description": str(refusal)}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    return web.json_response(body, status=refusal.status)
