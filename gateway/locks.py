"""Making sure that one process alone is a given worker of a home. The kernel lets go when the process dies."""

import fcntl
import os

from gateway.home import Home


def claim(home: Home, worker: str) -> bool:
    """Held until the process ends."""
    home.create()
    descriptor = os.open(home.root / f"{worker}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return False
    os.ftruncate(descriptor, 0)
    os.write(descriptor, str(os.getpid()).encode())
    return True


def is_held(home: Home, worker: str) -> bool:
    try:
        with open(home.root / f"{worker}.lock") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def holder(home: Home, worker: str) -> str:
    """The process id of whoever claimed it last."""
    return (home.root / f"{worker}.lock").read_text()
