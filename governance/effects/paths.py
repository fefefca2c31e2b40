"""What it means to read, write or delete a path."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import Final

from governance.effects import locations
from governance.effects.context import Context
from governance.effects.findings import Effect, Finding
from governance.effects.places import Path, Places
from governance.effects.scope import Scope
from governance.effects.words import Word, escape_glob, is_glob, unescape_glob

READING_ROLES: Final = frozenset({"print", "search", "copy", "input", "code"})
_ORDINARY: Final = ("write a file", "delete files")
_MAX_PATH: Final = 4096
_WRITE_TAG: Final = "capability:filesystem_write"


@cache
def _credentials() -> Places:
    return Places(locations.CREDENTIALS)


@cache
def _settings() -> Places:
    return Places(locations.SETTINGS)


@cache
def _credential_name() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{tag}>{source})" for tag, source, _ in locations.CREDENTIAL_NAMES))


def join(text: str, cwd: str | None, context: Context) -> str | None:
    """The absolute path, not yet normal. None if it is relative to a folder that is not known."""
    if text.startswith("~"):
        user, slash, rest = text[1:].partition("/")
        if not user or user == posixpath.basename(context.user_home):
            return context.user_home + slash + rest
        if not re.fullmatch(r"[A-Za-z_][\w.-]*", user):
            return join(rest or ".", cwd, context) if user == "+" else None
        return ("/root" if user == "root" else "/home/" + user) + slash + rest
    return text if text.startswith("/") else cwd and f"{cwd}/{text}"


def normal(path: str) -> str:
    path = "/" + posixpath.normpath(path).lstrip("/")
    if path.startswith(("/proc/", "/private/")):
        path = re.sub(r"^(/proc/[^/]+(/task/[^/]+)?/root|/private(?=/(etc|var|tmp)\b))+(?=/|$)", "", path) or "/"
    return path


def use_path(role: str, word: Word, scope: Scope, part: str, *, said: bool = False) -> None:
    """With `said`, an ordinary write or removal adds no finding."""
    report, context = scope.report, scope.report.context
    text, glob = word.text, False
    if word.within and role in READING_ROLES:
        use_path("search", Word(word.text, False, pattern=word.within), scope, part)
    if not word.literal:
        if word.pattern is None:
            return _use_computed(role, word, scope, part)
        plain = unescape_glob(word.pattern)
        text, glob = (word.pattern, True) if plain is None else (plain, False)
    if text in ("-", ""):
        return None
    if len(text) > _MAX_PATH or (glob and re.search(r"(^|/)\.[*?\[][^/]*/", text)):
        # Older shells match `..` with `.*`.
        _use_computed(role, word._replace(start=""), scope, part)
    for cwd in (scope.cwd,) if text[0] == "/" else (scope.cwd, *scope.other_cwds):
        joined = join(text[:_MAX_PATH], escape_glob(cwd) if glob and cwd else cwd, context)
        if joined is None:
            _use_computed(role, word._replace(start=""), scope, part)
            continue
        path, likely = Path(normal(joined), glob), cwd == scope.cwd
        if ".." in text and _leaves_a_link(path, joined):
            # Many folders under /proc and /dev are links, so `..` does not lead back.
            _use_computed(role, word._replace(start=""), scope, part)
        targets = [path]
        if not scope.remote:
            _record(role, posixpath.dirname(path.text) if word.within else path.text, scope)
            if context.resolve is not str:
                targets += {_resolved(role, joined, glob, context)} - {path}
        for target in targets:
            for finding in judge(role, target, context, part, remote=scope.remote):
                if finding.category in _ORDINARY and (said or not likely):
                    continue
                # What only a failed `cd` would bring about is worth asking about, but not refusing.
                report.add(finding if likely or role in READING_ROLES else finding._replace(hardline=False))
    return None


def _leaves_a_link(path: Path, joined: str) -> bool:
    names = joined.split("/")
    before = names[: len(names) - names[::-1].index("..")] if ".." in names else []
    return any(path.may_be(name, known) for name in before for known in ("proc", "dev"))


def bind_input(file: str, scope: Scope) -> None:
    """Notes a file whose reading is judged elsewhere."""
    if not scope.remote and (joined := join(file, scope.cwd, scope.report.context)):
        _record("input", normal(joined), scope)


def _resolved(role: str, joined: str, glob: bool, context: Context) -> Path:
    folder, name = posixpath.split(joined)
    if role in ("delete", "wipe") and name not in ("", ".", ".."):
        # Removing a link leaves its target alone.
        return Path(normal(f"{context.resolve(folder)}/{name}"), glob)
    # These links lead somewhere else for the command than for this process.
    if re.match(r"/(dev/(std|fd/)|proc/)", normal(joined)):
        return Path(normal(joined), glob)
    return Path(normal(context.resolve(joined)), glob)


def _record(role: str, path: str, scope: Scope) -> None:
    if role in ("input", "code"):
        if not path.startswith("/dev/"):
            scope.report.inputs.append(path)
    elif role in ("delete", "wipe"):
        scope.report.deletes.append(path)
    elif role == "write" and not re.fullmatch(locations.SINK, path):
        scope.report.writes.append(path)


def _use_computed(role: str, word: Word, scope: Scope, part: str) -> None:
    report = scope.report
    if word.start:
        use_path("list", Word(word.start), scope, part)
    if role in READING_ROLES:
        report.unknown("computed file name", part, f"`{word.text}` is known only at run time, and may be a credential.")
    elif role != "list":
        category = "write a file" if role in ("write", "alter") else "delete files"
        report.add(Finding(Effect.CHANGE, category, part, "", "paths", scope.remote, frozenset({_WRITE_TAG})))
        report.unknown("computed file name", part, f"`{word.text}` is known only at run time, and may be any file.")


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
            yield finding(
                Effect.SECRET, "read credentials", f"{text} {verb} credentials.", "capability:data_read:" + tag
            )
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
        yield finding(Effect.DESTROY, category, f"It takes all of {text}.", _WRITE_TAG, hardline=True)
    else:
        tag = _settings().tag(path)
        tags = (_WRITE_TAG, "capability:system_mutate:" + tag) if tag else (_WRITE_TAG,)
        names = path.names or [""]
        system = any(path.may_be(names[0], folder) for folder in locations.SYSTEM_FOLDERS)
        system = system and not text.startswith("/dev/shm/")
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
