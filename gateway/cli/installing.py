"""Adding Sayso to another agent's settings, and taking it out. Each returns the file, and whether it changed."""

import json
import os
import re
import shlex
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import yaml

from adapters import agents
from adapters.agents.hook import DENIED, HOSTS
from gateway import yaml_text
from gateway.text_file import read_text, replace_file
from governance.errors import SaysoError

HOST_TIMEOUT: Final = 3600
HOOK_PATIENCE: Final = HOST_TIMEOUT - 60
PLUGIN: Final = "sayso"
PLUGIN_MODULES: Final = ("hermes", "calls", "client", "files", "wire")


def hook(name: str, *, undo: bool) -> tuple[Path, bool]:
    path, event = _settings_file(name), HOSTS[name].event
    text = _read(path)
    try:
        before, settings = json.loads(text.strip() or "{}"), json.loads(text.strip() or "{}")
        hooks = settings.setdefault("hooks", {})
        groups = [kept for group in hooks.get(event, []) if (kept := _without_ours(group, name)) is not None]
    except (ValueError, AttributeError, TypeError) as error:
        problem = f"{path} is not plain JSON with hooks in their usual form, so it was left alone: {error}."
        entry = "" if undo else json.dumps({"hooks": {event: [_group(name)]}}, indent=2)
        raise SaysoError(f"{problem} Add this by hand:\n{entry}" if entry else problem) from None
    if not undo and (switch := _switch_against_hooks(settings)):
        raise SaysoError(f"`{switch}` in {path} turns hooks off, so nothing would be governed. Take it out first.")
    if undo and groups == hooks.get(event, []):
        return path, False
    if not undo and _group(name) in hooks.get(event, []):
        return path, False
    hooks[event] = groups if undo else [*groups, _group(name)]
    if not hooks[event]:
        del hooks[event]
    if not hooks:
        del settings["hooks"]
    indent = re.search(r"^[ \t]+", text, re.MULTILINE)
    _write(path, json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n")
    return path, settings != before


def hermes(*, undo: bool) -> tuple[Path, bool]:
    home = _hermes_home()
    path, folder = home / "config.yaml", home / "plugins" / PLUGIN
    before = text = _read(path)
    try:
        for key in ("enabled",) if undo else ("disabled",):
            while PLUGIN in (names := _plugins(text, key)):
                text = yaml_text.remove(text, ("plugins", key), names.index(PLUGIN))
        if not undo and PLUGIN not in _plugins(text, "enabled"):
            text = yaml_text.append(text, ("plugins", "enabled"), PLUGIN)
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise SaysoError(f"{path} is not a config that Hermes could read, so it was left alone: {error}") from None
    stale = {} if undo else {file: source for file, source in _plugin_files(folder).items() if _read(file) != source}
    for file, source in stale.items():
        _write(file, source)
    if text != before:
        _write(path, text)
    if removes := undo and folder.is_dir():
        shutil.rmtree(folder)
    return path, bool(stale) or removes or text != before


def _hermes_home() -> Path:
    """After `hermes profile use NAME`, Hermes loads only that profile's plugins."""
    home = _folder("HERMES_HOME", "~/.hermes")
    profile = _read(home / "active_profile").strip()
    return home if profile in ("", "default") else home / "profiles" / profile


def _switch_against_hooks(settings: dict[str, Any]) -> str | None:
    gemini = settings.get("hooksConfig")
    if isinstance(gemini, dict) and gemini.get("enabled") is False:
        return "hooksConfig.enabled"
    return "disableAllHooks" if settings.get("disableAllHooks") else None


def _settings_file(name: str) -> Path:
    if name == "claude":
        return _folder("CLAUDE_CONFIG_DIR", "~/.claude") / "settings.json"
    if name == "codex":
        return _folder("CODEX_HOME", "~/.codex") / "hooks.json"
    return _folder("GEMINI_CLI_HOME", "~") / ".gemini" / "settings.json"


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _group(name: str) -> dict[str, Any]:
    # A hook that cannot start, or is killed, would otherwise let the call run.
    failure = f"{{ echo 'BLOCKED: the Sayso hook failed.' >&2; exit {DENIED}; }}"
    command = f"{shlex.quote(_program())} hook {name} --wait {HOOK_PATIENCE} || {failure}"
    timeout = HOST_TIMEOUT * 1000 if name == "gemini" else HOST_TIMEOUT
    matcher = f"^({'|'.join(HOSTS[name].tools)})$"
    return {"matcher": matcher, "hooks": [{"type": "command", "command": command, "timeout": timeout}]}


def _without_ours(group: dict[str, Any], name: str) -> dict[str, Any] | None:
    hooks = group.get("hooks", [])
    others = [one for one in hooks if not re.search(rf"\bsayso'? hook {name}\b", one.get("command", ""))]
    return group if others == hooks else {**group, "hooks": others} if others else None


def _program() -> str:
    """By its whole path. `python -m` would not do: the agent's project may have a `gateway` package of its own."""
    if program := shutil.which("sayso", path=os.path.dirname(sys.executable)) or shutil.which("sayso"):
        return os.path.abspath(program)
    raise SaysoError("Cannot find the `sayso` program, which the hook runs. Put it on the PATH.")


def _plugins(text: str, key: str) -> list[str]:
    names = ((yaml.safe_load(text) or {}).get("plugins") or {}).get(key) or []
    return [names] if isinstance(names, str) else list(names)


def _plugin_files(folder: Path) -> dict[Path, str]:
    source = Path(agents.__file__).parent
    files = {folder / f"{name}.py": _read(source / f"{name}.py") for name in PLUGIN_MODULES}
    files[folder / "__init__.py"] = 'from .hermes import register\n\n__all__ = ["register"]\n'
    about = {"name": PLUGIN, "version": version("sayso"), "description": "Asks Sayso's gate before a tool acts."}
    return files | {folder / "plugin.yaml": yaml.safe_dump(about, sort_keys=False)}


def _read(path: Path) -> str:
    return read_text(path) or ""


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaysoError(f"Cannot create {path.parent}: {error.strerror}.") from error
    replace_file(path, text)
