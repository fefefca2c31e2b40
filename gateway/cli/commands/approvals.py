"""`sayso approvals`."""

from pathlib import Path

import click

from gateway.cli.history import db_option
from gateway.cli.journal import open_journal
from gateway.cli.listing import json_option, local_time, print_json, print_listing
from gateway.home import Home


@click.group("approvals")
def command() -> None:
    """See and decide proposals from a shell."""


@command.command("list")
@click.option("--all", "everything", is_flag=True, help="Include those that are settled.")
@json_option
@click.pass_obj
def list_(home: Home, everything: bool, as_json: bool) -> None:
    """List the proposals that wait for a decision, oldest first."""
    from gateway.approvals.viewing import as_it_stands, as_row
    from gateway.journal import proposals

    with open_journal(home) as (tx, _):
        where = ("1 = 1",) if everything else (proposals.WAITING, tx.now)
        found = proposals.select(tx, f"{where[0]} ORDER BY created_at", *where[1:])
    print_listing(
        [as_row(as_it_stands(proposal, tx.now)) for proposal in found],
        {
            "id": "id",
            "state": "state",
            "effect": "effect",
            "channel": "channel",
            "from": "requesters",
            "votes": lambda row: f"{len(row['votes'])} of {row['terms']['quorum']}",
            "deadline": lambda row: local_time(row["deadline"]),
            "command": "command",
        },
        as_json=as_json,
        empty="Nothing has been proposed yet." if everything else "Nothing is waiting for a decision.",
    )


@command.command()
@click.argument("proposal_id", metavar="ID")
@json_option
@click.pass_obj
def show(home: Home, proposal_id: str, as_json: bool) -> None:
    """Print a proposal's whole card."""
    from gateway.approvals.viewing import as_it_stands, as_row, find
    from gateway.cli.deciding import print_card

    with open_journal(home) as (tx, _):
        proposal = as_it_stands(find(tx, proposal_id), tx.now)
    if as_json:
        print_json(as_row(proposal))
    else:
        print_card(proposal)


@command.command()
@click.argument("proposal_id", metavar="ID")
@click.argument("scope", type=click.Choice(["once", "session", "always"], case_sensitive=False), default="once")
@click.pass_obj
def approve(home: Home, proposal_id: str, scope: str) -> None:
    """Vote for a proposal, and print its card. Read it first with `show`."""
    from gateway.cli.deciding import decide
    from governance.chat_commands import Ballot

    decide(home, Ballot(proposal_id, approve=True, scope=scope))


@command.command()
@click.argument("proposal_id", metavar="ID")
@click.argument("reason", nargs=-1)
@click.pass_obj
def deny(home: Home, proposal_id: str, reason: tuple[str, ...]) -> None:
    """Deny a proposal. The agent hears the reason."""
    from gateway.cli.deciding import decide
    from governance.chat_commands import Ballot

    decide(home, Ballot(proposal_id, approve=False, reason=" ".join(reason)))


@command.command(short_help="Suggest allowlist entries for routine changes.")
@click.option("--days", type=click.IntRange(1, 3650), default=90, metavar="N", help="Look back N days (90).")
@click.option("--min-count", type=click.IntRange(1), default=2, metavar="N", help="Need N approvals (2).")
@click.option("--limit", type=click.IntRange(1), default=20, metavar="N", help="Show at most N (20).")
@click.option("--apply", "numbers", metavar="1,3", help="Add these, from the list last shown, to the config.")
@db_option
@json_option
@click.pass_obj
def suggest(home: Home, /, numbers: str | None, db: Path | None, as_json: bool, **options: int) -> None:
    """Suggest allowlist entries for routine changes that people keep approving."""
    from gateway.cli.suggesting import run

    run(home, db, options, numbers, as_json)
