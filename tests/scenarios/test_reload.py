"""Editing the config under a running gateway."""

import pytest

from tests.scenarios import any_platform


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
