"""The Hermes Agent plugin. `sayso install hermes` copies it, with the modules that it imports, into Hermes's home.

Hermes runs a call if its middleware raises, so nothing here may.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Final

from .calls import HERMES
from .client import Gate, Permit, blocked

FILE_TOOL_PATIENCE: Final = 400.0
"""Hermes may run these side by side, and then abandons one after 420 seconds."""

_cleared: Final[ContextVar[list[object]]] = ContextVar("sayso_cleared")


def register(ctx: Any) -> None:
    ctx.register_middleware("tool_execution", _gated)


def _gated(tool_name: str, args: Mapping[str, Any], next_call: Callable[[Any], Any], **about: Any) -> Any:
    if tool_name not in HERMES:
        return next_call(args)
    permits: list[Permit] = []
    try:
        gate = Gate("Hermes", about.get("session_id"), keeps_variables=True, elsewhere=_back_end())
        actions = HERMES[tool_name](args, _folder(tool_name, about.get("task_id") or "default"))
        call = [about.get("tool_call_id"), *map(vars, actions)]
        # A call that runs beside others passes through the middleware twice, the one inside the other.
        if call in (outer := _cleared.get([])):
            outer.clear()
            actions = []
        patience = FILE_TOOL_PATIENCE if tool_name in ("write_file", "patch") else float("inf")
        deadline = time.monotonic() + patience
        for action in actions:
            left = max(round(deadline - time.monotonic(), 0), 0)
            permits.append(gate.ask(action, patience=left, gives_up=_is_interrupted))
    except Exception as error:
        with suppress(Exception):
            for permit in permits:
                gate.report(permit, False, "not run, as another part of its patch was refused")
        return json.dumps({"error": blocked(error)})
    mark, result = _cleared.set([call] if permits else []), None
    try:
        result = next_call(args)
    finally:
        _cleared.reset(mark)
        with suppress(Exception):
            for permit in permits:
                gate.report(permit, *_outcome(result, args))
    return result


def _back_end() -> str:
    """Empty for this machine. Hermes may not copy its config to these variables until a command first runs."""
    if terminal := sys.modules.get("tools.terminal_tool"):
        terminal._ensure_terminal_env_bridged()
    name = os.environ.get("TERMINAL_ENV") or "local"
    return {"local": "", "ssh": f"ssh {os.environ.get('TERMINAL_SSH_HOST', '')}"}.get(name, name)


def _folder(tool: str, task_id: str) -> str:
    """Hermes remembers each session's `cd`, and its modules are the only way to learn it."""
    folder = None
    if tool in ("write_file", "patch") and (files := sys.modules.get("tools.file_tools")):
        folder = files._resolve_base_dir(task_id)
    elif terminal := sys.modules.get("tools.terminal_tool"):
        session = sys.modules["tools.approval"].get_current_session_key(default="") or task_id
        folder = terminal.get_session_cwd(session) or terminal.get_session_cwd(task_id)
    return os.path.expanduser(str(folder or os.environ.get("TERMINAL_CWD") or os.getcwd()))


def _is_interrupted() -> bool:
    interrupts = sys.modules.get("tools.interrupt")
    return bool(interrupts and interrupts.is_interrupted())


def _outcome(result: Any, args: Mapping[str, Any]) -> tuple[bool, str]:
    try:
        fields, _ = json.JSONDecoder().raw_decode(result)  # Hermes may add hints after it
    except (TypeError, ValueError):
        return False, "Hermes gave no result"
    if fields.get("error") or fields.get("success") is False or fields.get("status") in ("error", "timeout"):
        return False, "Hermes reported an error"
    if args.get("background"):
        return True, "started in the background"
    status = fields.get("exit_code")
    return (status == 0, f"exit {status}") if isinstance(status, int) else (True, "done")
