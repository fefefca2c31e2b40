"""Who is at this shell."""

import os
import pwd
from typing import TYPE_CHECKING

from gateway.journal.rows import CONSOLE

if TYPE_CHECKING:
    from governance.settings import Settings


def user_name() -> str:
    """By the uid, since anyone can set $USER."""
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # as in a container run with `--user`
        return str(os.getuid())


def account() -> str:
    return f"{CONSOLE}:{user_name()}"


def operator(settings: "Settings") -> str:
    """For the record: their name in `people`, or else their account."""
    return settings.person(account()) or account()
