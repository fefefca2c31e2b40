"""`sayso governance`."""

import json

import click

from gateway import configuration, governing
from gateway.home import Home
from governance.settings.levels import expand
from governance.wording import listing


@click.group("governance")
def command() -> None:
    """Choose which tools need approval."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.pass_obj
def list_(home: Home, as_json: bool) -> None:
    """Show each tool, and whether it is governed."""
    rows = governing.tool_states(configuration.load(home))
    if as_json:
        click.echo(json.dumps(rows))
        return
    width = max(len(row["tool"]) for row in rows)
    for row in rows:
        state = "governed" if row["governed"] else "NOT governed"
        click.echo(f"{row['tool']:{width}}  {state:12}  {row['action'] or ''}".rstrip())


@command.command()
@click.argument("tool")
@click.pass_obj
def enable(home: Home, tool: str) -> None:
    """Put a tool, a toolset or an MCP server back under governance."""
    governing.set_governed(home, tool, True)
    click.echo(f"Governed: {_named(home, tool)}.")


@command.command(short_help="Let a tool, a toolset or an MCP server run unasked.")
@click.argument("tool")
@click.pass_obj
def disable(home: Home, tool: str) -> None:
    """Let a tool, a toolset or an MCP server run unasked, wherever it is offered."""
    governing.set_governed(home, tool, False)
    click.echo(f"No longer governed: {_named(home, tool)}.")
    click.echo("The hardline, deny rules, the policy and require_approval still apply.")


def _named(home: Home, tool: str) -> str:
    return listing(sorted(expand([tool], configuration.load(home).settings.mcp_servers)))
