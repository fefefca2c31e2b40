"""`sayso install`."""

import os

import click


@click.command("install")
@click.argument("agent", type=click.Choice(["hermes", "claude", "codex", "gemini"]))
@click.option("--undo", is_flag=True, help="Take it out again.")
def command(agent: str, undo: bool) -> None:
    """Put another agent of this user's behind the gate. Its other settings are kept."""
    from gateway.cli import installing

    path, changed = installing.hermes(undo=undo) if agent == "hermes" else installing.hook(agent, undo=undo)
    if undo:
        click.echo(f"Took Sayso out of {path}." if changed else f"Sayso is not in {path}.")
        return
    click.echo(f"Added Sayso to {path}." if changed else f"Sayso is already in {path}.")
    if agent == "hermes":
        click.echo(
            f"Put SAYSO_TOKEN in {path.with_name('.env')}, with SAYSO_URL for a gateway elsewhere. Then restart it."
        )
        return
    if not os.environ.get("SAYSO_TOKEN"):
        click.echo("SAYSO_TOKEN is not set here, and without it every shell and file call is denied.")
    click.echo(f"Start {agent} anew with SAYSO_TOKEN in its environment, and SAYSO_URL for a gateway elsewhere.")
    if agent == "codex":
        click.echo("Codex skips the hook until you trust it in /hooks.")
