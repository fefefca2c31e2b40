"""One JSON request to the gateway. Importing http.client alone would use up a hook's time, so this is a socket."""

from __future__ import annotations

import json
import os
import re
import socket
import time

TYPE_CHECKING = False  # `typing` is slow to import, too
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DEFAULT_URL = "http://127.0.0.1:9720"
SEND_PATIENCE = 10.0
LOOK_UP_INTERVAL = 0.25
LARGEST_REPLY = 1024 * 1024


class GateError(Exception):
    """There is no verdict, which means no."""


class Declined(GateError):
    """The gateway would not take the request."""


class Unavailable(GateError):
    """Asking again may help."""


class Unreachable(Unavailable):
    """The request was not even sent."""


class Endpoint:
    def __init__(self) -> None:
        self.url = os.environ.get("SAYSO_URL", "").strip().rstrip("/") or DEFAULT_URL
        self._token = os.environ.get("SAYSO_TOKEN", "").strip()
        parts = re.fullmatch(r"(?ai)(https?)://(([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?)(/[\w./~%-]*)?", self.url)
        if not parts or int(parts[4] or 0) > 65535:
            raise GateError(f"SAYSO_URL must be an address such as {DEFAULT_URL}.")
        if not self._token:
            raise GateError("SAYSO_TOKEN is not set. An operator makes one with `sayso token create`.")
        if not (self._token.isascii() and self._token.isidentifier()):
            raise GateError("SAYSO_TOKEN is not a token from `sayso token create`.")
        self._secure, self._authority, self._host = parts[1].lower() == "https", parts[2], parts[3].strip("[]")
        self._port, self._prefix = int(parts[4] or (443 if self._secure else 80)), parts[5] or ""

    def post(
        self, path: str, body: object, patience: float, check: Callable[[], None] = lambda: None
    ) -> dict[str, Any]:
        """`check` is called while it waits, and may raise."""
        content = json.dumps(body).encode()
        head = (
            f"POST {self._prefix}{path} HTTP/1.1\r\nHost: {self._authority}\r\nAuthorization: Bearer {self._token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\nConnection: close\r\n\r\n"
        )
        with self._connect(min(patience, SEND_PATIENCE)) as connection:
            try:
                connection.sendall(head.encode() + content)
                status, reply = _parsed(_received(connection, patience, check))
            except (OSError, ValueError) as error:
                raise Unavailable(f"The gateway at {self.url} did not answer ({error}).") from None
        if status == 200 and reply:
            return reply
        why = reply.get("error") or f"{self.url} answered with HTTP {status}, and not as a Sayso gateway does."
        raise Unavailable(why) if status in (502, 503, 504) else Declined(why)

    def _connect(self, patience: float) -> socket.socket:
        try:
            # As bytes, the name does not load the IDNA codec.
            connection = socket.create_connection((self._host.encode(), self._port), patience)  # type: ignore[arg-type]
            if not self._secure:
                return connection
            import ssl

            return ssl.create_default_context().wrap_socket(connection, server_hostname=self._host)
        except ValueError as error:  # as a certificate that does not verify is
            raise GateError(f"Cannot trust the gateway at {self.url} ({error}).") from None
        except OSError as error:
            raise Unreachable(f"Cannot reach the gateway at {self.url} ({error.strerror or error}).") from None


def _received(connection: socket.socket, patience: float, check: Callable[[], None]) -> bytes:
    deadline, data = time.monotonic() + patience, b""
    connection.settimeout(LOOK_UP_INTERVAL)
    while time.monotonic() < deadline and len(data) <= LARGEST_REPLY:
        try:
            if not (more := connection.recv(65536)):
                return data
            data += more
        except TimeoutError:
            check()
    raise TimeoutError("it took too long")


def _parsed(response: bytes) -> tuple[int, dict[str, Any]]:
    head, found, body = response.lower().partition(b"\r\n\r\n")
    if not found or not head.startswith(b"http/1."):
        raise ValueError("the connection closed")
    body = response[len(response) - len(body) :]
    if b"\ntransfer-encoding: chunked" in head:
        chunks, body = body, b""
        while size := int(chunks[: (start := chunks.index(b"\r\n") + 2)].partition(b";")[0], 16):
            body, chunks = body + chunks[start : start + size], chunks[start + size + 2 :]
    reply = json.loads(body) if b"\ncontent-type: application/json" in head else {}
    return int(head[9:12]), reply if isinstance(reply, dict) else {}
