"""What the back ends beyond this host share: one conversation with a shell, over whatever carries its three streams.

The shell reads a script from its input, so neither the command nor a variable is ever on a command line. It says
`ready` on its error stream, runs the command when told to, and reports the exit status there too. Its input then
stays open as a lifeline: a line or a lost connection ends the command, even if the gateway is dead.
"""

import asyncio
import math
import re
import shlex
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Final

from adapters.terminal.environment import Environment, cleared, encode_script, precautions
from adapters.terminal.output import Output
from adapters.terminal.process import Process, start_in_thread
from adapters.terminal.protocol import Ending, Job, Result, TerminalError
from adapters.terminal.supervision import GRACE, SIGNAL_SESSION, STOP_ON_INTERRUPT, supervise
from governance.clearance import Clearance

# BusyBox's ash quotes and redirects as bash does. Another `sh` might read a command differently than the gate did.
SHELL: Final = (
    "sh",
    "-c",
    "unset BASH_ENV ENV CDPATH; for s in bash ash; do command -v $s >/dev/null && "
    'exec $s -c "IFS= read -r -d \\"\\" _script && eval \\"\\$_script\\""; done; echo bash is not installed >&2',
)

_START_SECONDS: Final = 600  # An image may have to be fetched.
_WIND_DOWN_SECONDS: Final = GRACE + 3
_MOST_WIND_DOWNS: Final = 12
_EXIT: Final = re.compile(rb"sayso: exit (\d+)\n")
_READY: Final = b"sayso: ready\n"


class Link:
    """The gateway's end of the three streams."""

    def __init__(self, on_output: Callable[[bytes], None]) -> None:
        self.input: asyncio.Queue[bytes] = asyncio.Queue()
        self._on_output = on_output
        self.received = 0
        self.ready: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.exited: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        """None if the link ended with no word of the status."""
        self._errors = b""

    @property
    def complaint(self) -> str:
        return self._errors.replace(_READY, b"").decode(errors="replace").strip()

    def on_output(self, data: bytes) -> None:
        self.received += len(data)
        self._on_output(data)

    def on_error(self, data: bytes) -> None:
        self._errors = (self._errors + data)[-2000:]
        if not self.ready.done() and _READY in self._errors:
            self.ready.set_result(None)
        if not self.exited.done() and (status := _EXIT.search(self._errors)):
            self.exited.set_result(int(status[1]))

    async def carry(self, write: Callable[[bytes], Awaitable[object]], reading: Awaitable[object]) -> None:
        """Pass the input to `write` until `reading` ends."""

        async def feed() -> None:
            while True:
                await write(await self.input.get())

        feeder, reader = asyncio.ensure_future(feed()), asyncio.ensure_future(reading)
        try:
            done, _ = await asyncio.wait((feeder, reader), return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            feeder.cancel()
            reader.cancel()

    def on_end(self, carrier: asyncio.Task[None]) -> None:
        if not carrier.cancelled() and (error := carrier.exception()):
            self.on_error((str(error) or type(error).__name__).encode(errors="replace"))
        if not self.exited.done():
            self.exited.set_result(None)


class RemoteTerminal(ABC):
    shares_disk = False

    def __init__(self, host: str, cwd: str, environment: Environment) -> None:
        self.location = f"{host}:{cwd}"
        self._cwd = cwd
        self._environment = environment

    @abstractmethod
    async def _carry(self, job: Job, link: Link) -> None:
        """Start SHELL as the leader of a new session, and carry its streams until they end."""

    def enforces(self, clearance: Clearance) -> bool:
        """An approved command is only to be kept from Sayso's home, which is not there."""
        return clearance in (Clearance.APPROVED, Clearance.UNCONFINED)

    async def run(self, job: Job, stop: asyncio.Event, on_start: Callable[[Callable[[], str]], None]) -> Result:
        if job.clearance is Clearance.SEALED and not self.enforces(job.clearance):
            raise TerminalError("This back end cannot keep a command from the network and from credentials.")
        output = Output(lambda: self._environment.redactor(job))
        link = Link(output.add)
        link.input.put_nowait(encode_script(_script(job, self._cwd)))
        carrier = asyncio.create_task(self._carry(job, link))
        carrier.add_done_callback(link.on_end)
        try:
            if not await self._wait_until_ready(link, stop):
                return Result(Ending.STOPPED, None, "")
            link.input.put_nowait(b"go\n")
            on_start(output.latest)
            ending = await supervise(link.exited, job.timeout, stop, lambda: link.input.put_nowait(b"interrupt\n"))
        finally:
            await _wind_down(link, carrier)
        status = link.exited.result() if ending is Ending.EXITED else None
        if ending is Ending.EXITED and status is None:
            output.add(f"\n[Contact was lost, so the command may or may not have finished. {link.complaint}]".encode())
        return Result(ending, status, output.text())

    async def close(self) -> None:
        return None

    async def _wait_until_ready(self, link: Link, stop: asyncio.Event) -> bool:
        stopped = asyncio.ensure_future(stop.wait())
        try:
            events = (link.ready, link.exited, stopped)
            await asyncio.wait(events, timeout=_START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            stopped.cancel()
        if stop.is_set():
            return False
        if link.exited.done() or not link.ready.done():
            raise TerminalError(f"Nothing ran at {self.location}: {link.complaint or 'no shell answered.'}")
        return True

    async def _carry_through(self, argv: Sequence[str], link: Link) -> None:
        """For back ends with a client program."""
        popen = await start_in_thread(
            lambda: subprocess.Popen(
                argv,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd="/",
                env=self._environment.variables,
                start_new_session=True,
            )
        )
        client = Process(popen, link.on_output, link.on_error)

        async def write(data: bytes) -> None:
            client.send(data)

        try:
            await link.carry(write, asyncio.wait((client.exited,)))
        finally:
            client.close()


async def _wind_down(link: Link, carrier: asyncio.Task[None]) -> None:
    try:
        if link.ready.done():
            if not link.exited.done():
                link.input.put_nowait(b"kill\n")
            for _ in range(_MOST_WIND_DOWNS):  # On a slow link, the end of the output may still be on its way.
                received = link.received
                await asyncio.wait((carrier,), timeout=_WIND_DOWN_SECONDS)
                if carrier.done() or link.received == received:
                    break
    finally:
        carrier.cancel()
    await asyncio.wait((carrier,))


def _script(job: Job, cwd: str) -> str:
    variables = cleared(job.env, job.clearance)
    if odd := [name for name in variables if not (name.isascii() and name.isidentifier())]:
        raise TerminalError(f"{odd[0]!r} cannot be the name of a shell variable.")
    exports = "".join(f"export {name}={shlex.quote(value)}; " for name, value in variables.items())
    folder = shlex.quote(cwd) if cwd.startswith("/") else f'"$HOME"/{shlex.quote(re.sub("^~(/|$)", "", cwd))}'
    return f"""{SIGNAL_SESSION}
mkdir -p -- {folder} && cd -- {folder} || exit
echo 'sayso: ready' >&2
read -r _order && [ "$_order" = go ] || exit
exec 3<&0 </dev/null
trap : INT
(
  trap '' INT
  read -r -t {math.ceil(job.timeout) + _WIND_DOWN_SECONDS} _order <&3
  [ "$_order" = kill ] || {{ signal_session INT $$; sleep {GRACE}; }}
  signal_session KILL $$
) >/dev/null 2>&1 &
( {exports}{precautions(job.clearance)}; {STOP_ON_INTERRUPT}; eval {shlex.quote(" " + job.command)} ) 3<&- 2>&1
echo "sayso: exit $?" >&2
sleep 0.1 # For the `tee` of `cmd > >(tee log)` to finish, and for a daemon to start a session of its own.
signal_session KILL $$
"""
