"""A copy of the journal, and opening one. Without its key a copy can be neither verified nor restored."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Final

from gateway.home import Home
from gateway.journal.database import JournalError
from gateway.journal.keys import Key
from gateway.journal.opening import redactor_for
from gateway.journal.reading import Progress, unwatched
from gateway.journal.sqlite import ReadOnlyDatabase, SqliteDatabase
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from governance.errors import SaysoError
from governance.settings import Settings

PAGES_AT_ONCE: Final = 4096


def key_beside(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.key")


def back_up(
    tx: Transaction, home: Home, target: Path, *, replace: bool = False, progress: Progress = unwatched
) -> None:
    """The journal as the read transaction sees it, whatever is written meanwhile. It appears whole or not at all."""
    database = tx.store.database
    if not isinstance(database, SqliteDatabase):
        raise SaysoError(f"The journal is in PostgreSQL. Back it up with pg_dump, and keep a copy of {home.chain_key}.")
    live = {f"{home.database.resolve()}{ending}" for ending in ("", "-wal", "-shm")} | {str(home.chain_key.resolve())}
    for path in (target, key_beside(target)):
        if str(path.resolve()) in live:
            raise SaysoError(f"{path} is the live journal or its key. Choose another name.")
        if path.exists() and not replace:
            raise SaysoError(f"{path} exists. Choose another name, or replace it with --force.")
    tx.chain_head()  # a read is what fixes the transaction's view
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            copy, key = Path(scratch, "copy"), Path(scratch, "key")
            with closing(sqlite3.connect(copy)) as draft:
                database.connection.backup(
                    draft, pages=PAGES_AT_ONCE, progress=lambda _, left, n: progress(n - left, n)
                )
                draft.execute("PRAGMA journal_mode = DELETE")  # one file, which read-only storage can hold
                if not _is_sound(draft):  # pages are copied unread, and a bad copy must not replace a good one
                    raise SaysoError(f"{home.database} is damaged, so nothing was saved. Restore it from a backup.")
            shutil.copyfile(home.chain_key, key)
            for written, name in ((key, key_beside(target)), (copy, target)):
                written.chmod(0o600)
                with written.open("rb") as file:
                    os.fsync(file.fileno())
                written.replace(name)
    except (OSError, sqlite3.Error) as error:
        raise SaysoError(f"Cannot write {target}: {getattr(error, 'strerror', None) or error}.") from error


def open_copy(path: Path, home: Home, settings: Settings) -> Store:
    """For reading only. Its key is FILE.key, or else the `chain.key` beside it, or else this home's."""
    keys = (key_beside(path), path.with_name(home.chain_key.name))
    key = Key.read(next(filter(Path.exists, keys), home.chain_key), create=False)
    database = ReadOnlyDatabase(path)
    try:
        if "chain" not in database.tables():
            raise JournalError(f"{path} is not a Sayso journal")
    except JournalError:
        database.close()
        raise
    return Store(database, key, redactor_for(home, settings), home.profile)


def _is_sound(copy: sqlite3.Connection) -> bool:
    try:
        return bool(copy.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            return False
        raise
