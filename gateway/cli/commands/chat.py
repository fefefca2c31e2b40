"""`sayso chat`."""

import click

from gateway.home import Home


@click.command("chat")
@click.option("--yolo", is_flag=True, help="Ask about nothing. Hardline and deny rules still hold.")
@click.pass_obj
def command(home: Home, yolo: bool) -> None:
    """Talk to the agent in this terminal."""
    import asyncio

    from gateway.cli.chat.start import run

    asyncio.run(run(home, yolo=yolo))
