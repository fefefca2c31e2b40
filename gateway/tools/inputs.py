"""The local files that a command takes code or input from: shown on its card, and bound to its approval."""

import os
import stat
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Final

from gateway.tools.tool import Particulars
from governance.effects import Context, analyze_path
from governance.effects.findings import Effect
from governance.wording import listing

LARGEST_SHOWN: Final = 256 * 1024
MOST_SHOWN: Final = 10
MOST_BOUND: Final = 20_000
HASH_BUDGET: Final = 64 * 1024 * 1024
"""Past this, a file is known by its inode's change time, which no process can set."""


def read_inputs(paths: Sequence[str], context: Context, particulars: Particulars) -> Particulars:
    fingerprint, budget = sha256(), HASH_BUDGET
    exhibits: list[tuple[str, str, str]] = []
    remarks: list[str] = []
    missing: list[str] = []
    for path in dict.fromkeys(paths):
        files = list(islice(_files_under(path), MOST_BOUND + 1))
        content: bytes | str = "missing"
        for file in files:
            content = _read(file, budget)
            budget -= len(content)
            seen = sha256(content).hexdigest() if isinstance(content, bytes) else content
            fingerprint.update(repr((file, os.path.realpath(file), seen)).encode())
        if files != [path]:
            count = f"first {MOST_BOUND:,}" if len(files) > MOST_BOUND else f"{len(files):,}"
            remarks.append(f"It uses the folder {path}. The approval lapses if any of its {count} files changes.")
        elif (text := _showable(path, content, context)) is not None and len(exhibits) < MOST_SHOWN:
            exhibits.append((path, text, ""))
        elif content == "missing":
            missing.append(path)
        else:
            remarks.append(f"It uses {path}, which is not shown. The approval lapses if that changes.")
    if missing:
        remarks.append(
            f"It looks for {listing(missing, 'or')}, and finds none now. The approval lapses if one appears."
        )
    return particulars._replace(fingerprint=fingerprint.hexdigest(), exhibits=exhibits, remarks=remarks)


def _files_under(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if name != ".git")  # even `git status` rewrites its index
        yield from (os.path.join(folder, name) for name in sorted(names))


def _read(path: str, budget: int) -> bytes | str:
    """The content, or words that stand for it."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return "special"
        if status.st_size > budget:
            return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}"
        with open(path, "rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        return "missing" if isinstance(error, FileNotFoundError) else "unreadable"


def _showable(path: str, content: bytes | str, context: Context) -> str | None:
    """A card must not print what the agent could not have read unasked."""
    if isinstance(content, str) or len(content) > LARGEST_SHOWN or b"\0" in content:
        return None
    if any(finding.effect is not Effect.READ for finding in analyze_path(path, "read", context)):
        return None
    return content.decode(errors="backslashreplace").removesuffix("\n")
