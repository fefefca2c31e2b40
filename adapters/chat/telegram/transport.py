"""Carries python-telegram-bot's requests. Only this module has the token, so the library cannot log it."""

import re
import urllib.request
from urllib.parse import urlsplit

import aiohttp
from telegram.error import NetworkError, TelegramError
from telegram.request import BaseRequest, RequestData

_TOKEN = re.compile(r"\d+:(?P<secret>[\w-]+)", re.ASCII)
_TIMEOUT = 20.0


class BadSetting(TelegramError):
    """The token or the address cannot be right, so nothing was sent."""


class Transport(BaseRequest):
    """On aiohttp, which the gateway loads anyway, and which takes less time a request than the default, httpx."""

    def __init__(self, token: str, base_url: str) -> None:
        self._token = token.strip()
        self._base_url = base_url.rstrip("/")
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _TIMEOUT

    async def initialize(self) -> None:
        """The first request opens the session."""

    async def shutdown(self) -> None:
        if self._session is not None:
            session, self._session = self._session, None
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        if not (token := _TOKEN.fullmatch(self._token)):
            raise BadSetting("TELEGRAM_BOT_TOKEN is not a bot token. @BotFather gives one that looks like 123456:AbC…")
        address = f"{self._base_url}/bot{self._token}/{url.rpartition('/')[2]}"
        timeout = aiohttp.ClientTimeout(total=read_timeout if isinstance(read_timeout, int | float) else _TIMEOUT)
        try:
            async with self._open().request(
                method, address, data=_form(request_data), timeout=timeout, allow_redirects=False
            ) as response:
                body = await response.read()
        except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError):
            raise BadSetting("platforms.telegram.base_url is not an http:// or https:// address.") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise NetworkError((str(error) or "timed out").replace(token["secret"], "[token]")) from None
        # A proxy's error page may quote the address.
        return response.status, body.replace(token["secret"].encode(), b"[token]")

    def _open(self) -> aiohttp.ClientSession:
        if self._session is None:
            # `trust_env` would look the proxy up again, in a thread, for every request.
            server = urlsplit(self._base_url)
            bypass = urllib.request.proxy_bypass(server.netloc)
            proxy = None if bypass else urllib.request.getproxies().get(server.scheme)
            self._session = aiohttp.ClientSession(proxy=proxy, headers={"User-Agent": self.USER_AGENT})
        return self._session


def _form(request_data: RequestData | None) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters if request_data else {})
    for field, (filename, content, media_type) in (request_data.multipart_data if request_data else {}).items():
        form.add_field(field, content, filename=filename, content_type=media_type)
    return form
