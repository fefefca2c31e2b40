"""A command while it runs: progress, Stop, limits, and talking meanwhile."""

import os

from tests.scenarios import any_platform
from tests.stage import eventually, id_of
from tests.standins.messages import terminal, thinking


def has_no_writer(pipe):
    try:
        return os.read(pipe, 100) == b""
    except BlockingIOError:
        return False


async def test_a_running_card_shows_time_and_output_and_stop_interrupts_before_it_kills(stage, monkeypatch):
    monkeypatch.setattr("gateway.turn.progress.FIRST_PROGRESS", 0.1)
    command, runs, _ = stage.held()
    await stage.start()
    card = await stage.propose(f"trap 'touch .tidied; exit 1' INT; {command}", "touch .next")
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for(lambda: any(code.strip() == "holding" for code in card.code), "the latest output")
    assert "Running for" in card.text
    assert list(card.buttons) == ["Stop"]
    await stage.chat.wait_for_answer(await stage.chat.click(stage.eve, card, "Stop"), "may not")

    await stage.click(stage.cy, card, "Stop")
    assert "stopped by cy" in card.text
    assert [file.name for file in stage.files] == [".runs", ".tidied"]
    assert (runs(), card.buttons, len(stage.model.requests)) == (1, {}, 1)


async def test_an_approved_command_gets_the_limit_on_its_card_and_its_whole_group_dies(stage):
    os.mkfifo(stage.workspace / ".pipe")
    pipe = os.open(stage.workspace / ".pipe", os.O_RDONLY | os.O_NONBLOCK)
    await stage.start(terminal={"timeout": 1000})
    card = await stage.propose(terminal("(echo alive; sleep 600) > .pipe & wait", timeout=1))
    assert "up to 1 s" in card.text
    await stage.click(stage.bo, card, "Approve")
    assert "time limit" in card.text
    assert "time limit" in stage.model.requests[1].results[0]
    assert os.read(pipe, 100) == b"alive\n"
    await eventually(lambda: has_no_writer(pipe), "its child to die")
    os.close(pipe)


@any_platform
async def test_an_unasked_command_gets_the_terminals_timeout_whatever_it_asks_for(stage):
    stage.model.script(terminal("sleep 600", timeout=1000), "It hung.")
    await stage.start(terminal={"timeout": 1})
    await stage.say(stage.ana, stage.ops, "Wait.")
    assert "time limit of 1 s" in stage.model.requests[1].results[0]


async def test_long_output_keeps_its_head_and_tail(stage):
    stage.model.script(terminal("seq 1000000 1200000"), "Many.")
    await stage.start()
    await stage.say(stage.ana, stage.ops, "Count.")
    await stage.say(stage.ana, stage.direct, "/run seq 1000000 1200000")
    for shown in (stage.model.requests[1].results[0], stage.direct.text):
        assert ("1000000" in shown, "1100000" in shown, "1200000" in shown) == (True, False, True)
        assert len(shown) < 50_000


async def test_a_question_while_a_card_is_open_is_answered_with_reads_only_and_leaves_it_open(stage):
    (command, runs), (granted, granted_runs) = stage.counted(), stage.counted("granted")
    await stage.start(command_allowlist=[{"exact": granted}])
    card = await stage.propose(thinking("Worth asking."), command)
    stage.model.script(terminal("echo 3 replicas"), terminal(granted), terminal("touch .more"), "It is safe.")
    assert await stage.say(stage.bo, stage.ops, "Is that safe?") == "It is safe."
    _, question, *looks = stage.model.requests
    assert "Is that safe?" in question.text
    assert command in question
    assert "3 replicas" in looks[0].results[0]
    assert [look.results[0][:7] for look in looks[1:]] == ["BLOCKED"] * 2
    assert (stage.ops.cards, len(card.history), runs(), granted_runs()) == ([card], 1, 0, 0)

    await stage.click(stage.bo, card, "Approve")
    resumed = stage.model.requests[-1]
    assert resumed.messages[0] == stage.model.requests[0].messages[0]
    assert "exit 0" in resumed.results[0]
    assert "Is that safe?" in resumed
    assert (runs(), stage.model.refusals) == (1, [])


async def test_a_question_while_the_command_runs_is_answered_at_once(stage):
    command, runs, release = stage.held()
    await stage.start()
    card = await stage.propose(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    stage.model.script("Still going.")
    await stage.chat.say(stage.bo, stage.ops, "How is it going?")
    await stage.chat.wait_for_message(stage.ops, "Still going.")
    release()
    await stage.chat.wait_for_edit(card, "Succeeded")
    await stage.chat.wait_for_message(stage.ops, "Carrying on.")


async def test_stop_cancels_a_pending_card_and_interrupts_a_running_command(stage):
    (slow, slow_runs, _), (command, runs) = stage.held("slow"), stage.counted()
    await stage.start()
    assert "Nothing" in await stage.say(stage.ana, stage.ops, "/stop")
    pending, running = await stage.propose(command), await stage.run(slow)
    await stage.chat.say(stage.bo, stage.ops, f"/approve {id_of(running)}")
    await eventually(slow_runs)
    await stage.say(stage.bo, stage.ops, "/stop")
    assert "stopped by bo" in running.text
    assert "Cancelled by bo" in await stage.click(stage.ana, pending, "Approve")
    assert runs() == 0
    assert await stage.say(stage.ana, stage.ops, "Never mind.") == "Carrying on."


@any_platform
async def test_the_card_and_the_agent_are_told_that_a_background_process_was_ended(stage):
    await stage.start()
    card = await stage.propose("touch .begun; nohup sleep 600 > /dev/null 2>&1 &")
    await stage.click(stage.bo, card, "Approve")
    for told in (card.text, stage.model.requests[1].results[0]):
        assert "what it left in the background was ended" in told


@any_platform
async def test_stop_reaches_a_command_that_outlasted_its_session(stage):
    command, runs, _ = stage.held()
    await stage.start()
    card = await stage.run(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    await stage.chat.say(stage.ana, stage.ops, "/new")
    await stage.chat.wait_for_message(stage.ops, "New session")
    await stage.say(stage.ana, stage.ops, "/stop")
    assert "stopped by ana" in card.text


@any_platform
async def test_stop_frees_a_chat_whose_command_waits_for_a_slot(stage):
    command, runs, release = stage.held()
    await stage.start(limits={"concurrent_commands": 1})
    card = await stage.run(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    stage.model.script(terminal("touch late"), "Here again.")
    await stage.chat.say(stage.ana, stage.direct, "Leave a note.")
    await eventually(lambda: stage.query("SELECT 1 FROM calls WHERE state = 'open'"), "the call to wait")
    await stage.chat.say(stage.ana, stage.direct, "/stop")
    await stage.chat.wait_for_message(stage.direct, "Stopped")
    await stage.chat.say(stage.ana, stage.direct, "Are you there?")
    await stage.chat.wait_for_message(stage.direct, "Here again.")
    release()
    await stage.quiet()
    assert not (stage.workspace / "late").exists()
