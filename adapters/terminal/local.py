"""Runs commands on the gateway's own host, behind the second wall."""

import asyncio
import contextlib
import dataclasses
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Final

from adapters.terminal.environment import Environment, encode_script, precautions
from adapters.terminal.output import Output
from adapters.terminal.process import Popen, Process, start_in_thread
from adapters.terminal.protocol import Ending, Job, Result, TerminalError
from adapters.terminal.supervision import GRACE, STOP_ON_INTERRUPT, supervise
from adapters.terminal.wall import Wall
from adapters.terminal.watchdog import Watchdog
from governance.clearance import Clearance

# The command comes through a pipe: an argument is limited to 128 KiB, and anyone can read it in `ps`.
_BOOTSTRAP: Final = (
    f"{STOP_ON_INTERRUPT}; IFS= read -r -d '' BASH_EXECUTION_STRING || exit; "
    'exec </dev/null; eval -- "$BASH_EXECUTION_STRING"'
)
TEMP_FOLDERS: Final = ("/tmp", "/var/tmp", "/dev/shm")
# For the `tee` of `cmd > >(tee log)` to finish, and for a daemon to start a session of its own.
_STRAGGLER_SECONDS: Final = 0.25


class LocalTerminal:
    shares_disk = True

    def __init__(self, workspace: Path, wall: Wall, environment: Environment) -> None:
        if not (bash := shutil.which("bash", path=environment.variables["PATH"])):
            raise TerminalError("Commands need bash, and there is none on the PATH.")
        self.location = f"{os.uname().nodename}:{workspace}"
        self._bash = bash
        self._workspace = workspace
        self._environment = environment
        self._watchdog = Watchdog(bash)
        temp = Path(environment.variables.get("TMPDIR") or "/tmp").resolve()
        # A folder above the home takes no new files, so commands then get a temp folder beside it.
        self._own_temp = Path(tempfile.mkdtemp(prefix="sayso-", dir=temp)) if _is_above(temp, wall.home) else None
        writable = {path.resolve() for path in (workspace, temp, *map(Path, TEMP_FOLDERS), *wall.writable)}
        self._wall = dataclasses.replace(wall, writable=sorted(writable))
        # Started with `&` from a script, the gateway ignores interrupts, and its commands would inherit that.
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            with contextlib.suppress(ValueError):
                signal.signal(signal.SIGINT, lambda *_: None)

    def enforces(self, clearance: Clearance) -> bool:
        return self._wall.enforces(clearance)

    async def run(self, job: Job, stop: asyncio.Event, on_start: Callable[[Callable[[], str]], None]) -> Result:
        if job.clearance is Clearance.SEALED and not self.enforces(job.clearance):
            raise TerminalError("This host cannot keep a command from the network and from credentials.")
        script = encode_script(job.command)
        output = Output(lambda: self._environment.redactor(job))
        process = Process(await start_in_thread(lambda: self._spawn(job)), output.add)
        try:
            if stop.is_set():
                return Result(Ending.STOPPED, None, "")
            with self._watchdog.watching(process.pid):
                process.send(script)
                on_start(output.latest)
                ending = await supervise(process.exited, job.timeout, stop, lambda: process.signal(signal.SIGINT))
                if not process.drained.done():
                    await asyncio.wait((process.drained,), timeout=_STRAGGLER_SECONDS)
                left_running = process.has_survivors
        finally:
            process.close()
            if not process.exited.done():
                await asyncio.wait((process.exited,), timeout=GRACE)
        return Result(ending, process.exited.result() if ending is Ending.EXITED else None, output.text(), left_running)

    async def close(self) -> None:
        self._watchdog.close()
        if self._own_temp:
            await asyncio.to_thread(shutil.rmtree, self._own_temp, ignore_errors=True)

    def _spawn(self, job: Job) -> Popen:
        variables = {**self._environment.for_local(job), "PWD": str(self._workspace)}
        if self._own_temp:
            self._own_temp.mkdir(mode=0o700, exist_ok=True)
            variables["TMPDIR"] = str(self._own_temp)
        self._workspace.mkdir(parents=True, exist_ok=True)
        self._wall.confine_thread(job.clearance)
        # Nothing here needs Python in the child, so this is a vfork, whose cost does not grow with the gateway.
        return subprocess.Popen(
            ["bash", "--norc", "-c", f"{precautions(job.clearance)}; {_BOOTSTRAP}"],
            executable=self._bash,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self._workspace,
            env=variables,
            start_new_session=True,
        )


def _is_above(folder: Path, home: Path) -> bool:
    return folder in home.resolve().parents or folder in home.parents
