"""`sayso sessions`."""

import textwrap
from typing import Any, Final

import click

from gateway.cli.journal import open_journal
from gateway.cli.listing import json_option, local_time, print_json, print_listing
from gateway.home import Home
from governance.errors import SaysoError
from governance.visible import visible

_FIELDS: Final = ("id", "started_at", "ended_at", "title", "platform", "chat", "thread", "origin")
_MESSAGE_FIELDS: Final = ("timestamp", "role", "tool_name", "content")
_COLOURS: Final = {"user": "green", "assistant": "cyan", "tool": "yellow"}


@click.group("sessions")
def command() -> None:
    """Read past conversations."""


@command.command("list")
@click.option("-n", "--limit", type=click.IntRange(1, 10**9), default=50, metavar="N", help="At most N (50).")
@json_option
@click.pass_obj
def list_(home: Home, limit: int, as_json: bool) -> None:
    """List sessions, newest first."""
    count = "SELECT COUNT(*) FROM messages WHERE session_id = sessions.id AND role != 'system'"
    sql = f"SELECT {', '.join(_FIELDS)}, ({count}) FROM sessions ORDER BY started_at DESC LIMIT ?"
    with open_journal(home) as (tx, _):
        rows = [dict(zip((*_FIELDS, "messages"), row, strict=True)) for row in tx.execute(sql, limit + 1)]
    print_listing(
        rows[:limit],
        {
            "id": "id",
            "started": lambda row: local_time(row["started_at"]),
            "where": _where,
            "messages": "messages",
            "title": "title",
        },
        as_json=as_json,
        empty="No sessions yet. Start one with `sayso chat`.",
    )
    if len(rows) > limit and not as_json:
        click.echo(f"These are the newest {limit}. --limit shows more.", err=True)


@command.command()
@click.argument("session_id", metavar="ID")
@json_option
@click.pass_obj
def show(home: Home, session_id: str, as_json: bool) -> None:
    """Print a session, with each call and its result. The start of its id is enough."""
    by_id = f"SELECT {', '.join(_FIELDS)} FROM sessions WHERE SUBSTR(id, 1, ?) = ? LIMIT 2"
    said = f"SELECT {', '.join(_MESSAGE_FIELDS)} FROM messages WHERE session_id = ? AND role != 'system' ORDER BY seq"
    start = visible(session_id.strip().lower())
    with open_journal(home) as (tx, _):
        found = [dict(zip(_FIELDS, row, strict=True)) for row in tx.execute(by_id, len(start), start)]
        if len(found) != 1:
            problem = f"More than one session's id begins {start}" if found else f"There is no session {start}"
            raise SaysoError(f"{problem}. `sayso sessions list` shows them.")
        (session,) = found
        messages = [dict(zip(_MESSAGE_FIELDS, row, strict=True)) for row in tx.execute(said, session["id"])]
    if as_json:
        print_json(session | {"messages": messages})
        return
    click.secho(visible(session["title"]), bold=True)
    click.echo(visible(f"{session['id']} · {_where(session)} · {local_time(session['started_at'])}"))
    for message in filter(lambda message: message["content"], messages):
        speaker = visible(" · ".join(filter(None, (message["role"], message["tool_name"]))))
        click.echo(f"\n{local_time(message['timestamp'])} {click.style(speaker, _COLOURS.get(message['role']))}")
        click.echo(textwrap.indent(visible(message["content"].replace("\r\n", "\n").expandtabs()), "    "))


def _where(session: Any) -> str:
    return str(session["origin"] or f"{session['platform']}:{session['chat']}")
