"""The default database: one file, shared by the gateway, terminal chats and the command line."""

import os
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
    _files: tuple[int, int] | None = None
    """The inodes of the database and its log, from the first write on."""

    def __init__(self, path: Path) -> None:
        self.path, self._real_path = path, path.resolve()
        try:
            if not path.exists():  # closing any descriptor of an open database would drop its locks
                path.touch(0o600)
            self.connection = sqlite3.connect(
                path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False, cached_statements=512
            )
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from error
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
        if write:
            self._get_ready_to_write()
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

    def _get_ready_to_write(self) -> None:
        if self._damage:  # the pages that still work are no record to act on, and writing spreads the harm
            raise self._failure(self._damage) from self._damage
        if self._files is None:  # only now, so that a file that is refused is left as it is
            self._start_log()
            self._files = self._files_now()
        if self._files is None or self._files != self._files_now():  # SQLite would go on, into a file that nobody has
            gone = FileNotFoundError("its files were removed, emptied or replaced while it was open")
            raise self._failure(gone) from gone

    def _start_log(self) -> None:
        try:
            self.execute("PRAGMA journal_mode = WAL")
        except JournalError:  # of two processes that switch at once, SQLite turns one away without letting it wait
            self.execute("BEGIN IMMEDIATE")
            self.rollback()
            self.execute("PRAGMA journal_mode = WAL")
        self.tables()  # it is a read that makes the file

    def _files_now(self) -> tuple[int, int] | None:
        try:
            database, log = self._real_path.stat(), os.stat(f"{self._real_path}-wal")
        except OSError:
            return None
        return (database.st_ino, log.st_ino) if database.st_size else None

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
