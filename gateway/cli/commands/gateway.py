import gc
import sys

import click

from gateway.home import Home
from governance.errors import SaysoError


@click.command("gateway")
@click.option("--yolo", is_flag=True, help="Ask about nothing in direct messages. Hardline and deny rules still hold.")
@click.pass_obj
def command(home: Home, yolo: bool) -> None:
    """Serve the chat platforms, the schedule and the control plane."""
    gc.disable()  # what start-up creates lives for good, so looking through it only costs time
    import asyncio
    import logging

    from gateway import daemon, logs
    from governance.redaction import Redactor

    logs.set_up(Redactor().mask)  # until the home's own secrets are known
    try:
        asyncio.run(daemon.run(home, yolo=yolo))
    except Exception as error:
        logging.getLogger(__name__).error("%s", error, exc_info=not isinstance(error, SaysoError))
        sys.exit(1)
