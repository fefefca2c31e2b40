"""Reading a request's JSON, and saying exactly what is wrong with it."""

import json
import math
import re
from collections.abc import Collection, Iterator
from typing import Any, Final

from aiohttp import web

from gateway.control.access import Rejected
from governance.spelling import unknown
from governance.wording import shorten

LONGEST_PATH: Final = 4096
MOST_ENTRIES: Final = 100
_UNSTORABLE: Final = re.compile("[\0\ud800-\udfff]")


class Fields:
    """A JSON object. A field with no default is required, and null counts as left out."""

    def __init__(self, value: Any, where: str, known: Collection[str] | None, most: int = MOST_ENTRIES) -> None:
        if not isinstance(value, dict):
            raise Rejected(400, f"`{where}` must be a JSON object." if where else "The body must be a JSON object.")
        if len(value) > most:
            raise Rejected(400, f"`{where or 'body'}` has more than {most} entries.")
        self._values: dict[str, Any] = {name: item for name, item in value.items() if item is not None}
        self._prefix = f"{where}." if where else ""
        for name in value:
            if len(name) > LONGEST_PATH or _UNSTORABLE.search(name):
                raise Rejected(400, f"A name in `{where or 'body'}` is too long, holds a NUL or is not valid Unicode.")
            if known is not None and name not in known:
                raise Rejected(400, unknown("field", shorten(name, 60), known))

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def text(self, name: str, longest: int, default: str | None = None) -> str:
        value = self._values.get(name, default)
        if not isinstance(value, str) or (default is None and not value.strip()):
            raise self.wrong(name, "must be text" if name in self._values and value != "" else "is required")
        if len(value) > longest:
            raise self.wrong(name, f"is over {longest:,} characters")
        if _UNSTORABLE.search(value):
            raise self.wrong(name, "holds a NUL or is not valid Unicode")
        return value

    def line(self, name: str, longest: int, default: str | None = None) -> str:
        if not (value := self.text(name, longest, default)).isprintable():
            raise self.wrong(name, "must be one line of printable text")
        return value

    def path(self, name: str, default: str | None = None) -> str:
        if not (value := self.text(name, LONGEST_PATH, default)).startswith("/"):
            raise self.wrong(name, "must be an absolute path")
        return value

    def flag(self, name: str, default: bool | None = None) -> bool:
        if not isinstance(value := self._values.get(name, default), bool):
            raise self.wrong(name, "must be true or false")
        return value

    def number(self, name: str, highest: float, default: float) -> float:
        value = self._values.get(name, default)
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= highest:
            raise self.wrong(name, f"must be a number from 0 to {highest:g}")
        return value

    def scalar(self, name: str, longest: int) -> str | float:
        value = self._values[name]
        if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return value
        return self.text(name, longest, "")

    def fields(self, name: str, known: Collection[str] | None = None, most: int = MOST_ENTRIES) -> "Fields":
        return Fields(self._values.get(name, {}), self._prefix + shorten(name, 200), known, most)

    def wrong(self, name: str, how: str) -> Rejected:
        return Rejected(400, f"`{self._prefix}{shorten(name, 200)}` {how}.")


async def read_body(request: web.Request, *known: str) -> Fields:
    try:
        value = json.loads(await request.read() or b"{}")
    except (ValueError, RecursionError) as error:
        raise Rejected(400, f"The body is not JSON: {error}") from None
    return Fields(value, "", known)
