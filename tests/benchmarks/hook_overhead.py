"""What `sayso hook` adds to a bare Python start, against a real gateway: python -m tests.benchmarks.hook_overhead"""

import asyncio
import json
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.lending import Borrower, ended
from tests.stage import Stage
from tests.standins.messages import MessagesStandIn
from tests.standins.platforms import standin_for

RUNS = 40


async def timed(borrower, command, input):
    """Milliseconds on the clock, and of the process's own CPU."""
    used, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    assert await ended(await borrower.launch(*command, input=input, env={"PYTHONPATH": ""})) == (0, "", "")
    return 1000 * (time.perf_counter() - began), 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)


async def measure(borrower):
    def call(command):
        return json.dumps({"permission_mode": "default", "tool_name": "Bash", "tool_input": {"command": command}})

    hook = (Path(sys.executable).with_name("sayso"), "hook", "claude")
    cases = {
        "bare Python": ((sys.executable, "-c", ""), ""),
        "a read": (hook, call("ls")),
        "left to the host": (hook, call("pytest")),
    }
    rounds = [[await timed(borrower, *case) for case in cases.values()] for _ in range(RUNS)]
    medians = [list(map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]
    for name, (clock, cpu) in zip(cases, medians, strict=True):
        print(
            f"{name:<18}{clock:6.1f} ms ({clock - medians[0][0]:+.1f}), CPU {cpu:.1f} ms ({cpu - medians[0][1]:+.1f})"
        )


async def main(folder):
    async with standin_for("telegram") as chat, MessagesStandIn() as model:
        borrower = Borrower(stage := Stage(folder, chat, model), folder)
        try:
            await stage.spawn()
            await borrower.until_listening()
            await asyncio.sleep(3)  # while the gateway loads the model's SDK
            await measure(borrower)
        finally:
            await stage.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
