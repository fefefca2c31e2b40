"""Other agents' tool calls, as the actions that the gate knows. A call that is not as expected raises."""

from __future__ import annotations

import json
import os
import re

from .client import Action
from .wire import GateError

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    Arguments = Mapping[str, Any]
    Reader = Callable[[Arguments, str], list[Action]]
    Tools = Mapping[str, Reader]

_PATH = ("file_path", "absolute_path", "notebook_path", "path")
# Wider than what any host takes for a header, so that no file of a patch goes unjudged.
_PATCH_HEADER = r"(?im)^[^\S\n]*\*\*\*[^\S\n]*(add|update|delete|move)[^\S\n]+(?:file|to):(.*)$"


def shell(call: Arguments, cwd: str) -> list[Action]:
    folder = os.path.expanduser(_text(call, "dir_path", "directory", "workdir", default=""))
    manner = _others(call, "dangerouslyDisableSandbox", "run_in_background", "is_background", "background", "pty")
    arguments = {"command": _text(call, "command"), **manner}
    return [Action("terminal", arguments, os.path.join(cwd, folder), call.get("description"))]


def monitor(call: Arguments, cwd: str) -> list[Action]:
    return shell(call, cwd) if call.get("command") is not None else []


def powershell(call: Arguments, cwd: str) -> list[Action]:
    return [_command(["pwsh", "-Command", _text(call, "command")], cwd, call.get("description"))]


def process(call: Arguments, cwd: str) -> list[Action]:
    """`psql` alone only reads, until something is typed into it. The gate knows no `process`, and so asks."""
    if (verb := _text(call, "action")) not in ("write", "submit"):
        return []
    words = ["process", verb, str(call.get("session_id")), str(call.get("data", ""))]
    return [_command(words, cwd, "It types this into a command that is running in the background.")]


def code(call: Arguments, cwd: str) -> list[Action]:
    return [Action("execute_code", {"language": "python", "code": _text(call, "code")}, cwd)]


def read(call: Arguments, cwd: str) -> list[Action]:
    return [Action("read_file", {"path": _text(call, *_PATH)}, cwd)]


def read_many(call: Arguments, cwd: str) -> list[Action]:
    patterns = [*call.get("paths", ()), *call.get("include", ())]
    globs = ("".join(part if part in "*?" else _quoted(part) for part in re.split(r"([*?])", one)) for one in patterns)
    command = f"grep -r '' -- {' '.join(globs)}"  # a pattern may name a folder
    return [Action("terminal", {"command": command}, cwd, "It reads several files.")]


def search(call: Arguments, cwd: str) -> list[Action]:
    """It prints lines of files, so it is judged as the grep that would."""
    glob = _text(call, "glob", "include", "include_pattern", default="")
    place = os.path.expanduser(_text(call, "path", "dir_path", default="."))
    words = ["grep", "-r", *([f"--include={glob}"] if glob else []), "-e", _text(call, "pattern"), "--", place]
    return [_command(words, cwd, "It searches files.")]


def write(call: Arguments, cwd: str) -> list[Action]:
    return [Action("write_file", {"path": _text(call, *_PATH), "content": _text(call, "content", default="")}, cwd)]


def edit(call: Arguments, cwd: str) -> list[Action]:
    old, new = _text(call, "old_string", default=""), _text(call, "new_string", "new_source", default="")
    others = _others(call, "edits", "replace_all", "allow_multiple", "expected_replacements", "cell_id", "edit_mode")
    arguments = {"path": _text(call, *_PATH), "old": old, "new": new, **others}
    return [Action("patch", arguments, cwd, call.get("instruction"))]


def apply_patch(call: Arguments, cwd: str) -> list[Action]:
    """The format of `*** Update File: PATH`. Each file is an action of its own."""
    _, *parts = re.split(_PATCH_HEADER, _text(call, "patch", "command", "input"))
    if not parts:
        raise GateError("The patch names no file.")
    actions, source = [], ""
    for verb, target, text in zip(map(str.lower, parts[::3]), map(str.strip, parts[1::3]), parts[2::3], strict=True):
        diff = text.strip("\r\n").removesuffix("*** End Patch").rstrip("\r\n")
        if verb == "delete":
            actions.append(_command(["rm", "--", os.path.expanduser(target)], cwd, "A patch deletes it."))
            continue
        if verb == "move":
            source, target = map(str.strip, target.split("->", 1)) if "->" in target else (source, target)
            paths = map(os.path.expanduser, (source, target))
            actions.append(_command(["mv", "--", *paths], cwd, "A patch moves it."))
        if verb == "add":
            actions.append(Action("write_file", {"path": target, "content": re.sub(r"(?m)^\+", "", diff)}, cwd))
        elif diff:
            actions.append(Action("patch", {"path": target, "old": "", "new": "", "diff": diff}, cwd))
        source = target
    if not actions:
        raise GateError("The patch changes nothing.")
    return actions


def hermes_patch(call: Arguments, cwd: str) -> list[Action]:
    return apply_patch(call, cwd) if call.get("mode") == "patch" else edit(call, cwd)


def cronjob(call: Arguments, cwd: str) -> list[Action]:
    verb = _text(call, "action").strip().lower()
    arguments = _others(call, *call) | {"action": "run" if verb in ("run_now", "trigger") else verb}
    arguments.setdefault("name", call.get("job_id") or "unnamed")
    if verb == "create":  # a job may have only a script or skills
        arguments.setdefault("prompt", "(none)")
    return [Action("cronjob", arguments, cwd)]


def _without(reader: Reader, *foreign: str) -> Reader:
    """The host would ignore another host's argument, and so do something other than what was judged."""

    def strictly(call: Arguments, cwd: str) -> list[Action]:
        if given := _others(call, *foreign):
            raise GateError(f"This tool takes no `{min(given)}`.")
        return reader(call, cwd)

    return strictly


CLAUDE: Tools = {
    "Bash": _without(shell, "dir_path", "directory", "workdir"),
    "Monitor": _without(monitor, "dir_path", "directory", "workdir"),
    "PowerShell": powershell,
    "Read": read,
    "Grep": _without(search, "dir_path", "include", "include_pattern"),
    "Write": write,
    "Edit": _without(edit, "new_source"),
    "MultiEdit": _without(edit, "new_source"),
    "NotebookEdit": edit,
}
CODEX: Tools = {"Bash": _without(shell, "dir_path", "directory"), "apply_patch": apply_patch}
GEMINI: Tools = {
    "run_shell_command": _without(shell, "directory", "workdir"),
    "read_file": read,
    "read_many_files": read_many,
    "write_file": write,
    "replace": _without(edit, "new_source"),
    "grep_search": _without(search, "path", "glob"),
    "search_file_content": _without(search, "path", "glob"),
}
HERMES: Tools = {
    "terminal": _without(shell, "dir_path", "directory"),
    "process": process,
    "execute_code": code,
    "write_file": write,
    "patch": _without(hermes_patch, "new_source"),
    "cronjob": cronjob,
}


def _text(call: Arguments, *names: str, default: str | None = None) -> str:
    """Versions of a host name the same argument differently. With two at once, the gate could judge the wrong one."""
    given = [call[name] for name in names if call.get(name) not in (None, "")] or [default]
    if not isinstance(given[0], str):
        raise GateError(f"The tool call has no text for `{names[0]}`.")
    if any(value != given[0] for value in given):
        raise GateError(f"The tool call gives more than one of {', '.join(names)}.")
    return given[0]


def _others(call: Arguments, *names: str) -> dict[str, Any]:
    values = {name: call[name] for name in names if call.get(name)}
    return {
        name: json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        for name, value in values.items()
    }


def _command(words: list[str], cwd: str, reason: object) -> Action:
    return Action("terminal", {"command": " ".join(map(_quoted, words))}, cwd, reason)


def _quoted(word: str) -> str:
    import shlex

    return shlex.quote(word)
