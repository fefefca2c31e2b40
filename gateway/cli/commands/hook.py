"""`sayso hook`. The entry point normally goes straight to the hook, as click is slow to load."""

import sys

import click


@click.command("hook", context_settings={"ignore_unknown_options": True}, options_metavar="")
@click.argument("arguments", metavar="claude|codex|gemini [--wait SECONDS]", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Answer a coding agent's tool hook. `sayso install` sets it up.

    It reads the tool call on stdin, and needs SAYSO_TOKEN, and SAYSO_URL for a gateway elsewhere. Keep --wait below
    the host's own timeout for the hook, since the host runs a call whose hook times out.
    """
    from adapters.agents import hook

    sys.exit(hook.main(list(arguments)))
