"""`sayso dashboard`."""

import html
import os
import sys

import click

from gateway import locks, shell_user
from gateway.cli.journal import open_journal
from gateway.home import Home
from governance.wording import duration


@click.command("dashboard")
@click.option("--for", "person", metavar="PERSON", help="Print a link to pass to someone in `people`.")
@click.option("--admin", is_flag=True, help="With --for: they may also change the policy and governance.")
@click.option("--no-open", is_flag=True, help="Print the link, and open no browser.")
@click.option("--sign-out-all", is_flag=True, help="End every sign-in and unused link.")
@click.pass_obj
def command(home: Home, person: str | None, admin: bool, no_open: bool, sign_out_all: bool) -> None:
    """Open the web pages, with a link that signs you in once."""
    from gateway.control.address import address
    from gateway.control.pages import signin
    from gateway.journal.database import GATEWAY

    if sign_out_all:
        with open_journal(home, write=True) as (tx, settings):
            signin.sign_out_everyone(tx, shell_user.operator(settings))
        click.echo("Everyone is signed out.")
        return
    with open_journal(home, write=True) as (tx, settings):
        secret = signin.make_link(tx, settings, shell_user.account(), person, admin=admin)
    # A browser sends no fragment, so the secret reaches no proxy's log, and a chat's preview cannot use it up.
    link = f"{address(settings.control)}/dashboard/sign-in#{secret}"
    who = person or shell_user.operator(settings)
    click.echo(f"This link signs {who} in, once, within {duration(signin.LINK_LIFETIME)}:", err=True)
    click.echo(link)
    if not locks.is_held(home, GATEWAY):
        click.echo("No gateway is running here. Start `sayso gateway` before you open it.", err=True)
    elif not (no_open or person) and _has_a_desktop():
        _open(home, link)


def _has_a_desktop() -> bool:
    return sys.stdout.isatty() and (sys.platform == "darwin" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}))


def _open(home: Home, link: str) -> None:
    """By way of a file in the home, since `ps` shows a browser's arguments to everyone."""
    import webbrowser

    from gateway.text_file import replace_file

    page = home.root / "sign-in.html"
    replace_file(page, f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(link)}">\n')
    webbrowser.open(page.as_uri())
