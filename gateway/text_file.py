"""Reading and replacing the files that people edit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from governance.errors import SaysoError
from governance.settings import ConfigError


def read_text(path: Path) -> str | None:
    """None only if there is no such file. A broken link is an error, as its rules would silently be gone."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ConfigError(str(path), line, "this is not UTF-8 text. Save the file as UTF-8.") from error
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not path.is_symlink():
            return None
        raise ConfigError(str(path), None, f"cannot read it: {error.strerror}.") from error


def replace_file(path: Path, text: str) -> None:
    """Readers see the old text or the new, never a part. A link is followed, and the file keeps its mode and owner."""
    import tempfile  # slow to load, and most commands only read

    target = path.resolve()
    with writing(path), tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        draft = Path(scratch, target.name)
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        old = target.stat() if target.exists() else None
        draft.chmod(old.st_mode if old else 0o600)
        if old and os.geteuid() == 0:
            os.chown(draft, old.st_uid, old.st_gid)
        draft.replace(target)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise SaysoError(f"Cannot write {path}: {error.strerror}.") from error
