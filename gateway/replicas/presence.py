"""A replica's standing sessions with the server: one for its heartbeat and its locks, one for the others' signals."""

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Final

import psycopg

from gateway.journal import queue
from gateway.journal.postgres import CHANNEL, Address
from gateway.locks import ADVISORY_KEY

SESSION_TIMEOUT: Final = 6
"""Seconds of silence after which the server ends the session, and so frees the locks of a replica that is frozen."""
_KEY: Final = ADVISORY_KEY.replace("?", "%s")
_NAME: Final = "sayso gateway "


class Presence:
    def __init__(self, session: psycopg.AsyncConnection[Any], ear: psycopg.AsyncConnection[Any]) -> None:
        self._session, self._ear = session, ear
        self.locks: set[str] = set()

    async def register(self, *, instead_of: int | None) -> int:
        await self.unregister(instead_of)
        return int(await self._value(queue.REGISTER))

    async def unregister(self, member: int | None) -> None:
        await self._value(queue.UNREGISTER, member)

    async def beat(self, member: int | None) -> bool:
        """False if there is no such member any more."""
        return await self._value(queue.HEARTBEAT, member) is not None

    async def try_lock(self, name: str) -> bool:
        if name not in self.locks and await self._value(f"SELECT pg_try_advisory_lock({_KEY})", name):
            self.locks.add(name)
        return name in self.locks

    async def unlock(self, name: str) -> None:
        self.locks.remove(name)
        await self._value(f"SELECT pg_advisory_unlock({_KEY})", name)

    async def all_read(self, file_id: str) -> bool:
        """Say which file this gateway's config is, and tell whether every other one has said the same."""
        here = "datname = current_database() AND pid != pg_backend_pid() AND starts_with(application_name, %s)"
        others = f"SELECT 1 FROM pg_stat_activity WHERE {here} AND application_name != %s"
        sql = f"SELECT NOT EXISTS ({others}), set_config('application_name', %s, false)"
        return bool(await self._value(sql, _NAME, _NAME + file_id, _NAME + file_id))

    async def signals(self, *, besides: str) -> AsyncIterator[list[tuple[str, Any]]]:
        async for notice in self._ear.notifies():
            origin, signals = json.loads(notice.payload)
            if origin != besides:
                yield signals

    async def _value(self, sql: str, *parameters: Any) -> Any:
        row = await (await self._session.execute(sql, parameters)).fetchone()
        return row and row[0]


@asynccontextmanager
async def present(address: Address, worker: str) -> AsyncIterator[Presence]:
    try:
        async with AsyncExitStack() as stack:
            session, ear = [await _connect(address, stack) for _ in range(2)]
            await session.execute(f"SET idle_session_timeout = '{SESSION_TIMEOUT}s'")
            await session.execute(f"SELECT pg_advisory_lock_shared({_KEY})", (worker,))
            await ear.execute(f"SET idle_session_timeout = 0; LISTEN {CHANNEL}")
            yield Presence(session, ear)
    except psycopg.Error as error:
        raise address.failure(error) from None


async def _connect(address: Address, stack: AsyncExitStack) -> psycopg.AsyncConnection[Any]:
    connection = await psycopg.AsyncConnection.connect(**address.parameters)
    stack.push_async_callback(connection.close)
    return connection
