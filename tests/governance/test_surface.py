import pytest

from governance.errors import SaysoError
from governance.settings import CronJob, Level, parse_settings
from governance.surface import surface_for, surface_for_job, surface_named

WORDS_ONLY = {"web_fetch", "web_search", "skill"}
TEAM = parse_settings("""
trust: L4
people: {ana: "telegram:1", bo: "telegram:2", cy: "telegram:3", di: "telegram:4"}
approvals: {approvers: [ana, bo, cy], route: ops, quorum: {secret: 2}, escalate: {after: 60, to: di}}
mcp_servers: {mail: {command: mail-server}}
channels:
  ops: {id: "slack:C1", trust: L3, approvals: {approvers: [ana, bo], self_approval: false, timeout: 1h}}
  db: {id: "slack:C2", users: [ana], approvals: {quorum: {change: 2}, escalate: {after: 60, to: cy}}}
  lobby: {id: "discord:1", trust: L1, users: everyone}
""")


@pytest.mark.parametrize(
    ("config", "level", "mode"),
    [
        ("", "L2", "manual"),
        ("platform_toolsets: {cli: [web, skills]}", "L1", "manual"),
        ("approvals: {mode: smart}", "L3", "smart"),
        ("approvals: {mode: off}", "L3", "off"),
        ("trust: L4", "L4", "smart"),
        ("trust: L3\napprovals: {mode: manual}", "L3", "manual"),
    ],
)
def test_the_level_is_inferred_but_never_as_l4(config, level, mode):
    surface = surface_named(parse_settings(config), "cli")
    assert (surface.level, surface.mode) == (level, mode)


def test_a_platform_that_is_not_named_follows_the_terminal():
    settings = parse_settings("platform_toolsets: {cli: [execute_shell], slack: [web_search]}")
    assert surface_for(settings, "telegram", "1", True).tools == {"terminal"}
    assert surface_for(settings, "slack", "D1", True).tools == {"web_search"}


def test_a_channel_takes_tools_and_mode_from_its_own_entry_alone():
    db = surface_for(TEAM, "slack", "C2", False)
    assert (db.name, db.level, db.mode) == ("db", "L2", "manual")
    assert not db.offers("mail__send")
    assert surface_named(TEAM, "cli").offers("mail__send")


def test_a_group_that_is_not_listed_is_l1():
    group = surface_for(TEAM, "telegram", "-5", False)
    assert (group.name, group.listed, group.level, group.tools) == ("telegram:-5", False, "L1", WORDS_ONLY)
    assert not group.serves(None)


def test_users_changes_who_is_served_and_not_who_approves():
    lobby, db = surface_named(TEAM, "lobby"), surface_named(TEAM, "db")
    assert lobby.serves(None)
    assert (db.serves("ana"), db.serves("bo")) == (True, False)
    assert lobby.approvers == db.approvers == ("ana", "bo", "cy")


def test_a_channel_follows_the_approver_rules_that_it_does_not_set():
    ops, db = surface_named(TEAM, "ops"), surface_named(TEAM, "db")
    assert (ops.timeout, ops.route, db.timeout, db.route) == (3600, (), 300, ("ops",))
    assert db.quorum == {"read": 1, "change": 2, "unknown": 2, "secret": 2, "destroy": 2}


@pytest.mark.parametrize("name", ["cli", "telegram"])
def test_a_private_conversation_takes_the_strictest_rules_of_any_channel(name):
    surface = surface_named(TEAM, name)
    assert (surface.approvers, surface.self_approval, surface.escalate) == (("ana", "bo"), False, None)
    assert surface.quorum["change"] == 2


@pytest.mark.parametrize(
    ("name", "ceiling", "level", "mode"),
    [("cli", "L3", "L3", "smart"), ("ops", "L2", "L2", "manual"), ("lobby", "L3", "L1", "manual")],
)
def test_a_ceiling_only_lowers(name, ceiling, level, mode):
    surface = surface_named(TEAM, name, Level(ceiling))
    assert (surface.level, surface.mode, surface.demoted) == (level, mode, True)
    assert surface.tools <= surface_named(TEAM, name).tools
    assert not surface.offers("mail__send")


def test_a_job_that_the_agent_made_gets_no_more_than_its_channel():
    job = CronJob("j", "0 * * * *", "Look.", deliver="ops", platform_toolsets={"cli": ("terminal", "web", "cronjob")})
    assert surface_for_job(TEAM, job).tools == {"terminal", "web_fetch", "web_search"}
    made = surface_for_job(TEAM, job, origin="lobby")
    assert (made.level, made.tools, made.unattended) == ("L1", {"web_fetch", "web_search"}, True)
    assert not surface_for_job(TEAM, job, Level.L1).offers("terminal")


def test_a_mistyped_channel_is_an_error():
    with pytest.raises(SaysoError, match="Did you mean `ops`"):
        surface_named(TEAM, "opps")
