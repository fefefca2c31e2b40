"""The `Chat` for Slack."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from adapters.chat.protocol import Check, Misconfigured, Pace, Place, Post, Receiver, Undeliverable
from adapters.chat.slack import blocks
from adapters.chat.slack.api import Api, translated_errors
from adapters.chat.slack.incoming import OWN_COMMAND
from adapters.chat.slack.listener import Listener
from governance.document import Document
from governance.errors import SaysoError

SCOPES = {
    "app_mentions:read": "hear mentions",
    "channels:history": "hear replies in public channels",
    "chat:write": "post",
    "commands": "take slash commands",
    "files:write": "attach long text",
    "groups:history": "hear replies in private channels",
    "im:history": "hear direct messages",
    "mpim:history": "hear replies in group messages",
    "users:read": "learn people's names",
}
HISTORY_PAGE = 200


class SlackChat:
    name = "slack"
    overall_pace = Pace(per_second=10, burst=30)

    def __init__(self, bot_token: str, app_token: str, base_url: str | None = None) -> None:
        self._api = Api(bot_token, app_token, base_url)

    def pace(self, place: Place) -> Pace:
        return Pace(per_second=1, burst=5)

    def command_prefix(self, place: Place) -> str:
        if not place.thread:
            return f"/{OWN_COMMAND} "
        return f"@{self._api.identity.handle if self._api.identity else OWN_COMMAND} "

    def fits(self, document: Document) -> bool:
        return blocks.fits(document)

    async def listen(
        self, receive: Receiver, *, commands: Mapping[str, str], since: float | None, on_ready: Callable[[], None]
    ) -> None:
        """The command menu is in the app's manifest, and Slack itself sends missed events again."""
        identity = await self._api.identify()
        await Listener(self._api, identity.user_id, receive, commands).run(on_ready)

    async def send(self, place: Place, post: Post, *, key: str, retry: bool) -> str:
        metadata = {"event_type": "sayso_message", "event_payload": {"key": key}}
        if retry and (posted := await self._find(place, metadata)):
            return posted
        with translated_errors():
            response = await self._api.client.chat_postMessage(
                channel=place.chat,
                thread_ts=place.thread or None,
                metadata=metadata,
                mrkdwn=False,
                unfurl_links=False,
                unfurl_media=False,
                **blocks.message(post),
            )
            return str(response.data["ts"])  # type: ignore[call-overload]

    async def edit(self, place: Place, message_id: str, post: Post) -> None:
        with translated_errors():
            await self._api.client.chat_update(channel=place.chat, ts=message_id, **blocks.edited_message(post))

    async def attach(self, place: Place, filename: str, text: str) -> None:
        content = text.encode(errors="replace")
        with translated_errors():
            await self._api.client.files_upload_v2(
                channel=place.chat, thread_ts=place.thread or None, filename=filename, content=content
            )

    async def answer(self, reply_token: str, text: str) -> None:
        if not text:
            return
        message = blocks.private_message(text)
        # A command's response URL works even where the bot is no member, but cannot reach into a thread.
        if reply_token.startswith("http"):
            await self._api.respond(reply_token, message | {"response_type": "ephemeral"})
            return
        channel, thread, user = reply_token.split(":")
        with translated_errors():
            await self._api.client.chat_postEphemeral(
                channel=channel, user=user, thread_ts=thread or None, parse="none", **message
            )

    async def show_typing(self, place: Place) -> None:
        """Slack has no typing sign for apps."""

    async def diagnose(self) -> list[Check]:
        try:
            bot = await self._api.identify()
        except SaysoError as error:
            checks = [Check(False, str(error))]
        else:
            checks = [Check(True, f"SLACK_BOT_TOKEN is @{bot.handle} in {bot.workspace}")]
            checks += [
                Check(False, f"SLACK_BOT_TOKEN lacks the scope {scope}, to {purpose}: add it and reinstall the app")
                for scope, purpose in SCOPES.items()
                if scope not in bot.scopes
            ]
        try:
            await self._api.socket_url()
        except SaysoError as error:
            return [*checks, Check(False, str(error))]
        return [*checks, Check(True, "SLACK_APP_TOKEN opens Socket Mode")]

    async def close(self) -> None:
        await self._api.close()

    async def _find(self, place: Place, metadata: Mapping[str, Any]) -> str | None:
        """A copy that got through. Where the history is closed to the bot, a second copy beats none."""
        bot = self._api.identity or await self._api.identify()
        query: dict[str, Any] = {"channel": place.chat, "include_all_metadata": True, "limit": HISTORY_PAGE}
        with suppress(Misconfigured, Undeliverable), translated_errors():
            if place.thread:  # Listed oldest first, so the copy is on the last page.
                pages = await self._api.client.conversations_replies(ts=place.thread, **query)
                messages = [message async for page in pages for message in page["messages"]]
            else:
                messages = (await self._api.client.conversations_history(**query))["messages"]
            for message in messages:
                if message.get("user") == bot.user_id and message.get("metadata") == metadata:
                    return str(message["ts"])
        return None
