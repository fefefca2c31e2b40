"""The `Chat` for Discord."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord

from adapters.chat.answers import expecting_answer_from
from adapters.chat.discord import application, buttons, markup
from adapters.chat.discord.api import Api, Refused
from adapters.chat.discord.listener import Listener
from adapters.chat.protocol import Check, Pace, Place, Post, Receiver, RetryLater
from governance.document import Document, paragraph
from governance.errors import SaysoError

MAX_CONTENT = 2000
THREAD_ARCHIVED = 50083
NO_PREVIEWS = discord.MessageFlags.suppress_embeds.flag
PRIVATE = discord.MessageFlags.ephemeral.flag
CHANNEL = "/channels/{channel_id}"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"

log = logging.getLogger(__name__)


class DiscordChat:
    name = "discord"
    overall_pace = Pace(per_second=25, burst=20)

    def __init__(self, token: str, base_url: str | None = None, accounts: Iterable[str] = ()) -> None:
        """`accounts`, such as `discord:80351110224678912`, are those whose missed direct messages are recovered."""
        self._api = Api(token, base_url)
        self._accounts = accounts
        self._deferring: dict[str, asyncio.Event] = {}
        """By token: the interactions that cannot be answered yet."""

    def pace(self, place: Place) -> Pace:
        return Pace(per_second=1, burst=5)

    def command_prefix(self, place: Place) -> str:
        return "/"

    def fits(self, document: Document) -> bool:
        return len(markup.render(document)) <= MAX_CONTENT

    async def listen(
        self, receive: Receiver, *, commands: Mapping[str, str], since: float | None, on_ready: Callable[[], None]
    ) -> None:
        app = await application.fetch(self._api)
        await application.require_spare_sessions(self._api)
        try:
            await application.sync_commands(self._api, app, commands)
        except (Refused, RetryLater) as error:
            log.warning("Discord's command menu is not up to date: %s", error)
        await Listener(
            self._api,
            receive,
            commands=commands,
            since=since,
            on_ready=on_ready,
            people=markup.user_ids(self._accounts),
            # Asking for an intent that is switched off would close the socket.
            message_content=application.may_read_content(app),
            deferring=self._deferring,
        ).serve()

    async def send(self, place: Place, post: Post, *, key: str, retry: bool) -> str:
        # The nonce stops a second copy for a few minutes. After that, a card is known by its buttons.
        if retry and post.buttons and (posted := await self._find(place, key)):
            return posted
        body = _body(post.document) | {"components": buttons.rows(post.buttons, key)}
        once = {"nonce": key, "enforce_nonce": True}
        return await self._write("POST", f"{CHANNEL}/messages", _ids(place), json=body | once)

    async def edit(self, place: Place, message_id: str, post: Post) -> None:
        path, ids = CHANNEL + "/messages/{message_id}", _ids(place) | {"message_id": message_id}
        body = _body(post.document) | {"components": buttons.rows(post.buttons)}
        try:
            await self._write("PATCH", path, ids, json=body)
        except Refused as error:
            if error.code != THREAD_ARCHIVED:
                raise
            await self._api.call("PATCH", CHANNEL, _ids(place), json={"archived": False})
            await self._write("PATCH", path, ids, json=body)

    async def attach(self, place: Place, filename: str, text: str) -> None:
        form = [
            {"name": "payload_json", "value": json.dumps({"attachments": [{"id": "0", "filename": filename}]})},
            {"name": "files[0]", "value": text.encode(errors="replace"), "filename": filename},
        ]
        await self._write("POST", f"{CHANNEL}/messages", _ids(place), form=form)

    async def answer(self, reply_token: str, text: str) -> None:
        kind, application_id, token = reply_token.split(":", 2)
        if deferred := self._deferring.get(token):
            await deferred.wait()
        ids = {"webhook_id": application_id, "webhook_token": token}
        body, thinking = _body((paragraph(text),)), f"{WEBHOOK}/messages/@original"
        # A command has left a private "thinking" message. For a click, the original is the card itself.
        if kind == "command" and text:
            await self._api.call("PATCH", thinking, ids, json=body)
        elif kind == "command":
            await self._api.call("DELETE", thinking, ids)
        elif text:
            await self._api.call("POST", WEBHOOK, ids, json=body | {"flags": NO_PREVIEWS | PRIVATE})

    async def show_typing(self, place: Place) -> None:
        await self._api.call("POST", f"{CHANNEL}/typing", _ids(place))

    async def diagnose(self) -> list[Check]:
        try:
            return await application.diagnose(self._api)
        except SaysoError as error:
            return [Check(False, str(error))]

    async def close(self) -> None:
        await self._api.close()

    async def _write(self, method: str, path: str, ids: Mapping[str, str], **request: Any) -> str:
        """The message's id, which alone shows that it was Discord that answered."""
        with expecting_answer_from("discord"):
            return str((await self._api.call(method, path, ids, **request))["id"])

    async def _find(self, place: Place, key: str) -> str | None:
        """A card that got through. Where the history is closed to the bot, a second copy beats none."""
        bot = await self._api.user()
        with suppress(Refused), expecting_answer_from("discord"):
            for message in await self._api.call("GET", f"{CHANNEL}/messages", _ids(place), params={"limit": 100}):
                if message["author"]["id"] == bot["id"] and buttons.was_sent_with(message, key):
                    return str(message["id"])
        return None


def _ids(place: Place) -> dict[str, str]:
    return {"channel_id": place.thread or place.chat}


def _body(document: Document) -> dict[str, Any]:
    """An edit is parsed afresh, so it too says whom it may ping."""
    return {
        "content": markup.render(document),
        "allowed_mentions": {"parse": [], "users": markup.mentioned_users(document)[:100]},
        "flags": NO_PREVIEWS,
    }
