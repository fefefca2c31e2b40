"""`sayso policy`."""

import json
from pathlib import Path

import click
import yaml

from gateway import configuration, governing
from gateway.cli.history import db_option, since_option
from gateway.home import Home
from gateway.text_file import read_text
from governance.errors import SaysoError


@click.group("policy")
def command() -> None:
    """Manage policy.yaml. It can deny or ask beyond what the config does."""


@command.command()
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON, or null if there is none.")
@click.pass_obj
def show(home: Home, as_json: bool) -> None:
    """Print the policy."""
    configuration.load(home)
    text = read_text(home.policy)
    if as_json:
        click.echo(json.dumps(None if text is None else yaml.safe_load(text) or {}, default=str))
    elif text is None:
        click.echo("There is no policy. Set one with `sayso policy set FILE`.")
    else:
        click.echo(text.rstrip("\n"))


@command.command("set")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def set_(home: Home, file: Path) -> None:
    """Check FILE and make it the policy."""
    kept = governing.set_policy(home, read_text(file) or "", str(file))
    click.echo(f"The policy is set.{_where(kept)}")


@command.command()
@click.pass_obj
def reload(home: Home) -> None:
    """Check the policy after an edit. A running gateway takes up a valid one by itself."""
    if configuration.load(home).policy is None:
        raise SaysoError(f"There is no {home.policy}.")
    click.echo("The policy is valid. A running gateway applies it without a restart.")


@command.command()
@click.pass_obj
def reset(home: Home) -> None:
    """Go back to having no policy. The gate and the config still apply."""
    click.echo(f"There is no policy now.{_where(governing.set_policy(home, None))}")


@command.command(short_help="Try a config or a policy on past calls.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@since_option
@db_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def replay(home: Home, file: Path, since: float | None, db: Path | None, as_json: bool) -> None:
    """List the past calls that FILE, a config or a policy, would judge otherwise. It changes and runs nothing."""
    from gateway.cli.replaying import run

    run(home, file, since, db, as_json)


def _where(kept: Path | None) -> str:
    return f" The one before is kept as {kept}." if kept else ""
