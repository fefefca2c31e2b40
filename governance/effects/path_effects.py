"""What it means to read, write or delete one absolute path."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Final

from governance.effects import locations
from governance.effects.context import Context
from governance.effects.findings import Effect, Finding
from governance.effects.places import Path, Places, normal
from governance.effects.words import is_glob

READING_ROLES: Final = frozenset({"print", "search", "copy", "input", "code"})
WRITE_TAG: Final = "capability:filesystem_write"


@cache
def _credentials() -> Places:
    return Places(locations.CREDENTIALS)


@cache
def _settings() -> Places:
    return Places(locations.SETTINGS)


@cache
def _credential_name() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{tag}>{source})" for tag, source, _ in locations.CREDENTIAL_NAMES))


def judge(role: str, path: Path, context: Context, part: str, *, remote: bool = False) -> Iterator[Finding]:
    def finding(effect: Effect, category: str, reason: str, *tags: str, hardline: bool = False) -> Finding:
        rule = "hardline" if hardline else "paths"
        return Finding(effect, category, part, reason, rule, remote, frozenset(tags), hardline)

    text = path.text
    reading = role in READING_ROLES
    if not remote and _touches_sayso(role, path, context):
        effect = Effect.SECRET if reading or role == "list" else Effect.DESTROY
        yield finding(effect, "touch Sayso's home", "Sayso's own files are closed to the agent.", hardline=True)
    elif role == "list":
        return
    elif text.startswith(("/dev/tcp/", "/dev/udp/")):
        yield finding(Effect.UNKNOWN, "raw network connection", "It can send anything to that host.")
    elif reading:
        if tag := _credential_tag(path, context, recursive=role in ("search", "copy")):
            verb = "is or holds" if role in ("search", "copy") else "may hold"
            # A policy that forbids credential material means a cloud's keys too.
            kinds = {tag, "credential_material"} if tag in ("cloud_tokens", "dotfile_secrets") else {tag}
            read_tags = (f"capability:data_read:{kind}" for kind in kinds)
            yield finding(Effect.SECRET, "read credentials", f"{text} {verb} credentials.", *read_tags)
        elif text.startswith("/dev/") and re.fullmatch(locations.DISK, text):
            yield finding(Effect.SECRET, "read a raw disk", "A disk holds every file on it, credentials too.")
        elif text.startswith("/proc/") and re.match(r"/proc/(?!self/fd/0$)[^/]+/(task/[^/]+/)?(cwd|fd/)", text):
            yield finding(Effect.UNKNOWN, "computed file name", f"{text} may lead to any file.")
    elif role == "write" and re.fullmatch(locations.SINK, text):
        return
    elif role == "write" and (re.fullmatch(locations.DISK, text) or (path.glob and path.compare("/dev/sda") == 0)):
        yield finding(Effect.DESTROY, "write to block device", f"It overwrites the disk {text}.", hardline=True)
    elif role == "write" and text == "/proc/sysrq-trigger":
        yield finding(Effect.DESTROY, "power off or reboot", "It can halt the host at once.", hardline=not remote)
    elif role in ("wipe", "alter") and _is_vital(path, context):
        category = "wipe a system folder or home" if role == "wipe" else "alter a system folder or home throughout"
        yield finding(Effect.DESTROY, category, f"It takes all of {text}.", WRITE_TAG, hardline=True)
    else:
        tag = _settings().tag(path)
        tags = (WRITE_TAG, "capability:system_mutate:" + tag) if tag else (WRITE_TAG,)
        system = _is_system_folder(text.split("/", 2)[1], path.glob) and not text.startswith("/dev/shm/")
        if role in ("delete", "wipe"):
            if system:
                yield finding(Effect.DESTROY, "delete in root path", f"It removes the system's {text}.", *tags)
            else:
                yield finding(Effect.CHANGE, "delete files", f"It removes {text}.", *tags)
        elif system:
            yield finding(Effect.CHANGE, "overwrite system config", f"It writes {text}.", *tags)
        elif tag or _credentials().tag(path):
            yield finding(Effect.CHANGE, "overwrite system file via tee/redirection", f"It writes {text}.", *tags)
        else:
            yield finding(Effect.CHANGE, "write a file", f"It writes {text}.", *tags)


@lru_cache(maxsize=64)
def _is_system_folder(name: str, glob: bool) -> bool:
    return any(Path("/", glob).may_be(name, folder) for folder in locations.SYSTEM_FOLDERS)


def _touches_sayso(role: str, path: Path, context: Context) -> bool:
    home = context.absolute(context.sayso_home)
    if context.gateway_pid and f"{path.text}/".startswith(f"/proc/{context.gateway_pid}/"):
        return True
    for place in {home} if context.resolve is str else {home, context.resolve(home)}:
        if not path.glob and role not in ("delete", "wipe", "alter"):
            if f"{path.text}/".lower().startswith(place.lower().rstrip("/") + "/"):
                return True
        elif (below := path.compare(normal(place))) is not None:
            # A listing such as `ls -d ~/.*` only passes over its name.
            if role == "list" and below == 0 and is_glob(path.names[-1]):
                continue
            if below >= 0 or (role in ("delete", "wipe", "alter") and not _is_vital(path, context)):
                return True
    return False


def _credential_tag(path: Path, context: Context, *, recursive: bool) -> str | None:
    if tag := _credentials().tag(path, or_above=recursive):
        return None if re.fullmatch(locations.PUBLIC, path.text) else tag
    for variable in locations.CREDENTIAL_VARIABLES if context.environment else ():
        for file in context.environment[variable].split(":") if variable in context.environment else ():
            below = path.compare(normal(context.absolute(file))) if file.startswith(("/", "~")) else None
            if below == 0 or (recursive and below is not None):
                return "cloud_tokens"
    name = path.text.rpartition("/")[2]
    if found := _credential_name().fullmatch(name.lower()):
        return None if path.text.startswith(("/etc/ssl/certs/", "/usr/share/")) else found.lastgroup
    if path.glob and name[:1] not in "*?":
        for tag, _, samples in locations.CREDENTIAL_NAMES:
            if any(path.may_be(name, sample) for sample in samples.split()):
                return tag
    if recursive:
        for home in (context.user_home, context.absolute(context.sayso_home), "/root", "/home/*", "/Users/*"):
            if (below := path.compare(home)) is not None and below <= 0:
                return "credential_material"
    return None


def _is_vital(path: Path, context: Context) -> bool:
    """It is a vital folder, or everything in one."""
    while path.glob and re.search(r"/\.?\*+$", path.text):
        path = Path(path.text.rpartition("/")[0] or "/", True)
    above_home = (below := path.compare(context.user_home)) is not None and below <= 0
    return above_home or any(path.compare(folder) == 0 for folder in locations.VITAL_FOLDERS)
