"""A step of the wall clock, either way, never gives a card more time and never holds up a message."""

import time

import pytest

from tests.stage import eventually

HOUR = 3600


async def test_a_step_forward_expires_what_is_due_and_a_step_back_does_not_revive_it(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    await pass_time(HOUR)
    assert "Expired" in card.text
    await pass_time(-HOUR)
    assert "Too late" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 0


async def test_a_step_back_ends_an_open_card_and_says_why_and_ask_again_works(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    await pass_time(-HOUR)
    assert "clock" in await stage.click(stage.bo, card, "Approve")
    assert "clock" in card.text
    assert runs() == 0

    await stage.click(stage.bo, card, "Ask again")
    await stage.click(stage.bo, stage.ops.cards[-1], "Approve")
    assert runs() == 1


async def test_a_small_correction_leaves_an_open_card_alone(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    await pass_time(-5)
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1


async def test_a_gateway_that_starts_with_its_clock_behind_the_journal_trusts_no_deadline(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    await stage.stop()
    await pass_time(-HOUR)
    await stage.start()
    assert "Too late" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 0


async def test_a_step_back_does_not_lengthen_a_session_grant(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    await stage.click(stage.bo, await stage.run(command), "Session")
    await pass_time(-24 * HOUR)
    assert (await stage.run(command)).buttons
    assert runs() == 1


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_running_command_and_the_outbox_carry_on_through_a_step(stage, monkeypatch, step):
    (command, runs, release), chat, now = stage.held(), stage.chat, time.time
    await stage.start()
    card = await stage.run(command)
    await chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    monkeypatch.setattr(time, "time", lambda: now() + step)
    await chat.wait_for_edit(card, "Running")
    release()
    await chat.wait_for_edit(card, "Succeeded")
    assert "on time" in await stage.say(stage.ana, stage.ops, "/run echo on time")
