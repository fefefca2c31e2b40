"""The files that the gateway asks for. What leaves this machine is decided here, not by the gateway or the agent."""

import os
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import Final

LARGEST_SENT: Final = 256 * 1024
MOST_SENT: Final = 512 * 1024
"""For one action."""
LARGEST_HASHED: Final = 64 * 1024 * 1024
MOST_BOUND: Final = 20_000

_CLOSED_FOLDERS: Final = re.compile(
    r"^/(?:proc|sys|dev|(?:private/)?etc/(?:ssh|ssl/private|kubernetes))/"
    r"|/(?:\.(?:ssh|aws|azure|kube|gnupg|docker|sayso|hermes)|secrets?|keychains)/",
    re.IGNORECASE,
)
_CREDENTIAL_NAMES: Final = re.compile(
    r"(?:^|\.)env(?:rc)?(?:\.|$)|^\.(?:netrc|pgpass|npmrc|pypirc|my\.cnf)$|^id_|^g?shadow|kubeconfig"
    r"|\.(?:pem|key|p12|pfx|jks|tfstate|tfvars)(?:\.|$)"
    r"|(?:secret|credential|passw|token|service.?account)(?!.*\.(?:sh|bash|py|rb|js|ts|pl|sql)$)",
    re.IGNORECASE,
)
_CREDENTIAL_TEXT: Final = re.compile(rb"""PRIVATE KEY(?: BLOCK)?-----|\bkind"?: *["']?Secret\b|client-key-data""")


class Files:
    """Text is sent only for a file that the action's own words name, and that holds no credentials by the look of it.

    Any other gets a digest. Where that could test guesses at a secret, it is salted with a key that stays here.
    """

    def __init__(self, words: str, cwd: str, home: str) -> None:
        self._words, self._cwd, self._home = words, cwd, home
        self._salt, self._room = os.urandom(32), MOST_SENT
        self._paths: list[str] = []

    def entry(self, path: str, *, with_text: bool) -> dict[str, str]:
        self._paths.append(path)
        digest, content = self._read(path)
        if not with_text or content is None or len(content) > min(LARGEST_SENT, self._room) or b"\0" in content:
            return {"sha256": digest}
        self._room -= len(content)
        text = content.decode(errors="backslashreplace")
        return {"sha256": digest, "text": text} if len(text) <= LARGEST_SENT else {"sha256": digest}

    def as_they_are_now(self) -> dict[str, dict[str, str]]:
        return {path: {"sha256": self._read(path)[0]} for path in self._paths}

    def _read(self, path: str) -> tuple[str, bytes | None]:
        """The digest, and the content if it may be shown."""
        try:
            if os.path.isfile(path) and os.path.getsize(path) <= LARGEST_HASHED and self._may_show(path):
                with open(path, "rb") as file:
                    content = file.read(LARGEST_HASHED)
                if not _CREDENTIAL_TEXT.search(content):
                    return sha256(content).hexdigest(), content
        except OSError:
            pass
        stamps = [_stamp(file) for file in islice(_files_under(path), MOST_BOUND)]
        return sha256(self._salt + ascii(stamps).encode()).hexdigest(), None

    def _may_show(self, path: str) -> bool:
        spellings = (path, os.path.relpath(path, self._cwd), os.path.relpath(path, self._home))
        named = any(all(map(self._mentions, filter(None, spelling.split("/")))) for spelling in spellings)
        return named and not any(map(self._holds_credentials, (path, os.path.realpath(path))))

    def _mentions(self, name: str) -> bool:
        return re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.-])", self._words.replace("\\ ", " ")) is not None

    def _holds_credentials(self, path: str) -> bool:
        """A home's dot-folders are where tools keep theirs. One that the work is in, as ~/.dotfiles, is a project."""
        top = os.path.relpath(path, self._home).partition("/")[0]
        in_settings = top.startswith(".") and top != ".." and not self._cwd.startswith(os.path.join(self._home, top))
        return bool(in_settings or _CLOSED_FOLDERS.search(path) or _CREDENTIAL_NAMES.search(os.path.basename(path)))


def _files_under(path: str) -> Iterator[str]:
    """Less git's folder and logs, which change by themselves: the log may be this very client's."""
    if not os.path.isdir(path):
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if name != ".git")
        yield from (os.path.join(folder, name) for name in sorted(names) if not name.endswith(".log"))


def _stamp(path: str) -> tuple[object, ...]:
    """No process can set an inode's change time."""
    try:
        status = os.stat(path)
    except OSError as error:
        return path, error.errno
    return path, status.st_ino, status.st_size, status.st_ctime_ns
