"""Printing the log and the export while they are still being read."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from typing import Any, Final

import click

from gateway.audit.formats import shown
from gateway.audit.log import Action, Filter
from gateway.cli.history import open_history
from gateway.cli.listing import local_time
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.journal.reading import FOREVER, Progress
from gateway.journal.transaction import Transaction
from governance.settings import Settings
from governance.settings.levels import PLATFORMS

_HEADINGS: Final = ("TIME", "CHANNEL", "FROM", "EFFECT", "OUTCOME", "DECIDED BY", "ID", "COMMAND")
ROWS_MEASURED: Final = 2000
LONGEST_RULE: Final = 24


@contextmanager
def reading(home: Home, db: Path | None, options: dict[str, Any]) -> Iterator[tuple[Transaction, Filter, Progress]]:
    """Progress is shown only while the output goes elsewhere."""
    with open_history(home, db) as (store, rules), store.transaction(write=False) as tx:
        wanted = _filter(tx, rules.settings, **options)
        with showing_progress("Reading", wanted=not sys.stdout.isatty()) as progress:
            yield tx, wanted, progress


def table(actions: Iterable[Action]) -> Iterator[str]:
    """A command is never cut, since this is the record."""
    rows = map(_cells, actions)
    first = list(islice(rows, ROWS_MEASURED))
    if not first:
        yield "Nothing on record matches.\n"
        return
    widths = [max(map(len, column)) for column in zip(_HEADINGS, *first, strict=True)]
    line = "".join(f"%-{width}s  " for width in widths[:-1]) + "%s\n"
    yield from (line % row for row in chain([_HEADINGS], first, rows))


def _cells(action: Action) -> tuple[str, ...]:
    by_rule = not action.proposal_id and action.outcome != "skipped"
    rule = f"rule: {str(action.rule).partition(':')[0]}"[:LONGEST_RULE] if by_rule else ""
    grant = f"{', '.join(action.granted_by)} (grant)" if action.granted_by else ""
    return (
        local_time(action.at),
        shown(str(action.channel)),
        shown(str(action.requester)),
        shown(str(action.effect)),
        shown(action.outcome),
        shown(action.denied_by or ", ".join(action.approvers) or grant or rule or "-"),
        shown(action.proposal_id or "-"),
        shown(action.command).replace("\n", "\\n"),
    )


def _filter(
    tx: Transaction,
    settings: Settings,
    since: float | None,
    until: float | None,
    person: tuple[str, ...],
    channel: tuple[str, ...],
    effect: tuple[str, ...],
    outcome: tuple[str, ...],
    session: tuple[str, ...],
    grep: str,
) -> Filter:
    if since and until and since > until:
        raise click.UsageError("--since is later than --until.")
    people = [_spelled(tx, "actor", settings.person(name) or name, settings.people) for name in person]
    known = (*settings.channels, *PLATFORMS)
    channels = [_spelled(tx, "channel", settings.channel_name(name) or name, known) for name in channel]
    # Before a person or a group was listed, the record has the id.
    people += [account for name in people for account in settings.people.get(name, ())]
    channels += [settings.channels[name].id for name in channels if name in settings.channels]
    return Filter(
        since=since or 0.0,
        until=until or FOREVER,
        people=people,
        channels=channels,
        effects=effect,
        outcomes=outcome,
        text=grep,
        sessions=list(map(shown, session)),
    )


def _spelled(tx: Transaction, column: str, typed: str, known: Collection[str]) -> str:
    """A mistyped name must not pass for a clean record."""
    if typed in known or tx.value(f"SELECT 1 FROM events WHERE {column} = ? LIMIT 1", shown(typed)):
        return typed
    if same := [name for name in known if name.casefold() == typed.lstrip("@#").casefold()]:
        return same[0]
    hint = "".join(f" Did you mean {near}?" for near in get_close_matches(typed, known, n=1))
    raise click.ClickException(f"Neither the config nor the record has {shown(typed)}.{hint}")
