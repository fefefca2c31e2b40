import click

from gateway.cli.listing import json_option
from gateway.home import Home


@click.group("cron")
def command() -> None:
    """List scheduled jobs, or run one now."""


@command.command("list")
@json_option
@click.pass_obj
def list_jobs(home: Home, as_json: bool) -> None:
    """Show each job, with its last and next run."""
    from gateway.cli.jobs import print_jobs

    print_jobs(home, as_json=as_json)


@command.command("run")
@click.argument("name")
@click.pass_obj
def run_job(home: Home, name: str) -> None:
    """Run a job now, as its schedule would, and print its answer. Exits 1 if it did not finish."""
    import asyncio

    from gateway.cli.jobs import run_now

    raise SystemExit(asyncio.run(run_now(home, name)))
