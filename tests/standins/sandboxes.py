"""What the stand-ins for rented sandboxes share. Their processes are real, and run on this machine."""

import asyncio
import os
from dataclasses import dataclass, field
from subprocess import PIPE


@dataclass
class Sandboxes:
    created: list = field(default_factory=list)
    """What each request for a sandbox asked for."""
    running: set = field(default_factory=set)
    processes: dict = field(default_factory=dict)
    refusal: str | None = None

    def create(self, request):
        self.created.append(request)
        self.running.add(name := f"sb-{len(self.created)}")
        return name

    async def start(self, name, argv):
        environment = {key: os.environ[key] for key in ("PATH", "HOME")}
        self.processes[name] = await asyncio.create_subprocess_exec(
            *argv, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
        )

    async def close(self):
        for process in self.processes.values():
            process.stdin.close()
            await process.wait()
