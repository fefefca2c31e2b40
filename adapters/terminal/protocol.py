"""What the gateway needs from a place that runs commands."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from governance.clearance import Clearance
from governance.errors import SaysoError


@dataclass(frozen=True, slots=True)
class Job:
    command: str
    clearance: Clearance
    timeout: float
    env: Mapping[str, str] = field(default_factory=dict)
    """Added to the back end's own environment."""


class Ending(StrEnum):
    EXITED = "exited"
    TIMED_OUT = "timed out"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    exit_code: int | None
    output: str
    """Both streams, not yet masked. Past the cap, the head and the tail with a line that says how much is left out."""
    left_running: bool = False
    """It exited with processes still in the background, and they were killed."""


class TerminalError(SaysoError):
    """The command did not start."""


class Terminal(Protocol):
    location: str
    """Back end, host and directory, for the card. A proposal is bound to it."""
    shares_disk: bool
    """Whether paths in a command mean files on the gateway's own disk."""

    def enforces(self, clearance: Clearance) -> bool: ...

    async def run(self, job: Job, stop: asyncio.Event, on_start: Callable[[Callable[[], str]], None]) -> Result:
        """Run in a fresh shell with no stdin. `on_start` is given a function that returns the latest output.

        `stop` interrupts, and kills after a moment. Cancelling kills. No process of the job outlives the call.
        """

    async def close(self) -> None: ...
