"""The one function that every tool call passes."""

from governance.gate.rules import Rules
from governance.gate.steps import decide, refusal

__all__ = ["Rules", "decide", "refusal"]
