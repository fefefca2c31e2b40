"""Reads public web pages, and searches through the operator's search engine."""

import asyncio
import contextlib
import json
import socket
from collections.abc import AsyncIterator, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final, NamedTuple

import aiohttp
from yarl import URL

from adapters.html_text import html_to_text
from governance.errors import SaysoError

Address = IPv4Address | IPv6Address

MAX_BYTES: Final = 3_000_000
MAX_CHARACTERS: Final = 50_000
_MAX_REDIRECTS: Final = 5
_MAX_HITS: Final = 10
_REDIRECTS: Final = frozenset({301, 302, 303, 307, 308})
_TEXT_TYPES: Final = ("json", "xml", "yaml", "javascript", "toml", "x-sh")
_GLOBAL_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Clouds serve their hosts here, though Python takes the addresses for public ones.
_CLOUD_SERVICES: Final = (ip_network("168.63.129.16/32"), ip_network("192.0.0.0/24"))


class WebError(SaysoError):
    """Nothing was read."""


class Page(NamedTuple):
    url: str
    status: int
    text: str
    """Says so at its end if it was cut, and names the target of a redirect that was not followed."""


class Hit(NamedTuple):
    title: str
    url: str
    summary: str


def is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and not any(address in net for net in _CLOUD_SERVICES)
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if inner := address.ipv4_mapped or address.sixtofour:
        return is_public(inner)
    return address.is_global and address in _GLOBAL_UNICAST


class Web:
    def __init__(
        self, search_url: str | None = None, *, timeout: float = 30, may_dial: Callable[[Address], bool] = is_public
    ) -> None:
        self._search_url = search_url
        self._timeout = timeout
        self._may_dial = may_dial

    async def fetch(self, url: str, may_follow: Callable[[str], bool] = lambda url: False) -> Page:
        """`may_follow` is asked about each redirect that leaves the first host."""
        first = target = _parse(url.strip())
        async with self._session(first, aiohttp.TCPConnector(socket_factory=self._guarded_socket)) as session:
            for _ in range(_MAX_REDIRECTS + 1):
                async with session.get(target, allow_redirects=False) as response:
                    if response.status not in _REDIRECTS or "Location" not in response.headers:
                        return Page(str(target), response.status, await _read_text(response))
                    source, target = target, _parse(response.headers["Location"], base=target)
                    if target.host != first.host and not may_follow(str(target)):
                        return Page(str(source), response.status, f"This page redirects to another host: {target}")
        raise WebError(f"{first.host} redirected more than {_MAX_REDIRECTS} times.")

    async def search(self, query: str) -> list[Hit]:
        """The engine is the operator's choice, so it may be on a private address."""
        if not self._search_url:
            raise WebError("Searching is not set up: web.search_url names no search engine.")
        url = _parse(self._search_url).update_query(q=query, format="json")
        async with self._session(url, aiohttp.TCPConnector()) as session, session.get(url) as response:
            if response.status != 200:
                hint = " Its JSON format may be switched off." if response.status == 403 else ""
                raise WebError(f"The search engine answered with status {response.status}.{hint}")
            body = await _read_bytes(response)
        try:
            hits = json.loads(body)["results"][:_MAX_HITS]
            return [Hit(str(hit.get("title") or ""), str(hit["url"]), str(hit.get("content") or "")) for hit in hits]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise WebError("The search engine did not answer in SearXNG's JSON format.") from error

    @contextlib.asynccontextmanager
    async def _session(self, url: URL, connector: aiohttp.TCPConnector) -> AsyncIterator[aiohttp.ClientSession]:
        # It takes no proxy from the environment: a proxy would dial addresses that the guard never sees.
        session = aiohttp.ClientSession(connector=connector, headers={"User-Agent": "Sayso"})
        try:
            async with session, asyncio.timeout(self._timeout):
                yield session
        except TimeoutError as error:
            raise WebError(f"{url.host} took longer than {self._timeout:g} seconds.") from error
        except aiohttp.ClientConnectorError as error:
            raise WebError(f"Cannot reach {error.host}: {error.os_error.strerror or error.os_error}") from error
        except (aiohttp.ClientError, ValueError) as error:
            raise WebError(f"Cannot read from {url.host}: {error}") from error

    def _guarded_socket(self, info: aiohttp.AddrInfoType) -> socket.socket:
        """Called for each address just before it is dialled, so no answer from DNS can change after the check."""
        family, kind, protocol, _, (host, *_) = info
        if not self._may_dial(ip_address(host)):
            raise PermissionError(f"{host} is not a public address.")
        return socket.socket(family, kind, protocol)


def _parse(text: str, base: URL | None = None) -> URL:
    try:
        url = base.join(URL(text)) if base else URL(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise WebError(f"{text[:200]!r} is not an http or https address.")


async def _read_bytes(response: aiohttp.ClientResponse) -> bytes:
    """At most one byte more than MAX_BYTES, counted after decompression."""
    try:
        return await response.content.readexactly(MAX_BYTES + 1)
    except asyncio.IncompleteReadError as whole:
        return whole.partial


async def _read_text(response: aiohttp.ClientResponse) -> str:
    kind = response.content_type
    if "Content-Type" in response.headers and not (kind.startswith("text/") or kind.endswith(_TEXT_TYPES)):
        raise WebError(f"{response.url.host} sent {kind}, which is not text.")
    body = await _read_bytes(response)
    try:
        text = body.decode(response.charset or "utf-8-sig", errors="replace")
    except LookupError as error:
        raise WebError(f"{response.url.host} sent text in an unknown encoding, {response.charset}.") from error
    if "html" in kind:
        text = await asyncio.to_thread(html_to_text, text, str(response.url))
    if len(body) > MAX_BYTES or len(text) > MAX_CHARACTERS:
        return f"{text[:MAX_CHARACTERS]}\n[The rest of the page is left out.]"
    return text
