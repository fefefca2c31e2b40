"""Making sure that one process alone is a given worker of a home. The kernel lets go when the process dies."""

import fcntl
import os
from typing import TYPE_CHECKING, Final

from gateway.home import Home
from governance.errors import SaysoError

if TYPE_CHECKING:
    from gateway.journal.transaction import Transaction

ADVISORY_KEY: Final = "hashtextextended(?, 0)"
"""The number of PostgreSQL's lock with a given name."""


def claim(home: Home, worker: str) -> bool:
    """Held until the process ends."""
    home.create()
    path = home.root / f"{worker}.lock"
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.ftruncate(descriptor, 0)
        os.write(descriptor, str(os.getpid()).encode())
    except BlockingIOError:
        os.close(descriptor)
        return False
    except OSError as error:
        raise SaysoError(f"Cannot write {path}: {error.strerror}.") from error
    return True


def is_held(home: Home, worker: str) -> bool:
    try:
        with open(home.root / f"{worker}.lock") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def is_served(tx: "Transaction", home: Home, worker: str) -> bool:
    """Whether some process, on any host, is that worker. On a shared journal each holds a share of its lock."""
    if tx.store.database.shared:
        return not tx.value(f"SELECT pg_try_advisory_xact_lock({ADVISORY_KEY})", worker)
    return is_held(home, worker)


def holder(home: Home, worker: str) -> str:
    """The process id of whoever claimed it last."""
    return (home.root / f"{worker}.lock").read_text()
