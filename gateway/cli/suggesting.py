"""`sayso approvals suggest`."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import click

from gateway.audit import suggestions
from gateway.cli.history import open_history
from gateway.cli.listing import local_time, print_json
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.shell_user import operator
from gateway.text_file import read_text, replace_file
from governance.suggest import Suggestion
from governance.visible import visible, visible_line

LAST_SHOWN: Final = "suggestions.shown"
EXAMPLES_SHOWN: Final = 3


def run(home: Home, db: Path | None, options: dict[str, int], typed_numbers: str | None, as_json: bool) -> None:
    numbers = None if typed_numbers is None else _numbers(typed_numbers)
    with (
        open_history(home, db) as (store, rules),
        store.transaction(write=False) as tx,
        showing_progress("Reading") as progress,
    ):
        found = suggestions.mine(tx, home, rules, progress=progress, **options)
    if numbers is None:
        home.create()
        replace_file(home.folder / LAST_SHOWN, suggestions.fingerprint(found))
    else:
        found = suggestions.pick(found, numbers, read_text(home.folder / LAST_SHOWN))
        _apply(home, found)
    if as_json:
        numbered = zip(numbers, found, strict=True) if numbers else enumerate(found, 1)
        print_json([{"number": number, **one._asdict()} for number, one in numbered])
    elif numbers:
        click.echo("\n".join(f"Added for {one.channel}: {visible(one.text)}" for one in found))
    elif found:
        click.echo("\n".join(line for number, one in enumerate(found, 1) for line in _lines(number, one)))
        click.echo(f"Nothing was changed. To add some: {_command_line(home, db, options)} --apply NUMBER,NUMBER")
    else:
        days, times = options["days"], options["min_count"]
        click.echo(f"Nothing to suggest: no routine change was approved {times} times or more in {days} days.")


def _numbers(typed: str) -> list[int]:
    words = typed.replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise click.UsageError(f"--apply takes numbers from the list, such as 1,3, and not {typed!r}.")
    return list(dict.fromkeys(map(int, words)))


def _apply(home: Home, chosen: list[Suggestion]) -> None:
    with open_history(home) as (store, rules):
        for suggestion in chosen:
            with store.transaction() as tx:
                suggestions.apply(tx, home, suggestion, operator(rules.settings))


def _lines(number: int, one: Suggestion) -> Iterator[str]:
    who = ", ".join(f"{name} ({count})" for name, count in one.approvers.items())
    kind = "this exact command" if one.exact else "a pattern"
    yield click.style(f"{number:2}. {visible_line(one.text)}", bold=True)
    yield visible(f"    In {one.channel} only, {kind}: {', '.join(one.categories)}.")
    yield visible(f"    It would have saved {one.saved} prompts. Approved by {who}, last on {local_time(one.last_at)}.")
    if not one.exact:
        yield from (f"      {visible_line(example)}" for example in one.examples[:EXAMPLES_SHOWN])
    yield ""


def _command_line(home: Home, db: Path | None, options: dict[str, int]) -> str:
    context = click.get_current_context()
    given = [name for name in options if context.get_parameter_source(name) is click.ParameterSource.COMMANDLINE]
    words = [*home.command.split(), "approvals", "suggest"]
    words += [f"--{name.replace('_', '-')}={options[name]}" for name in given]
    return shlex.join([*words, *(["--db", str(db)] if db else [])])
