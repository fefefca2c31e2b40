"""The plugin's middleware, called as Hermes calls it."""

import asyncio
from types import SimpleNamespace

import pytest

from adapters.agents import hermes
from tests.lending import DELETION


@pytest.fixture
def call(borrower, monkeypatch):
    monkeypatch.setenv("SAYSO_URL", borrower.url)
    monkeypatch.setenv("SAYSO_TOKEN", borrower.token)
    monkeypatch.setenv("TERMINAL_CWD", str(borrower.project))
    return lambda tool, **args: asyncio.create_task(asyncio.to_thread(hermes._gated, tool, args, lambda _: "ran"))


async def test_the_card_names_the_host_that_hermes_reaches_by_ssh(borrower, call, monkeypatch):
    monkeypatch.setenv("TERMINAL_ENV", "ssh")
    monkeypatch.setenv("TERMINAL_SSH_HOST", "db-1")
    await borrower.start()
    result = call("terminal", command=DELETION)
    assert "ssh db-1 from" in (await borrower.decide("Approve")).history[0].text
    assert await result == "ran"


async def test_the_files_of_a_patch_share_the_time_that_hermes_gives_it(borrower, call, monkeypatch):
    moments = iter((0, 0, hermes.FILE_TOOL_PATIENCE))
    monkeypatch.setattr(hermes, "time", SimpleNamespace(monotonic=lambda: next(moments)))
    await borrower.start()
    result = call("patch", mode="patch", patch="*** Add File: a\n+1\n*** Add File: b\n+2")
    await borrower.decide("Approve")
    assert "Nobody decided" in await result
    await borrower.until_state("failed", "cancelled")
