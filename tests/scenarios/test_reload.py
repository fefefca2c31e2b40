"""Editing the config under a running gateway."""

import asyncio

import pytest

from gateway.trust import ceilings
from governance.settings import Level
from tests.scenarios import any_platform
from tests.stage import eventually
from tests.standins.messages import Answer


def forbid(stage):
    stage.configure(approvals={"deny": ["echo ran*"]})


def lower(stage):
    stage.configure(channels={"ops": {"trust": "L1"}})


def demote(stage):
    stage.transact(ceilings.demote, stage.service.runtime.settings, "ops", Level.L1, "An incident.")


async def take_the_only_slot(stage):
    """Returns the function that frees it."""
    blocker, runs, release = stage.held("blocker")
    await stage.chat.click(stage.bo, await stage.run(blocker), "Approve")
    await eventually(runs)
    return release


@any_platform
async def test_an_edit_is_in_force_at_once_and_on_record(stage):
    await stage.start()
    before = len(stage.events("config"))
    stage.configure(approvals={"deny": ["echo *"]})
    assert "Blocked" in await stage.say(stage.ana, stage.ops, "/run echo hello")
    assert [event["changed"] for event in stage.events("config")[before:]] == [["config.yaml"]]


@any_platform
async def test_a_broken_file_keeps_the_last_good_one_and_says_so(stage):
    await stage.start(approvals={"deny": ["echo *"]})
    stage.home.config.write_text("aprovals: {mode: off}\n")
    assert "Blocked" in await stage.say(stage.ana, stage.ops, "/run echo hello")
    assert "broken" in await stage.say(stage.ana, stage.ops, "/status")
    stage.configure(approvals={"deny": []})
    assert (await stage.say(stage.ana, stage.ops, "/run echo hello")).strip() == "hello"
    assert "broken" not in await stage.say(stage.ana, stage.ops, "/status")
    assert any("aprovals" in event.get("problem", "") for event in stage.events("config"))


async def test_a_new_deny_rule_withdraws_a_pending_card(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    stage.configure(approvals={"deny": ["echo ran*"]})
    await stage.chat.wait_for_edit(card, "now forbid")
    await stage.click(stage.bo, card, "Approve")
    assert (runs(), card.buttons) == (0, {})


@any_platform
@pytest.mark.parametrize("tighter", [{"approvals": {"deny": ["echo ran*"]}}, {"channels": {"ops": {"trust": "L1"}}}])
async def test_a_click_just_after_the_rules_tighten_runs_nothing(stage, tighter):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    stage.configure(**tighter)
    await stage.click(stage.bo, card, "Approve")
    assert (runs(), card.buttons) == (0, {})


@any_platform
@pytest.mark.parametrize(("scope", "tighten"), [("Approve", forbid), ("Approve", lower), ("Always", demote)])
async def test_an_approval_that_waits_for_a_slot_meets_the_rules_as_they_then_are(stage, scope, tighten):
    command, runs = stage.counted()
    await stage.start(limits={"concurrent_commands": 1})
    card = await stage.run(command)
    release = await take_the_only_slot(stage)
    await stage.chat.click(stage.bo, card, scope)
    await stage.chat.wait_for_edit(card, "Approved")
    tighten(stage)
    release()
    await stage.quiet()
    assert (runs(), "Lapsed" in card.text) == (0, True)
    assert "command_allowlist" not in stage.home.config.read_text()


@any_platform
@pytest.mark.parametrize("tighten", [demote, lambda stage: stage.query("DELETE FROM grants RETURNING id")])
async def test_a_granted_command_that_waits_for_a_slot_does_not_outlive_its_grant(stage, tighten):
    command, runs = stage.counted()
    await stage.start(limits={"concurrent_commands": 1})
    await stage.click(stage.bo, await stage.run(command), "Session")
    release = await take_the_only_slot(stage)
    await stage.chat.say(stage.ana, stage.ops, f"/run {command}")
    await eventually(lambda: stage.service.runtime.command_slots._waiters, "it to wait for the slot")
    tighten(stage)
    release()
    await stage.quiet()
    assert runs() == 1


@any_platform
@pytest.mark.parametrize("tighten", [forbid, demote])
async def test_what_the_reviewer_clears_meets_rules_that_tightened_while_it_thought(stage, tighten):
    (command, runs), thinking = stage.counted(), asyncio.Event()
    stage.model.respond_with(lambda request: Answer("APPROVE", hold=thinking))
    await stage.start(channels={"ops": {"trust": "L4"}})
    await stage.chat.say(stage.ana, stage.ops, f"/run {command}")
    await stage.model.wait_for_requests()
    tighten(stage)
    await stage.service.runtime.refresh()
    thinking.set()
    await stage.quiet()
    assert (runs(), "Blocked" in stage.ops.text) == (0, True)


async def test_a_higher_quorum_reaches_a_pending_card_and_a_removed_approvers_vote_is_dropped(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    stage.configure(approvals={"quorum": 2})
    assert "1 of 2" in await stage.click(stage.cy, card, "Approve")
    stage.configure(approvals={"approvers": ["ana", "bo"]})
    assert "1 of 2" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 0
    await stage.click(stage.ana, card, "Approve")
    assert "Approved by bo and ana" in card.text


@any_platform
async def test_looser_rules_run_nothing_that_is_pending(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    stage.configure(command_allowlist=[{"exact": command}])
    await stage.say(stage.ana, stage.ops, "/status")
    assert runs() == 0
    assert "Approve" in card.buttons


@any_platform
async def test_someone_taken_out_of_people_is_a_stranger_at_once(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    del stage.config["people"]["bo"]
    stage.configure()
    assert "may not" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 0


@any_platform
async def test_the_agent_is_not_told_the_rule_that_withdrew_its_card_or_blocked_a_persons_command(stage):
    await stage.start()
    card = await stage.propose("touch .note")
    stage.configure(approvals={"deny": ["touch .n*"]})
    await stage.chat.wait_for_edit(card, "touch .n*")
    await stage.say(stage.ana, stage.ops, "/run touch .next")
    await stage.say(stage.ana, stage.ops, "What happened?")
    request = stage.model.requests[-1]
    assert "the rules now forbid it" in request
    assert "touch .next" in request
    assert "touch .n*" not in request
