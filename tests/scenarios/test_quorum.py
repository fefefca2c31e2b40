"""Who decides, and where."""

import os
import pwd

from tests.scenarios import any_platform
from tests.stage import id_of
from tests.standins.chat import Fault


def ops_with(**approvals):
    return {"ops": {"approvals": approvals}}


async def test_only_approvers_approve_and_a_channel_names_its_own(stage):
    command, runs = stage.counted()
    await stage.start(approvals={"approvers": ["ana", "bo"]}, channels=ops_with(approvers=["bo"]))
    card = await stage.propose(command)
    assert card.pinged == {stage.bo.account}
    assert "may not" in await stage.click(stage.ana, card, "Approve")
    assert "may not" in await stage.click(stage.cy, card, "Deny")
    assert runs() == 0
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1


async def test_without_self_approval_the_requester_may_only_withdraw(stage):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(self_approval=False))
    card = await stage.propose(command)
    assert card.pinged == {stage.bo.account, stage.cy.account}
    assert "someone else" in await stage.click(stage.ana, card, "Approve")
    assert runs() == 0
    await stage.click(stage.bo, card, "Approve")
    withdrawn = await stage.propose(command)
    await stage.click(stage.ana, withdrawn, "Deny")
    assert "Denied by ana" in withdrawn.text
    assert runs() == 1


async def test_a_quorum_counts_people_shows_the_count_and_mentions_who_is_still_needed(stage):
    (doomed := stage.workspace / "build").mkdir()
    await stage.start(channels=ops_with(quorum={"destroy": 2}))
    card = await stage.propose(f"rm -rf {doomed}")
    assert "1 of 2" in await stage.click(stage.ana, card, "Approve")
    assert "already" in await stage.click(stage.ana, card, "Approve")
    assert "1 of 2" in card.text
    assert card.pinged == {stage.bo.account, stage.cy.account}
    assert doomed.exists()
    await stage.say(stage.cy, stage.ops, f"/approve {id_of(card)}")
    assert "Approved by ana and cy" in card.text
    assert not doomed.exists()


async def test_one_denial_ends_it_whatever_the_votes(stage):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(quorum=2))
    card = await stage.propose(command)
    await stage.click(stage.ana, card, "Approve")
    await stage.click(stage.bo, card, "Deny")
    assert "Denied by bo" in await stage.click(stage.cy, card, "Approve")
    assert runs() == 0


async def test_the_highest_quorum_among_the_findings_applies_and_unknown_takes_the_highest_of_all(stage):
    await stage.start(channels=ops_with(quorum={"secret": 3, "destroy": 2}))
    assert "0 of" not in (await stage.run("touch .marker")).text
    assert "0 of 2" in (await stage.run("touch .marker; rm -rf build")).text
    assert "0 of 3" in (await stage.run("cat ~/.aws/credentials; rm -rf build")).text
    assert "0 of 3" in (await stage.run("./fix.sh")).text


async def test_a_direct_message_is_no_way_round_a_quorum(stage):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(quorum=2))
    assert "1 of 2" in await stage.click(stage.ana, await stage.run(command, where=stage.direct), "Approve")
    assert runs() == 0


async def test_a_card_in_a_direct_chat_says_when_those_who_must_approve_cannot_see_it(stage):
    await stage.start()
    await stage.run("touch .alone", where=stage.direct)
    assert "cannot see" not in stage.direct.text
    stage.configure(channels=ops_with(quorum=2))
    await stage.run("touch .together", where=stage.direct)
    assert "cannot see" in stage.direct.text


@any_platform
async def test_a_rule_that_nobody_could_satisfy_is_a_config_error(stage):
    stage.configure(channels=ops_with(quorum={"destroy": 4}))
    status, output = await stage.sayso("gateway")
    assert status == 1
    assert "quorum" in output


async def test_a_routed_card_settles_everywhere_and_the_answer_returns_to_the_thread_that_asked(stage, other):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(route="security"))
    await other.wait_until_listening()
    card = await stage.propose(command)
    (routed,) = other.security.cards
    assert command in routed.code
    assert other.bo.account in routed.pinged
    await stage.handled(other.click(other.bo, routed, "Approve"))
    assert runs() == 1
    assert all("Approved by bo" in copy.text and not copy.buttons for copy in (card, routed))
    assert "Carrying on." in stage.ops.text
    assert "Carrying on." not in other.security.text


async def test_one_person_is_one_vote_across_platforms_under_the_rules_of_the_channel_that_asked(stage, other):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(route="security", quorum=2))
    await other.wait_until_listening()
    card = await stage.run(command)
    (routed,) = other.security.cards
    await stage.click(stage.ana, card, "Approve")
    (again,) = await stage.handled(other.click(other.ana, routed, "Approve"))
    assert "already" in again.answer
    assert "1 of 2" in routed.text
    assert runs() == 0
    await stage.handled(other.say(other.bo, other.security, f"/approve {id_of(card)}"))
    assert runs() == 1


async def test_a_route_that_cannot_be_reached_is_reported_and_leaves_the_card_open(stage):
    command, runs = stage.counted()
    security = stage.chat.group()
    stage.chat.fail_sends(Fault.REFUSED, conversation=security)
    await stage.start(channels={"security": {"id": security.channel_id}, **ops_with(route="security")})
    card = await stage.run(command)
    assert "could not be posted" in stage.ops.text
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1


@any_platform
async def test_a_vote_from_a_shell_is_the_person_with_that_id_and_an_unnamed_user_cannot_join_a_quorum(stage):
    command, runs = stage.counted()
    await stage.start(channels=ops_with(quorum=2))
    card = await stage.run(command)
    await stage.click(stage.ana, card, "Approve")
    status, output = await stage.sayso("approvals", "approve", id_of(card))
    assert status != 0
    assert "people" in output

    stage.configure(people={"bo": [stage.bo.account, f"cli:{pwd.getpwuid(os.getuid()).pw_name}"]})
    assert (await stage.sayso("approvals", "approve", id_of(card)))[0] == 0
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert "Approved by ana and bo" in card.text
    assert runs() == 1
