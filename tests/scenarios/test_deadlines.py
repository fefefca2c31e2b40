"""Reminders, escalation and asking again."""

import time

from tests.scenarios import any_platform
from tests.stage import id_of
from tests.standins.messages import tool_call

DAY = 86_400


async def test_those_still_needed_are_reminded_once_before_a_deadline_days_away(stage, pass_time):
    command, runs = stage.counted()
    await stage.start(approvals={"timeout": 3 * DAY, "quorum": 2})
    card = await stage.propose(command)
    await stage.click(stage.ana, card, "Approve")
    await pass_time(DAY)
    assert stage.ops.messages == [card]
    await pass_time(1.8 * DAY)
    await pass_time(0.1 * DAY)
    _, reminder = stage.ops.messages
    assert id_of(card) in reminder.text
    assert reminder.pinged == {stage.bo.account, stage.cy.account}
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1


async def test_escalation_brings_in_more_people_and_not_before_its_time(stage, pass_time):
    command, runs = stage.counted()
    await stage.start(approvals={"approvers": ["bo"], "escalate": {"after": 120, "to": ["cy"]}})
    card = await stage.propose(command)
    await pass_time(100)
    assert "may not" in await stage.click(stage.cy, card, "Approve")
    await pass_time(21)
    assert stage.ops.messages[-1].pinged == {stage.cy.account}
    await stage.click(stage.cy, card, "Approve")
    assert runs() == 1


async def test_a_vote_after_the_deadline_is_too_late_even_if_the_timer_has_not_fired(stage, monkeypatch):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 301)
    assert "Expired" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 0


async def test_ask_again_makes_one_new_proposal_under_todays_rules_and_the_agent_carries_on(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    expired = await stage.propose(command)
    await pass_time(301)
    stage.configure(approvals={"self_approval": False})
    assert "may not" in await stage.click(stage.eve, expired, "Ask again")
    await stage.click(stage.bo, expired, "Ask again")
    await stage.click(stage.cy, expired, "Ask again")
    _, card = stage.ops.cards
    assert id_of(card) != id_of(expired)
    assert (card.code, expired.buttons, runs()) == ((command,), {}, 0)

    assert "someone else" in await stage.click(stage.ana, card, "Approve")
    await stage.click(stage.cy, card, "Approve")
    assert runs() == 1
    assert "exit 0" in stage.model.requests[-1].text
    assert "Carrying on." in stage.ops.text


async def test_ask_again_is_refused_what_is_now_forbidden(stage, pass_time):
    await stage.start()
    expired = await stage.run("touch .marker")
    await pass_time(301)
    stage.configure(approvals={"deny": ["touch *"]})
    await stage.click(stage.ana, expired, "Ask again")
    assert "Blocked" in stage.ops.messages[-1].text
    assert stage.ops.cards == [expired]


@any_platform
async def test_asking_again_keeps_the_check_between_a_plans_steps(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    expired = await stage.propose("touch .dump", "test -s .dump", command)
    await pass_time(301)
    await stage.click(stage.ana, expired, "Ask again")
    _, again = stage.ops.cards
    await stage.click(stage.bo, again, "Approve")
    assert "The rest did not run" in again.text
    assert runs() == 0


@any_platform
async def test_denying_what_was_asked_again_does_not_free_the_agent_to_do_it_another_way(stage, pass_time):
    (file := stage.workspace / "data.txt").write_text("keep")
    await stage.start()
    expired = await stage.propose("rm data.txt")
    await pass_time(301)
    await stage.click(stage.ana, expired, "Ask again")
    stage.model.script(tool_call("write_file", path="data.txt", content="", reason="It does the same."))
    await stage.click(stage.bo, stage.ops.cards[-1], "Deny")
    assert file.read_text() == "keep"
