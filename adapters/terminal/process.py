"""A child process on the event loop. Unlike asyncio's own, it can be started from any thread, and holds none."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Final

from adapters.terminal.protocol import TerminalError

Popen = subprocess.Popen[bytes]
Sink = Callable[[bytes], None]

_USUAL_PIPE: Final = 65_536
_LARGEST_PIPE: Final = 1_048_576
_POLL_SECONDS: Final = 0.01


async def start_in_thread(start: Callable[[], Popen]) -> Popen:
    """Call `start` in a thread of its own, which it may confine for good. That thread is gone on return."""
    loop = asyncio.get_running_loop()
    started: asyncio.Future[Popen] = loop.create_future()

    def hand_over(outcome: Popen | Exception) -> None:
        if isinstance(outcome, Exception):
            if not started.cancelled():
                started.set_exception(TerminalError(f"The command could not be started: {outcome}"))
        elif started.cancelled():
            Process(outcome).close()
        else:
            started.set_result(outcome)

    def work() -> None:
        try:
            outcome: Popen | Exception = start()
        except Exception as error:
            outcome = error
        loop.call_soon_threadsafe(hand_over, outcome)

    thread = threading.Thread(target=work, name="spawn")
    thread.start()
    try:
        popen = await started
        # While it lives, the thread is inside the child's sandbox, and so a way into this process's memory.
        while os.path.exists(f"/proc/self/task/{thread.native_id}"):
            os.sched_yield()  # on a busy host, it needs this very core to end on
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        if started.done() and not started.cancelled() and not started.exception():
            Process(started.result()).close()
        raise
    return popen


class Process:
    """Takes over a session leader whose standard streams are pipes."""

    def __init__(self, popen: Popen, on_output: Sink = lambda _: None, on_error: Sink = lambda _: None) -> None:
        assert popen.stdin and popen.stdout
        self.pid = popen.pid
        self._popen = popen
        self._loop = asyncio.get_running_loop()
        self.exited: asyncio.Future[int] = self._loop.create_future()
        """The status as a shell reports it."""
        self.drained: asyncio.Future[None] = self._loop.create_future()
        """Done once nothing holds the output open."""
        self._stdin = popen.stdin
        self._unsent = b""
        self._sinks = {pipe: sink for pipe, sink in ((popen.stdout, on_output), (popen.stderr, on_error)) if pipe}
        os.set_blocking(self._stdin.fileno(), False)
        for pipe in self._sinks:
            os.set_blocking(pipe.fileno(), False)
            self._loop.add_reader(pipe, self._read, pipe)
        self._watch_exit()

    def send(self, data: bytes) -> None:
        if self._stdin.closed:
            return
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._loop.add_writer(self._stdin, self.send, b"")
        else:
            self._loop.remove_writer(self._stdin)

    def close_input(self) -> None:
        if not self._stdin.closed:
            self._loop.remove_writer(self._stdin)
            self._stdin.close()

    def signal(self, number: int) -> None:
        """To the whole session: `timeout` and `set -m` leave the process group."""
        for group in {self.pid, *self._members().values()}:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(group, number)

    @property
    def has_survivors(self) -> bool:
        return self.exited.done() and any(not _is_zombie(pid) for pid in self._members())

    def close(self) -> None:
        self.signal(signal.SIGKILL)
        self.close_input()
        for pipe in list(self._sinks):
            self._read(pipe, _LARGEST_PIPE)
            if pipe in self._sinks:
                self._close_output(pipe)

    def _members(self) -> dict[int, int]:
        """The group of each process in the session."""
        members = {}
        for pid in map(int, filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ())):
            with contextlib.suppress(OSError):
                if os.getsid(pid) == self.pid:
                    members[pid] = os.getpgid(pid)
        return members

    def _read(self, pipe: IO[bytes], size: int = _USUAL_PIPE) -> None:
        try:
            data = os.read(pipe.fileno(), size)
        except BlockingIOError:
            return
        if data:
            self._sinks[pipe](data)
        else:
            self._close_output(pipe)

    def _close_output(self, pipe: IO[bytes]) -> None:
        self._loop.remove_reader(pipe)
        pipe.close()
        del self._sinks[pipe]
        if not self._sinks:
            self.drained.set_result(None)

    def _watch_exit(self) -> None:
        try:
            pidfd = os.pidfd_open(self.pid)
        except (AttributeError, OSError):  # macOS, and Linux before 5.3
            self._poll()
            return

        def on_exit() -> None:
            self._loop.remove_reader(pidfd)
            os.close(pidfd)
            self._poll()

        self._loop.add_reader(pidfd, on_exit)

    def _poll(self) -> None:
        if (status := self._popen.poll()) is None:
            self._loop.call_later(_POLL_SECONDS, self._poll)
        else:
            self.exited.set_result(status if status >= 0 else 128 - status)


def _is_zombie(pid: int) -> bool:
    try:
        with open(f"/proc/{pid}/stat", "rb") as status:
            return status.read().rpartition(b") ")[2].startswith(b"Z")
    except OSError:
        return True
