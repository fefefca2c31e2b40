"""Ask, suspend, approve, resume."""

import asyncio
import threading

from tests.scenarios import sqlite_only
from tests.stage import id_of
from tests.standins.messages import terminal

RECENT_SESSIONS = """SELECT id, datetime(started_at, 'unixepoch', 'localtime') as started, title
FROM sessions ORDER BY started_at DESC LIMIT 5;"""
TERMINAL_CALLS = """SELECT datetime(timestamp, 'unixepoch', 'localtime') as time, role, tool_name,
substr(content, 1, 200) as content_preview FROM messages
WHERE session_id = 'SESSION_ID' AND (tool_name = 'terminal' OR role = 'tool') ORDER BY timestamp ASC;"""
APPROVAL_MESSAGES = """SELECT datetime(m.timestamp, 'unixepoch', 'localtime') as time, s.id as session_id, m.role,
substr(m.content, 1, 300) as content_preview FROM messages m JOIN sessions s ON s.id = m.session_id
WHERE m.content LIKE '%DANGEROUS%' OR m.content LIKE '%BLOCKED%' OR m.content LIKE '%approval%'
ORDER BY m.timestamp DESC LIMIT 20;"""


async def test_a_read_runs_with_no_card(stage):
    (stage.workspace / "notes").write_text("all quiet")
    stage.model.script(terminal("cat notes"), "It is **quiet**.")
    await stage.start()
    assert await stage.say(stage.ana, stage.direct, "What do the notes say?") == "It is quiet."
    assert "all quiet" in stage.model.requests[1].results[0]
    assert stage.direct.cards == []


async def test_a_recursive_delete_waits_for_the_button_and_the_agent_carries_on(stage):
    (doomed := stage.workspace / "build").mkdir()
    await stage.start()
    card = await stage.propose(f"rm -rf {doomed}")
    assert f"rm -rf {doomed}" in card.code
    assert doomed.exists()
    assert len(stage.model.requests) == 1

    await stage.click(stage.bo, card, "Approve")
    assert not doomed.exists()
    assert "exit 0" in stage.model.requests[1].results[0]
    assert "Carrying on." in stage.ops.text
    assert f"rm -rf {doomed}" in card.code
    assert "Approved by bo" in card.text
    assert "Succeeded" in card.text
    assert card.buttons == {}


async def test_a_typed_approval_runs_it_once(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    assert "Carrying on." in await stage.say(stage.bo, stage.ops, f"/approve {id_of(card)}")
    assert "Approved by bo" in await stage.say(stage.cy, stage.ops, f"/approve {id_of(card)}")
    assert runs() == 1


async def test_a_denial_runs_nothing_and_the_agent_hears_the_reason(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    await stage.say(stage.bo, stage.ops, f"/deny {id_of(card)} we are in a freeze")
    (result,) = stage.model.requests[1].results
    assert result.startswith("BLOCKED")
    assert "we are in a freeze" in result
    assert "not retry" in result
    assert "Denied by bo: we are in a freeze" in card.text
    assert (runs(), card.buttons) == (0, {})


async def test_after_a_denial_only_reads_run_unasked_and_it_is_not_proposed_again(stage):
    (denied, denied_runs), (allowed, allowed_runs) = stage.counted(), stage.counted("allowed")
    await stage.start(command_allowlist=[{"exact": allowed}])
    card = await stage.propose(denied)
    stage.model.script(terminal(denied), terminal("echo looking"), terminal(allowed))
    await stage.click(stage.bo, card, "Deny")
    assert stage.model.requests[2].results[0].startswith("BLOCKED")
    assert "looking" in stage.model.requests[3].results[0]
    assert [each.code for each in stage.ops.cards] == [(denied,), (allowed,)]
    assert (denied_runs(), allowed_runs()) == (0, 0)


async def test_silence_expires_the_card_and_aborts_the_turn(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    await pass_time(301)
    assert "Expired" in card.text
    assert list(card.buttons) == ["Ask again"]
    assert (runs(), len(stage.model.requests)) == (0, 1)
    assert [(event["state"], event["actor"]) for event in stage.events("settled")] == [("expired", None)]

    assert await stage.say(stage.ana, stage.ops, "What happened?") == "Carrying on."
    assert "Expired" in stage.model.requests[1].results[0]


async def test_gated_commands_in_successive_replies_each_wait_for_their_own_approval(stage):
    (first, first_runs), (second, second_runs) = stage.counted("first"), stage.counted("second")
    await stage.start()
    card = await stage.propose(first)
    stage.model.script(terminal(second))
    await stage.click(stage.ana, card, "Approve")
    assert (first_runs(), second_runs()) == (1, 0)
    assert second in stage.ops.cards[1].code
    await stage.click(stage.ana, stage.ops.cards[1], "Approve")
    assert (first_runs(), second_runs()) == (1, 1)
    assert "Carrying on." in stage.ops.text


@sqlite_only
async def test_the_audit_queries_of_hermes_show_each_attempt_and_its_outcome(stage):
    await stage.start()
    await stage.click(stage.bo, await stage.propose("rm -rf build"), "Approve")
    await stage.click(stage.bo, await stage.propose("rm -rf data"), "Deny")
    ((session_id, _, title),) = stage.query(RECENT_SESSIONS)
    assert title == "Please see to it."
    calls = [row[-1] for row in stage.query(TERMINAL_CALLS.replace("SESSION_ID", session_id))]
    for call, expected in zip(calls, ["rm -rf build", "exit 0", "rm -rf data", "BLOCKED"], strict=True):
        assert expected in call
    found = "\n".join(row[-1] for row in stage.query(APPROVAL_MESSAGES))
    for expected in ("rm -rf build", "given by bo", "rm -rf data", "bo denied"):
        assert expected in found


async def test_the_same_request_is_words_only_at_l1_and_a_card_at_l2(stage):
    command, runs = stage.counted()
    advice = stage.chat.thread()
    stage.model.respond_with(lambda request: terminal(command) if "terminal" in request.tool_names else "Run it.")
    await stage.start(channels={"advice": {"id": advice.channel_id, "trust": "L1"}})
    assert await stage.say(stage.ana, advice, "Note it down.") == "Run it."
    await stage.say(stage.ana, stage.ops, "Note it down.")
    assert command in stage.ops.cards[0].code

    stage.model.script(terminal(command))
    await stage.say(stage.ana, advice, "Use the tool anyway.")
    assert stage.model.requests[-1].results[0].startswith("BLOCKED")
    assert "Blocked" in await stage.say(stage.ana, advice, f"/run {command}")
    assert (advice.cards, runs()) == ([], 0)


async def test_200_waiting_chats_hold_no_task_or_thread_and_a_new_chat_is_answered(stage):
    command, runs = stage.counted()
    threads = [stage.chat.thread(stage.channel) for _ in range(200)]
    stage.model.respond_with(
        lambda request: "Here." if request.results or "Hello" in request.text else terminal(command)
    )
    await stage.start()
    await stage.say(stage.ana, stage.ops, "Go.")
    tasks_before, threads_before = gateway_tasks(), own_threads()
    await stage.handled(*(stage.chat.say(stage.ana, thread, "Go.") for thread in threads))
    assert all(len(thread.cards) == 1 for thread in threads)
    assert await stage.say(stage.ana, stage.direct, "Hello?") == "Here."
    assert gateway_tasks() <= tasks_before + 5
    assert own_threads() <= threads_before

    await stage.click(stage.bo, threads[100].cards[0], "Approve")
    assert runs() == 1
    assert "Here." in threads[100].text


def gateway_tasks():
    """The stand-ins share this loop, and hold a task for each open connection."""
    return sum("RequestHandler" not in task.get_coro().__qualname__ for task in asyncio.all_tasks())


def own_threads():
    """Those of the loop's own pool are few, and idle."""
    return sum(not thread.name.startswith("asyncio_") for thread in threading.enumerate())
