"""From nothing to a first approval."""

import asyncio
import os
from collections.abc import Sequence
from importlib.resources import files

import click

from gateway import configuration, enrolment, presets, shell_user
from gateway.cli.setup import first_card
from gateway.cli.setup.services import MODEL
from gateway.cli.setup.tokens import TokenInterview
from gateway.home import Home
from gateway.text_file import read_text, replace_file
from governance.errors import SaysoError
from governance.wording import listing


def run(home: Home, chosen: Sequence[str], *, preset: str | None, invite: bool, wait: bool) -> None:
    sayso = home.command
    home.create()
    if preset:
        _start_from(home, preset)
    elif os.path.lexists(home.config):
        click.echo(f"Keeping {home.config}.")
    else:
        replace_file(home.config, (files(__package__) / "config.yaml").read_text(encoding="utf-8"))
        click.echo(f"Wrote {home.config}: reads run, and anything else waits up to 30 minutes for a yes.")
    settings = configuration.load(home).settings
    interview = TokenInterview(home, settings)
    interview.conduct(chosen)
    if interview.saved:
        click.echo(f"Saved {listing(dict.fromkeys(interview.saved))} in {home.env_file}.")
    connected = [name for name in interview.connected if name != MODEL]
    you = settings.person(shell_user.account())
    if new := [name for name in connected if invite or not (you and enrolment.is_on(settings, you, name))]:
        asyncio.run(first_card.invite(home, settings, new, wait=wait))
        if wait:
            interview.try_again(new)
    elif connected:
        click.echo(f"You are enrolled as {you}. `{sayso} init --invite` enrols someone else.")
    if failed := [name for name, works in interview.works.items() if not works]:
        raise SaysoError(f"Set-up is not finished: see what failed above ({listing(failed)}), then run this again.")
    if MODEL not in interview.works:
        click.echo("With no Anthropic key the agent cannot answer. /run works without one.")
    if connected:
        click.echo(f"Next: `{sayso} gateway` serves your chats, and `{sayso} chat` talks here.")
    else:
        click.echo(f"No chat platform is set up. `{sayso} chat` talks here, and `{sayso} init` adds one at any time.")


def _start_from(home: Home, preset: str) -> None:
    text = presets.read(preset)
    if not os.path.lexists(home.config):
        replace_file(home.config, text)
        click.echo(f"Wrote {home.config} from the preset {preset}.")
    elif not (read_text(home.config) or "").startswith(text):  # as it does when set-up is run again
        raise SaysoError(f"{home.config} exists, and was left as it is. Copy from `sayso preset {preset}` into it.")
    if (identity := presets.identity_for(preset)) and not os.path.lexists(home.soul):
        replace_file(home.soul, identity)
        click.echo(f"Wrote {home.soul}.")
