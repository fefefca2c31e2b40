"""`sayso hook`. Every host carries on when a hook crashes or times out, so each failure here is an explicit denial."""

from __future__ import annotations

import json
import os
import re
import select
import signal
import sys

from . import calls
from .client import Gate, blocked
from .wire import GateError

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any, NoReturn

DENIED = 2
"""The exit status that blocks the call in all three hosts, given a reason on stderr."""
_ENDINGS = (signal.SIGALRM, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
_EDITS_FILES = r"\b(?:mkdir|touch|rm|rmdir|mv|cp|sed|tee)\b|>(?!&\d|\s*/dev/null)"
"""Claude Code takes such a command for an edit, and so runs it with no prompt in `acceptEdits`."""


class Host:
    def __init__(self, title: str, event: str, tools: calls.Tools, patience: int) -> None:
        """`patience` is less than the seconds that the host gives a hook by default."""
        self.title, self.event, self.tools, self.patience = title, event, tools, patience


HOSTS = {
    "claude": Host("Claude Code", "PreToolUse", calls.CLAUDE, 570),
    "codex": Host("Codex", "PreToolUse", calls.CODEX, 570),
    "gemini": Host("Gemini CLI", "BeforeTool", calls.GEMINI, 50),
}


def main(arguments: list[str]) -> int:
    """`arguments` are HOST, and optionally `--wait SECONDS`."""
    name, *options = [part for argument in arguments for part in argument.split("=", 1)] or [""]
    try:
        try:
            patience = _patience(name, options)
            _end_on_signals(patience)
            approvers = _ask(name, json.loads(sys.stdin.buffer.read()))
        finally:
            signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
        if approvers and name != "codex":  # which takes an explicit allow for a failure
            _answer(name, "allow", f"Approved in Sayso by {', '.join(approvers)}.")
        return 0
    except BaseException as error:
        return _deny(name, blocked(error))


def _deny(name: str, reason: str) -> int:
    try:
        if name in HOSTS:
            _answer(name, "deny", reason)
            return 0
    except OSError:
        pass
    print(reason, file=sys.stderr)
    return DENIED


def _patience(name: str, options: list[str]) -> int:
    if name in HOSTS and not options:
        return HOSTS[name].patience
    if name in HOSTS and len(options) == 2 and options[0] == "--wait" and options[1].isdecimal() and int(options[1]):
        return int(options[1])
    raise GateError(f"The hook is set up wrongly. Its usage is: sayso hook {'|'.join(HOSTS)} [--wait SECONDS].")


def _end_on_signals(patience: int) -> None:
    def end(number: int, _: object) -> NoReturn:
        # A second signal must not cut short the withdrawal of the card, or the denial.
        for ending in _ENDINGS:
            signal.signal(ending, signal.SIG_IGN)
        timed_out = number == signal.SIGALRM
        raise GateError(f"Nobody decided within {patience} seconds." if timed_out else "The hook was interrupted.")

    for number in _ENDINGS:
        signal.signal(number, end)
    signal.alarm(patience)


def _ask(name: str, event: Any) -> list[str]:
    """Those who approved it, if people approved all of it."""
    host = HOSTS[name]
    if not isinstance(event, dict) or not isinstance(tool := event.get("tool_name"), str):
        raise GateError("The hook's input names no tool.")
    if tool not in host.tools:
        return []
    actions = host.tools[tool](event["tool_input"], event.get("cwd") or os.getcwd())
    prompts = _host_prompts(name, event.get("permission_mode"), tool, event["tool_input"])
    gate = Gate(host.title, event.get("session_id"), reports=False, host_prompts=prompts)
    approvals = [gate.ask(action, gives_up=_host_is_gone).approved_by for action in actions]
    return sorted({person for people in approvals for person in people}) if all(approvals) else []


def _host_prompts(name: str, mode: object, tool: str, call: Any) -> bool:
    """Only in modes known to. Gemini CLI does not say which it is in."""
    if name == "claude" and mode == "acceptEdits":
        return tool in ("Bash", "Monitor") and not re.search(_EDITS_FILES, call.get("command") or "")
    return name != "gemini" and mode in ("default", "plan")


def _host_is_gone() -> bool:
    """A host that is killed sends no signal, but then nothing reads the answer."""
    output = select.poll()
    output.register(1, select.POLLHUP)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in output.poll(0))


def _answer(name: str, decision: str, reason: str) -> None:
    fields = {"hookEventName": HOSTS[name].event, "permissionDecision": decision, "permissionDecisionReason": reason}
    answer = {"decision": decision, "reason": reason} if name == "gemini" else {"hookSpecificOutput": fields}
    os.write(1, json.dumps(answer).encode() + b"\n")  # `print` says nothing of a stdout that is closed
