"""Several steps on one card, editing a proposal, and rolling one back."""

from tests.scenarios import any_platform
from tests.stage import id_of
from tests.standins.messages import terminal, tool_call


def note(word):
    return f"echo {word} >> .log"


def noted(stage):
    return log.read_text().split() if (log := stage.workspace / ".log").exists() else []


async def test_the_gated_calls_of_one_reply_are_one_card_and_run_in_order(stage):
    await stage.start()
    card = await stage.propose(note("one"), "cat .log", note("two"))
    assert "Step 1" in card.text
    assert "Step 2" in card.text
    assert card.code == (note("one"), note("two"))
    await stage.click(stage.bo, card, "Approve")
    assert noted(stage) == ["one", "two"]
    _, read, _ = stage.model.requests[1].results
    assert read.endswith("one")
    assert stage.ops.cards == [card]


async def test_a_plan_stops_at_the_first_failure_and_the_rest_lapses(stage):
    await stage.start()
    card = await stage.propose(note("one"), f"{note('two')}; false", note("three"))
    await stage.click(stage.bo, card, "Approve")
    assert noted(stage) == ["one", "two"]
    assert "Failed at step 2" in card.text
    assert "Step 3 · lapsed" in card.text
    succeeded, failed, skipped = stage.model.requests[1].results
    assert "exit 0" in succeeded
    assert "exit 1" in failed
    assert "Failed at step 2" in skipped


@any_platform
async def test_a_plan_that_is_known_to_break_is_not_put_up_for_approval(stage):
    stage.model.script([terminal(note("one")), terminal("echo forbidden"), terminal(note("two"))], "I see.")
    await stage.start(approvals={"deny": ["*forbidden*"]})
    await stage.say(stage.ana, stage.ops, "Go.")
    assert stage.ops.cards == []
    assert sorted(result[:7] for result in stage.model.requests[1].results) == ["BLOCKED", "Not run", "Not run"]


@any_platform
async def test_a_plan_names_the_read_between_its_steps_and_stops_if_that_fails(stage):
    await stage.start()
    card = await stage.propose(note("one"), "ls missing-backup", note("two"))
    assert "only if this read succeeds: ls missing-backup" in card.text
    await stage.click(stage.bo, card, "Approve")
    assert noted(stage) == ["one"]
    assert "The rest did not run" in card.text


async def test_a_plan_takes_its_highest_quorum_and_a_denial_refuses_every_step(stage):
    await stage.start(approvals={"quorum": {"destroy": 2}})
    card = await stage.propose(note("one"), "rm -rf build")
    assert list(card.buttons) == ["Approve", "Session", "Deny"]
    assert "1 of 2" in await stage.click(stage.ana, card, "Approve")
    await stage.click(stage.bo, card, "Deny")
    assert [result[:7] for result in stage.model.requests[1].results] == ["BLOCKED"] * 2
    assert noted(stage) == []


async def test_an_edit_replaces_the_proposal_clears_its_votes_and_tells_the_agent_what_ran(stage):
    await stage.start(approvals={"quorum": 2})
    old = await stage.propose(terminal(note("old"), evidence="Seen in the old logs."))
    await stage.click(stage.cy, old, "Approve")
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(old)} {note('new')}")
    _, new = stage.ops.cards
    assert "Replaced by bo" in await stage.click(stage.ana, old, "Approve")
    assert (old.buttons, new.code) == ({}, (note("new"),))
    assert "old logs" not in new.text

    assert "1 of 2" in await stage.click(stage.ana, new, "Approve")
    await stage.click(stage.cy, new, "Approve")
    assert noted(stage) == ["new"]
    assert note("new") in stage.model.requests[1].results[0]


async def test_an_editor_counts_as_a_requester_and_a_stranger_edits_nothing(stage):
    await stage.start(approvals={"self_approval": False})
    old = await stage.propose(note("old"))
    assert "may not" in await stage.say(stage.eve, stage.ops, f"/edit {id_of(old)} {note('evil')}")
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(old)} {note('new')}")
    _, new = stage.ops.cards
    for requester in (stage.ana, stage.bo):
        assert "someone else" in await stage.click(requester, new, "Approve")
    await stage.click(stage.cy, new, "Approve")
    assert noted(stage) == ["new"]


async def test_an_edit_is_gated_afresh(stage):
    await stage.start(approvals={"deny": ["*forbidden*"]})
    card = await stage.propose(note("old"))
    assert "Blocked" in await stage.say(stage.bo, stage.ops, f"/edit {id_of(card)} {note('forbidden')}")
    assert note("forbidden") in stage.model.requests[-1].results[0]
    card = await stage.propose(note("old"))
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(card)} echo only looking")
    assert "only looking" in stage.model.requests[-1].results[0]
    assert (len(stage.ops.cards), noted(stage)) == (2, [])


async def test_the_agent_is_told_that_a_denial_was_of_the_edited_command(stage):
    await stage.start()
    old = await stage.propose(note("old"))
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(old)} {note('new')}")
    await stage.click(stage.cy, stage.ops.cards[1], "Deny")
    assert note("new") in stage.model.requests[1].results[0]


async def test_one_step_of_a_plan_is_edited_and_the_others_stay(stage):
    await stage.start()
    old = await stage.propose(note("one"), note("two"))
    assert f"{id_of(old)}.2" in await stage.say(stage.bo, stage.ops, f"/edit {id_of(old)} {note('new')}")
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(old)}.2 {note('new')}")
    await stage.click(stage.bo, stage.ops.cards[1], "Approve")
    assert noted(stage) == ["one", "new"]


async def test_a_finished_card_offers_its_rollback_once_as_a_new_proposal_last_step_first(stage):
    await stage.start()
    card = await stage.propose(*(terminal(note(word), rollback_command=note(f"un{word}")) for word in ("one", "two")))
    assert "Roll back" not in card.buttons
    await stage.click(stage.bo, card, "Approve")
    assert "may not" in await stage.click(stage.eve, card, "Roll back")
    await stage.click(stage.bo, card, "Roll back")
    await stage.click(stage.cy, card, "Roll back")
    _, rollback = stage.ops.cards
    assert (noted(stage), card.buttons) == (["one", "two"], {})
    await stage.click(stage.bo, rollback, "Approve")
    assert noted(stage) == ["one", "two", "untwo", "unone"]


@any_platform
async def test_an_ungated_call_after_a_gated_one_waits_and_is_dropped_with_a_denial(stage):
    await stage.start()
    card = await stage.propose(note("one"), "touch unasked")
    await stage.click(stage.bo, card, "Deny")
    assert stage.files == []


@any_platform
async def test_a_plan_ends_before_an_unasked_write_so_that_the_next_card_can_name_it(stage):
    (stage.workspace / "deploy.sh").write_text(". ./lib.sh\n")
    write = tool_call("write_file", path="lib.sh", content=note("unseen"))
    await stage.start()
    card = await stage.propose(note("one"), write, "bash deploy.sh")
    assert card.code == (note("one"),)
    await stage.click(stage.bo, card, "Approve")
    _, later = stage.ops.cards
    assert f"written these files unasked: {stage.workspace / 'lib.sh'}" in later.text
    assert noted(stage) == ["one"]


@any_platform
async def test_a_second_patch_to_a_file_gets_a_card_of_its_own_with_a_true_diff(stage):
    (file := stage.workspace / ".conf").write_text("a=1\nb=1\n")
    patches = [tool_call("patch", path=".conf", old=f"{key}=1", new=f"{key}=2", reason="Raise it.") for key in "ab"]
    await stage.start()
    await stage.click(stage.bo, await stage.propose(*patches), "Approve")
    _, second = stage.ops.cards
    assert " a=2\n-b=1\n+b=2" in second.text
    await stage.click(stage.bo, second, "Approve")
    assert file.read_text() == "a=2\nb=2\n"


@any_platform
async def test_after_a_failed_check_the_rest_of_the_reply_only_reads(stage):
    calls = ("test -s backup", note("granted"), note("gated"), "echo still looking")
    stage.model.script([terminal(call) for call in calls], "There is no backup.")
    await stage.start(command_allowlist=[{"exact": note("granted")}])
    await stage.say(stage.ana, stage.ops, "Go.")
    _, granted, gated, read = stage.model.requests[1].results
    assert (granted[:7], gated[:7]) == ("Not run", "Not run")
    assert read.endswith("still looking")
    assert (stage.ops.cards, noted(stage)) == ([], [])
