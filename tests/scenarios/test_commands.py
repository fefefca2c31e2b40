"""The chat commands, and who is served where."""

import pytest

from tests.stage import id_of
from tests.standins.messages import terminal


async def test_run_sends_a_persons_own_command_through_the_gate_with_no_model(stage):
    del stage.tokens["ANTHROPIC_API_KEY"]
    await stage.start(approvals={"deny": ["git push --force*"]})
    assert (await stage.say(stage.ana, stage.direct, "/run echo 'a  <b>'")).strip() == "a  <b>"
    assert "exit 1" in await stage.say(stage.ana, stage.direct, "/run false")
    assert "Blocked" in await stage.say(stage.ana, stage.direct, "/run git push --force")
    assert "COMMAND" in await stage.say(stage.ana, stage.direct, "/run")
    await stage.click(stage.ana, await stage.run("echo written | tee .note", where=stage.direct), "Approve")
    assert any(message.text.strip() == "written" for message in stage.direct.messages)
    assert "ANTHROPIC_API_KEY" in await stage.say(stage.ana, stage.direct, "Hello?")


async def test_the_agent_hears_what_people_ran_themselves(stage):
    stage.model.script("It was hello.")
    await stage.start()
    await stage.say(stage.ana, stage.ops, "/run echo hel''lo")
    await stage.say(stage.ana, stage.ops, "What did that print?")
    assert "hello" in stage.model.requests[0].text


async def test_pending_status_and_help_describe_this_conversation(stage):
    await stage.start()
    assert "Nothing" in await stage.say(stage.ana, stage.ops, "/pending")
    here, elsewhere = await stage.run("touch .here"), await stage.run("touch .elsewhere", where=stage.direct)
    pending = await stage.say(stage.bo, stage.ops, "/pending")
    assert (id_of(here) in pending, "touch .here" in pending, id_of(elsewhere) in pending) == (True, True, False)
    status = await stage.say(stage.bo, stage.ops, "/status")
    assert all(fact in status for fact in ("ops", "L2", "manual", "1 to decide"))
    helped = await stage.say(stage.bo, stage.ops, "/help")
    assert all(name in helped for name in ("approve", "deny", "pending", "stop", "new", "status", "run", "edit"))
    assert "status?" in await stage.say(stage.ana, stage.direct, "/stauts")
    assert stage.model.requests == []


async def test_new_forgets_the_conversation_and_cancels_its_cards(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    await stage.say(stage.ana, stage.ops, "/new")
    assert "Cancelled" in await stage.click(stage.ana, card, "Approve")
    await stage.say(stage.ana, stage.ops, "Hello.")
    assert command not in stage.model.requests[-1]
    assert runs() == 0


async def test_a_stranger_gets_one_line_with_their_id_and_nothing_reaches_the_model(stage):
    direct = stage.chat.direct(stage.eve)
    await stage.start()
    for text in ("Hello?", "/run touch marker", "/status", "Let me in."):
        await stage.say(stage.eve, direct, text)
    (line,) = direct.text.splitlines()
    assert stage.eve.account in line
    await stage.say(stage.eve, stage.ops, "/run touch marker")
    assert (stage.model.requests, stage.files) == ([], [])


async def test_a_message_with_no_words_is_answered_without_the_model(stage):
    await stage.start()
    assert "only read text" in await stage.say(stage.ana, stage.ops, "")


async def test_an_unlisted_group_is_l1_and_the_first_reply_gives_the_line_to_add(stage):
    unlisted = stage.chat.thread()
    stage.model.script("First.", "Second.")
    await stage.start(trust="L3")
    first = await stage.say(stage.ana, unlisted, "Hello.")
    assert all(part in first for part in ("L1", unlisted.channel_id, "First."))
    assert await stage.say(stage.ana, unlisted, "Again.") == "Second."
    assert "terminal" not in stage.model.requests[0].tool_names


async def test_in_a_group_the_bot_answers_when_addressed_and_each_thread_is_a_session(stage):
    stage.model.respond_with(lambda request: "Noted.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Lunch, anyone?", addressed=False)
    await stage.say(stage.ana, stage.ops, "About apples.")
    await stage.say(stage.ana, stage.chat.thread(stage.channel), "About pears.")
    await stage.say(stage.bo, stage.ops, "And?")
    heard = [[word in request for word in ("Lunch", "apples", "pears")] for request in stage.model.requests]
    assert heard == [[False, True, False], [False, False, True], [False, True, False]]


async def test_a_request_in_the_channel_itself_is_decided_where_its_card_appears(stage):
    command, runs = stage.counted()
    stage.model.script(terminal(command), "Done.")
    await stage.start()
    (request,) = await stage.handled(stage.chat.say(stage.ana, stage.channel, "Note it down."))
    assert "Done." in await stage.say(stage.bo, request.conversation, "/approve")
    assert runs() == 1


@pytest.mark.parametrize("platform", ["slack", "discord"])
async def test_commands_typed_in_a_channel_know_of_its_threads(stage):
    await stage.start()
    await stage.click(stage.bo, await stage.run("touch .granted"), "Session")
    card = await stage.run("touch .pending")
    assert "touch .granted" in await stage.say(stage.ana, stage.channel, "/grants")
    assert "only in this channel's threads" in await stage.say(stage.ana, stage.channel, "/stop")
    assert "Approve" in card.buttons
