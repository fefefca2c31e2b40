"""One Socket Mode connection, which acknowledges a payload only after the gateway has it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from adapters.chat.protocol import Receiver, RetryLater
from adapters.chat.slack.api import Api, translated_errors
from adapters.chat.slack.incoming import translate
from governance.errors import SaysoError

PING_SECONDS = 5
RECONNECT_SECONDS = 20
NAME_LOOKUP_SECONDS = 1
"""Slack wants an acknowledgement within three."""

# Below this level the SDK logs whole payloads, and the socket's address with its ticket.
sdk_log = logging.getLogger(f"{__name__}.sdk")
sdk_log.setLevel(logging.ERROR)


class Listener:
    def __init__(self, api: Api, bot_user: str, receive: Receiver, commands: Collection[str]) -> None:
        self._api = api
        self._bot_user = bot_user
        self._receive = receive
        self._commands = commands
        self._names: dict[str, str] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._failures: asyncio.Queue[Exception] = asyncio.Queue()

    async def run(self, on_ready: Callable[[], None]) -> None:
        # Asked for here because the SDK would retry a bad token for ever.
        url = await self._api.socket_url()
        # Bolt acknowledges an event without waiting for its listeners, so the work is done in its first middleware.
        app = AsyncApp(name="sayso", client=self._api.client, before_authorize=self._handle, logger=sdk_log)
        socket = AsyncSocketModeHandler(app, self._api.app_token, ping_interval=PING_SECONDS).client
        socket.wss_uri, socket.proxy = url, self._api.client.proxy
        try:
            with translated_errors():
                async with asyncio.timeout(RECONNECT_SECONDS):
                    await socket.connect()  # type: ignore[no-untyped-call]
            on_ready()
            seconds_offline = 0
            while seconds_offline < RECONNECT_SECONDS:
                if failure := await self._next_failure():
                    raise failure
                seconds_offline = 0 if await socket.is_connected() else seconds_offline + PING_SECONDS
            raise RetryLater("the connection to Slack is lost")
        finally:
            await socket.close()  # type: ignore[no-untyped-call]

    async def _next_failure(self) -> Exception | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(PING_SECONDS):
                return await self._failures.get()
        return None

    async def _handle(self, body: dict[str, Any]) -> BoltResponse:
        if arrival := translate(body, self._bot_user, self._commands):
            # Payloads are handled side by side. The lock keeps one person's in order during the look-up.
            async with self._turns[arrival.account]:
                if arrival.account == f"slack:{arrival.name}":
                    arrival = replace(arrival, name=await self._name(arrival.name))
            try:
                await self._receive([arrival])
            except Exception as failure:
                self._failures.put_nowait(failure)
                return BoltResponse(status=500)
        return BoltResponse(status=200)

    async def _name(self, user: str) -> str:
        if user not in self._names:
            self._names[user] = user
            with suppress(SaysoError), translated_errors():
                async with asyncio.timeout(NAME_LOOKUP_SECONDS):
                    self._names[user] = (await self._api.client.users_info(user=user))["user"]["name"]
        return self._names[user]
