"""Platforms fail, repeat themselves and have limits."""

import time

import pytest

from tests.scenarios import sqlite_only
from tests.stage import eventually, id_of
from tests.standins.chat import Fault
from tests.standins.messages import terminal


async def test_a_10_000_character_command_is_delivered_whole_before_it_can_be_approved(stage):
    words = [f"w{number:08}" for number in range(1000)]
    command = f"echo {' '.join(words)} >> .long"
    await stage.start()
    card = await stage.propose(command)
    upto_the_buttons = stage.ops.messages[: stage.ops.messages.index(card) + 1]
    shown = "".join(part for each in upto_the_buttons for part in (*each.code, *each.attachments.values()))
    assert "".join(command.split()) in "".join(shown.split())
    await stage.click(stage.bo, card, "Approve")
    assert (stage.workspace / ".long").read_text().split() == words


async def test_an_id_approves_nothing_while_part_of_its_card_is_undelivered(stage):
    command, runs = stage.counted()
    await stage.start()
    stage.chat.fail_sends(Fault.SERVER_ERROR, 1000, cards_only=True)
    await stage.chat.say(stage.ana, stage.ops, f"/run {command}")
    await stage.chat.wait_for(lambda: stage.chat.faults_served)
    await stage.chat.say(stage.ana, stage.ops, f"/approve {stage.proposals[0].id}")
    await eventually(lambda: stage.events("vote_refused"))
    stage.chat.stop_failing()
    await stage.quiet()
    assert "not been delivered" in stage.ops.text
    assert runs() == 0


@pytest.mark.parametrize("fault", [Fault.SERVER_ERROR, Fault.DROP_BEFORE_POSTING])
async def test_a_card_whose_first_send_fails_is_sent_again(stage, fault):
    command, runs = stage.counted()
    await stage.start()
    stage.chat.fail_sends(fault, cards_only=True)
    await stage.click(stage.bo, await stage.run(command), "Approve")
    assert (stage.chat.faults_served, runs()) == (1, 1)


async def test_a_429_is_waited_out(stage):
    await stage.start()
    stage.chat.fail_sends(Fault.RATE_LIMIT)
    asked_at = time.perf_counter()
    card = await stage.run("touch .marker")
    assert card.posted_at - asked_at >= stage.chat.retry_after


async def test_a_card_that_was_posted_but_not_confirmed_runs_once_and_every_copy_settles(stage):
    command, runs = stage.counted()
    await stage.start()
    stage.chat.fail_sends(Fault.DROP_AFTER_POSTING, cards_only=True)
    await stage.say(stage.ana, stage.ops, f"/run {command}")
    for card in stage.ops.cards:
        await stage.click(stage.bo, card, "Approve")
    assert runs() == 1
    assert all("Succeeded" in card.text and not card.buttons for card in stage.ops.cards)


@pytest.mark.parametrize("lost", [1, 2])
async def test_copies_that_got_through_unconfirmed_settle_without_being_clicked(stage, lost):
    await stage.start()
    earlier = await stage.run("touch .earlier")
    stage.chat.fail_sends(Fault.DROP_AFTER_POSTING, lost, cards_only=True)
    await stage.say(stage.ana, stage.ops, "/run touch .marker")
    copies = stage.ops.cards[1:]
    assert all("Approve" in copy.buttons for copy in copies)
    await stage.click(stage.bo, copies[-1], "Deny")
    assert all("Denied by bo" in copy.text and not copy.buttons for copy in copies)
    assert len(earlier.history) == 1


async def test_a_card_that_had_not_got_through_leaves_the_messages_before_it_alone(stage):
    await stage.start()
    await stage.say(stage.ana, stage.ops, "/pending")
    stage.chat.fail_sends(Fault.DROP_BEFORE_POSTING, cards_only=True)
    await stage.run("touch .marker")
    assert len(stage.ops.messages[0].history) == 1


async def test_a_failed_edit_is_tried_again(stage):
    await stage.start()
    card = await stage.run("touch .marker")
    stage.chat.fail_edits(Fault.SERVER_ERROR)
    await stage.click(stage.bo, card, "Deny")
    assert "Denied by bo" in card.text


async def test_a_card_that_can_never_be_delivered_ends_as_that_and_not_as_a_denial(stage):
    command, runs = stage.counted()
    await stage.start()
    stage.chat.fail_sends(Fault.REFUSED, cards_only=True)
    stage.model.script(terminal(command), "It never reached you.")
    assert "could not be posted" in await stage.say(stage.ana, stage.ops, "Note it down.")
    assert [(event["state"], event["actor"]) for event in stage.events("settled")] == [("undelivered", None)]
    await stage.say(stage.ana, stage.ops, "Well?")
    assert "Undelivered" in stage.model.requests[1].results[0]
    assert "denied" not in stage.model.requests[1].results[0].lower()
    assert runs() == 0


async def test_a_redelivered_message_or_click_is_handled_once_even_after_a_restart(stage):
    command, runs = stage.counted()
    stage.model.script(terminal(command), "Done.")
    await stage.start(channels={"ops": {"approvals": {"quorum": 2}}})
    (request,) = await stage.handled(stage.chat.say(stage.ana, stage.ops, "Note it down."))
    (click,) = await stage.handled(stage.chat.click(stage.bo, stage.ops.cards[0], "Approve"))
    await stage.stop()
    await stage.start()
    await stage.chat.redeliver(request)
    if stage.chat.name != "discord":  # It delivers an interaction once or never.
        await stage.chat.redeliver(click)
    await stage.say(stage.ana, stage.ops, "/pending")
    assert (runs(), len(stage.ops.cards), len(stage.events("vote")), len(stage.model.requests)) == (0, 1, 1, 1)
    await stage.click(stage.cy, stage.ops.cards[0], "Approve")
    assert runs() == 1


@sqlite_only
async def test_a_message_that_cannot_be_journaled_does_nothing_until_it_can(stage, monkeypatch):
    monkeypatch.setattr("tests.standins.slack.ACK_SECONDS", 0.2)
    await stage.start()
    journal = stage.service.runtime.journal
    await stage.quiet()
    await journal.read(lambda tx: tx.value("PRAGMA query_only = ON"))
    await stage.chat.say(stage.ana, stage.direct, "Are you there?")
    await stage.chat.wait_for_message(stage.direct, "journal cannot be written")
    assert stage.model.requests == []
    stage.model.script("Here.")
    await journal.read(lambda tx: tx.value("PRAGMA query_only = OFF"))
    await stage.chat.wait_for_message(stage.direct, "Here.")


async def test_nothing_is_lost_when_the_connection_drops(stage, monkeypatch):
    monkeypatch.setattr("adapters.chat.slack.listener.PING_SECONDS", 0.5)
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    stage.chat.drop_connections()
    await stage.chat.say(stage.bo, stage.ops, f"/approve {id_of(card)}")
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert runs() == 1


async def test_one_platform_being_down_holds_up_no_other_and_catches_up(stage, other):
    command, runs = stage.counted()
    other.go_down()
    await stage.start(channels={"ops": {"approvals": {"route": "security"}}})
    await stage.chat.say(stage.ana, stage.ops, f"/run {command}")
    card = await stage.chat.wait_for_card(stage.ops)
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert runs() == 1

    other.come_back()
    assert (await other.wait_for_message(other.security, "Succeeded")).buttons == {}


async def test_a_platform_with_a_wrong_token_holds_up_no_other(stage, other):
    stage.tokens |= {name: f"{token}0" for name, token in other.env.items()}
    await stage.start()
    assert "hello" in await stage.say(stage.ana, stage.direct, "/run echo hello")
    assert "TOKEN" in await eventually(lambda: stage.service.listeners[other.name].problem)


@pytest.mark.parametrize("platform", ["telegram"])
@pytest.mark.parametrize("announced", [True, False])
async def test_a_group_that_becomes_a_supergroup_keeps_its_level_its_card_and_its_conversation(stage, announced):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command, where=stage.channel)
    moved = stage.chat.migrate(stage.channel, stage.ana, announce=announced)
    if announced:
        await stage.say(stage.bo, moved, f"/approve {id_of(card)}")
    else:
        await stage.click(stage.bo, card, "Approve")
    assert runs() == 1
    assert "Carrying on." in moved.text
    assert "ops, at L2" in await stage.say(stage.ana, moved, "/status")
