"""The files that jobs leave. Each is named for its time and level, which say how long it is kept."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from gateway.home import Home
from gateway.journal.retention import DAY
from governance.errors import SaysoError
from governance.settings import Level

_NAME: Final = r"(\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{6}Z)-(L[1-4])\.md"


def path_for(home: Home, job: str, began: float, level: str) -> Path:
    return home.cron_output / job / f"{_stamp(began)}-{level}.md"


def prune(home: Home, now: float, *, dry_run: bool = False) -> int:
    """How many have outlived their level's period. A file with any other name is someone else's, and stays."""
    oldest_kept = {str(level): _stamp(now - level.retention_days * DAY) for level in Level}
    named = ((path, re.fullmatch(_NAME, path.name)) for path in home.cron_output.glob("*/*.md"))
    expired = [path for path, name in named if name and name[1] < oldest_kept[name[2]]]
    try:
        for path in () if dry_run else expired:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise SaysoError(f"Cannot remove {error.filename}: {error.strerror}.") from error
    return len(expired)


def _stamp(at: float) -> str:
    """They sort in the order of time."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H-%M-%S.%fZ}"
