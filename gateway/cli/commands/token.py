"""`sayso token`."""

from typing import TYPE_CHECKING

import click

from gateway.cli.journal import open_journal
from gateway.cli.listing import json_option, local_time, print_json, print_listing
from gateway.home import Home

if TYPE_CHECKING:
    from governance.settings import Settings


@click.group("token")
def command() -> None:
    """Tokens for other agents, operators and Prometheus."""


@command.command()
@click.argument("name")
@click.option("--kind", type=click.Choice(["agent", "operator", "metrics"]), default="agent", show_default=True)
@click.option("--owner", metavar="PERSON", help="Who it asks or votes as. By default, you.")
@click.option("--channel", metavar="NAME", help="Where an agent's cards go: a channel, a platform, or cli for no chat.")
@click.option("--expires", metavar="TIME", help="Such as 12h or 90d. By default, never.")
@json_option
@click.pass_obj
def create(
    home: Home, name: str, kind: str, owner: str | None, channel: str | None, expires: str | None, as_json: bool
) -> None:
    """Create a token and print it, once. An agent's can ask and never decide; an operator's votes as its owner."""
    from gateway import shell_user
    from gateway.control import tokens
    from governance.settings.values import parse_duration

    if channel and kind != tokens.Kind.AGENT:
        raise click.UsageError("Only an agent's token has a channel.")
    try:
        lifetime = parse_duration(expires) if expires else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--expires") from None
    with open_journal(home, write=True) as (tx, settings):
        owner = owner or settings.person(shell_user.account()) or _only_person(settings)
        channel = (channel or _only_channel(settings, owner)) if kind == tokens.Kind.AGENT else ""
        by = shell_user.operator(settings)
        token, secret = tokens.create(
            tx, settings, tokens.Kind(kind), name, owner, by=by, channel=channel, lifetime=lifetime
        )
    if as_json:
        print_json({"name": name, "kind": kind, "owner": owner, "channel": token.channel, "token": secret})
        return
    does = {"agent": f"asks as {owner} in {token.channel}", "operator": f"decides as {owner}"}.get(
        kind, "reads /metrics"
    )
    click.echo(f"{name} {does}. Give it to its client as SAYSO_TOKEN: it is not shown again.", err=True)
    click.echo(secret)


@command.command("list")
@click.option("--all", "everything", is_flag=True, help="Include those that were revoked.")
@json_option
@click.pass_obj
def list_(home: Home, everything: bool, as_json: bool) -> None:
    """List the tokens, without their secrets."""
    from gateway.control import tokens

    with open_journal(home) as (tx, settings):
        found = [token for token in tokens.listed(tx) if everything or token.revoked_at is None]
    fields = ("name", "kind", "owner", "channel", "created_at", "expires_at", "revoked_at")
    print_listing(
        [
            {name: getattr(one, name) for name in fields} | {"problem": tokens.problem(one, settings, tx.now)}
            for one in found
        ],
        {
            **{name: name for name in fields[:4]},
            "created": lambda row: local_time(row["created_at"]),
            "expires": lambda row: local_time(row["expires_at"]),
            "state": lambda row: row["problem"] or "works",
        },
        as_json=as_json,
        empty="There are no tokens. Create one with `sayso token create NAME`.",
    )


@command.command(short_help="Stop a token from working.")
@click.argument("name")
@click.pass_obj
def revoke(home: Home, name: str) -> None:
    """Stop a token from working, and cancel the proposals that it has waiting."""
    from gateway import shell_user
    from gateway.control import tokens
    from gateway.lending.loans import withdraw_all

    with open_journal(home, write=True) as (tx, settings):
        by = shell_user.operator(settings)
        withdraw_all(tx, settings, tokens.revoke(tx, name, by=by), by)
    click.echo(f"Revoked {name}.")


def _only_person(settings: "Settings") -> str:
    if not settings.people:
        raise click.ClickException("A token belongs to someone in `people`, which is empty. Run `sayso init` first.")
    if len(settings.people) > 1:
        raise click.ClickException(f"Say whose it is with --owner: {', '.join(settings.people)}.")
    return next(iter(settings.people))


def _only_channel(settings: "Settings", owner: str) -> str:
    """With no channel in the config, the owner's direct messages."""
    platforms = {account.partition(":")[0] for account in settings.people.get(owner, ())} - {"cli"}
    choices = list(settings.channels) or sorted(platforms) or ["cli"]
    if len(choices) > 1:
        raise click.ClickException(f"Say where its cards go with --channel: {', '.join(choices)}.")
    return choices[0]
