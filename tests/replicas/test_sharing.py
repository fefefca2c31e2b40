"""What replicas divide between them, and what they must agree on."""

import asyncio
import os
import shutil
import signal

import pytest

from adapters.chat.protocol import RetryLater
from gateway import daemon
from gateway.control.api.metrics import Metrics
from gateway.outbox import courier
from gateway.runtime import Runtime
from gateway.turn.impact import measure
from tests.stage import eventually, id_of
from tests.standins.chat import Fault

ON_ANOTHER_HOST = "import os; real = os.uname(); os.uname = lambda: os.uname_result((real[0], 'far', *real[2:]))"


async def join(replica):
    """In this process. Unlike `start`, it does not wait to be the one that listens."""
    replica.service = await replica._running.enter_async_context(daemon.serving_everything(Runtime(replica.home)))
    replica.service.grace = 0.2
    await eventually(lambda: replica.service.runtime.journal.store.database.member, "it to join")


@pytest.mark.parametrize(("platform", "listeners"), [("telegram", 1), ("discord", 1), ("slack", 2)])
async def test_one_replica_sends_and_only_slack_is_heard_by_all(stage, fleet, platform, listeners):
    command, runs = stage.counted()
    first, second = fleet.add("first"), fleet.add("second")
    await first.start()
    await join(second)
    card = await stage.run(command)
    await eventually(lambda: sum(r.service.listeners[platform].ready.is_set() for r in (first, second)) == listeners)
    assert fleet.holders(f"send:{platform}") == ["first"]
    assert fleet.holders(f"listen:{platform}") == (["first"] if listeners == 1 else [])

    await first.stop()
    await second.service.listeners[platform].ready.wait()
    await stage.chat.wait_until_listening()
    await stage.click(stage.bo, card, "Approve")
    assert (runs(), stage.ops.cards, len(fleet.members)) == (1, [card], 1)
    assert "Succeeded" in card.text


async def test_stop_reaches_the_replica_that_runs_the_command(stage, fleet):
    command, runs, _ = stage.held()
    first, second = fleet.add("first"), fleet.add("second")
    await first.start()
    card = await stage.run(command)
    await join(second)
    first.service.crew.waker.resume = lambda member: None
    first.service.crew.waker.pause()
    await stage.chat.click(stage.bo, card, "Approve")
    await eventually(runs)
    await stage.chat.wait_for(lambda: "Stop" in card.buttons)
    await stage.chat.click(stage.bo, card, "Stop")
    await stage.chat.wait_for_edit(card, "stopped by bo")
    assert [event["replica"] for event in stage.events("started")] == [second.home.id]


async def test_a_quorum_cannot_be_evaded_through_a_replica_or_a_shell_that_missed_the_edit(stage, fleet):
    command, runs = stage.counted()
    fresh, stale = fleet.add("first"), fleet.add("second")
    await stale.start()
    card = await stage.run(command)
    fresh.configure(approvals={"quorum": 2})
    await join(fresh)
    await eventually(lambda: fleet.holders("listen:telegram") == fleet.holders("send:telegram") == ["first"])
    assert "1 of 2" in await stage.click(stage.bo, card, "Approve")
    status, output = await stale.sayso("approvals", "approve", id_of(card))
    assert (status, "a newer configuration is in force" in output) == (1, True)

    await fresh.stop()
    await stale.stop()
    await join(stale)
    await asyncio.sleep(1.2)  # a heartbeat
    assert (fleet.holders("listen:telegram"), runs()) == ([], 0)

    stale.configure(approvals={"quorum": 2})
    await stage.click(stage.cy, card, "Approve")
    assert runs() == 1


async def test_an_earlier_config_comes_back_by_editing_the_one_in_force_or_by_adopting_it(stage, fleet):
    command, runs = stage.counted()
    edited, untouched = fleet.add("first"), fleet.add("second")
    await edited.start(approvals={"quorum": 1})
    for quorum in (2, 1):
        edited.configure(approvals={"quorum": quorum})
        await edited.service.runtime.refresh()
    await stage.click(stage.bo, await stage.run(command), "Approve")
    assert runs() == 1

    await edited.stop()
    await untouched.start(approvals={"quorum": 3})
    assert await edited.sayso("journal", "adopt") == (0, "This configuration is now in force.\n")
    await eventually(lambda: not fleet.holders("listen:telegram"), "the other to stand by")
    assert "adopted" in stage.events("config")[-1]


@pytest.mark.parametrize("config", ["one file", "copies", "read-only"])
async def test_always_is_offered_only_where_it_would_reach_every_replica(stage, fleet, config, monkeypatch):
    first, second = fleet.add("first"), fleet.add("second")
    if config != "copies":
        second.home.config.unlink()
        second.home.config.symlink_to(first.home.config)
    if config == "read-only":  # root may write whatever the mode says
        access = os.access
        monkeypatch.setattr(os, "access", lambda path, mode: path != first.home.config and access(path, mode))
    await first.start()
    await join(second)
    await asyncio.sleep(1.2)  # a heartbeat
    card = await stage.run("touch .marker")
    assert "Session" in card.buttons
    assert ("Always" in card.buttons) == (config == "one file")


async def test_a_card_says_which_replicas_may_run_it(stage, fleet, tmp_path):
    (stage.workspace / "fix.sh").write_text("true\n")
    await fleet.add("first").start()
    host = f"{os.uname().nodename}:"
    expected = {
        "kubectl scale deploy/web --replicas=2": "any replica:",
        "bash fix.sh": "any replica with workspace ",
        "rm -r build": "any replica with workspace ",
        f"rm -r {tmp_path}/build": host,
        "rm -r build $OTHER": host,
        "mv ../notes .notes": host,
        "systemctl restart nginx": host,
        "systemctl restart nginx > .log": host,
    }
    for command, where in expected.items():
        card = await stage.run(command)
        assert stage.proposals[-1].steps[0].location.startswith(where), command
        assert stage.proposals[-1].steps[0].location in card.text


async def test_a_yes_for_one_host_grants_nothing_on_the_others(stage, fleet, tmp_path):
    await fleet.add("first").start()
    card = await stage.run(f"touch {tmp_path}/outside")
    assert ("Approve" in card.buttons, "Session" in card.buttons, "Always" in card.buttons) == (True, False, False)
    await stage.say(stage.bo, stage.ops, f"/approve {id_of(card)} session")
    assert stage.query("SELECT * FROM grants") == []


async def test_one_hosts_files_are_not_measured_on_another(stage, fleet, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    (logs / "one").write_text("far")
    (far,) = await fleet.spawn("first", prelude=ON_ANOTHER_HOST)
    await stage.run(f"rm -r {logs}")
    await far.kill(signal.SIGTERM)
    (before,) = stage.proposals
    assert before.steps[0].impact

    (logs / "two").write_text("near")
    await (near := fleet.add("second")).start()
    await measure(near.service.runtime, before.id)
    assert stage.proposals[0].steps[0].impact == before.steps[0].impact


async def test_what_is_bound_to_a_host_waits_for_that_host_and_the_rest_goes_to_a_survivor(stage, fleet, tmp_path):
    (portable, runs), outside = stage.counted(), tmp_path / "outside"
    (far,) = await fleet.spawn("first", prelude=ON_ANOTHER_HOST)
    shared, bound = await stage.run(portable), await stage.run(f"echo ran >> {outside}")
    assert "far:" in bound.text
    await far.kill(signal.SIGTERM)

    await fleet.add("second").start()
    await stage.chat.click(stage.bo, bound, "Approve")
    await stage.chat.click(stage.bo, shared, "Approve")
    await stage.chat.wait_for_edit(shared, "Succeeded")
    await eventually(lambda: fleet.rows("SELECT 1 FROM procrastinate_jobs WHERE queue_name LIKE 'at:%%'"))
    assert (runs(), outside.exists()) == (1, False)

    await fleet.spawn("first", prelude=ON_ANOTHER_HOST)
    await stage.chat.wait_for_edit(bound, "Succeeded")
    assert outside.read_text() == "ran\n"
    assert stage.events("started")[-1]["replica"].startswith("far-")


async def test_a_copy_of_the_workspace_is_not_the_workspace_and_the_approval_lapses(stage, fleet, tmp_path):
    command, runs = stage.counted()
    replica = fleet.add("first")
    await replica.start()
    card = await stage.run(command)
    await replica.stop()
    shutil.copytree(stage.workspace.rename(tmp_path / "original"), stage.workspace)

    await replica.start(approvals={"timeout": 2})
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_edit(card, "could not start in time")
    assert runs() == 0


async def test_a_shell_and_a_terminal_chat_in_another_home_work_on_the_same_journal(stage, fleet):
    (command, runs), (own, own_runs) = stage.counted(), stage.counted("own")
    gateway, desk = fleet.add("first"), fleet.add("second")
    await gateway.start()
    card = await stage.run(command)
    status, output = await desk.sayso("approvals", "approve", id_of(card))
    assert (status, "No gateway" in output) == (0, False)
    await stage.chat.wait_for_edit(card, "Succeeded")

    status, output = await desk.sayso("chat", input=f"/run {own}\n/approve\n")
    assert (status, runs(), own_runs()) == (0, 1, 1), output
    assert [event["replica"] for event in stage.events("started")] == [gateway.home.id, desk.home.id]


async def test_a_replica_that_cannot_reach_the_platform_lets_another_send(stage, fleet, monkeypatch):
    monkeypatch.setattr(courier, "STEP_ASIDE_AFTER", 0)
    first, second = fleet.add("first"), fleet.add("second")
    await first.start()
    await eventually(lambda: fleet.holders("send:telegram"))
    await join(second)

    async def unreachable(*arguments, **options):
        raise RetryLater("no route")

    first.service.runtime.chats["telegram"].send = unreachable
    await stage.run("touch .marker")
    assert (fleet.holders("send:telegram"), len(stage.ops.cards)) == (["second"], 1)


async def test_the_last_replica_goes_on_sending_after_it_has_stepped_aside(stage, monkeypatch):
    monkeypatch.setattr(courier, "STEP_ASIDE_AFTER", 0)
    await stage.start()
    stage.chat.fail_sends(Fault.SERVER_ERROR)
    await stage.run("touch .marker")
    assert len(stage.ops.cards) == 1


async def test_a_standby_reports_a_platform_as_up_only_while_another_replica_hears_it(stage, fleet):
    first, second = fleet.add("first"), fleet.add("second")
    await first.start()
    await join(second)
    metrics = Metrics(second.service)
    await eventually(lambda: fleet.holders("hearing:telegram") == ["first"])
    assert b'sayso_platform_up{platform="telegram"} 1.0' in await metrics.scrape(0, 0)

    stage.chat.go_down()
    await eventually(lambda: not fleet.holders("hearing:telegram"))
    assert b'sayso_platform_up{platform="telegram"} 0.0' in await metrics.scrape(0, 0)
