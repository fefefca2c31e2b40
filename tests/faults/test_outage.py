"""A platform that is down for an hour."""

import asyncio
import time

import pytest

from tests.stage import eventually
from tests.standins.messages import Answer, terminal
from tests.standins.platforms import PLATFORMS


@pytest.mark.parametrize("platform", PLATFORMS)
async def test_after_an_hours_outage_nothing_ran_unseen_and_every_chat_hears_what_happened(stage, monkeypatch, caplog):
    (command, runs), (slow, slow_runs, release), chat = stage.counted(), stage.held("slow"), stage.chat
    await stage.start()
    unanswered, running = await stage.run(command), await stage.run(slow)
    await chat.click(stage.bo, running, "Approve")
    await eventually(slow_runs)
    stage.model.script(Answer(["Found it.", terminal(command)], hold=(thinking := asyncio.Event())))
    await chat.say(stage.ana, stage.direct, "Please see to it.")
    await stage.model.wait_for_requests()

    chat.go_down()
    thinking.set()
    release()
    await eventually(lambda: [each.state for each in stage.proposals] == ["pending", "succeeded", "pending"])
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 3600)
    stage.service.runtime.journal.signal_all()
    await eventually(lambda: [each.state for each in stage.proposals] == ["expired", "succeeded", "undelivered"])
    await eventually(lambda: f"Sending to {chat.name}" in caplog.text, "the failure to be logged")

    chat.come_back()
    await stage.quiet()
    assert "Expired" in unanswered.text
    assert "Succeeded" in running.text
    assert "Found it." in stage.direct.text
    assert "could not be posted" in stage.direct.text
    assert not any("Approve" in message.buttons for message in chat.messages)
    assert (runs(), slow_runs()) == (0, 1)
    await chat.wait_until_listening()
    assert await stage.say(stage.ana, stage.ops, "/run echo back") == "back"
