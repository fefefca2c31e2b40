"""The database that replicas share."""

import json
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any, Final

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import InsufficientPrivilege
from psycopg.pq import TransactionStatus
from psycopg.types.numeric import FloatLoader

from gateway.journal import queue
from gateway.journal.database import JournalError, Sidelined, Wake

CHANNEL: Final = "sayso"
WRITE_LOCK: Final = 0x5A7950
LONGEST_PAUSE: Final = 4
"""Seconds between a writer's statements, after which the server ends its session, so a frozen one blocks nobody."""
LOCK_PATIENCE: Final = 10
SLOW_COMMIT: Final = 1.0
LONGEST_NOTICE: Final = 7_900
_DEFAULTS: Final = {"port": 5432, "connect_timeout": 3, "application_name": "sayso", "target_session_attrs": "primary"}
_NOT_INHERITED: Final = dict.fromkeys(("host", "hostaddr", "dbname", "user", "options"), "")
"""libpq would take what is left out from PGHOST and its kin, which point the agent's commands at production."""
_NOTICE_A_CUT: Final = {"keepalives_idle": 2, "keepalives_interval": 1, "keepalives_count": 3, "tcp_user_timeout": 5000}
_SETTINGS: Final = (
    f"SET lock_timeout = '{LOCK_PATIENCE}s'; SET tcp_user_timeout = '{LONGEST_PAUSE}s'; SET extra_float_digits = 1;"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
)
_BEGIN_READ: Final = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_BEGIN_WRITE: Final = (
    f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_PAUSE}s';"
    f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
)
_CALLERS_FAULTS: Final = (psycopg.IntegrityError, psycopg.ProgrammingError, psycopg.DataError)


class Address:
    """Where the journal is. Neither this nor any error made from it shows the password."""

    def __init__(self, url: str, password: str | None = None) -> None:
        try:
            # With a bare @ or / in it, part of a password would be taken for the host, and shown as one.
            if not re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", url):
                raise ValueError
            given = conninfo_to_dict(url)
        except (ValueError, psycopg.Error):
            shape = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any @, / or % in the password percent-encoded"
            raise JournalError(f"the journal's address cannot be read: expected {shape}") from None
        self.parameters: dict[str, Any] = _DEFAULTS | _NOT_INHERITED | _NOTICE_A_CUT | {"password": password or ""}
        self.parameters |= given | {"client_encoding": "UTF8", "autocommit": True}

    def __str__(self) -> str:
        return "{host}:{port}/{dbname}".format_map(self.parameters)

    def failure(self, error: Exception) -> JournalError:
        cause = str(error).partition("\n")[0] or "it does not answer"
        return JournalError(f"the journal at {self} cannot be used: {cause}")


class PostgresDatabase:
    shared = True

    def __init__(self, address: Address) -> None:
        self.address = address
        self.member: int | None = None
        """This process's row among the queue's workers, if it is one. Once that row is gone, it can write nothing."""
        self.origin = os.urandom(4).hex()
        self._snapshot = None
        self._fence_passed_at: float | None = None
        self._connection = self._connect()

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> psycopg.Cursor[Any]:
        values = [int(value) if isinstance(value, bool) else value for value in parameters]
        with self._translating_errors():
            return self._connection.execute(_numbered(sql) if values else sql, values or None)

    def begin(self, *, write: bool) -> None:
        fenced = write and self.member is not None
        sql = f"{_BEGIN_WRITE}; {self._fence}" if fenced else _BEGIN_WRITE if write else _BEGIN_READ
        try:
            cursor = self._begin(sql)
            self._fence_passed_at = time.monotonic() if fenced else None
            if fenced:
                self._require_membership(cursor.set_result(-1))
        except JournalError:
            self.rollback()
            raise

    def commit(self) -> None:
        if self.execute("COMMIT").statusmessage != "COMMIT":
            raise JournalError(f"the journal at {self.address} rolled back a transaction in which a statement failed")
        # The caller acts on the strength of a commit. If word of it comes late, another replica may have taken over.
        if self._fence_passed_at is not None and time.monotonic() - self._fence_passed_at > SLOW_COMMIT:
            self._require_membership(self.execute(self._fence))

    def rollback(self) -> None:
        if self._connection.info.transaction_status != TransactionStatus.IDLE:
            with suppress(JournalError):  # a connection that is lost takes its transaction with it
                self.execute("ROLLBACK")

    def enqueue(self, wake: Wake) -> None:
        queue.defer(self, wake)

    def announce(self, signals: Sequence[tuple[str, Any]]) -> None:
        heard = list(dict.fromkeys((topic, value if isinstance(value, str) else None) for topic, value in signals))
        if len(notice := json.dumps([self.origin, heard])) > LONGEST_NOTICE:
            notice = json.dumps([self.origin, list({(topic, None) for topic, _ in heard})])
        self.execute("SELECT pg_notify(?, ?)", (CHANNEL, notice))

    def changed_elsewhere(self) -> bool:
        """Any commit on the server counts."""
        before, self._snapshot = self._snapshot, self.execute("SELECT pg_current_snapshot()::text").fetchone()
        return before != self._snapshot

    def tables(self) -> set[str]:
        return {name for (name,) in self.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")}

    def copy_in(self, table: str, columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        with self._translating_errors(), self._connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def close(self) -> None:
        self._connection.close()

    @property
    def _fence(self) -> str:
        return f"SELECT 1 FROM procrastinate_workers WHERE id = {self.member}"

    def _require_membership(self, fence: psycopg.Cursor[Any]) -> None:
        if fence.fetchone() is None:
            raise Sidelined("this replica was silent for too long, and the others have taken over its work")

    def _begin(self, sql: str) -> psycopg.Cursor[Any]:
        try:
            return self.execute(sql)
        except JournalError:
            if not self._connection.closed:
                raise
        self._connection = self._connect()
        return self.execute(sql)

    def _connect(self) -> psycopg.Connection[Any]:
        try:
            connection = psycopg.connect(**self.address.parameters, cursor_factory=psycopg.RawCursor)
            connection.execute(_SETTINGS)
        except psycopg.Error as error:
            raise self.address.failure(error) from None
        if connection.info.server_version < 140000 or connection.info.parameter_status("server_encoding") != "UTF8":
            connection.close()
            raise JournalError(f"the journal at {self.address} needs PostgreSQL 14 or later, and the encoding UTF8")
        connection.adapters.register_loader("numeric", FloatLoader)
        return connection

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            if isinstance(error, _CALLERS_FAULTS) and not isinstance(error, InsufficientPrivilege):
                raise
            raise self.address.failure(error) from None


@lru_cache(512)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
