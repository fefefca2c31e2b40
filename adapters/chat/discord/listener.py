"""One session on Discord's gateway, and the recovery of what was said before it began."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeAlias, cast

import discord
from discord.gateway import DiscordWebSocket

from adapters.chat.discord import incoming
from adapters.chat.discord.api import TIMEOUT_SECONDS, Api, Refused, translated_errors
from adapters.chat.protocol import Click, Message, Receiver, RetryLater
from governance.errors import SaysoError

Channel: TypeAlias = discord.TextChannel | discord.Thread | discord.DMChannel

OVERLAP_SECONDS = 60
"""Recovery starts this much early, since the two clocks may differ."""
LONGEST_GAP_SECONDS = 24 * 3600
THREAD_EXISTS = 160004
THREAD_SECONDS = 5
CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"

log = logging.getLogger(__name__)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Listener(discord.Client):
    def __init__(
        self,
        api: Api,
        receive: Receiver,
        *,
        commands: Collection[str],
        since: float | None,
        on_ready: Callable[[], None],
        people: Sequence[str],
        message_content: bool,
        deferring: dict[str, asyncio.Event],
    ) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=message_content)
        super().__init__(intents=intents, max_messages=None, max_ratelimit_timeout=TIMEOUT_SECONDS)
        self._api = api
        self._receive = receive
        self._commands = commands
        self._announce = on_ready
        self._people = people
        self._deferring = deferring
        self._last_heard = self._gap_start = since
        self._work: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        """Done one at a time, so that messages keep their order and recovered ones come first."""

    async def serve(self) -> None:
        tasks = [asyncio.create_task(self._stay_connected()), asyncio.create_task(self._do_work())]
        try:
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finished.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.close()

    async def on_connect(self) -> None:
        """A new session, to which Discord replays nothing. A resumed one does not come here."""
        if self._api.base_url:
            self.ws.gateway = DiscordWebSocket.DEFAULT_GATEWAY
        self._gap_start = self._last_heard
        self._last_heard = self._last_heard or time.time()
        self._work.put_nowait(self._recover_direct_messages)
        self._announce()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._gap_start is None:
            return
        after = _id_before(self._gap_start)
        channels: list[discord.TextChannel | discord.Thread] = [*guild.text_channels, *guild.threads]
        active = [each for each in channels if (each.last_message_id or 0) > after and _may_read_history(each)]
        self._work.put_nowait(partial(self._recover, active, after))

    async def on_message(self, message: discord.Message) -> None:
        self._work.put_nowait(partial(self._pass_on, message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Discord never sends one again, so it is journaled first. Left unanswered, it shows as having failed."""
        if (arrival := incoming.from_interaction(interaction)) is None:
            return
        private_wait = {"type": 5, "data": {"flags": discord.MessageFlags.ephemeral.flag}}
        deferral = {"type": 6} if isinstance(arrival, Click) else private_wait
        ids = {"webhook_id": interaction.id, "webhook_token": interaction.token}
        deferred = self._deferring[interaction.token] = asyncio.Event()
        try:
            await self._receive([arrival])
            with suppress(SaysoError, TimeoutError):  # The decision counts even if it cannot be answered.
                async with asyncio.timeout(3):
                    await self._api.call("POST", CALLBACK, ids, json=deferral)
        except Exception as failure:
            self._work.put_nowait(partial(_raise, failure))
        finally:
            deferred.set()
            self._deferring.pop(interaction.token, None)

    async def _stay_connected(self) -> None:
        self._api.aim_sdk()
        with translated_errors():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self.login(self._api.token)
            # It still resumes a dropped session. Any other failure is for the caller to back off from.
            await self.connect(reconnect=False)
        raise RetryLater("Discord closed the connection")

    async def _do_work(self) -> None:
        while True:
            await (await self._work.get())()

    async def _recover_direct_messages(self) -> None:
        """Discord lists none of a bot's direct chats, so each person's is asked for."""
        if self._gap_start is None:
            return
        channels: list[Channel] = []
        for user in self._people:
            # A long ration on opening chats must not keep the bot offline everywhere else.
            with _unless_refused(f"the direct chat with {user}"), suppress(discord.RateLimited):
                found = await self.http.start_private_message(user)
                if int(found["last_message_id"] or 0) > _id_before(self._gap_start):
                    channels.append(cast(discord.DMChannel, await self.fetch_channel(int(found["id"]))))
        await self._recover(channels, _id_before(self._gap_start))

    async def _recover(self, channels: Sequence[Channel], after: int) -> None:
        missed: list[discord.Message] = []
        for channel in channels:
            with _unless_refused(f"the history of {channel.id}"):
                missed += [message async for message in channel.history(after=discord.Object(after), limit=None)]
        for message in sorted(missed, key=lambda each: each.id):
            await self._pass_on(message)

    async def _pass_on(self, message: discord.Message) -> None:
        if not incoming.is_from_a_person(message):
            return
        channel: object = message.channel
        if isinstance(channel, discord.PartialMessageable):
            # Unless it is looked up, a thread would pass for a channel and escape its parent's rules.
            channel = None
            with _unless_refused(f"the channel {message.channel.id}"):
                channel = await self.fetch_channel(message.channel.id)
        assert self.user is not None
        if channel and (arrival := incoming.from_message(message, channel, self.user.id, self._commands)):
            if arrival.opens_thread and isinstance(channel, discord.TextChannel):
                arrival = await self._with_thread(arrival, channel)
            await self._receive([arrival])
        self._last_heard = max(self._last_heard or 0, message.created_at.timestamp())

    async def _with_thread(self, message: Message, channel: discord.TextChannel) -> Message:
        """A thread has the id of the message that it starts from. Without one, answers go to the channel."""
        in_channel = replace(message, opens_thread=False)
        may = channel.permissions_for(channel.guild.me)
        if not (may.create_public_threads and may.send_messages_in_threads):
            return in_channel
        ids = {"channel_id": channel.id, "message_id": message.message_id}
        body = {"name": " ".join(message.text.split())[:80] or channel.guild.me.name}
        try:
            async with asyncio.timeout(THREAD_SECONDS):
                await self._api.call("POST", "/channels/{channel_id}/messages/{message_id}/threads", ids, json=body)
        except (SaysoError, TimeoutError) as error:
            if not (isinstance(error, Refused) and error.code == THREAD_EXISTS):
                return in_channel
        return replace(message, place=replace(message.place, thread=message.message_id))


def _id_before(gap_start: float) -> int:
    start = max(gap_start - OVERLAP_SECONDS, time.time() - LONGEST_GAP_SECONDS)
    return discord.utils.time_snowflake(datetime.fromtimestamp(start, UTC))


def _may_read_history(channel: discord.TextChannel | discord.Thread) -> bool:
    """Checked beforehand, since Discord bans an address that is refused too often."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent is not None and parent.permissions_for(channel.guild.me).read_message_history


@contextmanager
def _unless_refused(what: str) -> Iterator[None]:
    try:
        with translated_errors():
            yield
    except Refused as error:
        log.warning("Cannot read %s on Discord: %s", what, error)


async def _raise(failure: Exception) -> None:
    raise failure
