"""One unit of work on the journal. Rows are named tuples whose fields are their table's columns."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Final, TypeVar

from gateway.journal.database import GATEWAY, Cursor, Wake
from gateway.journal.keys import SEALED
from gateway.journal.rows import TABLES, Event, Line
from governance.redaction import Redactor

if TYPE_CHECKING:
    from gateway.journal.store import Store

Row = TypeVar("Row", bound=tuple[Any, ...])
Record = TypeVar("Record", Event, Line)

_SHORT: Final = 4_000


def new_id() -> str:
    return os.urandom(8).hex()


class Transaction:
    def __init__(self, store: "Store") -> None:
        self.store = store
        self.now = time.time()
        self.signals: list[tuple[str, Any]] = []
        """Topics and values for this process's listeners, who hear them once the work is committed."""

    def execute(self, sql: str, *parameters: Any) -> Cursor:
        return self.store.database.execute(sql, parameters)

    def value(self, sql: str, *parameters: Any) -> Any:
        row = self.execute(sql, *parameters).fetchone()
        return None if row is None else row[0]

    def select(self, kind: type[Row], where: str, *parameters: Any) -> list[Row]:
        return [kind(*row) for row in self.execute(f"{_select_sql(kind)} WHERE {where}", *parameters)]

    def first(self, kind: type[Row], where: str, *parameters: Any) -> Row | None:
        rows = self.select(kind, f"{where} LIMIT 1", *parameters)
        return rows[0] if rows else None

    def get(self, kind: type[Row], id: str) -> Row:
        (row,) = self.select(kind, "id = ?", id)
        return row

    def insert(self, row: Row) -> Row:
        self.execute(_insert_sql(type(row)), *row)
        return row

    def update(self, row: Row, **changes: Any) -> Row:
        columns = ", ".join(f"{column} = ?" for column in changes)
        self.execute(f"UPDATE {TABLES[type(row)]} SET {columns} WHERE id = ?", *changes.values(), row[0])
        updated: Row = row._replace(**changes)  # type: ignore[attr-defined]
        return updated

    def delete(self, row: tuple[Any, ...]) -> None:
        self.execute(f"DELETE FROM {TABLES[type(row)]} WHERE id = ?", row[0])

    def append(self, record: Record) -> Record:
        """Give an event or a message the next place in the chain."""
        last, previous = self.chain_head()
        source, key = TABLES[type(record)], self.store.key
        record = self.insert(record._replace(seq=last + 1))
        entry = (record.seq, source, record[1], record.level, key.digest(record))
        self.execute("INSERT INTO chain VALUES (?, ?, ?, ?, ?, ?)", *entry, key.link(previous, *entry))
        return record

    def chain_head(self) -> tuple[int, str]:
        return self.execute("SELECT seq, link FROM chain ORDER BY seq DESC LIMIT 1").fetchone() or (0, "")

    def wake(self, job: str, key: str, *, at: float = 0.0, worker: str = GATEWAY) -> None:
        wake = Wake(new_id(), worker, job, key, at)
        self.store.database.enqueue(wake)
        self.signal("wake", wake)

    def signal(self, topic: str, value: Any = None) -> None:
        self.signals.append((topic, value))

    def note(self, key: str) -> str | None:
        value: str | None = self.value("SELECT value FROM notes WHERE key = ?", key)
        return value

    def set_note(self, key: str, value: str = "") -> None:
        overwrite = "ON CONFLICT (key) DO UPDATE SET value = excluded.value, at = excluded.at"
        self.execute(f"INSERT INTO notes VALUES (?, ?, ?) {overwrite}", key, value, self.now)

    def once(self, key: str, *, every: float = float("inf")) -> bool:
        """True the first time, and again when `every` seconds have passed."""
        last = self.value("SELECT at FROM notes WHERE key = ?", key)
        if last is not None and abs(self.now - last) < every:
            return False
        self.set_note(key)
        return True

    def mask(self, text: str) -> str:
        return storable(self.store.redactor.mask(text))

    def mask_command(self, command: str) -> str:
        return storable(self.store.redactor.mask_command(command))

    def pack(self, value: Any) -> str:
        """JSON for what must come back exactly. If it holds a secret it is encrypted, since it cannot be masked."""
        text, redactor = json.dumps(value), self.store.redactor
        holds_secret = any(
            (_holds_secret if len(item) > _SHORT else _recalled)(redactor, item) for item in _texts(value)
        )
        return self.store.key.seal(text) if holds_secret else text

    def unpack(self, packed: str) -> Any:
        return json.loads(self.store.key.unseal(packed) if packed.startswith(SEALED) else packed)


def storable(text: str) -> str:
    """No database takes a lone surrogate, and PostgreSQL takes no NUL."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


def _holds_secret(redactor: Redactor, text: str) -> bool:
    return redactor.mask(text) != text or redactor.mask_command(text) != text


_recalled = lru_cache(maxsize=512)(_holds_secret)  # every new conversation stores the same prompt and tools


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(item)


def _columns(kind: Any) -> Sequence[str]:
    columns: Sequence[str] = kind._fields
    return columns


@cache
def _select_sql(kind: type) -> str:
    return f"SELECT {', '.join(_columns(kind))} FROM {TABLES[kind]}"


@cache
def _insert_sql(kind: type) -> str:
    columns = _columns(kind)
    return f"INSERT INTO {TABLES[kind]} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
