import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

from gateway.audit import export
from gateway.audit.log import Filter, latest
from gateway.audit.timeline import timeline
from gateway.journal import reading
from gateway.journal.events import Kind
from gateway.journal.migrations import MIGRATIONS
from tests.gateway.audit import on_both_databases
from tests.stage import id_of
from tests.standins.messages import terminal


@pytest.fixture
async def week(stage, decide, pass_days):
    await stage.start(approvals={"deny": ["touch .forbidden"]})
    await decide("touch .old")
    pass_days(10)
    await stage.say(stage.ana, stage.direct, "/run echo hello")
    await decide("touch .approved")
    card = await stage.propose("rm -rf .build")
    await stage.say(stage.cy, stage.ops, f"/deny {id_of(card)} not today")
    await stage.say(stage.ana, stage.ops, "/run touch .forbidden")
    await stage.run("touch .waiting")


def commands(sayso, *filters):
    return [row["command"] for row in sayso.json("audit", "log", *filters)]


async def test_one_command_shows_what_ran_last_week_and_who_approved_it(stage, week):
    status, table = await stage.sayso("audit", "log", "--outcome", "ran", "--effect", "change", "--grep", "APPROVED")
    heading, line = table.splitlines()
    assert (status, heading.split()[-1]) == (0, "COMMAND")
    assert line.split()[2:] == ["ops", "ana", "change", "succeeded", "bo", stage.proposals[1].id, "touch", ".approved"]


@on_both_databases
async def test_the_log_has_every_attempt_and_each_filter_narrows_it(stage, sayso, week):
    rows = sayso.json("audit", "log", "--since", "7d")
    assert [(row["command"], row["outcome"], row["approvers"], row["denied_by"], row["rule"]) for row in rows] == [
        ("echo hello", "succeeded", [], None, "read"),
        ("touch .approved", "succeeded", ["bo"], None, "ask"),
        ("rm -rf .build", "denied", [], "cy", "ask"),
        ("touch .forbidden", "blocked", [], None, "approvals.deny:touch .forbidden"),
        ("touch .waiting", "pending", [], None, "ask"),
    ]
    assert rows[2]["note"] == "not today"
    assert commands(sayso, "--until", "1w") == ["touch .old"]
    assert commands(sayso, "--person", "@Bo") == ["touch .old", "touch .approved"]
    assert commands(sayso, "--person", stage.cy.account) == commands(sayso, "--effect", "destroy") == ["rm -rf .build"]
    assert commands(sayso, "--channel", "telegram") == ["echo hello"]
    assert commands(sayso, "--outcome", "denied", "--outcome", "blocked") == ["rm -rf .build", "touch .forbidden"]
    assert commands(sayso, "-n", "2") == ["touch .forbidden", "touch .waiting"]
    assert sayso("audit", "log", "--effect", "secret") == (0, "Nothing on record matches.\n")
    for wrong, hint in (("--person=anna", "Did you mean ana?"), ("--channel=opz", "ops"), ("--since=7", "such as 7d")):
        status, output = sayso("audit", "log", wrong)
        assert (status, hint in output) == (1, True)


async def test_the_log_needs_no_table_outside_the_chain_and_loses_nothing_between_pages(
    stage, sayso, week, monkeypatch
):
    whole = sayso("audit", "log", "--json"), sayso("audit", "export")
    await stage.stop()
    sayso.edit_database(*(f"DELETE FROM {table}" for table in ("proposals", "calls", "turns", "sessions")))
    monkeypatch.setattr(reading, "PAGE", 1)
    assert (sayso("audit", "log", "--json"), sayso("audit", "export")) == whole
    first = stage.transact(latest, Filter(), 4)
    rest = stage.transact(lambda tx: latest(tx, Filter(), 4, before=first[-1].seq))
    assert [action.command for action in reversed(first + rest)] == commands(sayso)


@on_both_databases
async def test_a_command_that_ran_on_a_grant_names_who_gave_it(stage, sayso, decide):
    await stage.start(command_allowlist=["touch .listed"])
    await decide("touch .today", "Session")
    await decide("touch .ever", "Always", by=stage.cy)
    for name in ("today", "ever", "listed"):
        await stage.say(stage.ana, stage.ops, f"/run touch .{name}")
    assert [row["granted_by"] for row in sayso.json("audit", "log")] == [[], [], ["bo"], ["cy"], []]
    assert "cy (grant)" in sayso("audit", "log", "--person", "cy")[1]


async def test_an_edited_plan_shows_what_was_replaced_and_what_ran(stage, sayso):
    await stage.start()
    card = await stage.propose("touch .one", "touch .two")
    await stage.say(stage.cy, stage.ops, f"/edit {id_of(card)}.2 touch .three")
    await stage.click(stage.bo, stage.ops.cards[-1], "Approve")
    assert [(row["command"], row["outcome"], row["editors"]) for row in sayso.json("audit", "log")] == [
        ("touch .one", "replaced", []),
        ("touch .two", "replaced", []),
        ("touch .one", "succeeded", []),
        ("touch .three", "succeeded", ["cy"]),
    ]
    assert sayso("audit", "verify")[0] == 0


async def test_a_command_stays_text_in_a_spreadsheet_and_a_terminal(stage, sayso):
    typed = ["=cmd|' /C calc'!A0", "@SUM(1)", "-2+3", "007", 'echo "a,b"\necho \x1b[2Jc']
    await stage.start()
    for command in typed:
        await stage.say(stage.ana, stage.ops, f"/run {command}")
    cells = [row["command"] for row in csv.DictReader(io.StringIO(sayso("audit", "log", "--csv")[1]))]
    assert cells == [*(f"'{command}" for command in typed[:4]), 'echo "a,b"\necho \\x1b[2Jc']
    assert sayso("audit", "log")[1].splitlines()[-1].endswith('echo "a,b"\\necho \\x1b[2Jc')
    assert commands(sayso) == typed


async def test_an_export_entry_is_a_request_with_its_actions_and_null_for_what_nobody_stated(stage, sayso):
    await stage.start()
    stage.model.script(terminal("echo looking"))
    claims = {"root_cause": "A stale lock.", "confidence": "high", "action_type": "Clear a lock"}
    card = await stage.propose(terminal("rm -rf .lock", **claims))
    await stage.click(stage.bo, card, "Approve")
    await stage.say(stage.cy, stage.ops, "Thanks.")
    worked, talked = map(json.loads, sayso("audit", "export")[1].splitlines())
    assert worked["audit_id"].startswith(f"AUD-{worked['timestamp'][:10]}-")
    assert worked["agent"] == {"profile": None, "governance_level": "L2", "skill": None}
    assert worked["trigger"] == {"type": "telegram", "task": "Please see to it.", "job": None}
    assert [tuple(action.values()) for action in worked["actions"]] == [
        (
            1,
            None,
            "terminal",
            "echo looking",
            None,
            "DO",
            "success",
            ANY,
            "read",
            "read",
            None,
            [],
            [],
            None,
            None,
            ANY,
        ),
        (
            *(2, "Clear a lock", "terminal", "rm -rf .lock", "recursive delete", "APPROVE", "success", ANY),
            *("destroy", "ask", id_of(card), ["bo"], [], None, ANY, ANY),
        ),
    ]
    assert list(worked["outcome"].values()) == ["A stale lock.", "high", "approval", "rm -rf .lock"]
    assert (talked["actions"], set(talked["outcome"].values())) == ([], {None})
    assert json.loads(sayso("audit", "export", "--person", "bo")[1]) == worked


async def test_the_export_gives_out_old_entries_before_it_has_read_the_new(stage, sayso, week, monkeypatch):
    whole = stage.transact(lambda tx: list(export.entries(tx, Filter())))
    for name, value in (("HORIZON", 0), ("SWEEP_EVERY", 1)):
        monkeypatch.setattr(export, name, value)
    read, actions = [], export.actions
    monkeypatch.setattr(export, "actions", lambda *given: (read.append(one) or one for one in actions(*given)))
    assert stage.transact(lambda tx: next(export.entries(tx, Filter()))) == whole[0]
    assert len(read) < len(whole) - 1


async def test_a_timeline_interleaves_talk_and_decisions(stage, decide):
    await stage.start()
    await decide("touch .one")
    session = stage.proposals[0].session_id
    whole = stage.transact(timeline, session)
    told = [record.get("role", record["kind"]) for record in whole]
    assert told[:2] == ["turn", "user"]
    assert told[told.index("proposed") :][:6] == ["proposed", "vote", "settled", "started", "finished", "tool"]
    assert stage.transact(lambda tx: timeline(tx, session, after=whole[2]["seq"], limit=3)) == whole[3:6]


def test_the_documented_schema_is_the_journals():
    guide = (Path(__file__).parents[3] / "docs" / "audit.md").read_text()
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(";".join(MIGRATIONS.values()))
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = ", ".join(column[1] for column in database.execute(f"PRAGMA table_info({table})"))
            assert f"| `{table}` | `{columns}` |" in guide
    assert [kind for kind in Kind if f"`{kind}`" not in guide] == []


async def test_a_call_that_was_dropped_with_the_rest_of_its_reply_is_in_the_log(stage, sayso):
    after_a_failure = [terminal("ls missing"), terminal("rm -rf .first")]
    before_a_refusal = [terminal("rm -rf .second"), terminal("echo forbidden")]
    stage.model.script(after_a_failure, before_a_refusal, "I give up.")
    await stage.start(approvals={"deny": ["*forbidden*"]})
    await stage.say(stage.ana, stage.ops, "Tidy up.")
    skipped = sayso.json("audit", "log", "--outcome", "skipped", "--effect", "destroy")
    assert [action["command"] for action in skipped] == ["rm -rf .first", "rm -rf .second"]
    assert sayso("audit", "verify")[0] == 0
