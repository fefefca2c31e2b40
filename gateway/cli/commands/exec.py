"""`sayso exec`."""

import shlex
import sys

import click


@click.command("exec", context_settings={"allow_interspersed_args": False})
@click.option("--reason", default="", metavar="TEXT", help="Why, for the card.")
@click.option(
    "--wait", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="Give up before the card does."
)
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True)
def command(reason: str, wait: float | None, words: tuple[str, ...]) -> None:
    """Run a command here once the gate allows it.

    It needs SAYSO_TOKEN, and SAYSO_URL for a gateway elsewhere. One argument is a line for bash, so quote pipes and
    redirects with the command: it gets no input from outside. The exit status is the command's, or 126 if it was
    refused, or 125 if there was no verdict.
    """
    from adapters.agents.execution import execute

    sys.exit(execute(words[0] if len(words) == 1 else shlex.join(words), reason, wait or float("inf")))
