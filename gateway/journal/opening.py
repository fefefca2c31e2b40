"""Opening a home's journal."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Final

from gateway import configuration
from gateway.home import Home
from gateway.journal import queue
from gateway.journal.database import JournalError
from gateway.journal.sqlite import SqliteDatabase
from gateway.journal.store import Store
from governance.redaction import Redactor, secrets_in
from governance.settings import Settings

if TYPE_CHECKING:
    from gateway.journal.postgres import PostgresDatabase

_KEY_CHECK: Final = "key check"


def open_store(home: Home, settings: Settings) -> Store:
    home.create()
    if settings.journal.url:
        return open_shared(reach(home, settings.journal.url), home, settings)
    return Store.open(SqliteDatabase(home.database), home.chain_key, redactor_for(home, settings))


def require_extra() -> None:
    if not (find_spec("psycopg") and find_spec("procrastinate")):
        raise JournalError("a journal in PostgreSQL needs Sayso installed with its `postgres` extra")


def reach(home: Home, url: str) -> "PostgresDatabase":
    require_extra()
    from gateway.journal.postgres import Address, PostgresDatabase

    return PostgresDatabase(Address(url, home.tokens().get("SAYSO_JOURNAL_PASSWORD")))


def open_shared(database: "PostgresDatabase", home: Home, settings: Settings) -> Store:
    """With another key, a replica would write records that look forged."""
    store = Store.open(database, home.chain_key, redactor_for(home, settings))
    try:
        store.edition, check = configuration.edition(home, settings), store.key.digest([_KEY_CHECK])
        with store.transaction(write=False) as tx:
            known = tx.note(_KEY_CHECK)
        if known is None:
            with store.transaction() as tx:
                queue.install(database)
                tx.set_note(_KEY_CHECK, known := tx.note(_KEY_CHECK) or check)
        if known != check:
            advice = "copy it from another replica"
            raise JournalError(f"{home.chain_key} is not the key of the journal at {database.address}; {advice}")
    except BaseException:
        store.close()
        raise
    return store


def redactor_for(home: Home, settings: Settings) -> Redactor:
    """It knows every secret that this process can see, besides the shapes that secrets have."""
    servers = [variables for server in settings.mcp_servers.values() for variables in (server.env, server.headers)]
    journal = {"journal": settings.journal.url or ""}
    sources = (os.environ, home.tokens(), settings.terminal.env, settings.terminal.approved_env, journal, *servers)
    return Redactor(secret for variables in sources for secret in secrets_in(variables))
