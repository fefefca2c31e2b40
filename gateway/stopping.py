"""Waits that Stop cuts short."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from governance.errors import SaysoError

T = TypeVar("T")


class Stopped(SaysoError):
    def __init__(self) -> None:
        super().__init__("stopped, so it may have run")


async def unless_stopped(stop: asyncio.Event, work: Awaitable[T]) -> T:
    working = asyncio.ensure_future(work)
    waits: list[asyncio.Future[Any]] = [working, asyncio.ensure_future(stop.wait())]
    try:
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Stopped
        return working.result()
    finally:
        for wait in waits:
            wait.cancel()


@asynccontextmanager
async def slot(slots: asyncio.Semaphore, stop: asyncio.Event) -> AsyncIterator[None]:
    await (unless_stopped(stop, slots.acquire()) if slots.locked() else slots.acquire())
    try:
        yield
    finally:
        slots.release()
