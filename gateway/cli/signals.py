"""Doing a command's work beside a service, until it is done or the process is told to end."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


async def unless_signalled(work: Coroutine[Any, Any, T], *numbers: signal.Signals) -> T | None:
    """None if one of those signals came first."""
    task = asyncio.create_task(work)
    for number in numbers:
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
    return None if task.cancelled() else task.result()
