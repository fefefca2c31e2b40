"""`sayso config`."""

import json
import time

import click

from gateway import configuration
from gateway.home import Home
from governance.checklist import production_checklist
from governance.gate import Rules
from governance.settings import ConfigError
from governance.surface import surface_named, surface_names

_MARKS = {
    True: click.style("ok ", fg="green"),
    False: click.style("fix", fg="red"),
    None: click.style(" ? ", fg="yellow"),
}


@click.group("config")
def command() -> None:
    """Check or edit the configuration."""


@command.command(short_help="Validate config, policy and rules.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def check(home: Home, as_json: bool) -> None:
    """Validate config, policy and rules, and list what production still needs. Exits 1 if a file is wrong."""
    rules = configuration.load(home)
    journal = "PostgreSQL" if rules.settings.journal.url else str(home.database)
    items = production_checklist(rules, journal, time.time())
    surfaces = [surface_named(rules.settings, name) for name in surface_names(rules.settings)]
    if as_json:
        fields = ("name", "level", "mode", "timeout", "approvers", "self_approval", "quorum", "deny")
        places = [{name: getattr(one, name) for name in fields} | {"tools": sorted(one.tools)} for one in surfaces]
        checklist = [item._asdict() for item in items]
        click.echo(json.dumps({"files": list(rules.digests), "places": places, "checklist": checklist}))
        return
    click.echo(f"{_summary(home, rules)}\n")
    width = max(len(surface.name) for surface in surfaces)
    for surface in surfaces:
        tools = ", ".join(sorted(surface.tools)) or "no tools"
        click.echo(f"  {surface.name:{width}}  {surface.level}  {surface.mode:6}  {tools}")
    click.echo("\nBefore production (? is for you to judge):")
    for item in items:
        click.echo(f"  {_MARKS[item.met]} {item.name}: {item.detail}")


@command.command()
@click.pass_obj
def edit(home: Home) -> None:
    """Open config.yaml in your editor, and check it afterwards."""
    home.create()
    if not home.config.exists():
        home.config.touch(mode=0o600)
    while True:
        click.edit(filename=str(home.config))
        try:
            click.echo(_summary(home, configuration.load(home)))
            return
        except ConfigError as error:
            click.echo(f"Error: {error}", err=True)
            click.confirm("A running gateway keeps its last good config. Edit again?", default=True, abort=True)


def _summary(home: Home, rules: Rules) -> str:
    if not rules.digests:
        return home.no_config_notice
    return f"OK: {', '.join(rules.digests)} in {home.folder}"
