"""`sayso cron`."""

import asyncio

import click

from gateway import locks
from gateway.cli.journal import open_journal
from gateway.cli.listing import local_time, print_listing
from gateway.home import Home
from gateway.journal.database import GATEWAY
from gateway.journal.rows import Turn, TurnState
from gateway.journal.transaction import Transaction
from gateway.schedule.jobs import all_jobs, find_job
from gateway.schedule.timetable import last_run, start_job
from governance.errors import SaysoError
from governance.settings import Settings
from governance.visible import visible

POLL_INTERVAL = 0.1


def print_jobs(home: Home, *, as_json: bool) -> None:
    with open_journal(home) as (tx, settings):
        rows = [
            {
                "name": job.name,
                "schedule": job.definition.schedule,
                "timezone": job.definition.timezone,
                "channel": job.channel,
                "created_by": job.creator or None,
                "last_run": (last := last_run(tx, job)) and last.started_at,
                "next_run": job.next_after(tx.now),
                "prompt": tx.mask(job.definition.prompt),
            }
            for job in all_jobs(tx, settings)
        ]
    print_listing(
        rows,
        {
            "name": "name",
            "schedule": "schedule",
            "channel": "channel",
            "created by": "created_by",
            "last run": lambda row: local_time(row["last_run"]),
            "next run": lambda row: local_time(row["next_run"]),
            "prompt": "prompt",
        },
        as_json=as_json,
        empty="No jobs. Add one under `cron:` in config.yaml.",
    )


async def run_now(home: Home, name: str) -> int:
    """A running gateway does the work. Otherwise this process does, and the chat hears at the gateway's next start."""
    from gateway.runtime import Runtime
    from gateway.schedule.reports import report, report_of
    from gateway.turn.advance import advance

    runtime = Runtime(home)
    shared = runtime.journal.store.database.shared
    alone = not shared and locks.claim(home, GATEWAY)
    try:
        if shared and not await runtime.journal.read(locks.is_served, home, GATEWAY):
            raise SaysoError("On a shared journal it is a gateway that runs a job. Start `sayso gateway` first.")
        turn = await runtime.journal.write(_start, runtime.settings, name)
        if alone:
            await advance(runtime, turn.id)
        while (turn := await runtime.journal.read(Transaction.get, Turn, turn.id)).state != TurnState.DONE:
            if alone:
                raise SaysoError("The job is waiting for a decision. Start `sayso gateway` to post its card.")
            await asyncio.sleep(POLL_INTERVAL)
        await report(runtime, turn.id)
        found = await runtime.journal.read(report_of, turn.id)
    finally:
        await runtime.close()
    click.echo(visible(found.answer.expandtabs()))
    click.echo(f"Saved in {found.path(home)}", err=True)
    return int(turn.halt is not None)


def _start(tx: Transaction, settings: Settings, name: str) -> Turn:
    if (job := find_job(tx, settings, name)) is None:
        raise SaysoError(f"There is no job called {name}. `sayso cron list` shows them.")
    if (turn := start_job(tx, settings, job)) is None:
        raise SaysoError(f"The last run of {name} is not over.")
    return turn
