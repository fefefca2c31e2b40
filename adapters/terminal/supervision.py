"""The time limit and the Stop button, the same on every back end."""

import asyncio
from collections.abc import Callable
from typing import Any, Final

from adapters.terminal.protocol import Ending

GRACE: Final = 2
"""Seconds between the interrupt and the kill."""

# Without the trap, bash goes on to the next command when the interrupted one handles the signal, as psql does.
STOP_ON_INTERRUPT: Final = "trap 'exit 130' INT"

# `signal_session SIGNAL LEADER`, for a shell that must do without the gateway. `timeout` and `set -m` leave the
# process group, but not the session. The leader's own group comes last, since the caller may be in it.
SIGNAL_SESSION: Final = r"""
signal_session() {
  local file stat signal=$1 leader=$2
  for file in /proc/[0-9]*/stat; do
    read -r stat <"$file" || continue
    set -- ${stat##*) }
    [ "$4" = "$leader" ] && [ "$3" != "$leader" ] && kill -"$signal" "${stat%% *}"
  done
  kill -"$signal" -"$leader"
} 2>/dev/null
"""


async def supervise(
    finished: asyncio.Future[Any], timeout: float, stop: asyncio.Event, interrupt: Callable[[], None]
) -> Ending:
    """Wait for the command, and interrupt it if need be. The caller then kills whatever is left."""
    stopped = asyncio.ensure_future(stop.wait())
    try:
        await asyncio.wait((finished, stopped), timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopped.cancel()
    if finished.done():
        return Ending.EXITED
    ending = Ending.STOPPED if stop.is_set() else Ending.TIMED_OUT
    interrupt()
    await asyncio.wait((finished,), timeout=GRACE)
    return ending
