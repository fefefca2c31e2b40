"""Who is at this shell."""

import os
import pwd

from gateway.journal.rows import CONSOLE


def user_name() -> str:
    """By the uid, since anyone can set $USER."""
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # as in a container run with `--user`
        return str(os.getuid())


def account() -> str:
    return f"{CONSOLE}:{user_name()}"
