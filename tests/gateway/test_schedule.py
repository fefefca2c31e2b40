import json
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from gateway.configuration import load
from gateway.schedule.timetable import start_due_jobs
from tests.stage import eventually
from tests.standins.messages import terminal, tool_call

JOB = {"name": "watch", "schedule": "0 0 1 1 *", "prompt": "Check the errors.", "deliver": "ops"}


def outputs(stage, job="watch"):
    return [file.read_text() for file in sorted((stage.home.cron_output / job).glob("*.md"))]


async def run_on_schedule(stage, **job):
    await stage.start(cron=[JOB | job])
    await stage.quiet()
    # As if the gateway had last looked a little before a time that has just passed.
    stage.configure(cron=[JOB | job | {"schedule": "* * * * *"}])
    await eventually(lambda: "* * * * *" in stage.transact(lambda tx: tx.note("schedule:watch")))

    def rewind(tx):
        tx.set_note("schedule:watch", json.dumps([["* * * * *", None], tx.now - 61]))
        start_due_jobs(tx, load(stage.home).settings)
        tx.set_note("schedule:watch", json.dumps([["* * * * *", None], tx.now + 600]))

    stage.transact(rewind)


async def test_a_job_reports_once_to_its_channel_and_to_a_file(stage):
    stage.model.script(["Looking.", terminal("echo 3%")], "Errors are at **3%**.")
    await run_on_schedule(stage)
    await stage.chat.wait_for_message(stage.channel, "Errors are at 3%.")
    (saved,) = await eventually(lambda: outputs(stage))
    assert saved.startswith("Errors are at **3%**.") and "echo 3%" in saved
    assert len(stage.channel.messages) == 1


async def test_a_silent_job_still_leaves_its_file(stage):
    stage.model.script("[SILENT] All is well.")
    await run_on_schedule(stage, platform_toolsets={"cli": ["web_search"]})
    assert await eventually(lambda: outputs(stage)) == ["[SILENT] All is well.\n"]
    await stage.quiet()
    assert stage.channel.messages == []
    assert stage.model.requests[0].tool_names == ["web_search"]


async def test_a_job_never_waits_and_ends_with_one_notice_after_three_refusals(stage):
    stage.model.respond_with(lambda request: terminal(f"touch .try{len(stage.model.requests)}"))
    await run_on_schedule(stage)
    await stage.chat.wait_for_message(stage.channel, "refused 3 times")
    await stage.quiet()
    assert len(stage.model.requests) == 3 and len(stage.channel.messages) == 1
    assert list(stage.workspace.iterdir()) == []


async def test_a_job_that_says_so_asks_and_is_not_started_again_meanwhile(stage):
    command, runs = stage.counted()
    stage.model.script(terminal(command), "Fixed.")
    await run_on_schedule(stage, on_gate="ask")
    card = await stage.chat.wait_for_card(stage.channel, command)
    assert "not over" in (await stage.sayso("cron", "run", "watch"))[1]
    await stage.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_message(stage.channel, "Fixed.")
    assert runs() == 1


def starts_at(stage, job, moments):
    """How many runs there have been after a look at each moment. Every run is over before the next look."""
    stage.configure(cron=[JOB | job])
    settings = load(stage.home).settings

    def look(tx, moment):
        tx.now = moment
        start_due_jobs(tx, settings)
        tx.execute("UPDATE turns SET state = 'done'")
        return tx.value("SELECT COUNT(*) FROM turns")

    return [stage.transact(look, moment) for moment in moments]


async def test_no_time_is_served_twice_when_the_clock_is_set_back_and_an_outage_is_one_run(stage):
    noon = datetime(2030, 1, 1, 12, tzinfo=ZoneInfo("UTC")).timestamp()
    moments = [noon - 10, noon, noon + 1, noon - 600, noon + 1, noon + 5 * 900 + 1]
    assert starts_at(stage, {"schedule": "*/15 * * * *"}, moments) == [0, 1, 1, 1, 1, 2]


async def test_a_time_missed_by_hours_is_skipped_on_record(stage):
    noon = datetime(2030, 1, 1, 12, tzinfo=ZoneInfo("UTC")).timestamp()
    assert starts_at(stage, {"schedule": "0 12 * * *", "timezone": "UTC"}, [noon - 10, noon + 7200]) == [0, 0]
    assert stage.events("job_skipped")[0]["why"] == "its time was missed"


@pytest.mark.parametrize("day", [(3, 31), (10, 27)])
async def test_a_job_runs_once_on_the_night_that_the_clocks_change(stage, day):
    midnight = datetime(2030, *day, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    moments = [midnight + 600 * step for step in range(36)]
    assert starts_at(stage, {"schedule": "30 2 * * *", "timezone": "Europe/Berlin"}, moments)[-1] == 1


async def test_a_job_that_the_agent_creates_needs_approval_and_has_its_channels_trust(stage):
    toolsets = {"platform_toolsets": {"cli": ["cronjob", "web"]}}
    await stage.spawn(channels={"ops": toolsets}, approvals={"mode": "off"})
    job = {"action": "create", "name": "nightly", "schedule": "@daily", "prompt": "Tidy up.", "reason": "Asked."}
    card = await stage.propose(tool_call("cronjob", **job))
    assert "Tidy up." in card.text
    assert "No jobs" in (await stage.sayso("cron", "list"))[1]
    await stage.click(stage.bo, card, "Approve")
    (listed,) = json.loads((await stage.sayso("cron", "list", "--json"))[1])
    assert (listed["name"], listed["channel"], listed["created_by"]) == ("nightly", "ops", "ana")
    command, runs = stage.counted()
    stage.model.script(terminal(command), "Could not.")
    status, printed = await stage.sayso("cron", "run", "nightly")
    assert (status, runs()) == (0, 0) and "Could not." in printed
    assert stage.model.requests[-1].tool_names == ["web_fetch", "web_search"]
    await stage.chat.wait_for_message(stage.ops, "Could not.")


async def test_a_job_can_be_tried_with_no_gateway_and_a_failure_is_its_exit_status(stage):
    stage.configure(cron=[JOB])
    stage.model.fail(401, count=1)
    status, printed = await stage.sayso("cron", "run", "watch")
    assert status == 1 and "API key" in printed
    assert "did not finish" in outputs(stage)[0]


async def test_asking_again_for_a_jobs_card_gives_a_report_of_its_own(stage, monkeypatch):
    command, runs = stage.counted()
    stage.model.script(terminal(command), "It is mended.")
    await run_on_schedule(stage, on_gate="ask")
    expired = await stage.chat.wait_for_card(stage.channel)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 301)
    stage.service.runtime.journal.signal_all()
    (first,) = await eventually(lambda: outputs(stage))
    await stage.chat.wait_for_edit(expired, "Expired")

    await stage.click(stage.ana, expired, "Ask again")
    await stage.click(stage.ana, stage.channel.cards[-1], "Approve")
    await stage.chat.wait_for_message(stage.channel, "It is mended.")
    assert "exit 0" in stage.model.requests[-1]
    assert (runs(), len(outputs(stage)), outputs(stage)[0]) == (1, 2, first)


async def test_a_job_is_skipped_on_record_once_whoever_asked_for_it_has_left(stage):
    create = tool_call("cronjob", action="create", name="mine", schedule="0 0 1 1 *", prompt="Look.", reason="Asked.")
    await stage.start(platform_toolsets={"cli": ["terminal", "cronjob"]})
    await stage.click(stage.ana, await stage.propose(create, where=stage.direct), "Approve")
    del stage.config["people"]["ana"]
    stage.configure()

    def a_year_on(tx):
        tx.now = datetime(datetime.now().year + 1, 1, 1, 0, 1).timestamp()
        start_due_jobs(tx, load(stage.home).settings)

    stage.transact(a_year_on)
    assert [event["why"] for event in stage.events("job_skipped")] == ["whoever asked for it is no longer served there"]
    assert stage.query("SELECT id FROM sessions WHERE origin != ''") == []
