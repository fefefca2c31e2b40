import re
import shutil
import stat

import pytest

from gateway.audit import verify
from gateway.configuration import load
from gateway.journal import events
from gateway.journal.retention import PRUNED_TITLE
from gateway.trust import upkeep
from tests.gateway.audit import on_both_databases
from tests.stage import eventually
from tests.standins.messages import terminal


def seq_of(stage, kind):
    return stage.query("SELECT MIN(seq) FROM events WHERE kind = ?", kind)[0][0]


def count(stage, table, where="1 = 1"):
    return stage.query(f"SELECT COUNT(*) FROM {table} WHERE {where}")[0][0]


@pytest.mark.parametrize("page", [3, 1000])
async def test_verify_names_the_first_record_that_was_edited_removed_inserted_or_moved(
    stage, sayso, decide, tmp_path, monkeypatch, page
):
    monkeypatch.setattr(verify, "PAGE", page)
    await stage.start()
    await decide("touch .one")
    await stage.stop()
    vote, said = seq_of(stage, "vote"), stage.query("SELECT MAX(seq) FROM messages WHERE role = 'tool'")[0][0]
    head, copy = count(stage, "chain"), "level, kind, channel, session_id, call_id, proposal_id, actor, effect, rule"

    def swapped(table):
        moves = ((vote, -1), (vote + 1, vote), (-1, vote + 1))
        return [f"UPDATE {table} SET seq = {new} WHERE seq = {old}" for old, new in moves]

    def inserted(seq):
        return [f"INSERT INTO events SELECT {seq}, at, {copy}, detail FROM events WHERE seq = {vote}"]

    removed = f"DELETE FROM events WHERE seq = {vote}"
    licence = '{"before": {"L1": 1e12, "L2": 1e12}, "spared": []}'
    forged_pruning = f"UPDATE events SET kind = 'pruned', detail = '{licence}' WHERE seq = {vote + 1}"
    cases = [
        ([f"UPDATE events SET actor = 'cy' WHERE seq >= {vote}"], vote, "edited"),
        ([f"UPDATE events SET detail = 'not json' WHERE seq = {vote + 1}"], vote + 1, "edited"),
        ([f"UPDATE messages SET content = 'fine' WHERE seq = {said}"], said, "edited"),
        ([f"UPDATE messages SET content = x'ff' WHERE seq = {said}"], said, "edited"),
        ([f"UPDATE messages SET content = CAST(x'ff' AS TEXT) WHERE seq = {said}"], said, "edited"),
        ([removed], vote, "removed"),
        ([f"DELETE FROM messages WHERE seq = {said}"], said, "removed"),
        ([removed, f"DELETE FROM chain WHERE seq = {vote}"], vote, "removed"),
        ([f"DELETE FROM {table} WHERE seq = 1" for table in ("events", "chain")], 1, "removed"),
        ([removed, forged_pruning], vote, "removed"),
        ([removed, f"UPDATE chain SET at = 1 WHERE seq = {vote}"], vote, "chain"),
        (inserted(head + 1), head + 1, "inserted"),
        (inserted(head + 5), head + 5, "inserted"),
        (inserted(0), 0, "inserted"),
        (inserted(said), said, "inserted"),
        (swapped("events"), vote, "moved"),
        (swapped("events") + swapped("chain"), vote, "moved"),
    ]
    whole = shutil.copy(stage.home.database, tmp_path / "whole.db")
    assert sayso("audit", "verify")[1].startswith(f"OK: {head} records.")
    for statements, first, problem in cases:
        shutil.copy(whole, stage.home.database)
        sayso.edit_database(*statements)
        status, output = sayso("audit", "verify")
        assert (status, bool(re.match(rf"Records? {first} .*{problem}", output))) == (1, True), (statements, output)
        assert "Demoted to L1" in output
        assert sayso("audit", "log")[0] == 0
        assert "Demoted" not in sayso("audit", "verify")[1]


async def test_a_forged_field_of_the_wrong_type_is_called_damage_and_a_bug_is_not(stage, sayso, decide, monkeypatch):
    await stage.start()
    await decide("touch .one")
    await stage.stop()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("gateway.cli.audit_log.table", None)
        sayso("audit", "log")
    sayso.edit_database("""UPDATE events SET detail = '{"subject": 5, "claims": 5}' WHERE kind = 'attempt'""")
    for command in (("audit", "log"), ("audit", "export"), ("approvals", "suggest")):
        assert sayso(*command) == (1, "A record is damaged, and cannot be read. `sayso audit verify` says which.")
    assert sayso("audit", "verify")[1].startswith(f"Record {seq_of(stage, 'attempt')} was edited")


async def test_a_cards_mark_shows_that_the_journal_was_cut_back(stage, sayso, decide):
    await stage.start()
    mark = re.search(r"Audit mark (\S+)", (await decide("touch .one")).text)[1]
    await stage.stop()
    assert (await stage.sayso("audit", "verify", "--mark", f" `{mark.upper()}`"))[0] == 0
    vote = seq_of(stage, "vote")
    sayso.edit_database(*(f"DELETE FROM {table} WHERE seq >= {vote}" for table in ("chain", "events", "messages")))
    status, output = await stage.sayso("audit", "verify", "--mark", mark)
    assert (status, "cut back" in output) == (1, True)
    await stage.start()
    for _ in range(3):
        await stage.say(stage.ana, stage.direct, "/run echo more")
    assert "cut back" in sayso("audit", "verify", "--mark", mark)[1]
    assert "is not an audit mark" in sayso("audit", "verify", "--mark", "yesterday")[1]


@on_both_databases
async def test_each_record_is_kept_for_the_period_of_its_level_and_the_rest_still_verifies(
    stage, sayso, decide, pass_days
):
    groups = {level: stage.chat.group() for level in ("L3", "L4")}
    await stage.start(channels={name: {"id": group.channel_id, "trust": name} for name, group in groups.items()})
    mark = re.search(r"Audit mark (\S+)", (await decide("touch .private")).text)[1]
    for level, group in groups.items():
        await stage.say(stage.ana, group, f"/run echo {level}")
    await stage.stop()
    stage.configure(channels={"ops": {"trust": "L4"}, "L3": {"trust": "L1"}})
    waited = 0
    for day, kept in ((89, "ops L3 L4"), (91, "L3 L4"), (364, "L3 L4"), (366, "L4"), (2554, "L4"), (2556, "")):
        pass_days(day - waited)
        waited, before = day, count(stage, "events")
        assert (sayso("audit", "prune", "--dry-run")[0], count(stage, "events")) == (0, before)
        assert sayso("audit", "prune")[0] == 0
        assert [row["channel"] for row in sayso.json("audit", "log")] == kept.split()
        assert count(stage, "calls") == count(stage, "sessions") == len(kept.split())
        assert sayso("audit", "verify", "--mark", mark)[0] == 0
    assert stage.query("SELECT body FROM proposals") == [("",)]
    assert [count(stage, table) for table in ("messages", "turns", "cards", "inbox")] == [0, 0, 0, 0]


async def test_pruning_is_no_cover_for_removing_a_younger_record(stage, sayso, decide, pass_days):
    await stage.start()
    await decide("touch .old")
    pass_days(60)
    await decide("touch .young")
    pass_days(31)
    assert "Pruned: events" in sayso("audit", "prune")[1]
    vote = seq_of(stage, "vote")
    sayso.edit_database(f"DELETE FROM events WHERE seq = {vote}")
    assert sayso("audit", "verify")[1].startswith(f"Record {vote} was removed")


async def test_nothing_pending_is_pruned_and_a_live_conversation_goes_on(stage, sayso, decide, pass_days):
    command, runs = stage.counted()
    await stage.start(approvals={"timeout": "200d"})
    card = await stage.propose(command, where=stage.direct)
    stage.model.script(terminal("echo data > notes.txt"))
    await decide("touch .old")
    pass_days(60)
    await stage.say(stage.ana, stage.ops, "The password is in the blue folder.")
    pass_days(31)
    sayso("audit", "prune")
    assert [row["command"] for row in sayso.json("audit", "log")] == [command]
    assert count(stage, "sessions", f"title = '{PRUNED_TITLE}'") == 1
    assert count(stage, "written") == 1  # the file is still there, and still the agent's
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1
    asked = []
    stage.model.respond_with(lambda request: asked.append(request) or "Still here.")
    assert await stage.say(stage.ana, stage.ops, "And now?") == "Still here."
    assert ("blue folder" in asked[0], ".old" in asked[0]) == (True, False)
    assert sayso("audit", "verify")[0] == 0
    sayso.edit_database(f"DELETE FROM events WHERE seq = {seq_of(stage, 'proposed')}")
    assert sayso("audit", "verify")[0] == 1


async def test_a_run_that_outlives_its_pruned_decision_is_not_taken_for_unapproved(stage, sayso, pass_days):
    await stage.start()
    card = await stage.run("rm -rf .build")
    stage.configure(channels={"ops": {"trust": "L3"}})
    await stage.click(stage.bo, card, "Approve")
    pass_days(91)
    sayso("audit", "prune")
    assert (count(stage, "events", "kind = 'started'"), count(stage, "events", "kind = 'settled'")) == (1, 0)
    assert sayso("audit", "verify")[0] == 0


async def test_a_running_gateway_prunes_and_verifies_once_a_day(stage, sayso, decide, pass_days, monkeypatch):
    await stage.start()
    await decide("touch .old")
    await stage.stop()
    pass_days(91)
    monkeypatch.setattr(upkeep, "INTERVAL", 0.02)
    await stage.start()
    await eventually(lambda: count(stage, "notes", "key = 'upkeep'"), "the daily work")
    await stage.stop()
    assert sayso.json("audit", "log") == []
    sayso.edit_database("UPDATE events SET actor = 'cy' WHERE seq = 1")
    for days, level in ((0.5, "L2"), (0.6, "L1")):
        pass_days(days)
        upkeep.attend(stage.home, load(stage.home).settings)
        assert sayso.level() == level


async def test_a_backup_of_a_running_gateway_verifies_elsewhere_and_can_be_restored(stage, sayso, decide, tmp_path):
    command, runs = stage.counted()
    await stage.start()
    await decide("touch .one")
    card, copy = await stage.run(command), tmp_path / "what? #1.db"
    status, output = await stage.sayso("backup", str(copy))
    assert (status, stage.transact(events.mark) in output) == (0, True)
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("what*")} == {0o600}
    saved = copy.read_bytes()
    elsewhere = {"SAYSO_HOME": str(tmp_path / "auditor")}
    assert (await stage.sayso("audit", "verify", "--db", str(copy), env=elsewhere))[0] == 0
    assert sayso("audit", "log", "--db", copy) == sayso("audit", "log")
    assert copy.read_bytes() == saved
    refusals = {copy: "exists", stage.home.database: "live journal", tmp_path / "no" / "such.db": "Cannot write"}
    for target, why in refusals.items():
        assert why in sayso("backup", target)[1]
    assert "not a database" in sayso("audit", "verify", "--db", stage.home.config)[1]
    await stage.stop()
    for file in [*stage.home.root.glob("state.db*"), stage.home.chain_key]:
        file.unlink()
    shutil.copy(copy, stage.home.database)
    shutil.copy(f"{copy}.key", stage.home.chain_key)
    await stage.start()
    await stage.click(stage.bo, card, "Approve")
    assert (runs(), sayso("audit", "verify")[0]) == (1, 0)
