"""Ends the running commands if the gateway dies, when nothing is left to time them or to stop them."""

import contextlib
import os
import subprocess
from collections.abc import Iterator
from typing import Final

from adapters.terminal.supervision import GRACE, SIGNAL_SESSION

# Each line of input lists the running sessions. The input ends when the gateway does.
_SCRIPT: Final = f"""{SIGNAL_SESSION}
while read -r line; do sessions=$line; done
[ -n "$sessions" ] || exit
for leader in $sessions; do signal_session INT $leader; done
sleep {GRACE}
for leader in $sessions; do signal_session KILL $leader; done
"""


class Watchdog:
    def __init__(self, bash: str) -> None:
        self._bash = bash
        self._sessions: set[int] = set()
        self._process: subprocess.Popen[bytes] | None = None

    @contextlib.contextmanager
    def watching(self, leader: int) -> Iterator[None]:
        self._sessions.add(leader)
        try:
            self._report()
            yield
        finally:
            self._sessions.remove(leader)
            self._report()

    def close(self) -> None:
        """Commands that are still running carry on."""
        if self._process and not self._sessions:
            with self._process as process:
                process.kill()
            self._process = None

    def _report(self) -> None:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [self._bash, "--norc", "-c", _SCRIPT, "sayso-watchdog"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={"PATH": os.defpath},
                start_new_session=True,
            )
        assert self._process.stdin
        os.set_blocking(self._process.stdin.fileno(), False)
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(" ".join(map(str, self._sessions)).encode() + b"\n")
