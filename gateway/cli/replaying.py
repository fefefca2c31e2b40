"""`sayso policy replay`."""

from pathlib import Path

import click

from gateway.audit.log import Filter
from gateway.audit.replay import candidate_rules, replay
from gateway.cli.history import open_history
from gateway.cli.listing import print_json, print_listing
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.text_file import read_text


def run(home: Home, file: Path, since: float | None, db: Path | None, as_json: bool) -> None:
    with open_history(home, db) as (store, rules):
        candidate = candidate_rules(home, rules, read_text(file) or "", str(file))
        with store.transaction(write=False) as tx, showing_progress("Replaying") as progress:
            result = replay(tx, home, rules, candidate, Filter(since or 0.0), progress)
    rows = [change._asdict() for change in result.changes]
    if as_json:
        changes = [row | {side: row[side]._asdict() for side in ("before", "after")} for row in rows]
        print_json(result._asdict() | {"changes": changes})
        return
    print_listing(
        rows,
        {
            "change": lambda row: "LOOSER" if row["loosened"] else "tighter",
            "now": lambda row: str(row["before"]),
            "would be": lambda row: str(row["after"]),
            "by rule": lambda row: row["after"].rule,
            "channel": "channel",
            "times": "times",
            "denied": "denied",
            "command": "command",
        },
        as_json=False,
        empty="No verdict would change.",
    )
    looser, tighter = (sum(one.times for one in result.changes if one.loosened is way) for way in (True, False))
    skipped = f" The arguments of {result.skipped:,} are no longer kept." if result.skipped else ""
    click.echo(f"\nOf {result.calls:,} calls, {looser:,} would be looser and {tighter:,} tighter.{skipped}")
