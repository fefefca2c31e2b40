"""`sayso backup`."""

import time
from pathlib import Path

import click

from gateway.cli.history import open_history
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.journal import events
from gateway.journal.backup import back_up, key_beside


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE and FILE.key if they exist.")
@click.pass_obj
def command(home: Home, file: Path, force: bool) -> None:
    """Copy the journal to FILE, and its key to FILE.key. It is safe while the gateway runs.

    If FILE is a folder, the copy goes in it, named by the time.
    """
    target = file / time.strftime("state-%Y%m%dT%H%M%SZ.db", time.gmtime()) if file.is_dir() else file
    with open_history(home) as (store, _), store.transaction(write=False) as tx:
        with showing_progress("Copying") as progress:
            back_up(tx, home, target, replace=force, progress=progress)
        extent = f"up to mark {events.mark(tx)}" if tx.chain_head()[0] else "which is empty"
    click.echo(f"Saved the journal, {extent}, as {target}.")
    click.echo(f"Its key is {key_beside(target)}. Restoring needs both, and whoever has both can forge records.")
