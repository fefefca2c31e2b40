"""`sayso audit`."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Final, TypeVar

import click

from gateway.audit import formats
from gateway.audit.log import OUTCOMES, Action, actions, latest
from gateway.cli import audit_log
from gateway.cli.history import Moment, db_option, open_history, since_option
from gateway.cli.listing import json_option, local_time, print_json
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.journal.reading import Progress, detail_of
from gateway.shell_user import operator
from governance.effects.findings import Effect
from governance.visible import visible
from governance.wording import listing

F = TypeVar("F", bound=Callable[..., Any])

FAULTS_SHOWN: Final = 10


def _filter_options(function: F) -> F:
    def one_of(values: Iterable[str]) -> click.Choice[str]:
        return click.Choice([str(value) for value in values], case_sensitive=False)

    options = [
        since_option,
        click.option("--until", type=Moment(end_of_day=True), help="Up to this time, or the end of this day."),
        click.option("--person", multiple=True, metavar="NAME", help="Who asked, edited, approved or denied."),
        click.option(
            "--channel", multiple=True, metavar="NAME", help="A channel, `cli`, or a platform's direct chats."
        ),
        click.option("--effect", multiple=True, type=one_of(Effect), help="The worst of its findings."),
        click.option("--outcome", multiple=True, type=one_of(OUTCOMES), help="`ran` is whatever started."),
        click.option("--session", multiple=True, metavar="ID", help="From `sayso sessions list`."),
        click.option("--grep", default="", metavar="TEXT", help="Part of the command, in any case."),
        db_option,
    ]
    for option in reversed(options):
        function = option(function)
    return function


@click.group("audit")
def command() -> None:
    """Read, check and prune the record."""


@command.command()
@_filter_options
@click.option("-n", "--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.pass_obj
def log(home: Home, /, db: Path | None, limit: int | None, as_json: bool, as_csv: bool, **options: Any) -> None:
    """List what was attempted, who decided and how it ended, oldest first. A filter may be repeated."""
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    render = formats.json_array if as_json else formats.csv_lines if as_csv else audit_log.table
    with audit_log.reading(home, db, options) as (tx, wanted, progress):
        found = reversed(latest(tx, wanted, limit)) if limit else actions(tx, wanted)
        sys.stdout.writelines(render(_watched(found, tx.chain_head()[0], progress)))
    sys.stdout.flush()


@command.command()
@_filter_options
@click.pass_obj
def export(home: Home, /, db: Path | None, **options: Any) -> None:
    """Print an audit entry for each request, one JSON object a line."""
    from gateway.audit.export import entries

    with audit_log.reading(home, db, options) as (tx, wanted, progress):
        sys.stdout.writelines(formats.json_lines(entries(tx, wanted, progress)))
    sys.stdout.flush()


@command.command(short_help="Check that the record is whole and unaltered.")
@click.option("--mark", "marks", multiple=True, metavar="MARK", help="From a settled card. It must be in the chain.")
@db_option
@json_option
@click.pass_obj
def verify(home: Home, marks: tuple[str, ...], db: Path | None, as_json: bool) -> None:
    """Check that no record was edited, removed, inserted or moved, and that every run had a decision.

    Exits 1 if not. New damage to this home's journal demotes every channel to L1.
    """
    from gateway.trust import patrol

    with open_history(home, db) as (store, rules):
        with store.transaction(write=False) as tx, showing_progress("Verifying") as progress:
            found, earlier = patrol.inspect(tx, marks=marks, progress=progress), patrol.earlier_findings(tx)
        chain = found.chain
        assert chain is not None
        problems = [str(fault) for fault in chain.faults]
        problems += [f"Record {run.seq} is a run with no decision behind it." for run in found.unapproved]
        problems += [
            f"The mark {mark} is not in the chain: the journal was cut back or replaced." for mark in chain.lost_marks
        ]
        notes = [f"Found on {local_time(event.at)}: {detail_of(event.detail)['reason']}" for event in earlier]
        if not as_json:
            pruned = f", {chain.pruned:,} of them pruned" if chain.pruned else ""
            whole = f"OK: {chain.records:,} records{pruned}. The latest mark is {chain.mark}."
            whole = whole if chain.records else "OK: the journal is empty."
            more = [f"And {len(problems) - FAULTS_SHOWN} more."] if len(problems) > FAULTS_SHOWN else []
            click.echo(visible("\n".join([*(problems[:FAULTS_SHOWN] or [whole]), *more, *notes])))
        done = [] if db else patrol.enforce(store, rules.settings, found)
    if as_json:
        facts = {"records": chain.records, "pruned": chain.pruned, "mark": chain.mark}
        faults = [fault._asdict() for fault in chain.faults]
        print_json({"ok": found.ok, **facts, "problems": problems, "faults": faults, "earlier": notes, "done": done})
    elif done:
        click.echo(visible("\n".join(done)))
    sys.exit(0 if found.ok else 1)


@command.command()
@click.option("--dry-run", is_flag=True, help="Count the records and job reports that would go, and remove nothing.")
@click.pass_obj
def prune(home: Home, dry_run: bool) -> None:
    """Remove records and job reports that have outlived their level's period. A running gateway does this daily."""
    from gateway.journal import retention
    from gateway.schedule import outputs

    with open_history(home) as (store, rules), showing_progress("Pruning") as progress:
        who = operator(rules.settings)
        removed = retention.prune(store, rules.settings, actor=who, dry_run=dry_run, progress=progress)
    if reports := outputs.prune(home, time.time(), dry_run=dry_run):
        removed["job reports"] = reports
    counts = listing(f"{table} ({count:,})" for table, count in removed.items())
    click.echo(f"{'Would prune' if dry_run else 'Pruned'}: {counts}." if removed else "Nothing is past its period.")


def _watched(found: Iterable[Action], head: int, progress: Progress) -> Iterator[Action]:
    first = None
    for action in found:
        first = first or action.seq
        progress(action.seq - first, head - first)
        yield action
