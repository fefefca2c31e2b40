"""The top-level options, and subcommands that load only when they are used."""

import os
import sys
from importlib import import_module

import click

from gateway.cli import commands
from governance.errors import SaysoError


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])
        return sorted(name.removesuffix(".py") for name in files if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-p", "--profile", metavar="NAME", help="Take config, identity, policy and tokens from profiles/NAME/.")
@click.version_option(package_name="sayso")
@click.pass_context
def sayso(context: click.Context, profile: str | None) -> None:
    """An operations agent that changes nothing without a person's say-so."""
    from gateway.home import Home

    context.obj = Home.locate(profile)


def run() -> None:
    """Every error exits 1: click's own 2 for a usage error would read as `ask` to a caller of `sayso check`."""
    try:
        sys.exit(sayso.main(prog_name="sayso", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except click.Abort:
        click.echo("Aborted.", err=True)
    except SaysoError as error:
        click.echo(f"Error: {error}", err=True)
    sys.exit(1)
