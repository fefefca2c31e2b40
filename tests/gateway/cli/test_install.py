import json
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from gateway.cli import installing
from gateway.cli.commands.install import command
from governance.errors import SaysoError

HOSTS = {
    "claude": (".claude/settings.json", "PreToolUse", 3600),
    "codex": (".codex/hooks.json", "PreToolUse", 3600),
    "gemini": (".gemini/settings.json", "BeforeTool", 3_600_000),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "HERMES_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def install(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).output


def saved(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize("host", HOSTS)
def test_a_hook_is_added_once_beside_the_users_own_and_can_be_taken_out(home, host):
    name, event, timeout = HOSTS[host]
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}
    before = json.dumps({"theme": "café", "hooks": {event: [theirs], "Stop": []}}, indent=4, ensure_ascii=False) + "\n"
    path = saved(home / name, before)
    assert "is not in" in install(host, "--undo")
    assert "Added" in install(host) and "already" in install(host)
    kept, ours = json.loads(path.read_text())["hooks"][event]
    assert kept == theirs and ours["hooks"][0]["timeout"] == timeout
    install(host, "--undo")
    assert path.read_text() == before


def test_a_hook_whose_program_is_gone_blocks_and_installing_again_mends_it(home, monkeypatch):
    def run_hook():
        (group,) = json.loads((home / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]
        return subprocess.run(group["hooks"][0]["command"], shell=True, input="{}", capture_output=True, text=True)

    with monkeypatch.context() as patch:
        patch.setattr(installing, "_program", lambda: f"{home}/old place/sayso")
        install("claude")
    assert (gone := run_hook()).returncode == 2 and "BLOCKED" in gone.stderr
    install("claude")
    assert "names no tool" in run_hook().stdout


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        *(("claude", ".claude/settings.json", text) for text in ('{"a": 1,}', "[]", '{"hooks": []}')),
        *(("hermes", ".hermes/config.yaml", text) for text in ("a: [", "plugins: [a]")),
    ],
)
def test_settings_that_are_not_understood_are_left_alone(home, host, name, text):
    path = saved(home / name, text)
    with pytest.raises(SaysoError, match="left alone"):
        install(host)
    assert path.read_text() == text and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "before",
    ["# mine\nplugins:\n  enabled:\n  - memory  # keep\n", "plugins: {enabled: [memory]}\nmodel: x\n"],
)
def test_the_hermes_plugin_is_added_once_and_can_be_taken_out(home, before):
    path = saved(home / ".hermes/config.yaml", before)
    assert "Added" in install("hermes") and "already" in install("hermes")
    assert yaml.safe_load(path.read_text())["plugins"]["enabled"] == ["memory", "sayso"]
    install("hermes", "--undo")
    assert path.read_text() == before and not (home / ".hermes/plugins/sayso").exists()


def test_the_hermes_plugin_needs_only_the_standard_library(home):
    path = saved(home / ".hermes/config.yaml", "plugins:\n  disabled: [sayso]\n")
    install("hermes")
    assert yaml.safe_load(path.read_text())["plugins"] == {"disabled": [], "enabled": ["sayso"]}
    program = [sys.executable, "-S", "-E", "-c", "import sayso.files; sayso.register"]
    subprocess.run(program, cwd=home / ".hermes/plugins", check=True)


def test_the_hermes_plugin_goes_to_the_profile_that_hermes_uses(home, monkeypatch):
    saved(home / ".hermes/active_profile", "work\n")
    for profile in ("work", "play"):
        (home / ".hermes/profiles" / profile).mkdir(parents=True)
    assert "profiles/work/config.yaml" in install("hermes")
    assert (home / ".hermes/profiles/work/plugins/sayso").is_dir() and not (home / ".hermes/plugins").exists()
    monkeypatch.setenv("HERMES_HOME", str(home / ".hermes/profiles/play"))
    assert "profiles/play/config.yaml" in install("hermes")


@pytest.mark.parametrize(
    ("host", "text"), [("claude", '{"disableAllHooks": true}'), ("gemini", '{"hooksConfig": {"enabled": false}}')]
)
def test_a_host_that_would_skip_the_hook_is_not_called_governed(home, host, text):
    path = saved(home / HOSTS[host][0], text)
    with pytest.raises(SaysoError, match="turns hooks off"):
        install(host)
    assert path.read_text() == text and "is not in" in install(host, "--undo")


def test_for_settings_with_comments_it_prints_what_to_add(home):
    saved(home / ".gemini/settings.json", '{\n  // mine\n  "theme": "dark"\n}')
    with pytest.raises(SaysoError) as refusal:
        install("gemini")
    (group,) = json.loads(str(refusal.value).partition("\n")[2])["hooks"]["BeforeTool"]
    assert "hook gemini" in group["hooks"][0]["command"]
