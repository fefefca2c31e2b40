"""Crashes and shutdowns lose nothing, and run nothing twice."""

import asyncio
import signal

from tests.scenarios import any_platform, sqlite_only
from tests.stage import eventually
from tests.standins.messages import Answer, terminal


async def kill(stage):
    await stage.kill()
    await stage.chat.wait_for(lambda: not stage.chat.listening, "the platform to notice")


async def test_after_kill_9_the_old_card_works_and_what_fell_due_or_was_said_meanwhile_is_handled(stage, pass_time):
    (command, runs), (late, late_runs) = stage.counted(), stage.counted("late")
    await stage.spawn(channels={"ops": {"approvals": {"timeout": 3600}}})
    await stage.chat.wait_until_listening()
    card, overdue = await stage.propose(command), await stage.propose(late, where=stage.direct)
    await kill(stage)
    await pass_time(301)
    await stage.chat.say(stage.bo, stage.chat.direct(stage.bo), "Anyone there?")

    await stage.start()
    await stage.chat.wait_for_edit(overdue, "Expired")
    await stage.chat.wait_for_message(stage.chat.direct(stage.bo), "Carrying on.")
    assert "Anyone there?" in stage.model.requests[-1].text
    await stage.click(stage.bo, card, "Approve")
    assert "exit 0" in stage.model.requests[-1].results[0]
    assert "Carrying on." in stage.ops.text
    assert (runs(), late_runs(), len(stage.ops.cards)) == (1, 0, 1)


async def test_after_kill_9_a_running_command_is_not_rerun_and_the_chat_hears_that_it_may_have_run(stage, monkeypatch):
    if stage.postgres:  # the tests of replicas sit out the real wait
        monkeypatch.setattr("gateway.replicas.replica.SETTLING_TIME", 0)
    command, runs, release = stage.held()
    await stage.spawn()
    await stage.chat.wait_until_listening()
    card = await stage.run(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    await kill(stage)
    release()
    if stage.postgres:
        stage.postgres.sql("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'")

    await stage.start()
    await stage.quiet()
    assert "may have run" in card.text
    assert any("may have run" in message.text for message in stage.ops.messages if message is not card)
    assert "may have run" in await stage.click(stage.bo, card, "Approve")
    assert runs() == 1


async def test_a_command_that_outlasts_the_grace_period_is_reported_to_the_agent_and_not_rerun(stage):
    command, runs, _ = stage.held()
    await stage.start()
    card = await stage.propose(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    await stage.stop()
    assert "may have run" in card.text

    await stage.start()
    await stage.chat.wait_for_message(stage.ops, "Carrying on.")
    assert "may have run" in stage.model.requests[-1].results[0]
    assert runs() == 1


@any_platform
async def test_a_home_has_one_gateway_and_sigterm_lets_commands_finish_and_leaves_cards_pending(stage):
    (slow, slow_runs, release), (command, runs) = stage.held("slow"), stage.counted()
    await stage.spawn()
    await stage.chat.wait_until_listening()
    if not stage.postgres:  # where a second one is a replica
        status, output = await stage.sayso("gateway")
        assert status == 1
        assert "already running" in output

    waiting, running = await stage.run(command), await stage.run(slow)
    await stage.chat.click(stage.bo, running, "Approve")
    await eventually(slow_runs)
    stage.process.send_signal(signal.SIGTERM)
    await eventually(lambda: "Stopping" in stage.log.read_text())
    release()
    assert await stage.process.wait() == 0
    assert "Succeeded" in running.text

    await stage.start()
    await stage.click(stage.bo, waiting, "Approve")
    assert (runs(), slow_runs()) == (1, 1)


async def test_a_request_that_the_model_was_working_on_is_answered_after_a_restart(stage):
    stage.model.script(Answer("Lost.", hold=asyncio.Event()), "Here.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Hello?")
    await stage.model.wait_for_requests()
    await stage.stop()
    await stage.start()
    await stage.quiet()
    assert stage.ops.text == "Here."
    assert stage.model.requests[1].messages == stage.model.requests[0].messages


@any_platform
async def test_a_read_that_a_restart_cut_off_may_be_made_again(stage):
    read = terminal("test -e restarted || sleep 600")
    stage.model.script(read, terminal(read["input"]["command"]), "All is well.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Have a look.")
    await eventually(lambda: stage.events("started"))
    await stage.stop()
    (stage.workspace / "restarted").touch()
    await stage.start()
    await stage.chat.wait_for_message(stage.ops, "All is well.")
    assert "exit 0" in stage.model.requests[-1].results[0]
    assert "not be run again" not in stage.ops.text


@any_platform
@sqlite_only
async def test_an_approval_for_a_terminal_that_was_closed_lapses(stage, pass_time):
    command, runs = stage.counted()
    await stage.start(approvals={"route": "ops"})
    chat = await stage.launch("chat", stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.DEVNULL)
    chat.stdin.write(f"/run {command}\n".encode())
    card = await stage.chat.wait_for_card(stage.channel)
    chat.kill()
    await chat.wait()
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_edit(card, "Approved by bo")
    await pass_time(301, wait=False)
    await stage.chat.wait_for_edit(card, "the terminal chat that asked was closed")
    assert runs() == 0
