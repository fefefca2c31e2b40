"""`sayso tools`."""

import json
from typing import Final

import click

from gateway import configuration
from gateway.home import Home
from gateway.trust.lookup import surface_in_force
from governance.gate import Rules
from governance.settings import Mode
from governance.surface import Surface

_WRITES: Final = "ordinary files in the workspace are written unasked; the rest asks"
_TREATMENT: Final = {
    "terminal": "reads run; the rest asks",
    "execute_code": "as the same code would be in the terminal",
    "read_file": "runs; credentials ask",
    "write_file": _WRITES,
    "patch": _WRITES,
    "web_fetch": "asks for a host outside web.allowed_hosts, where local data can be read",
    "web_search": "runs",
    "skill": "runs",
    "cronjob": "listing runs; the rest asks",
}


@click.command("tools", short_help="List the agent's tools, and how the gate treats each.")
@click.option("--channel", default="cli", metavar="NAME", help="Show them for this channel or platform.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.pass_obj
def command(home: Home, channel: str, as_json: bool) -> None:
    """List the tools that the agent is offered, and how the gate treats each."""
    rules = configuration.load(home)
    surface = surface_in_force(home, rules.settings, channel)
    tools = dict.fromkeys((*rules.settings.tool_names, *sorted(surface.tools)))
    if as_json:
        rows = [
            {"tool": tool, "offered": surface.offers(tool), "governed": _is_governed(tool, rules, surface)}
            for tool in tools
        ]
        click.echo(json.dumps(rows))
        return
    click.echo(f"{surface.name}: {surface.level}{' (demoted)' if surface.demoted else ''}, {surface.mode}\n")
    width = max(map(len, tools))
    for tool in filter(surface.offers, tools):
        click.echo(f"  {tool:{width}}  {_treatment(tool, rules, surface)}")
    if missing := [tool for tool in tools if not surface.offers(tool)]:
        click.echo(f"\nNot offered here: {', '.join(missing)}")


def _is_governed(tool: str, rules: Rules, surface: Surface) -> bool:
    return surface.demoted or rules.governs(tool)


def _treatment(tool: str, rules: Rules, surface: Surface) -> str:
    usual = _TREATMENT.get(tool, "asks, unless listed under the server's reads")
    if surface.mode is Mode.OFF or not _is_governed(tool, rules, surface):
        usual = "runs unasked"
    required = [rule.text for rule in rules.approval_rules(tool, surface)]
    return f"{usual}; always asks for {', '.join(required)}" if required else usual
