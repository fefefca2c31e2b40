"""An action as a client sends it, and a first look at it before anything is on record."""

import asyncio
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from gateway.lending.site import LentTool, Site
from gateway.runtime import Runtime
from gateway.turn.judging import LONG_CALL
from governance.gate import decide
from governance.surface import Surface
from governance.verdict import Decision, Situation, ToolCall


class Submission(NamedTuple):
    key: str
    tool: str
    arguments: Mapping[str, Any]
    """With the agent's `reason` and other claims."""
    site: Site
    session: str


class Forecast(NamedTuple):
    asks: bool
    inputs: tuple[str, ...]
    """The files that its card would be about."""


async def forecast(runtime: Runtime, surface: Surface, submission: Submission) -> Forecast:
    """This decides nothing: the gate is asked again once the action is on record."""
    site = submission.site
    call = ToolCall(submission.tool, LentTool(submission.tool, site).own_arguments(submission.arguments))
    case = (call, runtime.rules, surface, Situation(time.time(), site.context(runtime.context), elsewhere=True))
    is_long = sum(len(str(value)) for value in call.arguments.values()) > LONG_CALL
    verdict = await asyncio.to_thread(decide, *case) if is_long else decide(*case)
    asks = verdict.decision is Decision.ASK and not site.leaves_to_host(verdict)
    return Forecast(asks, tuple(dict.fromkeys(verdict.analysis.inputs)) if asks else ())
