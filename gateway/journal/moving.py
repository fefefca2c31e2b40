"""Moving a SQLite journal to PostgreSQL."""

from contextlib import closing
from typing import Final

from gateway import locks
from gateway.audit.verify import Verification, verify
from gateway.home import Home
from gateway.journal.database import GATEWAY, Wake
from gateway.journal.opening import open_file, open_shared, reach
from gateway.journal.postgres import PostgresDatabase
from gateway.journal.store import MOVED
from gateway.journal.transaction import Transaction
from governance.errors import SaysoError
from governance.settings import Settings

_BOOKKEEPING: Final = ("migrations", "notes", "procrastinate_")
"""What merely opening a journal writes."""


def move(home: Home, settings: Settings, url: str) -> Verification:
    """All or nothing. The file is kept, and marked so that no pending proposal in it can run a second time."""
    if not home.database.exists():
        raise SaysoError(f"There is no {home.database} to move. A gateway sets up an empty database by itself.")
    if not locks.claim(home, GATEWAY) or any(locks.is_held(home, lock.stem) for lock in home.root.glob("cli.*.lock")):
        raise SaysoError("Sayso is running on this journal. Stop the gateway and any `sayso chat` first.")
    source = open_file(home, settings)
    with closing(source), source.transaction() as old:
        _require_sound(verify(old), f"{home.database} does not verify")
        with closing(reach(home, url)) as database:
            _require_empty(database)
            with open_shared(database, home, settings).transaction() as new:
                new.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                _require_empty(database)
                _copy(old, new, database)
                copied = _require_sound(verify(new), "The copy does not verify")
        old.execute("INSERT INTO migrations VALUES (?)", MOVED)
    return copied


def _copy(old: Transaction, new: Transaction, target: PostgresDatabase) -> None:
    for table in sorted(old.store.database.tables() & target.tables() - {"migrations", "wakeups", "notes"}):
        columns = [name for (name,) in old.execute("SELECT name FROM pragma_table_info(?)", table)]
        target.copy_in(table, columns, iter(old.execute(f"SELECT {', '.join(columns)} FROM {table}")))
    for note in old.execute("SELECT key, value, at FROM notes"):
        new.execute("INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *note)
    for wake in old.select(Wake, "1 = 1 ORDER BY due_at"):
        target.enqueue(wake)


def _require_empty(database: PostgresDatabase) -> None:
    tables = database.tables()
    foreign = tables and not {"migrations", "chain"} <= tables
    held = (table for table in tables if not table.startswith(_BOOKKEEPING))
    if foreign or any(database.execute(f'SELECT 1 FROM "{table}" LIMIT 1').fetchone() for table in held):
        raise SaysoError(f"The database at {database.address} is not empty, so nothing was moved. Use a new one.")


def _require_sound(verification: Verification, failure: str) -> Verification:
    if not verification.ok:
        raise SaysoError(f"{failure}, so nothing was moved. {verification.faults[0]}")
    return verification
