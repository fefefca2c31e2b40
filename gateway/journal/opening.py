"""Opening a home's journal."""

import os

from gateway.home import Home
from gateway.journal.sqlite import SqliteDatabase
from gateway.journal.store import Store
from governance.redaction import Redactor, secrets_in
from governance.settings import Settings


def open_store(home: Home, settings: Settings) -> Store:
    home.create()
    return Store.open(SqliteDatabase(home.database), home.chain_key, redactor_for(home, settings))


def redactor_for(home: Home, settings: Settings) -> Redactor:
    """It knows every secret that this process can see, besides the shapes that secrets have."""
    servers = [variables for server in settings.mcp_servers.values() for variables in (server.env, server.headers)]
    journal = {"journal": settings.journal.url or ""}
    sources = (os.environ, home.tokens(), settings.terminal.env, settings.terminal.approved_env, journal, *servers)
    return Redactor(secret for variables in sources for secret in secrets_in(variables))
