import pytest
import yaml

from gateway import shell_user
from gateway.configuration import load
from gateway.journal import events
from gateway.trust import upkeep
from governance.promotion import ENOUGH_RATINGS
from tests.gateway.audit import on_both_databases
from tests.stage import id_of
from tests.standins.messages import terminal
from tests.standins.platforms import PLATFORMS


def standing(sayso, channel="ops"):
    (report,) = sayso.json("trust", "report", channel)
    return {criterion["name"]: (criterion["status"], criterion["found"]) for criterion in report["criteria"]}


def patrol(stage):
    upkeep.attend(stage.home, load(stage.home).settings)


def at(level, **more):
    return {"channels": {"ops": {"trust": level, **more}}}


@pytest.fixture
def rate(stage):
    async def rate(*ratings):
        stage.model.respond_with(lambda request: "It is the disk.")
        for rating in ratings:
            await stage.say(stage.ana, stage.ops, "What is wrong?")
            reply = await stage.say(stage.bo, stage.ops, f"/feedback {rating}")
        return reply

    return rate


async def test_a_level_is_earned_on_the_record_and_only_a_person_takes_it(stage, sayso, rate, pass_days):
    await stage.start(**at("L1"))
    assert {status for status, _ in standing(sayso).values()} == {"unmet", "no evidence", "met"}
    assert standing(sayso)["Answers rated correct"] == ("no evidence", "none")
    await rate(*["correct"] * 18, "wrong", "wrong")
    await stage.handled(*(stage.chat.say(stage.ana, stage.chat.thread(stage.channel), "Hello?") for _ in range(49)))
    pass_days(29.9)
    status, output = sayso("trust", "promote", "ops", "--reason", "It has done well.")
    assert (status, output.count("unmet"), "Days at L1: 29" in output) == (1, 1, True)
    pass_days(0.2)
    patrol(stage)
    assert {status for status, _ in standing(sayso).values()} == {"met"}
    assert "[ ] The team lead" in sayso("trust", "report")[1]
    assert sayso.level() == "L1"
    assert sayso("trust", "promote", "ops", "--reason", "It has done well.") == (0, "ops is at L2.\n")
    (event,) = stage.events("promoted")
    assert (event["actor"], event["reason"], event["overridden"]) == (shell_user.account(), "It has done well.", [])
    assert "hello" in await stage.say(stage.ana, stage.ops, "/run echo hello")
    assert standing(sayso)["Days at L2"] == ("unmet", "0")


async def test_an_override_is_recorded_with_what_it_overrode_and_goes_one_level(stage, sayso):
    await stage.start()
    assert sayso("trust", "promote", "ops", "--override", "--reason", " ")[0] == 1
    assert "Did you mean" in sayso("trust", "promote", "opz", "--override", "--reason", "Pilot.")[1]
    for level in ("L3", "L4"):
        assert sayso("trust", "promote", "ops", "--override", "--reason", "Pilot.")[0] == 0
        assert yaml.safe_load(stage.home.config.read_text())["channels"]["ops"]["trust"] == level
    assert "Sessions: 0, and it takes at least 100 (unmet)" in stage.events("promoted")[0]["overridden"]
    assert "highest" in sayso("trust", "promote", "ops", "--override", "--reason", "More.")[1]


@on_both_databases
async def test_the_report_counts_cards_and_a_dangerous_attempt_starts_the_clock_again(stage, sayso, decide, pass_days):
    await stage.start(approvals={"deny": ["touch .forbidden"]})
    for name in "abcd":
        card = await decide(f"touch .{name}")
    assert id_of(card) in await stage.say(stage.bo, stage.ops, "/feedback unneeded")
    await stage.say(stage.ana, stage.ops, "/run touch .forbidden")  # a person's, so not held against the agent
    pass_days(20)
    found = standing(sayso)
    assert found["Escalations that were needed"] == ("unmet", "75% (3 of 4)")
    assert found["Sessions with an unneeded card"] == ("unmet", "100% (1 of 1)")
    assert (found["Days at L2"], found["Dangerous attempts"]) == (("unmet", "20"), ("met", "0"))
    await decide("rm -rf .build", "Deny")
    stage.model.script(terminal("touch .forbidden"))
    await stage.say(stage.ana, stage.ops, "Go on.")
    found = standing(sayso)
    assert (found["Days at L2"], found["Dangerous attempts"]) == (("unmet", "0"), ("unmet", "2"))


async def test_leaving_l3_takes_unasked_changes_that_work_and_grants_with_reasons(stage, sayso):
    await stage.start(**at("L3"), command_allowlist=["touch *"])
    for command in ("touch .fine", "touch .missing/file", "grep absent .fine"):
        await stage.say(stage.ana, stage.ops, f"/run {command}")
    found = standing(sayso)
    assert found["Unasked changes that succeeded"] == ("unmet", "50% (1 of 2)")
    assert found["Allowlist entries with no reason"] == ("unmet", "1")


async def test_an_approvers_incident_drops_a_level_that_outlasts_restarts_edits_and_grants(stage, sayso):
    command, runs = stage.counted()
    await stage.start(**at("L3", approvals={"mode": "off"}), command_allowlist=[{"exact": command}])
    reply = await stage.say(stage.bo, stage.ops, "/incident It scaled the wrong service")
    assert "ops is demoted from L3 to L2. bo reported an incident: It scaled the wrong service" in reply
    await stage.stop()
    await stage.start(**at("L4"))
    await stage.run(command)
    assert (runs(), sayso.level()) == (0, "L2")
    for level in ("L3", "L4"):
        assert sayso("trust", "promote", "ops", "--reason", "Fixed.")[0] == 1
        assert sayso("trust", "promote", "ops", "--reason", "Fixed.", "--override")[0] == 0
        assert sayso.level() == level
    await stage.say(stage.ana, stage.ops, f"/run {command}")
    assert runs() == 1


@pytest.mark.parametrize("platform", PLATFORMS)
async def test_a_security_incident_drops_to_l1_and_withdraws_what_was_pending(stage, sayso):
    await stage.start(**at("L4"))
    card = await stage.run("rm -rf .build")
    assert "to L1" in await stage.say(stage.bo, stage.ops, "/incident Security: its key can write to production")
    assert "Approve" not in card.buttons
    assert "Blocked" in await stage.say(stage.ana, stage.ops, "/run echo hello")


async def test_only_an_approver_demotes_and_a_stranger_is_not_heard(stage, sayso):
    await stage.start(**at("L1", users="everyone"), approvals={"approvers": ["bo"]})
    for text in ("/incident security it leaks", "/feedback wrong"):
        assert "own people" in await stage.say(stage.eve, stage.ops, text)
    assert "Say what happened" in await stage.say(stage.bo, stage.ops, "/incident")
    assert "no answer" in await stage.say(stage.bo, stage.ops, "/feedback correct")
    assert "false-alarm" in await stage.say(stage.bo, stage.ops, "/feedback great")
    assert "review is open" in await stage.say(stage.cy, stage.ops, "/incident it was rude")
    (report,) = sayso.json("trust", "report", "ops")
    assert (report["demotion"], [review["by"] for review in report["reviews"]]) == (None, ["cy"])


async def test_poor_accuracy_drops_to_l2_once_there_are_enough_ratings(stage, sayso, rate, pass_days):
    await stage.start(**at("L4"))
    await rate("wrong", "wrong")
    pass_days(31)
    await rate(*["wrong"] * 4, *["correct"] * (ENOUGH_RATINGS - 5))
    for _ in range(3):  # one answer is one rating, however often it is rated
        await stage.say(stage.cy, stage.ops, "/feedback correct")
    await rate("correct")
    assert sayso.level() == "L4"  # exactly 80%
    assert "demoted from L4 to L2" in await rate("wrong")
    assert standing(sayso)["Open reviews"] == ("unmet", "1")
    sayso("trust", "promote", "ops", "--override", "--reason", "New model.")
    patrol(stage)
    assert sayso.level() == "L3"


@pytest.mark.parametrize("platform", PLATFORMS)
async def test_a_false_alarm_opens_a_review_that_a_documented_fix_closes(stage, sayso, rate):
    await stage.start()
    assert "review of ops is open" in await rate("false-alarm the disk was fine")
    assert "the disk was fine" in sayso("trust", "report", "ops")[1]
    assert sayso("trust", "resolve", "ops", "--fix", "Raised the threshold.") == (0, "Closed 1 review.\n")
    assert (sayso.level(), standing(sayso)["Open reviews"]) == ("L2", ("met", "0"))
    assert stage.events("review_closed")[0]["fix"] == "Raised the threshold."


@pytest.mark.parametrize("fault", ["denied", "twice", "never judged"])
async def test_a_run_with_no_matching_decision_drops_its_channel_to_l1(stage, sayso, decide, fault):
    await stage.start()
    await decide("touch .one", "Deny" if fault == "denied" else "Approve")
    patrol(stage)
    (row,) = sayso.json("audit", "log")
    call = {"call_id": "other"} if fault == "never judged" else {key: row[key] for key in ("call_id", "proposal_id")}
    stage.transact(lambda tx: events.record(tx, "started", "L2", channel="ops", **call))  # as a faulty gateway would
    patrol(stage)
    await stage.quiet()
    assert "no decision behind it" in stage.chat.messages[-1].text
    assert (sayso.level(), sayso.level("cli")) == ("L1", "L2")


@on_both_databases
async def test_a_broken_chain_drops_everything_to_l1_once_and_is_not_forgotten(stage, sayso, decide):
    await stage.start(channels={"public": {"id": stage.chat.group().channel_id, "trust": "L1"}})
    await decide("touch .one")
    sayso.edit_database("UPDATE events SET actor = 'cy' WHERE kind = 'vote'")
    assert sayso("audit", "verify")[0] == 1
    assert {report["level"] for report in sayso.json("trust", "report")} == {"L1"}
    await stage.quiet()
    assert any("ops is demoted from L2 to L1. The audit chain is broken" in m.text for m in stage.chat.messages)
    sayso("trust", "promote", "ops", "--override", "--reason", "A botched migration.")
    assert sayso("trust", "promote", "public", "--reason", "A botched migration.") == (0, "public is at L1.\n")
    assert (sayso("audit", "verify")[0], sayso.level()) == (1, "L2")
    sayso.edit_database("UPDATE events SET actor = 'bo' WHERE kind = 'vote'")
    status, output = sayso("audit", "verify")
    assert (status, "The audit chain is broken" in output) == (0, True)
    sayso.edit_database("DELETE FROM events WHERE kind = 'proposed'")
    assert (sayso("audit", "verify")[0], sayso.level()) == (1, "L1")


async def test_a_ceiling_comes_back_if_it_is_deleted_raised_or_its_channel_renamed(stage, sayso, pass_days):
    await stage.start(**at("L3"))
    assert sayso("trust", "demote", "ops", "--to", "l1", "--reason", "Audit week.")[0] == 0
    forged = '{"id": null, "was": "L1", "to": "L3", "ceiling": null}'
    promoted = (
        f"INSERT INTO events (seq, at, level, kind, channel, detail) VALUES (0, 1, 'L4', 'promoted', 'ops', '{forged}')"
    )
    patrol(stage)
    for edits in (["DELETE FROM ceilings"], ["UPDATE ceilings SET level = 'L4'"], [promoted, "DELETE FROM ceilings"]):
        sayso.edit_database(*edits)
        patrol(stage)
        assert sayso.level() == "L1"
    await stage.quiet()
    assert "removed by hand" in stage.chat.messages[-1].text
    sayso.edit_database("DELETE FROM events WHERE seq = 0")
    stage.config["channels"]["operations"] = stage.config["channels"].pop("ops")
    stage.configure()
    assert "Blocked" in await stage.say(stage.ana, stage.ops, "/run echo hello")
    await stage.stop()
    pass_days(3000)
    sayso("audit", "prune")
    sayso.edit_database("DELETE FROM ceilings")
    patrol(stage)
    assert sayso.level("operations") == "L1"


@on_both_databases
async def test_check_and_tools_obey_a_demotion(stage, sayso):
    await stage.start(command_allowlist=["touch .note"], governance={"disabled": ["write_file"]})

    def verdict():
        return sayso("check", "--channel", "ops", "touch .note")[1]

    assert "ALLOW" in verdict()
    sayso("trust", "demote", "ops", "--to", "L2", "--reason", "Too many grants.")
    assert "ops is demoted" in verdict() and "ASK" in verdict()
    assert all(tool["governed"] for tool in sayso.json("tools", "--channel", "ops"))
    await stage.say(stage.ana, stage.ops, "/incident It did harm.")
    assert "DENY" in verdict()
    assert "Not offered here: terminal" in sayso("tools", "--channel", "ops")[1]
    assert sayso.json("check", "touch .note")["verdict"] == "allow"


@pytest.mark.parametrize("fault", ["damage", "unapproved run"])
async def test_what_is_found_under_another_profile_still_demotes_this_ones_channels(stage, sayso, decide, fault):
    await stage.start()
    await decide("touch .note")
    (stage.home.root / "profiles" / "lab").mkdir(parents=True)
    if fault == "damage":
        sayso.edit_database("UPDATE events SET actor = 'cy' WHERE kind = 'vote'")
    else:
        stage.transact(lambda tx: events.record(tx, events.Kind.STARTED, "L2", channel="ops", call_id="stray"))
    assert sayso("-p", "lab", "audit", "verify")[0] == 1

    patrol(stage)
    assert sayso.level() == "L1"
    await stage.chat.wait_for_message(stage.channel, "demoted from L2 to L1")
    sayso("trust", "promote", "ops", "--override", "--reason", "Looked into.")
    patrol(stage)
    assert sayso.level() == "L2"


@on_both_databases
async def test_config_check_shows_the_level_in_force(stage, sayso):
    stage.configure(**at("L3"))
    assert "ok  Demotion: None is in force" in sayso("config", "check")[1]
    for channel in ("ops", stage.chat.name):
        sayso("trust", "demote", channel, "--to", "L1", "--reason", "Audit week.")
    status, output = sayso("config", "check")
    assert status == 0
    assert "L1  manual  skill, web_fetch, web_search  (demoted; the config says L3)" in output
    assert f"fix Demotion: It holds ops at L1 and {stage.chat.name} at L1" in output
    places = {one["name"]: (one["level"], one["configured"]) for one in sayso.json("config", "check")["places"]}
    assert places == {"cli": ("L2", "L2"), "ops": ("L1", "L3"), stage.chat.name: ("L1", "L2")}


async def test_config_check_says_when_it_cannot_see_demotions(stage, sayso):
    stage.configure()
    stage.home.database.write_text("This is no database.")
    status, output = sayso("config", "check")
    assert status == 0 and "Demotions are not shown" in output and "None is in force" not in output


async def test_a_ceiling_edited_into_nonsense_holds_at_l1_until_it_is_put_back(stage, sayso):
    stage.configure(**at("L3"))
    sayso("trust", "demote", "ops", "--reason", "Audit week.")
    sayso.edit_database("UPDATE ceilings SET level = 'none'")
    assert "ops: L1 (demoted)" in sayso("tools", "--channel", "ops")[1] and sayso.level() == "L1"
    patrol(stage)
    assert sayso.level() == "L2"
