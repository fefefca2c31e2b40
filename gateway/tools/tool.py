"""What every tool is."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from gateway.journal.rows import Session, Turn
from governance.card import CLAIM_LABELS
from governance.surface import Surface
from governance.verdict import ToolCall, Verdict

if TYPE_CHECKING:
    from gateway.runtime import Runtime


def text_parameter(description: str) -> dict[str, Any]:
    return {"type": "string", "description": description}


REASON: Final = {"reason": text_parameter("What this does and why, in a sentence for the approver.")}


class Use(NamedTuple):
    """A call that the gate has seen."""

    runtime: "Runtime"
    session: Session
    turn: Turn
    surface: Surface
    call: ToolCall
    verdict: Verdict


class Particulars(NamedTuple):
    """What a card shows of a call, and what its approval is bound to besides the arguments."""

    location: str
    time_limit: float = 0.0
    fingerprint: str = ""
    """Of the files that it takes code or input from."""
    exhibits: Sequence[tuple[str, str, str]] = ()
    """Title, text and language. The caller masks."""
    remarks: Sequence[str] = ()


class Controls(NamedTuple):
    time_limit: float
    """As on its card. 0 when it runs unasked."""
    stop: asyncio.Event
    on_start: Callable[[Callable[[], str]], None]


class Outcome(NamedTuple):
    ok: bool
    summary: str
    """A few words, such as `exit 0`."""
    output: str = ""
    """The caller masks."""


class Tool(ABC):
    name: str
    description: str
    parameters: Mapping[str, Any]
    required: Sequence[str]

    def spec(self) -> dict[str, Any]:
        schema = {"type": "object", "properties": {**self.parameters, **REASON}, "required": [*self.required, "reason"]}
        return {"name": self.name, "description": self.description, "input_schema": schema}

    def own_arguments(self, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        """Those that the gate judges and the tool gets."""
        return {key: value for key, value in arguments.items() if key not in CLAIM_LABELS}

    async def particulars(self, use: Use) -> Particulars:
        return Particulars("the gateway")

    @abstractmethod
    async def run(self, use: Use, controls: Controls) -> Outcome:
        """A SaysoError means that it did not work, and its message goes to the model."""
