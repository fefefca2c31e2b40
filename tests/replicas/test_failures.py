"""Any one replica may die, freeze or be cut off, and the database may restart."""

import asyncio
import signal
import time
from collections import Counter
from pathlib import Path

import pytest

pytest.importorskip("procrastinate", reason="needs the `postgres` extra")

from gateway.journal.postgres import WRITE_LOCK
from gateway.replicas.replica import SILENCE
from tests.replicas.fleet import Line, Traffic
from tests.stage import eventually
from tests.standins.messages import Answer, terminal

TAKEOVER = 15
FREEZE_BEFORE_SPAWNING = """
import os, signal
from gateway.turn import running
run = running._run
async def freeze_first(scene, judged, *arguments, **options):
    if ".late" in judged.verdict.subject:
        os.kill(os.getpid(), signal.SIGSTOP)
    await run(scene, judged, *arguments, **options)
running._run = freeze_first
"""
FREEZE_MID_EDIT = """
import asyncio, os, signal, threading
from adapters.chat.telegram import TelegramChat
edit = TelegramChat.edit
async def land_on_thawing(self, *arguments):
    TelegramChat.edit = edit
    os.kill(os.getpid(), signal.SIGSTOP)
    wire = threading.Thread(target=asyncio.run, args=[TelegramChat({token!r}, {url!r}).edit(*arguments)])
    wire.start()
    wire.join()
    await asyncio.sleep(1)
TelegramChat.edit = land_on_thawing
"""


async def freeze_holding_the_write_lock(fleet, replica):
    while True:
        replica.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(0.05)
        if fleet.holders(WRITE_LOCK) == [replica.name]:
            return
        replica.process.send_signal(signal.SIGCONT)
        await asyncio.sleep(0.013)


@pytest.mark.parametrize("fate", ["killed", "frozen"])
async def test_losing_one_of_three_under_load_loses_nothing_and_runs_nothing_twice(stage, fleet, fate):
    command, runs = stage.counted()
    stage.configure(limits={"messages_per_minute": 100_000})
    (victim,) = await fleet.spawn("first")
    card = await stage.run(command)
    await fleet.spawn("second", "third")
    traffic = Traffic(stage, chats=6)
    await traffic.more(12)
    assert fleet.holders("send:telegram") == fleet.holders("listen:telegram") == ["first"]

    await (victim.kill() if fate == "killed" else freeze_holding_the_write_lock(fleet, victim))
    lost_at = time.monotonic()
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_edit(card, "Succeeded", timeout=TAKEOVER)
    await eventually(lambda: len(fleet.members) == 2, "it to be struck off", TAKEOVER - (time.monotonic() - lost_at))
    if fate == "frozen":
        victim.process.send_signal(signal.SIGCONT)
        await eventually(lambda: len(fleet.members) == 3, "it to join again")
    await traffic.more(6)
    await traffic.finish()
    await stage.quiet()

    ran = Counter(traffic.ledger.read_text().split())
    ended = {proposal.steps[0].subject.split()[1]: proposal.state for proposal in stage.proposals[1:]}
    assert (runs(), set(ran.values())) == (1, {1})
    assert sorted(ended) == sorted(traffic.asked)
    assert len(stage.proposals) == len(traffic.asked) + 1
    assert all(state == "interrupted" or (state == "succeeded" and tag in ran) for tag, state in ended.items())
    assert list(ended.values()).count("interrupted") <= 6
    assert len({event["replica"] for event in stage.events("started")}) > 1
    assert fleet.verify().ok


async def test_a_replica_that_thaws_starts_nothing_records_nothing_and_kills_what_it_was_running(stage, fleet):
    (slow, slow_runs, _), (late, late_runs), (ghost, _) = stage.held(), stage.counted("late"), stage.counted("ghost")
    shell = stage.workspace / ".shell"
    (frozen,) = await fleet.spawn("first", prelude=FREEZE_BEFORE_SPAWNING)
    running, starting = await stage.run(f"echo $$ > {shell}; {slow}"), await stage.run(late)
    await stage.chat.click(stage.bo, running, "Approve")
    await eventually(slow_runs)
    stage.model.script(Answer(terminal(ghost), hold=(thought := asyncio.Event())), "From the survivor.")
    await stage.chat.say(stage.ana, stage.direct, "Hello?")
    await stage.model.wait_for_requests()
    await stage.chat.click(stage.bo, starting, "Approve")
    await eventually(lambda: len(fleet.rows("SELECT 1 FROM calls WHERE state = 'running'")) == 2)
    thought.set()

    await fleet.spawn("second")
    await stage.chat.wait_for_message(stage.direct, "From the survivor.")
    await stage.quiet()
    assert "may have run" in running.text
    assert "may have run" in starting.text
    record, said = fleet.verify().mark, len(stage.chat.messages)

    frozen.process.send_signal(signal.SIGCONT)
    await eventually(lambda: len(fleet.members) == 2, "it to join again")
    await stage.quiet()
    assert (fleet.verify().mark, len(stage.chat.messages)) == (record, said)
    assert (slow_runs(), late_runs()) == (1, 0)
    assert not Path("/proc", shell.read_text().strip()).exists()


async def test_a_stale_edit_that_lands_after_a_thaw_is_put_right(stage, fleet):
    command, runs = stage.counted()
    stage.configure(approvals={"quorum": 2})
    (frozen,) = await fleet.spawn("first", prelude=FREEZE_MID_EDIT.format(token=stage.chat.token, url=stage.chat.url))
    card = await stage.run(command)
    await stage.chat.click(stage.bo, card, "Approve")
    await fleet.spawn("second")
    await eventually(lambda: fleet.holders("listen:telegram") == ["second"], "the takeover")
    await stage.click(stage.cy, card, "Approve")
    assert "Succeeded" in card.text
    edits = len(card.history)

    frozen.process.send_signal(signal.SIGCONT)
    await stage.chat.wait_for(lambda: len(card.history) > edits + 1, "the card to be put right")
    assert "Approve" in card.history[edits].buttons
    assert ("Succeeded" in card.text, "Approve" in card.buttons, runs()) == (True, False, 1)


async def test_a_replica_that_is_cut_off_stops_acting_and_serves_again_when_the_line_is_mended(stage, fleet):
    command, runs = stage.counted()
    async with Line(stage.postgres) as line:
        fleet.add("first", port=line.port)
        await fleet.spawn("first")
        await eventually(lambda: fleet.holders("listen:telegram") and stage.chat.listening)
        line.cut()
        await stage.chat.wait_for(lambda: not stage.chat.listening, "it to stop polling")
        await stage.chat.say(stage.ana, stage.ops, f"/run {command}")
        await eventually(lambda: not fleet.holders("listen:telegram"), "the server to free its lock")
        assert (stage.chat.listening, stage.chat.messages) == (False, [])

        line.mend()
        card = await stage.chat.wait_for_card(stage.ops)
        await stage.chat.click(stage.bo, card, "Approve")
        await stage.chat.wait_for_edit(card, "Succeeded")
        assert runs() == 1
        await fleet.stop()


async def test_a_database_restart_is_ridden_out_and_a_running_command_ends_well(stage, fleet):
    (slow, slow_runs, release), (command, runs) = stage.held("slow"), stage.counted()
    replicas = await fleet.spawn("first", "second")
    running, waiting = await stage.run(slow), await stage.run(command)
    await stage.chat.click(stage.bo, running, "Approve")
    await eventually(slow_runs)
    members = fleet.members

    await asyncio.to_thread(stage.postgres.stop)
    try:
        await stage.chat.wait_for(lambda: not stage.chat.listening, "them to stop polling")
        await stage.chat.click(stage.bo, waiting, "Approve")
        release()
        await asyncio.sleep(SILENCE)  # so long that each could take the other for dead
        assert runs() == 0
    finally:
        await asyncio.to_thread(stage.postgres.start)

    await stage.chat.wait_for_edit(waiting, "Succeeded")
    await stage.chat.wait_for_edit(running, "Succeeded")
    assert (runs(), slow_runs(), fleet.members) == (1, 1, members)
    assert [replica.process.returncode for replica in replicas] == [None, None]
    assert fleet.verify().ok
