"""The `Chat` for Telegram."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, LinkPreviewOptions, Message, Update, User, error
from telegram.constants import CallbackQueryLimit, ChatAction, FileSizeLimit

from adapters.chat.answers import WRONG_SHAPE, expecting_answer_from
from adapters.chat.protocol import (
    ChatMoved,
    Check,
    Misconfigured,
    Pace,
    Place,
    Post,
    Receiver,
    RetryLater,
    Undeliverable,
)
from adapters.chat.telegram.incoming import PLATFORM, translate
from adapters.chat.telegram.outgoing import Formatted, keyboard
from adapters.chat.telegram.transport import BadSetting, Transport
from governance.document import Button, Document
from governance.errors import SaysoError

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

_LONG_POLL = 30
_HEAD_START = 0.005
"""For the work that a lone update causes, which building the next poll would hold up. Under load there is no pause."""
_WANTED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_DIRECT_PACE = Pace(1, burst=5)
_GROUP_PACE = Pace(20 / 60, burst=5)
_UNCHANGED = "message is not modified"
_NOT_THE_BOTS = re.compile("message to edit not found|message can't be edited|message_id_invalid", re.IGNORECASE)
_PLACEHOLDER = Button("…", "…")
_LONGEST_TOAST = 60
"""A longer answer goes in a dialog, since a toast fades before it is read."""


class TelegramChat:
    name = PLATFORM
    overall_pace = Pace(30, burst=30)

    def __init__(self, token: str, base_url: str | None = None) -> None:
        self._transport = Transport(token, base_url or "https://api.telegram.org")
        self._bot = Bot("withheld", request=self._transport, get_updates_request=self._transport)

    def pace(self, place: Place) -> Pace:
        return _GROUP_PACE if place.chat.startswith("-") else _DIRECT_PACE

    def command_prefix(self, place: Place) -> str:
        return "/"

    def fits(self, document: Document) -> bool:
        return Formatted(document).fits

    async def username(self) -> str:
        """Without the `@`. Opening `https://t.me/USERNAME?start=CODE` sends the bot `/start CODE`."""
        return (await self._identity()).username or ""

    async def listen(
        self, receive: Receiver, *, commands: Mapping[str, str], since: float | None, on_ready: Callable[[], None]
    ) -> None:
        """Polls by itself, since the library's updater confirms an update before anything has handled it."""
        updates = await self._poll(offset=None, wait=0)
        bot = await self._identity()
        on_ready()
        menu = asyncio.create_task(self._publish_menu(commands))
        try:
            while True:
                if arrivals := [arrival for update in updates if (arrival := translate(update, bot, commands))]:
                    await receive(arrivals)
                    if len(arrivals) == 1:
                        await asyncio.sleep(_HEAD_START)
                # An offset confirms all before it. None is kept, since ids start again at random after an idle week.
                updates = await self._poll(updates[-1].update_id + 1 if updates else None, _LONG_POLL)
        finally:
            menu.cancel()

    async def send(self, place: Place, post: Post, *, key: str, retry: bool) -> str:
        """Telegram keeps no key, so a retry may post a second copy. `examine` finds the first."""
        markup = keyboard(post.buttons) if post.buttons else None
        send = partial(self._bot.send_message, place.chat, message_thread_id=_topic(place), reply_markup=markup)
        with _translated_errors():
            return str((await _write(send, post.document)).message_id)

    async def edit(self, place: Place, message_id: str, post: Post) -> None:
        markup = keyboard(post.buttons)
        edit = partial(self._bot.edit_message_text, chat_id=place.chat, message_id=int(message_id), reply_markup=markup)
        with _translated_errors(harmless=_UNCHANGED):
            await _write(edit, post.document)

    async def examine(self, place: Place, message_id: int, *, retry: bool) -> str | None:
        """A bot cannot read a chat's history, but an edit that changes one of its own messages returns it."""
        if retry:
            await self._set_buttons(place, message_id, [_PLACEHOLDER])
        return await self._set_buttons(place, message_id, [])

    async def attach(self, place: Place, filename: str, text: str) -> None:
        content = text.encode(errors="backslashreplace") or b"\n"
        if len(content) > FileSizeLimit.FILESIZE_UPLOAD:
            raise Undeliverable(f"{filename} is over Telegram's limit of 50 MB.")
        with _translated_errors():
            await self._bot.send_document(
                place.chat, content, filename=filename, message_thread_id=_topic(place), read_timeout=120
            )

    async def answer(self, reply_token: str, text: str) -> None:
        shown = text.encode("utf-16-le", "replace")[: 2 * CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        with _translated_errors(harmless="query is too old"):
            await self._bot.answer_callback_query(
                reply_token, shown.decode("utf-16-le", "ignore") or None, show_alert=len(text) > _LONGEST_TOAST
            )

    async def show_typing(self, place: Place) -> None:
        with _translated_errors():
            await self._bot.send_chat_action(place.chat, ChatAction.TYPING, message_thread_id=_topic(place))

    async def diagnose(self) -> list[Check]:
        """Does not poll, which would cut off a running gateway."""
        try:
            bot = await self._identity()
        except SaysoError as problem:
            return [Check(False, str(problem))]
        checks = [Check(True, f"The token works, for @{bot.username}.")]
        if not bot.can_join_groups:
            checks.append(Check(True, "The bot cannot be added to groups. To allow it: /setjoingroups at @BotFather."))
        elif not bot.can_read_all_group_messages:
            advice = "To let it hear mentions: /setprivacy at @BotFather, Disable, then add it to each group again."
            checks.append(Check(True, f"Privacy mode is on: in groups the bot hears commands and replies. {advice}"))
        return checks

    async def close(self) -> None:
        await self._transport.shutdown()

    async def _set_buttons(self, place: Place, message_id: int, buttons: Sequence[Button]) -> str | None:
        with _translated_errors(harmless=_UNCHANGED):
            try:
                edited = await self._bot.edit_message_reply_markup(place.chat, message_id, None, keyboard(buttons))
            except error.BadRequest as refusal:
                if _NOT_THE_BOTS.search(refusal.message):
                    return None
                raise
            if isinstance(edited, Message) and edited.text:
                return edited.text
        return ""

    async def _identity(self) -> User:
        with _translated_errors():
            return await self._bot.get_me()

    async def _poll(self, offset: int | None, wait: int) -> Sequence[Update]:
        with _translated_errors():
            try:
                return await self._bot.get_updates(offset, timeout=wait, allowed_updates=_WANTED_UPDATES)
            except error.Conflict as conflict:
                if "webhook is active" not in conflict.message:
                    raise
                _log.warning("Removing this Telegram bot's webhook, since a bot that has one cannot poll.")
                await self._bot.delete_webhook()
                return ()
            except WRONG_SHAPE:
                # One update that the library cannot parse would otherwise block all that follow it, for a day.
                return [_parsed(raw) for raw in await self._bot.do_api_request("getUpdates", {"offset": offset})]

    async def _publish_menu(self, commands: Mapping[str, str]) -> None:
        try:
            if commands:
                with _translated_errors():
                    await self._bot.set_my_commands(list(commands.items()))
        except SaysoError as problem:
            _log.warning("Telegram's command menu was not updated: %s", problem)


def _topic(place: Place) -> int | None:
    return int(place.thread) if place.thread else None


def _parsed(raw: dict[str, Any]) -> Update:
    try:
        return Update.de_json(raw)
    except WRONG_SHAPE:
        _log.warning("Skipping Telegram update %s, which cannot be parsed.", raw["update_id"])
        return Update(raw["update_id"])


async def _write(method: Callable[..., Awaitable[_Result]], document: Document, *, mentions: bool = True) -> _Result:
    formatted = Formatted(document, mentions=mentions)
    if not formatted.fits:
        raise Undeliverable("The message is too long for Telegram.")
    text, entities = formatted.content()
    try:
        return await method(text=text, entities=entities, link_preview_options=_NO_PREVIEW)
    except error.BadRequest as refusal:
        # An approver whom the bot has never met must not keep a card from the others.
        if "user" in refusal.message.lower() and any(entity.user for entity in entities):
            return await _write(method, document, mentions=False)
        raise


@contextmanager
def _translated_errors(harmless: str | None = None) -> Iterator[None]:
    try:
        with expecting_answer_from(PLATFORM):
            yield
    except BadSetting as problem:
        raise Misconfigured(problem.message) from None
    except error.InvalidToken:
        raise Misconfigured("Telegram refused TELEGRAM_BOT_TOKEN. @BotFather shows the right one: /token.") from None
    except error.ChatMigrated as migration:
        raise ChatMoved(str(migration.new_chat_id)) from None
    except error.RetryAfter as flood:
        wait = flood.retry_after
        seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
        raise RetryLater("Telegram's rate limit was reached.", seconds) from None
    except error.Conflict:
        raise RetryLater("Another program is using this Telegram bot. Stop it, or give each its own bot.") from None
    except (error.BadRequest, error.Forbidden) as refusal:
        if not (harmless and harmless in refusal.message.lower()):
            raise Undeliverable(f"Telegram refused it: {refusal.message}") from None
    except error.TelegramError as problem:
        raise RetryLater(f"Telegram cannot be reached: {problem.message[:200]}") from None
