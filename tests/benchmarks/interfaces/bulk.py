"""Work whose job is the whole journal, or a share of it."""

import asyncio
import sys
from contextlib import suppress
from functools import partial

import pytest

from gateway.journal.retention import DAY
from tests.benchmarks.interfaces.bench import POLICY, running
from tests.benchmarks.interfaces.control import signed_in
from tests.standins.postgres import running_postgres

COMMANDS = (
    *("approvals list --all", "approvals suggest", "approvals suggest --apply 1", "trust report"),
    *("audit log --since 7d", "audit export", "audit verify", "policy replay FILE --since 7d", "backup FOLDER"),
)
_LATER = "import time; now = time.time; time.time = lambda: now() + {}; from gateway.cli.main import main; main()"


async def bulk(size):
    async with running(size) as bench:
        for part in (pages(bench), commands(bench), moving(bench)):
            async for result in part:
                yield result


async def pages(bench):
    async with signed_in(bench) as browser:

        async def verify():
            page = await browser.post("chain")
            while "Verifying" in page:
                await asyncio.sleep(0.1)
                page = await browser.get("chain")
            assert "The chain is whole" in page, page

        yield "Form `/chain`: Verify, to its result", await bench.once(verify())
        yield "Form `/policy`: Replay 30 days", await bench.once(browser.post("policy", do="replay", text=POLICY))
        for kind in ("csv", "jsonl"):
            yield f"Page `/export`, 7 days as {kind}", await bench.once(browser.get(f"export?format={kind}"))


async def commands(bench):
    values = {"FILE": bench.policy, "FOLDER": bench.folder}

    async def run(*arguments):
        process = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, env=bench.stage.environment, stdout=asyncio.subprocess.DEVNULL
        )
        assert await process.wait() == 0, arguments

    for command in COMMANDS:
        words = (values.get(word, word) for word in command.split())
        yield f"`sayso {command}`", await bench.once(run("-m", "gateway", *words))
    await bench.bot.stop()
    yield "`sayso audit prune`, of a week", await bench.once(run("-c", _LATER.format(8 * DAY), "audit", "prune"))


async def moving(bench):
    with suppress(pytest.skip.Exception):
        pytest.importorskip("procrastinate")
        with running_postgres(durable=True) as database:
            yield "`sayso journal migrate URL`", await bench.once(bench.sayso("journal", "migrate", database.url))
            bench.stage.configure(journal={"url": database.url})
            yield "`sayso journal adopt`", await bench.timed(partial(bench.sayso, "journal", "adopt"))
