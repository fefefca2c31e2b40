"""Discord's REST API: one try a call, with its failures turned into ours."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from yarl import URL

from adapters.chat.answers import expecting_answer_from
from adapters.chat.protocol import Misconfigured, RetryLater, Undeliverable

LIVE_ADDRESSES = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
TIMEOUT_SECONDS = 30
TOKEN_REFUSED = "Discord refuses DISCORD_BOT_TOKEN"
INTENT_MISSING = "the Message Content intent is off: switch it on under Bot in Discord's developer portal"
CLOSE_CODES = {4004: TOKEN_REFUSED, 4014: INTENT_MISSING}
INTERACTION_EXPIRED = 50027


class Refused(Undeliverable):
    def __init__(self, error: discord.HTTPException) -> None:
        super().__init__(f"Discord refused the request ({error.text or error.status})")
        self.code = error.code


class Api:
    def __init__(self, token: str, base_url: str | None) -> None:
        self.token = token.strip()
        self.base_url = base_url
        self._http: HTTPClient | None = None
        self._user: Mapping[str, Any] = {}
        self._login = asyncio.Lock()

    def aim_sdk(self) -> None:
        """discord.py keeps its two addresses for the whole process, and has no setting for either."""
        rest, socket = LIVE_ADDRESSES
        if self.base_url:
            root = self.base_url.rstrip("/").removesuffix("/api/v10")
            rest, socket = f"{root}/api/v10", URL(root.replace("http", "ws", 1) + "/")
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = rest, socket

    async def user(self) -> Mapping[str, Any]:
        """The bot's own id and username."""
        await self._logged_in()
        return self._user

    async def call(self, method: str, path: str, ids: Mapping[str, Any] | None = None, **request: Any) -> Any:
        """`ids` fills in `path`. discord.py keeps a rate limit for each `channel_id` and `webhook_token`."""
        http = await self._logged_in()
        self.aim_sdk()
        with translated_errors():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await http.request(Route(method, path, **(ids or {})), **request)

    async def close(self) -> None:
        http, self._http = self._http, None
        if http is not None:
            await http.close()

    async def _logged_in(self) -> HTTPClient:
        async with self._login:
            if self._http is None:
                trace = aiohttp.TraceConfig()
                trace.on_request_end.append(_raise_if_busy)
                http = HTTPClient(asyncio.get_running_loop(), http_trace=trace, max_ratelimit_timeout=TIMEOUT_SECONDS)
                self.aim_sdk()
                try:
                    with translated_errors(), expecting_answer_from("discord"):
                        async with asyncio.timeout(TIMEOUT_SECONDS):
                            user = await http.static_login(self.token)
                        self._user = {"id": user["id"], "username": user["username"]}
                except BaseException:
                    await http.close()
                    raise
                self._http = http
            return self._http


async def _raise_if_busy(session: object, context: object, request: aiohttp.TraceRequestEndParams) -> None:
    """Left alone, discord.py would sleep and try up to five times."""
    response = request.response
    if response.status == 429 or response.status >= 500:
        response.close()
        wait = response.headers.get("Retry-After", "")
        after = float(wait) if wait.replace(".", "", 1).isdigit() else None
        raise RetryLater(f"Discord is busy (HTTP {response.status})", after)


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Misconfigured(TOKEN_REFUSED) from None
    except discord.RateLimited as error:
        raise RetryLater("Discord is busy (HTTP 429)", error.retry_after) from None
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODES:
            raise Misconfigured(CLOSE_CODES[error.code]) from None
        raise RetryLater(f"Discord closed the connection ({error.code})") from None
    except discord.HTTPException as error:
        if error.status == 429 or error.status >= 500:
            raise RetryLater(f"Discord is busy (HTTP {error.status})") from None
        if error.status == 401 and error.code != INTERACTION_EXPIRED:
            raise Misconfigured(TOKEN_REFUSED) from None
        raise Refused(error) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        # Only the type: the text may hold a URL with an interaction's token in it.
        raise RetryLater(f"Discord is unreachable ({type(error).__name__})") from None
