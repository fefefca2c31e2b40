"""What the commands that read the past share: their options, and which journal they open."""

import re
import shlex
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from gateway.home import Home
from governance.errors import SaysoError

if TYPE_CHECKING:
    from gateway.journal.store import Store
    from governance.gate import Rules

_MISREADINGS: Final = (AttributeError, LookupError, OverflowError, TypeError, ValueError)
"""What comes of a field that was forged with the wrong type. In a whole journal, they are bugs."""


class Moment(click.ParamType[float, str]):
    """A length of time ago, or a date or time in ISO 8601, which is local unless it has an offset."""

    name = "when"

    def __init__(self, *, end_of_day: bool = False) -> None:
        self.end_of_day = end_of_day

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        from governance.settings.values import parse_duration

        text = str(value).strip().lower().removesuffix(" ago")
        if text in ("today", "yesterday"):
            text = str(date.today() - timedelta(days=text == "yesterday"))
        try:
            if re.match(r"\d{4}-", text):
                whole_day = self.end_of_day and len(text) == len("2000-01-01")
                return (datetime.fromisoformat(text.upper()) + timedelta(days=whole_day)).timestamp()
            if weeks := re.fullmatch(r"(\d{1,3}) ?(w|weeks?)", text):
                text = f"{int(weeks[1]) * 7}d"
            if text[-1:].isalpha():  # a bare number could mean anything
                return time.time() - parse_duration(text)
        except (ValueError, OverflowError):
            pass
        raise click.BadParameter(f"{value!r} is not a time. Write such as 7d, yesterday or 2026-04-01T14:00Z.")


since_option = click.option("--since", type=Moment(), help="From this time, such as 7d, 12h or 2026-04-01.")
db_option = click.option(
    "--db", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Read this journal, such as a backup."
)


@contextmanager
def open_history(home: Home, db: Path | None = None) -> Iterator[tuple["Store", "Rules"]]:
    from gateway.configuration import load
    from gateway.journal.backup import open_copy
    from gateway.journal.opening import open_store

    rules = load(home)
    with closing(open_copy(db, home, rules.settings) if db else open_store(home, rules.settings)) as store:
        try:
            yield store, rules
        except _MISREADINGS as error:
            if _is_damaged(store):
                check = f"{home.command} audit verify" + (f" --db {shlex.quote(str(db))}" if db else "")
                raise SaysoError(f"A record is damaged, and cannot be read. `{check}` says which.") from error
            raise


def _is_damaged(store: "Store") -> bool:
    from gateway.audit.verify import verify
    from gateway.cli.progress import showing_progress

    with store.transaction(write=False) as tx, showing_progress("Verifying") as progress:
        return not verify(tx, progress=progress).ok
