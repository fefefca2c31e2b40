import json

from gateway import shell_user
from tests.standins.messages import terminal


async def pending(stage, command, **sections):
    await stage.start(**sections)
    await stage.chat.say(stage.ana, stage.direct, f"/run {command}")
    card = await stage.chat.wait_for_card(stage.direct)
    return card, stage.proposals[0].id


async def test_a_proposal_is_listed_shown_whole_and_approved_once_from_a_shell(stage):
    command, runs = stage.counted()
    card, id = await pending(stage, command)
    (row,) = json.loads((await stage.sayso("approvals", "list", "--json"))[1])
    assert (row["id"], row["state"], row["command"]) == (id, "pending", command)
    _, shown = await stage.sayso("approvals", "show", id.upper())
    assert command in shown
    assert f"sayso approvals approve {id}" in shown
    status, output = await stage.sayso("approvals", "approve", id)
    assert (status, command in output, "has not started" in output) == (0, True, True)  # in process, it holds no lock
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert f"Approved by {shell_user.account()}" in card.text
    status, output = await stage.sayso("approvals", "approve", id)
    assert (status, "Too late" in output, runs()) == (1, True, 1)
    assert await stage.sayso("approvals", "list") == (0, "Nothing is waiting for a decision.\n")


async def test_an_unnamed_shell_user_is_no_part_of_a_quorum_and_the_refusal_is_on_record(stage):
    command, runs = stage.counted()
    _, id = await pending(stage, command, approvals={"quorum": 2})
    status, output = await stage.sayso("approvals", "approve", id)
    assert (status, "needs a named approver" in output) == (1, True)
    assert stage.query("SELECT actor FROM events WHERE kind = 'vote_refused'") == [(shell_user.account(),)]
    stage.configure(people={"bo": [stage.bo.account, shell_user.account()]})
    assert "1 of 2 (bo)" in (await stage.sayso("approvals", "approve", id))[1]
    assert "Denied by bo: too risky" in (await stage.sayso("approvals", "deny", id, "too", "risky"))[1]
    assert runs() == 0


async def test_an_unknown_id_and_another_profiles_proposal_are_refused(stage):
    _, id = await pending(stage, stage.counted()[0])
    (stage.home.root / "profiles" / "lax").mkdir(parents=True)
    assert await stage.sayso("approvals", "deny", "zzz999") == (1, "Error: There is no proposal zzz999.\n")
    assert "another profile" in (await stage.sayso("-p", "lax", "approvals", "approve", id))[1]
    assert stage.proposals[0].state == "pending"


async def test_sessions_show_what_was_said_as_text(stage):
    stage.model.script(terminal("pwd"), "Done.")
    await stage.start()
    assert "No sessions yet" in (await stage.sayso("sessions", "list"))[1]
    await stage.chat.say(stage.ana, stage.direct, "Clear \x1b[2J[red]")
    await stage.chat.wait_for_message(stage.direct, "Done.")
    (session,) = json.loads((await stage.sayso("sessions", "list", "--json"))[1])
    for arguments in (["list"], ["show", session["id"][:5]]):
        assert r"Clear \x1b[2J[red]" in (await stage.sayso("sessions", *arguments))[1]
    messages = json.loads((await stage.sayso("sessions", "show", session["id"], "--json"))[1])["messages"]
    assert (len(messages), messages[-2]["tool_name"]) == (session["messages"], "terminal")
    assert (await stage.sayso("sessions", "show", "%"))[0] == 1


async def test_a_deadline_that_passed_with_no_gateway_running_still_holds(stage):
    _, id = await pending(stage, stage.counted()[0])
    await stage.stop()
    stage.transact(lambda tx: tx.execute("UPDATE proposals SET deadline = created_at"))
    assert await stage.sayso("approvals", "list", "--json") == (0, "[]\n")
    assert "Expired" in (await stage.sayso("approvals", "show", id))[1]
    assert (await stage.sayso("approvals", "approve", id))[0] == 1
    assert stage.proposals[0].state == "expired"
