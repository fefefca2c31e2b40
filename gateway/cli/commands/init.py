"""`sayso init`."""

import click

from gateway import presets
from gateway.home import Home


@click.command("init")
@click.option(
    "--platform",
    "chosen",
    type=click.Choice(["telegram", "slack", "discord"], case_sensitive=False),
    multiple=True,
    help="Ask for this platform's tokens, beside any that are set up.",
)
@click.option(
    "--preset",
    type=click.Choice(presets.levels(), case_sensitive=False),
    help="Start a new config from these settings, which `sayso preset NAME` shows.",
)
@click.option("--invite", is_flag=True, help="Make an invitation even though you are enrolled.")
@click.option("--wait/--no-wait", default=True, help="Stay for the test card, or leave that to `sayso gateway`.")
@click.pass_obj
def command(home: Home, chosen: tuple[str, ...], preset: str | None, invite: bool, wait: bool) -> None:
    """Set up tokens and a config, and send a first card to your phone.

    Tokens in the environment or in .env are not asked for. It is safe to run again.
    """
    from gateway.cli.setup.init import run

    run(home, chosen, preset=preset, invite=invite, wait=wait)
