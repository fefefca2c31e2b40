import gc

import click

from gateway.home import Home


@click.command("gateway")
@click.option("--yolo", is_flag=True, help="Ask about nothing in direct messages. Hardline and deny rules still hold.")
@click.pass_obj
def command(home: Home, yolo: bool) -> None:
    """Serve the chat platforms, the schedule and the control plane."""
    gc.disable()  # what start-up creates lives for good, so looking through it only costs time
    import asyncio

    from gateway import daemon

    asyncio.run(daemon.run(home, yolo=yolo))
