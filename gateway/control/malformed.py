"""Requests that are not valid HTTP. Whoever reaches the port can send them, and must not be able to fill the log."""

import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError

log = logging.getLogger(__name__)


class Malformed(logging.Filter):
    """For aiohttp's logger. Between two summaries, the first gets a line and the rest are counted."""

    def __init__(self) -> None:
        super().__init__()
        self._count = 0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, HttpProcessingError | web.RequestPayloadError):
            return True
        self._count += 1
        if self._count == 1:  # the error's own text quotes the request, which may hold a token
            log.warning("control: turned away a request that is not valid HTTP (%s).", type(error).__name__)
        return False

    def summarise(self) -> None:
        if self._count > 1:
            log.warning("control: turned away %d more that were not valid HTTP.", self._count - 1)
        self._count = 0
