"""The commands that read and tend the journal speak SQL that PostgreSQL takes."""

import asyncio
import time

from click.testing import CliRunner

from gateway.cli.group import sayso
from gateway.configuration import load
from gateway.trust import upkeep
from tests.stage import id_of


async def test_reading_reporting_and_pruning_work_on_postgresql(stage, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(stage.home.root))

    async def output_of(line):
        result = await asyncio.to_thread(CliRunner().invoke, sayso, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, f"{line}: {result.output}"
        return result.output

    await stage.start(cron=[{"name": "nightly", "schedule": "0 3 * * *", "prompt": "Look around.", "deliver": "ops"}])
    await stage.click(stage.bo, await stage.propose("touch .marker"), "Approve")
    await stage.click(stage.bo, await stage.run("touch .denied"), "Deny")
    pending = await stage.run("touch .pending")
    expected = {
        "approvals list": id_of(pending),
        "approvals suggest": "",
        "audit log --json": "touch .marker",
        "audit export": "touch .denied",
        "audit verify": "",
        "sessions list": "Please see to it.",
        f"sessions show {stage.proposals[0].session_id}": "touch .marker",
        "trust report": "ops",
        "cron run nightly": "Carrying on.",
        "cron list": "nightly",
    }
    for line, words in expected.items():
        assert words in await output_of(line), line
    await stage.click(stage.bo, pending, "Deny")
    await stage.stop()

    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 100 * 86_400)
    upkeep.attend(stage.home, load(stage.home).settings)
    assert stage.events("proposed") == []
    await output_of("audit verify")
