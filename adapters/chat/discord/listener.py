"""The bot's connection to Discord's gateway, which hands over what is said in the order that it was said."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord.gateway import DiscordWebSocket

from adapters.chat.discord import incoming
from adapters.chat.discord.api import TIMEOUT_SECONDS, Api, Refused, translated_errors
from adapters.chat.discord.recovery import Gaps, missed_from, missed_in, unless_refused
from adapters.chat.protocol import Click, Message, Receiver, RetryLater
from governance.errors import SaysoError

THREAD_EXISTS = 160004
THREAD_SECONDS = 5
CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"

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
        self._people = [int(user) for user in people]
        self._deferring = deferring
        self._gaps = Gaps(since)
        self._work: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        """Done one at a time, so that messages keep their order, and a gap is closed only by a later reading."""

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
        self._work.put_nowait(partial(self._open_gaps, [*self._people, *(guild.id for guild in self.guilds)]))
        for user in self._people:
            self._work.put_nowait(partial(self._recover, user, partial(missed_from, self, user)))
        self._announce()

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._work.put_nowait(partial(self._open_gaps, [guild.id]))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._work.put_nowait(partial(self._recover, guild.id, partial(missed_in, guild)))

    async def on_message(self, message: discord.Message) -> None:
        self._work.put_nowait(partial(self._hear, message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Discord never sends one again, so it is journaled first. Left unanswered, it shows as having failed."""
        if (arrival := incoming.from_interaction(interaction)) is None:
            return
        private_wait = {"type": 5, "data": {"flags": discord.MessageFlags.ephemeral.flag}}
        deferral = {"type": 6} if isinstance(arrival, Click) else private_wait
        ids = {"webhook_id": interaction.id, "webhook_token": interaction.token}
        deferred = self._deferring[interaction.token] = asyncio.Event()
        try:
            await self._hand_over(arrival)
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

    async def _open_gaps(self, sources: Sequence[int]) -> None:
        self._gaps.open(sources)

    async def _recover(self, source: int, read: Callable[[float], Awaitable[list[discord.Message] | None]]) -> None:
        """A gap that cannot be read now stays open for the next session, so the bot is not kept offline elsewhere."""
        if (since := self._gaps.start_of(source)) is None or (missed := await read(since)) is None:
            return
        for message in missed:
            await self._pass_on(message)
        self._gaps.close(source)

    async def _hear(self, message: discord.Message) -> None:
        self._gaps.hear(message.created_at.timestamp())
        await self._pass_on(message)

    async def _hand_over(self, arrival: Message | Click) -> None:
        await self._receive([replace(arrival, unheard_since=self._gaps.earliest)])

    async def _pass_on(self, message: discord.Message) -> None:
        if not incoming.is_from_a_person(message):
            return
        channel: object = message.channel
        if isinstance(channel, discord.PartialMessageable):
            # Unless it is looked up, a thread would pass for a channel and escape its parent's rules.
            channel = None
            with unless_refused(f"the channel {message.channel.id}"):
                channel = await self.fetch_channel(message.channel.id)
        assert self.user is not None
        if channel and (arrival := incoming.from_message(message, channel, self.user.id, self._commands)):
            if arrival.opens_thread and isinstance(channel, discord.TextChannel):
                arrival = await self._with_thread(arrival, channel)
            await self._hand_over(arrival)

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


async def _raise(failure: Exception) -> None:
    raise failure
