"""Slack's Web API: one try a call, with its failures turned into ours."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.chat.answers import expecting_answer_from, unreadable_answer
from adapters.chat.protocol import Misconfigured, RetryLater, Undeliverable
from governance.errors import SaysoError

TIMEOUT = aiohttp.ClientTimeout(total=30)
PASSING_ERRORS = frozenset(
    {
        "external_channel_migrating",
        "fatal_error",
        "internal_error",
        "message_limit_exceeded",
        "org_login_required",
        "rate_limited",
        "ratelimited",
        "request_timeout",
        "service_unavailable",
        "team_added_to_org",
        "update_failed",
    }
)
TOKEN_ERRORS = frozenset(
    {"account_inactive", "invalid_auth", "not_allowed_token_type", "not_authed", "token_expired", "token_revoked"}
)


@dataclass(frozen=True, slots=True)
class Identity:
    user_id: str
    handle: str
    workspace: str
    scopes: frozenset[str]


class Api:
    def __init__(self, bot_token: str, app_token: str, base_url: str | None) -> None:
        self.app_token = app_token.strip()
        self.identity: Identity | None = None
        url = base_url.rstrip("/").removesuffix("/api") + "/api/" if base_url else AsyncWebClient.BASE_URL
        # The default retry handler posts a second time when a connection drops.
        self._client = AsyncWebClient(bot_token, base_url=url, retry_handlers=[])
        if base_url or proxy_bypass("slack.com"):  # The SDK ignores NO_PROXY.
            self._client.proxy = None

    @property
    def client(self) -> AsyncWebClient:
        if self._client.session is None:
            self._client.session = aiohttp.ClientSession(timeout=TIMEOUT)
        return self._client

    async def identify(self) -> Identity:
        with translated_errors():
            response = await self.client.auth_test()
        if not response.get("bot_id"):
            raise Misconfigured("SLACK_BOT_TOKEN is not a bot's token: use the one that starts with xoxb-")
        scopes = frozenset(scope.strip() for scope in response.headers.get("x-oauth-scopes", "").split(","))
        self.identity = Identity(response["user_id"], response["user"], response["team"], scopes)
        return self.identity

    async def socket_url(self) -> str:
        with translated_errors("SLACK_APP_TOKEN"):
            return str((await self.client.apps_connections_open(app_token=self.app_token))["url"])

    async def respond(self, response_url: str, body: Mapping[str, Any]) -> None:
        client = self.client
        assert client.session is not None
        with translated_errors():
            async with client.session.post(response_url, json=body, proxy=client.proxy) as response:
                if not response.ok:
                    raise _failure(response.status, response.headers, {}, "SLACK_BOT_TOKEN")

    async def close(self) -> None:
        session, self._client.session = self._client.session, None
        if session is not None:
            await session.close()


@contextmanager
def translated_errors(token_name: str = "SLACK_BOT_TOKEN") -> Iterator[None]:
    try:
        with expecting_answer_from("slack"):
            yield
    except SlackApiError as error:
        response = error.response
        if not isinstance(response, AsyncSlackResponse):
            raise unreadable_answer("slack") from None
        body = response.data if isinstance(response.data, dict) else {}
        raise _failure(response.status_code, response.headers, body, token_name) from None
    except (aiohttp.ClientError, OSError, SlackRequestError) as error:
        # Only the type: the text may hold an upload or response URL, which works without a token.
        raise RetryLater(f"Slack is unreachable ({type(error).__name__})") from None


def _failure(status: int, headers: Mapping[str, str], body: Mapping[str, Any], token_name: str) -> SaysoError:
    code = body.get("error") or f"HTTP {status}"
    if status in (200, 408) and "error" not in body:
        return unreadable_answer("slack")
    if status == 429 or status >= 500 or code in PASSING_ERRORS:
        wait = headers.get("Retry-After", "")
        return RetryLater(f"Slack is busy ({code})", float(wait) if wait.isdigit() else None)
    if code == "missing_scope":
        return Misconfigured(f"{token_name} lacks the scope {body.get('needed', 'that this needs')}")
    if code in TOKEN_ERRORS:
        return Misconfigured(f"Slack refuses {token_name} ({code})")
    if code in ("not_in_channel", "channel_not_found"):
        return Undeliverable(f"the bot is not in that Slack channel ({code}): add it with /invite")
    return Undeliverable(f"Slack refused the request ({code})")
