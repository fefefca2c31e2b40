"""`sayso trust`."""

from typing import Any, Final

import click

from gateway.cli.journal import open_journal
from gateway.cli.listing import json_option, local_time, print_json
from gateway.cli.progress import showing_progress
from gateway.home import Home
from gateway.shell_user import operator
from gateway.surfaces import surface_called
from gateway.trust import ceilings, promoting
from gateway.trust.report import Report, channel_names
from gateway.trust.report import report as report_on
from governance.promotion import Status, level_below
from governance.settings import Level
from governance.settings.levels import PLATFORMS
from governance.surface import surface_named
from governance.visible import visible

_COLOURS: Final = {Status.MET: "green", Status.UNMET: "red", Status.NO_EVIDENCE: "yellow"}


def _said(context: click.Context, option: click.Parameter, text: str) -> str:
    if not text.strip():
        raise click.BadParameter("it goes on record, so it cannot be empty.")
    return text.strip()


_reason_option = click.option("--reason", required=True, callback=_said, metavar="TEXT", help="Why. It goes on record.")


@click.group("trust")
def command() -> None:
    """See what a channel has earned, and change its level.

    CHANNEL is a name under `channels`, a platform for its direct messages, or `cli` for the terminal.
    """


@command.command()
@click.argument("channel", required=False)
@json_option
@click.pass_obj
def report(home: Home, channel: str | None, as_json: bool) -> None:
    """Hold the record against what the next level takes."""
    reports: list[Report] = []
    with open_journal(home) as (tx, settings), showing_progress("Reading") as progress:
        names = [channel] if channel else dict.fromkeys([*channel_names(settings), *ceilings.in_table(tx)])
        for name in names:
            progress(len(reports), len(names))
            if channel or name in (*settings.channels, *PLATFORMS) or ":" in name:
                reports.append(report_on(tx, settings, name))
    if as_json:
        print_json([_as_json(found) for found in reports])
    else:
        click.echo("\n\n".join("\n".join(_lines(found)) for found in reports))


@command.command()
@click.argument("channel")
@_reason_option
@click.option("--override", is_flag=True, help="Go ahead though criteria are not met. They are listed on record.")
@click.pass_obj
def promote(home: Home, channel: str, reason: str, override: bool) -> None:
    """Raise a channel by one level. It is also the only way to lift a demotion."""
    with open_journal(home) as (tx, settings):
        standing = report_on(tx, settings, channel)
    with open_journal(home, write=True) as (tx, settings):
        level = promoting.promote(tx, home, settings, standing, operator(settings), reason, override=override)
    click.echo(f"{standing.channel} is at {level}.")
    if level < standing.configured:
        click.echo(f"It is still held below the config's {standing.configured}, so no grant applies yet.")
    elif level > standing.configured and standing.channel in PLATFORMS:
        click.echo("That is the top-level `trust`, which the terminal and all direct messages share.")


@command.command()
@click.argument("channel")
@_reason_option
@click.option("--to", type=click.Choice(["L1", "L2", "L3"], case_sensitive=False), help="By default, one level down.")
@click.pass_obj
def demote(home: Home, channel: str, reason: str, to: str | None) -> None:
    """Put a ceiling on a channel, whatever the config says."""
    with open_journal(home, write=True) as (tx, settings):
        surface, who = surface_called(tx, settings, surface_named(settings, channel).name), operator(settings)
        if to and to > surface.level:
            raise click.ClickException(f"{surface.name} is at {surface.level}, which is below {to}.")
        target = Level(to) if to else level_below(surface.level)
        ceilings.demote(tx, settings, surface.name, target, f"By {who}: {reason}", actor=who)
    click.echo(f"{surface.name} is held at {target}, until `{home.command} trust promote {surface.name}`.")


@command.command()
@click.argument("channel")
@click.option("--fix", required=True, callback=_said, metavar="TEXT", help="What was done about it.")
@click.pass_obj
def resolve(home: Home, channel: str, fix: str) -> None:
    """Close a channel's open reviews, and keep its level."""
    with open_journal(home, write=True) as (tx, settings):
        count = promoting.close_reviews(tx, settings, channel, operator(settings), fix)
    click.echo(f"Closed {count} review{'s' * (count > 1)}.")


def _as_json(found: Report) -> dict[str, Any]:
    return found._asdict() | {
        "demotion": found.demotion and found.demotion._asdict(),
        "criteria": [criterion._asdict() for criterion in found.criteria],
        "reviews": [review._asdict() for review in found.reviews],
    }


def _lines(found: Report) -> list[str]:
    lines = [click.style(f"{found.channel} is at {found.level}", bold=True)]
    if found.demotion:
        when = local_time(found.demotion.at)
        lines.append(visible(f"Held there since {when}; the config says {found.configured}. {found.demotion.reason}"))
    lines += [visible(f"Review open since {local_time(review.at)}. {review.reason}") for review in found.reviews]
    if found.criteria:
        lines.append(f"For {found.next_level}, on the record since {local_time(found.since)}:")
    width = max((len(criterion.name) for criterion in found.criteria), default=0)
    for name, needed, seen, status in found.criteria:
        lines.append(f"  {click.style(f'{status:11}', fg=_COLOURS[status])}  {name:{width}}  {seen}; needs {needed}")
    if found.sign_offs:
        lines += ["For people to confirm:", *(f"  [ ] {item}" for item in found.sign_offs)]
    return lines
