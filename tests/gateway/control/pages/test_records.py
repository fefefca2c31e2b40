"""The Overview and Audit pages."""

import csv
import html
import json
import re

from gateway.control.pages import audit
from gateway.control.pages.activity import Activity, edges_of
from gateway.journal.reading import unwatched


async def busy_day(stage):
    await stage.say(stage.ana, stage.ops, "/run echo one")
    await stage.say(stage.cy, stage.ops, "/run echo forbidden")
    await stage.click(stage.bo, await stage.run("touch .yes"), "Approve")
    await stage.click(stage.bo, await stage.run("""touch '."verdict": "allow"'"""), "Deny")


def commands(answer):
    return [html.unescape(text) for text in re.findall(r'#r\d+"><code>(.*?)</code>', answer.body)]


async def test_the_overview_shows_health_and_counts_each_call_once(stage, dashboard):
    await dashboard.start(approvals={"deny": ["*forbidden"]})
    bo, activity = await dashboard.sign_in("bo"), Activity()
    await bo.until("No calls in this period", "")
    await stage.say(stage.ana, stage.ops, "/run echo zero")
    stage.transact(activity.catch_up, unwatched)
    await busy_day(stage)
    for days in (1, 7, 30):
        stage.transact(activity.catch_up, unwatched)
        summary = activity.summary(edges_of(days))
        assert (summary.verdicts, len(summary.waits)) == ({"allow": 2, "ask": 2, "deny": 1}, 2)
    await bo.until("Model Available", "")
    assert "Slack Not set up Telegram Listening" in (await bo.until("Calls judged 5 40% allowed", "")).text


async def test_the_overview_says_why_the_model_is_down(stage, dashboard):
    await dashboard.start(model={"default": "claude-nonesuch"})
    assert "claude-nonesuch" in (await (await dashboard.sign_in()).until("Model Down", "")).text


async def test_filters_narrow_the_log_and_its_exports(stage, dashboard):
    await dashboard.start(approvals={"deny": ["*forbidden"]})
    await busy_day(stage)
    bo = await dashboard.sign_in("bo")
    assert commands(await bo.get("audit", effect="read", person="ana")) == ["echo one"]
    assert commands(await bo.get("audit", outcome="blocked")) == ["echo forbidden"]
    assert commands(await bo.get("audit", text=" YES ", channel="ops", days="all")) == ["touch .yes"]
    assert "No call matches" in (await bo.get("audit", channel="cli")).text

    table = await bo.get("export", format="csv", person="bo", outcome="ran")
    assert [(row["command"], row["approvers"]) for row in csv.DictReader(table.body.splitlines())] == [
        ("touch .yes", "bo")
    ]
    assert table.headers["Content-Disposition"].startswith("attachment")
    (line,) = (await bo.get("export", format="jsonl", outcome="denied")).body.splitlines()
    assert json.loads(line)["actions"][0]["denied_by"] == "bo"

    timeline = (await bo.get("session", id=stage.proposals[0].session_id)).text
    assert timeline.index("echo one") < timeline.index("bo approved") < timeline.index("bo denied")


async def test_a_search_cut_into_stretches_and_pages_loses_and_repeats_nothing(stage, dashboard, monkeypatch):
    await dashboard.start()
    for number in range(7):
        await stage.say(stage.ana, stage.ops, f"/run echo {number}")
    bo = await dashboard.sign_in("bo")
    monkeypatch.setattr(audit, "PAGE", 2)
    for stretch, seconds in ((3, 0), (10, 60), (1000, 60)):
        monkeypatch.setattr(audit, "STRETCH", stretch)
        monkeypatch.setattr(audit, "SEARCH_TIME", seconds)
        seen, before = [], [0]
        while before:
            answer = await bo.get("audit", before=before[0])
            seen, before = seen + commands(answer), re.findall(r"before=(\d+)", answer.body)
        assert seen == [f"echo {number}" for number in reversed(range(7))]


async def test_verifying_names_damage_and_demotes(stage, dashboard):
    await dashboard.start()
    await stage.say(stage.ana, stage.ops, "/run echo one")
    bo = await dashboard.sign_in("bo")
    ((seq,),) = stage.query("UPDATE events SET actor = 'cy' WHERE kind = 'attempt' RETURNING seq")
    await bo.post("chain")
    assert f"Record {seq} was edited" in (await bo.until("The record is damaged", "chain")).text
    assert "L1 Assistive" in (await bo.until("Demoted from L2", "governance")).text
