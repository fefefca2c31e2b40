"""The default database: one file, shared by the gateway, terminal chats and the command line."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Final

from gateway.journal.database import Cursor, JournalError, Wake

LOCK_PATIENCE: Final = 5.0


class _Rows:
    """SQLite reads a page only when a row needs it, so damage can show long after a statement has begun."""

    def __init__(self, cursor: sqlite3.Cursor, failure: Callable[[Exception], JournalError]) -> None:
        self._cursor, self._failure = cursor, failure

    @property
    def rowcount(self) -> int:
        return self._cursor.rowcount

    def fetchone(self) -> Any:
        return next(iter(self), None)

    def __iter__(self) -> Iterator[Any]:
        try:
            yield from iter(self._cursor.fetchone, None)
        except sqlite3.Error as error:
            if not hasattr(error, "sqlite_errorname"):  # the file is well, and one value is not UTF-8
                raise ValueError("a record cannot be read") from error
            raise self._failure(error) from error


class SqliteDatabase:
    shared = False
    _version = None
    _damage: Exception | None = None

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if not path.exists():  # closing any descriptor of an open database would drop its locks
                path.touch(0o600)
            self.connection = sqlite3.connect(
                path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False, cached_statements=512
            )
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from error
        if not (tables := self.tables()) or "migrations" in tables:  # another program's file is left as it is
            self.execute("PRAGMA journal_mode = WAL")
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA secure_delete = ON")  # what is pruned must not linger in free pages
        self.execute("PRAGMA fullfsync = ON")  # macOS otherwise leaves a commit in the drive's cache

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> Cursor:
        try:
            return _Rows(self.connection.execute(sql, parameters), self._failure)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # the caller's fault, not the journal's
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def begin(self, *, write: bool) -> None:
        if write and self._damage:  # the pages that still work are no record to act on, and writing spreads the harm
            raise self._failure(self._damage) from self._damage
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")

    def commit(self) -> None:
        self.execute("COMMIT")

    def rollback(self) -> None:
        if self.connection.in_transaction:
            self.execute("ROLLBACK")

    def enqueue(self, wake: Wake) -> None:
        self.execute("INSERT INTO wakeups (id, worker, job, key, due_at) VALUES (?, ?, ?, ?, ?)", wake)

    def announce(self, signals: Sequence[tuple[str, Any]]) -> None:
        """They find out through `changed_elsewhere`."""

    def changed_elsewhere(self) -> bool:
        before, self._version = self._version, self.execute("PRAGMA data_version").fetchone()[0]
        return bool(before != self._version)

    def tables(self) -> set[str]:
        return {name for (name,) in self.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}

    def close(self) -> None:
        self.connection.close()

    def _failure(self, error: Exception) -> JournalError:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            self._damage = error
        return JournalError(f"the journal {self.path} cannot be used: {error}")


class ReadOnlyDatabase(SqliteDatabase):
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)
        except sqlite3.Error as error:
            raise self._failure(error) from error
