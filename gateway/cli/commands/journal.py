import click

from gateway.home import Home


@click.group("journal")
def command() -> None:
    """Move the journal to PostgreSQL, where replicas share it."""


@command.command("migrate", short_help="Copy the SQLite journal to PostgreSQL.")
@click.argument("url")
@click.pass_obj
def migrate(home: Home, url: str) -> None:
    """Copy the SQLite journal, with its pending proposals, to an empty PostgreSQL database.

    Leave the password out of URL, and set SAYSO_JOURNAL_PASSWORD in .env or the environment.
    """
    from gateway.configuration import load
    from gateway.journal.opening import require_extra

    require_extra()
    from gateway.journal.moving import move

    copied = move(home, load(home).settings, url)
    click.echo(f"Copied {copied.records:,} records, and the copy verifies up to audit mark {copied.mark}.")
    click.echo(f"Now set journal.url to that address in {home.config}, and give every replica {home.chain_key}.")


@command.command("adopt", short_help="Put this home's configuration back in force.")
@click.pass_obj
def adopt(home: Home) -> None:
    """Put this home's configuration back in force, after a newer one has been.

    Replicas that have any other stand by until theirs is the same.
    """
    from gateway.cli.journal import open_journal
    from gateway.journal import editions, events
    from gateway.shell_user import operator
    from governance.errors import SaysoError
    from governance.settings import Level

    with open_journal(home, write=True) as (tx, settings):
        if not tx.store.database.shared:
            raise SaysoError("This journal is in SQLite, where the home's configuration is always the one in force.")
        if changed := editions.adopt(tx):
            events.record(tx, events.Kind.CONFIG, Level.L4, actor=operator(settings), adopted=tx.store.edition)
    click.echo(f"This configuration is {'now' if changed else 'already'} in force.")
