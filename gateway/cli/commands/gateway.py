import click

from gateway.home import Home


@click.command("gateway")
@click.option("--yolo", is_flag=True, help="Ask about nothing in direct messages. Hardline and deny rules still hold.")
@click.pass_obj
def command(home: Home, yolo: bool) -> None:
    """Serve the chat platforms, the schedule and the control plane."""
    import asyncio

    from gateway import daemon

    asyncio.run(daemon.run(home, yolo=yolo))
