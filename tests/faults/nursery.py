"""Real gateways that start in a moment: one process does the imports, and forks a `sayso gateway` on request."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from importlib import import_module


class Nursery:
    def __init__(self, process):
        self._process, self._child = process, None

    async def start(self):
        self._process.stdin.write(b"\n")
        self._child = int(await self._process.stdout.readline())

    async def kill(self):
        """Returns how it ended, which is by this signal unless it had died already."""
        child, self._child = self._child, None
        os.kill(child, signal.SIGKILL)
        self._process.stdin.write(b"\n")
        return int(await self._process.stdout.readline())

    async def close(self):
        if self._child:
            await self.kill()
        self._process.stdin.close()
        await self._process.wait()


@asynccontextmanager
async def nursery(stage):
    pipe = asyncio.subprocess.PIPE
    with stage.log.open("ab") as log:
        command = (sys.executable, "-m", __name__, stage.chat.name)
        process = await asyncio.create_subprocess_exec(
            *command, env=stage.environment, stdin=pipe, stdout=pipe, stderr=log
        )
    gateways = Nursery(process)
    try:
        yield gateways
    finally:
        await gateways.close()


def _serve(platform):
    from gateway.cli.main import main
    from governance.effects import analyze

    for name in ("anthropic", "anthropic.resources", "gateway.daemon", f"adapters.chat.{platform}"):
        import_module(name)
    analyze("echo >> file; sleep 1")
    while sys.stdin.readline():
        if (child := os.fork()) == 0:
            os.dup2(2, 1)
            sys.argv[1:] = ["gateway"]
            main()
        print(child, flush=True)
        sys.stdin.readline()  # it is reaped only now, so its id cannot pass to another process before the kill
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
