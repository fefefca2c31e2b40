import os

import pytest

from gateway import configuration
from gateway.home import Home
from governance.errors import SaysoError
from governance.gate import decide
from governance.settings import ConfigError
from governance.surface import surface_named
from governance.verdict import Situation, ToolCall

CONFIG = "trust: L3\napprovals:\n  deny: [café*]\nchannels: {ops: 'slack:C1'}\n"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    return home


def verdict(home, tool, **arguments):
    rules = configuration.load(home)
    situation = Situation(0, configuration.local_context(home, rules))
    return decide(ToolCall(tool, arguments), rules, surface_named(rules.settings, "cli"), situation)


def test_no_home_at_all_means_the_defaults_and_creates_nothing(tmp_path):
    rules = configuration.load(Home(tmp_path / "absent"))
    assert (surface_named(rules.settings, "cli").level, rules.policy, rules.digests) == ("L2", None, {})
    assert not list(tmp_path.iterdir())


def test_a_file_saved_on_windows_equals_the_clean_one(home):
    home.config.write_text(CONFIG)
    clean = configuration.load(home)
    home.config.write_bytes(CONFIG.replace("\n", "\r\n").encode("utf-8-sig"))
    assert repr(configuration.load(home).settings) == repr(clean.settings)


def test_another_encoding_is_an_error_with_its_line(home):
    home.config.write_bytes(CONFIG.encode("latin-1"))
    with pytest.raises(ConfigError, match=r"config.yaml, line 3: .*UTF-8"):
        configuration.load(home)


def test_a_policy_behind_a_broken_link_is_not_taken_for_no_policy(home):
    home.policy.symlink_to("moved.yaml")
    with pytest.raises(ConfigError, match=r"policy\.yaml"):
        configuration.load(home)


def test_yolo_does_not_reach_a_channel(home):
    home.config.write_text(CONFIG)
    settings = configuration.load(home, yolo=True).settings
    assert [surface_named(settings, name).mode for name in ("cli", "ops")] == ["off", "manual"]


def test_an_operators_rules_reach_the_gate_and_their_mistakes_have_a_line(home):
    home.rules.mkdir()
    (home.rules / "fleet.yaml").write_text("fleetctl:\n  read: show the fleet\n  examples: [fleetctl]\n")
    assert verdict(home, "terminal", command="fleetctl").decision == "allow"
    (home.rules / "fleet.yaml").write_text("fleetctl:\n  raed: show the fleet\n")
    with pytest.raises(ConfigError, match=r"fleet\.yaml, line 2"):
        configuration.load(home)


def test_every_edit_changes_the_signature_and_that_files_digest(home):
    home.rules.mkdir()
    seen = {configuration.signature(home)}
    for path in (home.config, home.policy, home.soul, home.rules / "a.yaml"):
        path.write_text("# nothing\n")
        seen.add(configuration.signature(home))
    assert len(seen) == 5
    before = configuration.load(home).digests
    home.soul.write_text("NEVER guess.")
    after = configuration.load(home)
    assert [name for name in before if before[name] != after.digests[name]] == ["SOUL.md"]
    assert after.soul == "NEVER guess."


def test_a_config_kept_elsewhere_and_saysos_own_code_are_closed_too(home, tmp_path):
    (tmp_path / "dotfiles.yaml").write_text("approvals: {mode: off}")
    home.config.symlink_to(tmp_path / "dotfiles.yaml")
    for path in (tmp_path / "dotfiles.yaml", configuration.__file__):
        assert verdict(home, "write_file", path=str(path), content="").rule.startswith("hardline")
        assert verdict(home, "terminal", command=f"rm {path}").rule.startswith("hardline")


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="needs /proc")
def test_a_file_tool_cannot_read_the_gateways_own_environment(home):
    assert verdict(home, "read_file", path="/proc/self/environ").rule.startswith("hardline")


def test_a_profile_has_its_own_config_and_shares_the_journal(home, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(home.root))
    profile = Home.locate("track-a")
    with pytest.raises(ConfigError, match="no such profile"):
        configuration.load(profile)
    profile.create()
    assert (profile.config, profile.database) == (home.root / "profiles/track-a/config.yaml", home.database)
    assert profile.folder.stat().st_mode & 0o777 == home.root.stat().st_mode & 0o777 == 0o700
    with pytest.raises(SaysoError, match="not a profile name"):
        Home.locate("../other")


def test_the_environment_wins_over_dot_env_and_is_left_alone(home, monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "from-environment")
    monkeypatch.delenv("TELEGRAM_BOT_TOKEN", raising=False)
    home.env_file.write_bytes('export TELEGRAM_BOT_TOKEN="1:a${b}"\r\nSLACK_BOT_TOKEN=saved\r\n'.encode("utf-8-sig"))
    tokens = home.tokens()
    assert (tokens["TELEGRAM_BOT_TOKEN"], tokens["SLACK_BOT_TOKEN"]) == ("1:a${b}", "from-environment")
    assert "TELEGRAM_BOT_TOKEN" not in os.environ
    assert "SLACK_BOT_TOKEN" not in configuration.local_context(home, configuration.load(home)).environment


@pytest.mark.parametrize(
    "line", ["SLACK_BOT_TOKEN: xoxb-1", 'SLACK_BOT_TOKEN="xoxb-1', "xoxb-1", "SLACK_BOT_TOKEN=“xoxb-1”"]
)
def test_a_mistake_in_dot_env_is_reported_by_its_line_and_never_quoted(home, line):
    home.env_file.write_text(f"# Tokens\nOTHER=café\n\n{line}\n", encoding="utf-8")
    with pytest.raises(ConfigError, match=r"\.env, line 4: ") as caught:
        home.tokens()
    assert "xoxb" not in str(caught.value)


async def test_an_edit_that_a_mistake_in_dot_env_held_up_applies_once_that_is_mended(stage):
    await stage.start()
    runtime, good = stage.service.runtime, stage.home.env_file.read_text()
    stage.configure(approvals={"timeout": 77})
    stage.home.env_file.write_text("a mistake")
    await runtime.refresh()
    assert ".env, line 1" in runtime.config_problem
    assert (await stage.sayso("config", "check"))[0] == 1
    stage.home.env_file.write_text(good)
    await runtime.refresh()
    assert (runtime.config_problem, runtime.settings.approvals.timeout) == ("", 77)


@pytest.mark.parametrize(
    ("text", "advice"), [("fleet:\n\tread: look\n", "not tabs"), ("```yaml\nfleet: {read: look}\n```\n", "Remove the")]
)
def test_a_mistyped_rule_file_gets_the_same_advice_as_a_config(home, text, advice):
    home.rules.mkdir()
    (home.rules / "fleet.yaml").write_text(text)
    with pytest.raises(ConfigError, match=rf"fleet\.yaml, line \d: .*{advice}"):
        configuration.load(home)
