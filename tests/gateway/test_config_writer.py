import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateway import config_writer, configuration, yaml_text
from gateway.home import Home
from governance.errors import SaysoError
from governance.settings import AllowlistEntry, Level, parse_settings
from governance.surface import surface_named

ALWAYS = AllowlistEntry(exact="systemctl reload nginx", channel="cli", owner="ana", added=1_800_000_000.25)
LAYOUTS = [
    "",
    "# only a comment",
    "---\n# only a marker\n",
    "trust: L2 # größer 🚀",
    "{trust: L2}\n",
    "  trust: L2\n",
    "# é🚀\ncommand_allowlist: []  # nothing yet\n\n# next\ntrust: L2\n",
    "command_allowlist:\n# - old\ntrust: L2\n",
    "command_allowlist: [a, 'b']  # two\n",
    "command_allowlist: [\n  a,  # one\n]\n",
    "command_allowlist: a # lone\n",
    "command_allowlist:\n- a # one\n\n# next\ntrust: L2\n",
    "command_allowlist:\n    - pattern: a\n      reason: |\n        because\n# next\ntrust: L2",
]


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def loaded(home):
    return configuration.load(home).settings


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_grant_is_added_once_and_removed_and_every_comment_stays(home, text):
    home.config.write_text(text)
    before = loaded(home).command_allowlist
    config_writer.allow(home, ALWAYS)
    config_writer.allow(home, ALWAYS)
    assert loaded(home).command_allowlist == (*before, ALWAYS)
    assert config_writer.revoke(home, ALWAYS)
    assert not config_writer.revoke(home, ALWAYS)
    assert loaded(home).command_allowlist == before
    assert re.findall("#.*", home.config.read_text()) == re.findall("#.*", text)


@pytest.mark.parametrize("text", [text for text in LAYOUTS if re.search(r"\ba\b(?! [cm])", text)])
def test_an_operators_own_entry_can_be_revoked(home, text):
    home.config.write_text(text)
    first, *others = loaded(home).command_allowlist
    assert config_writer.revoke(home, first)
    assert list(loaded(home).command_allowlist) == others


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.text(min_size=1).map(lambda text: text.strip(" \t\n")).filter(bool)
    | st.sampled_from(["off", "null", "a: b", "*", "rm x\xa0", "x" * 2000])
)
def test_any_command_is_stored_as_text(command):
    text = yaml_text.append("trust: L1\n", ["command_allowlist"], {"exact": command})
    assert parse_settings(text).command_allowlist == (AllowlistEntry(exact=command),)


def test_a_later_always_renews_the_entry(home):
    later = ALWAYS._replace(added=ALWAYS.added + 60, owner="bo")
    for entry in (ALWAYS, later, ALWAYS):
        config_writer.allow(home, entry)
    assert loaded(home).command_allowlist == (later,)


def test_writers_at_the_same_moment_lose_nothing(home):
    entries = [AllowlistEntry(pattern=f"job {number}") for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda entry: config_writer.allow(home, entry), entries))
    assert set(loaded(home).command_allowlist) == set(entries)
    assert [path.name for path in home.root.iterdir()] == ["config.yaml"]


def test_a_link_its_targets_mode_and_its_line_ends_stay(home):
    target = home.root / "real.yaml"
    target.write_bytes(b"trust: L2\r\n")
    target.chmod(0o640)
    home.config.symlink_to(target)
    config_writer.add_account(home, "ana", "telegram:1")
    assert home.config.is_symlink()
    assert target.read_bytes() == b'trust: L2\r\npeople: {ana: ["telegram:1"]}\r\n'
    assert target.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text", ["", "people:\n", "people: {}", "people:\n  bo: slack:U2 # on call\n", "people:\n  ana: slack:U1\n"]
)
def test_an_account_joins_its_person(home, text):
    home.config.write_text(text)
    before = loaded(home).people
    for _ in range(2):
        config_writer.add_account(home, "ana", "telegram:1")
    assert loaded(home).people == {**before, "ana": (*before.get("ana", ()), "telegram:1")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("people: {bo: telegram:1}", "also belongs"), ("peple: {}", "Did you mean `people`")],
)
def test_a_change_that_would_not_load_leaves_the_file_alone(home, text, cause):
    home.config.write_text(text)
    with pytest.raises(SaysoError, match=cause):
        config_writer.add_account(home, "ana", "telegram:1")
    assert home.config.read_text() == text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("", "cli"),
        ("trust: L2\napprovals:\n  mode: manual # for now\n", "telegram"),
        ("platform_toolsets:\n  cli:\n  - web\n  - skills\napprovals: {mode: manual}", "cli"),
        ("platform_toolsets: [web, skills]", "cli"),
        ("channels:\n  ops: slack:C1\n", "ops"),
        ("channels:\n  ops:\n    id: slack:C1\n    approvals: {mode: manual}\n# end\n", "ops"),
    ],
)
def test_a_new_level_takes_effect(home, text, name):
    home.config.write_text(text)
    config_writer.set_level(home, name, Level.L3)
    surface = surface_named(loaded(home), name)
    assert (surface.level, surface.mode, surface.offers("terminal")) == ("L3", "smart", True)


def test_an_edit_does_not_spread_through_a_yaml_alias(home):
    text = "channels:\n  a: {id: slack:C1, trust: &level L2}\n  b: {id: slack:C2, trust: *level}\n"
    home.config.write_text(text)
    for name in "ab":
        with pytest.raises(SaysoError, match="left as it is"):
            config_writer.set_level(home, name, Level.L4)
    assert home.config.read_text() == text
