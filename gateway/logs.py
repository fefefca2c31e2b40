"""Logs with no secret in them: a line for a person on a terminal, and a JSON object a line for anything else."""

import json
import logging
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TextIO

from governance.visible import visible


class _Formatter(logging.Formatter):
    def __init__(self, mask: Callable[[str], str], *, structured: bool) -> None:
        super().__init__()
        self._mask, self._structured = mask, structured

    def format(self, record: logging.LogRecord) -> str:
        message, when = self._mask(super().format(record)), datetime.fromtimestamp(record.created, UTC)
        level = record.levelname.lower()
        if not self._structured:
            return f"{when.astimezone():%H:%M:%S} {level:<7} {visible(message)}"
        time = when.isoformat(timespec="milliseconds")
        return json.dumps({"time": time, "level": level, "logger": record.name, "message": message})


def set_up(mask: Callable[[str], str], level: int = logging.INFO, stream: TextIO = sys.stderr) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(_Formatter(mask, structured=not stream.isatty()))
    # The libraries log every request at INFO, and Telegram's token is part of each URL.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("adapters", "gateway"):
        logging.getLogger(package).setLevel(level)
