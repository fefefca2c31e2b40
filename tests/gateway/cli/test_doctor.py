import json
import sys

import pytest

from adapters.terminal import kernel, local
from adapters.terminal.wall import Wall
from gateway.cli.setup.doctor import examine
from tests.standins import mcp_server

needs_landlock = pytest.mark.skipif(not kernel.landlock_abi(), reason="this kernel has no Landlock")


@pytest.fixture
def stage(stage, tmp_path, monkeypatch):
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    stage.configure()
    stage.home.env_file.chmod(0o600)
    return stage


async def failures(stage):
    return {finding.area: finding.detail for finding in await examine(stage.home) if finding.status == "fail"}


async def test_a_sound_home_passes_every_check(stage):
    status, output = await stage.sayso("doctor", "--json")
    areas = {finding["area"] for finding in json.loads(output)}
    assert (status, areas) == (0, {"home", "config", "journal", "model", "telegram", "back end", "wall"})


@pytest.mark.parametrize("platform", ["telegram", "slack", "discord"])
async def test_each_refused_token_is_named_and_not_printed(stage):
    stage.tokens |= {name: f"{value}x" for name, value in stage.tokens.items() if name.endswith(("BOT_TOKEN", "KEY"))}
    stage.configure()
    found = await failures(stage)
    assert found.keys() == {"model", stage.chat.name}
    assert f"{stage.chat.name.upper()}_BOT_TOKEN" in found[stage.chat.name]
    assert not any(token in str(found) for token in stage.tokens.values())


async def test_a_broken_config_and_an_open_file_fail(stage):
    stage.home.config.write_text("trsut: L2\n")
    stage.home.env_file.chmod(0o644)
    status, output = await stage.sayso("doctor")
    assert (status, "trsut" in output, ".env has mode 644" in output) == (1, True, True)


async def test_a_damaged_journal_fails_and_the_rest_is_still_checked(stage):
    stage.home.database.write_text("not a database" * 100)
    stage.configure(model="claude-unheard-of")
    assert (await failures(stage)).keys() == {"journal", "model"}


async def test_each_mcp_server_is_started_and_one_that_cannot_be_is_named(stage):
    good = {"command": sys.executable, "args": ["-P", mcp_server.__file__]}
    stage.configure(mcp_servers={"good": good, "keyless": good | {"env": {"KEY": "${NEVER_SET}"}}})
    works, broken = (finding for finding in await examine(stage.home) if finding.area == "mcp")
    assert works[1:] == ("ok", "The MCP server good has 5 tools.")
    assert (broken.status, "keyless is not available: NEVER_SET is not set" in broken.detail) == ("fail", True)


@needs_landlock
async def test_the_wall_is_tried_and_not_taken_on_trust(stage, tmp_path, monkeypatch):
    monkeypatch.setattr(local, "TEMP_FOLDERS", ())
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    assert "could not write in" in (await examine(stage.home))[-1].detail
    monkeypatch.setattr(Wall, "confine_thread", lambda self, clearance: None)
    breaches = (await failures(stage))["wall"]
    assert "an approved command reached into Sayso's home" in breaches
    assert f"an unasked command wrote in {tmp_path / 'user'}" in breaches
    assert list(tmp_path.rglob(".sayso-doctor-*")) == []


async def test_a_system_without_landlock_is_told_that_the_wall_is_down(stage, monkeypatch):
    monkeypatch.setattr(kernel, "landlock_abi", lambda: 0)
    assert (await examine(stage.home))[-1][:2] == ("wall", "warn")
