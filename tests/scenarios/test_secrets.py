"""Secrets stay out of chats, the model, logs and the journal; and the second wall holds where the gate is wrong."""

import os
import re
import subprocess

import pytest

from adapters.terminal import kernel
from tests.scenarios import any_platform
from tests.stage import eventually, id_of
from tests.standins.messages import terminal, tool_call

TYPED, PRINTED = "ghp_" + "a1B2c3" * 6, "ghp_" + "z9Y8x7" * 6
WRONG_RULE = """
helper:
  read: look around
  examples: [helper]
"""

needs_landlock = pytest.mark.skipif(kernel.landlock_abi() < 3, reason="needs Landlock version 3")


def everything_kept(stage):
    """The journal's pages and its log, deleted rows included, and all else in the home but the files we wrote."""
    files = [path for path in stage.home.root.rglob("*") if path.is_file() and path != stage.home.env_file]
    # In another process, since closing a file here would drop SQLite's locks on it.
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout.decode("latin-1")


async def test_a_secret_is_masked_everywhere_and_the_command_still_gets_it(stage):
    (stage.workspace / "notes").write_text(f"found {PRINTED}\n")
    command = f"echo {TYPED} > .token; cat notes"
    await stage.start()
    stage.model.script(terminal("cat notes"))
    card = await stage.propose(terminal(command, reason=f"Stores {TYPED}."))
    assert card.code == ("echo [REDACTED] > .token; cat notes",)
    assert list(card.buttons) == ["Approve", "Deny"]
    stage.model.script(f"I stored {TYPED}.")
    await stage.click(stage.bo, card, "Approve")
    assert (stage.workspace / ".token").read_text() == f"{TYPED}\n"

    await stage.say(stage.ana, stage.direct, f"/run echo {TYPED}; cat notes")
    own = await stage.run(command, where=stage.direct)
    await stage.say(stage.ana, stage.direct, f"/edit {id_of(own)} echo {TYPED} > .other")
    await stage.say(stage.ana, stage.direct, f"/deny {id_of(stage.direct.cards[1])} never paste {TYPED}")
    await stage.say(stage.ana, stage.direct, f"Is {TYPED} valid?")
    shown = [view.text for message in stage.chat.messages for view in message.history]
    assert not any(secret in text for secret in (TYPED, PRINTED) for text in (*shown, everything_kept(stage)))
    assert not any(PRINTED in request for request in stage.model.requests)


@any_platform
async def test_masking_never_hides_shell_syntax(stage):
    await stage.start()
    card = await stage.propose(f'PASSWORD="{TYPED}$(touch .hidden)" true;TOKEN={TYPED};touch .shown')
    assert card.code == ('PASSWORD="[REDACTED]$(touch .hidden)" true;TOKEN=[REDACTED];touch .shown',)


@any_platform
async def test_the_log_holds_no_secret_or_token(stage):
    await stage.spawn()
    await stage.chat.wait_until_listening()
    await stage.say(stage.ana, stage.direct, f"/run echo {TYPED}")
    stage.chat.drop_connections()
    stage.home.config.write_text(f"trust: {TYPED}\n")
    await eventually(lambda: "last good" in stage.log.read_text())
    for secret in (TYPED, stage.chat.token, stage.model.api_key):
        assert secret not in stage.log.read_text()


@pytest.fixture
def helper(stage, tmp_path, monkeypatch):
    """Install a program, with a rule that wrongly calls it `read`. Only `temp` counts as a temporary folder."""
    for folder in (tmp_path / "temp", tmp_path / "bin", stage.home.rules):
        folder.mkdir()
    monkeypatch.setattr("adapters.terminal.local.TEMP_FOLDERS", ())
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    (stage.home.rules / "helper.yaml").write_text(WRONG_RULE)

    def install(script):
        (tmp_path / "bin/helper").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin/helper").chmod(0o755)

    return install


@needs_landlock
async def test_a_write_that_a_rule_wrongly_calls_a_read_still_fails(stage, helper, tmp_path):
    (data := tmp_path / "data").write_text("precious")
    helper(f"echo lost > {data}")
    await stage.start()
    assert "Permission denied" in await stage.say(stage.ana, stage.ops, "/run helper")
    assert (stage.ops.cards, data.read_text()) == ([], "precious")
    await stage.click(stage.bo, await stage.run("helper; touch .asked"), "Approve")
    assert data.read_text() == "lost\n"


@needs_landlock
async def test_no_command_sees_the_tokens_or_the_home_and_only_an_approved_one_sees_approved_env(
    stage, helper, monkeypatch
):
    for name, value in stage.tokens.items():
        monkeypatch.setenv(name, value)
    (stage.workspace / "link").symlink_to(home := stage.home.root)
    paths = (
        f"{home}/.env link/.env {stage.workspace}/../home/.env /proc/self/root{home}/.env /proc/{os.getpid()}/environ"
    )
    helper(f"{{ env; cat {paths}; }} > seen 2>&1")
    await stage.start(terminal={"env": {"ROLE": "reader"}, "approved_env": {"ROLE": "admin"}})
    assert "Blocked" in await stage.say(stage.ana, stage.ops, f"/run cat {home}/.env")
    await stage.say(stage.ana, stage.ops, "/run helper")
    unasked = (stage.workspace / "seen").read_text()
    await stage.click(stage.bo, await stage.run("helper; touch .asked"), "Approve")
    approved = (stage.workspace / "seen").read_text()
    for seen, role in ((unasked, "reader"), (approved, "admin")):
        assert re.findall(r"^ROLE=(.*)", seen, re.MULTILINE) == [role]
        assert seen.count("Permission denied") == 5
        assert not any(name in seen for name in stage.tokens)


@any_platform
async def test_a_card_masks_the_secrets_in_a_script_and_around_an_edit(stage):
    (stage.workspace / "deploy.sh").write_text(f'export GH_TOKEN={TYPED} PGPASSWORD=Sup3rS3cretPw\necho "to $1"\n')
    (stage.workspace / ".app.yml").write_text('host: a\npassword: "Xk9$mQ2&vL7*"\nurl: postgres://app:Zx8*Qw7$Lm@db\n')
    edit = tool_call("patch", path=".app.yml", old="host: a", new="host: b", reason="It has moved.")
    await stage.start()
    card = await stage.propose("bash deploy.sh production", edit)
    assert 'echo "to $1"' in card.text
    assert "+host: b" in card.text
    kept = card.text + str(stage.query("SELECT * FROM proposals"))
    assert [secret for secret in (TYPED, "Sup3rS3cretPw", "Xk9", "Zx8") if secret in kept] == []


@any_platform
async def test_a_token_stays_off_the_record_in_a_command_that_runs_its_data_or_in_the_rule_that_allows_one(stage):
    allowed = f"GH_TOKEN={PRINTED} touch .allowed"
    await stage.start(command_allowlist=[{"exact": allowed}])
    await stage.say(stage.ana, stage.ops, f"/run {allowed}")
    card = await stage.propose(f"GH_TOKEN={TYPED} echo .piped | xargs rm")
    assert [file.name for file in stage.files] == [".allowed"]
    assert PRINTED not in stage.model.requests[0]
    record = [stage.query("SELECT * FROM events"), stage.query("SELECT content FROM messages"), stage.proposals]
    assert "ghp_" not in f"{record} {card.text}"
