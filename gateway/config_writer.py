"""Changes to `config.yaml` and `policy.yaml`. Each is atomic, safe beside other processes, and harmless to repeat."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from gateway import yaml_text
from gateway.configuration import check_policy
from gateway.home import Home
from gateway.text_file import read_text, replace_file, writing
from governance.errors import SaysoError
from governance.settings import AllowlistEntry, ConfigError, Level, Settings, parse_settings
from governance.settings.levels import expand, names_of
from governance.surface import surface_named


def is_writable(home: Home) -> bool:
    target = home.config.resolve()
    existing = next(folder for folder in target.parents if folder.exists())
    mounted_alone = os.path.ismount(target)
    return os.access(existing, os.W_OK) and not mounted_alone and (not target.exists() or os.access(target, os.W_OK))


def allow(home: Home, entry: AllowlistEntry) -> None:
    """Add to `command_allowlist`. For Always: `AllowlistEntry(exact=…, tool=…, channel=…, owner=…, added=now)`."""
    fields = {
        name: datetime.fromtimestamp(value, UTC).isoformat() if name in ("added", "expires") else value
        for name, value in entry._asdict().items()
        if value != AllowlistEntry._field_defaults[name]
    }

    def change(text: str, settings: Settings) -> str:
        for old in settings.command_allowlist:
            if _same_grant(old, entry) and not _renews(entry, old):
                return text
        # An operator's own entry may have a reason or an expiry, and stays beside the new one.
        text = _without(text, settings, lambda old: _same_grant(old, entry) and bool(old.exact) and not old.reason)
        return yaml_text.append(text, ["command_allowlist"], fields)

    _edit(home, change, {"command_allowlist"})


def revoke(home: Home, entry: AllowlistEntry) -> bool:
    """Remove every entry for the same text, tool and channel, and say whether there was one."""

    def change(text: str, settings: Settings) -> str:
        return _without(text, settings, lambda old: _same_grant(old, entry))

    return _edit(home, change, {"command_allowlist"})


def add_account(home: Home, person: str, account: str) -> None:
    def change(text: str, settings: Settings) -> str:
        return text if settings.person(account) == person else yaml_text.append(text, ["people", person], account)

    _edit(home, change, {"people"})


def set_level(home: Home, surface: str, level: Level) -> None:
    """By `Surface.name`. A mode or toolsets that only spelled out the old level follow it to the new one."""

    def change(text: str, settings: Settings) -> str:
        old = surface_named(settings, surface)
        if not old.listed:
            raise SaysoError(f"{surface} is not listed under `channels` in {home.config}. Add it there first.")
        channel = settings.channels.get(old.name)
        base, own = (["channels", old.name], channel) if channel else ([], settings)
        if own.trust is level:
            return text
        if channel:
            text = yaml_text.spell_out(text, base, "id")
        if own.approvals.mode is old.level.mode:
            text = yaml_text.assign(text, [*base, "approvals", "mode"], level.mode.value)
        spelled = expand(own.platform_toolsets.get("cli", ())) == expand(old.level.toolsets)
        if spelled and level.toolsets != old.level.toolsets:
            text = yaml_text.spell_out(text, [*base, "platform_toolsets"], "cli")
            text = yaml_text.assign(text, [*base, "platform_toolsets", "cli"], level.toolsets)
        return yaml_text.assign(text, [*base, "trust"], level.value)

    _edit(home, change, {"channels", "trust", "approvals", "platform_toolsets"})


def set_governed(home: Home, tool: str, governed: bool) -> None:
    def change(text: str, settings: Settings) -> str:
        before = expand(settings.governance.disabled, settings.mcp_servers)
        named = expand([tool], settings.mcp_servers)
        # Whatever is named must be a tool, also when there is nothing to remove.
        _validated(home, yaml_text.assign(text, ["governance", "disabled"], [tool]))
        if governed and any(name not in named for name in before.intersection(names_of(tool))):
            raise SaysoError(f"`{tool}` is out of governance under a wider name. See `sayso governance list`.")
        after = before - named if governed else before | named
        names = sorted(name.removesuffix("__*") for name in after)
        return text if after == before else yaml_text.assign(text, ["governance", "disabled"], names)

    _edit(home, change, {"governance"})


def set_policy(home: Home, text: str | None, source: str = "policy.yaml") -> Path | None:
    """None removes it. Returns where the policy that it replaces is kept."""
    if text is not None:
        check_policy(home, text, source)
    home.create()
    with writing(home.policy), _locked(home.folder):
        kept = None
        if home.policy.exists() and (text is None or home.policy.read_bytes() != text.encode()):
            kept = Path(shutil.copy(home.policy, home.policy.with_suffix(".yaml.previous")))
        if text is None:
            home.policy.unlink(missing_ok=True)
        else:
            replace_file(home.policy, text)
        return kept


def _same_grant(one: AllowlistEntry, other: AllowlistEntry) -> bool:
    return (one.pattern, one.exact, one.tool, one.channel) == (other.pattern, other.exact, other.tool, other.channel)


def _renews(new: AllowlistEntry, old: AllowlistEntry) -> bool:
    """A grant stops covering files that were written after it, so a later yes has to replace it."""
    later = bool(new.exact) and (new.added or 0) > (old.added or 0) + 0.001
    return later or (old.expires is not None and old.expires != new.expires)


def _without(text: str, settings: Settings, unwanted: Callable[[AllowlistEntry], bool]) -> str:
    for index, entry in reversed(list(enumerate(settings.command_allowlist))):
        if unwanted(entry):
            text = yaml_text.remove(text, ["command_allowlist"], index)
    return text


def _edit(home: Home, change: Callable[[str, Settings], str], sections: set[str]) -> bool:
    home.create()
    with writing(home.config), _locked(home.folder):
        text = read_text(home.config) or ""
        before = parse_settings(text, str(home.config))
        changed = change(text, before)
        if changed == text:
            return False
        if not is_writable(home):
            raise SaysoError(f"{home.config} is read-only.")
        after = _validated(home, changed)
        for name in Settings.__annotations__.keys() - sections:
            if repr(getattr(before, name)) != repr(getattr(after, name)):
                raise SaysoError(f"{home.config} was left as it is: through a YAML alias, `{name}` would change too.")
        windows = home.config.exists() and b"\r\n" in home.config.read_bytes()
        replace_file(home.config, changed.replace("\n", "\r\n") if windows else changed)
        return True


def _validated(home: Home, text: str) -> Settings:
    try:
        return parse_settings(text, str(home.config))
    except ConfigError as error:
        raise SaysoError(f"{home.config} was left as it is: {error.cause}") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The lock is on the folder, because the file is replaced."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
