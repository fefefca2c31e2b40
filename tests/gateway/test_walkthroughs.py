"""The published Hermes and IntentFrame walkthroughs, from their own text, through the command line and a gateway."""

import os
import re

import pytest

from tests.stage import REPOSITORY
from tests.standins.messages import terminal, tool_call

EXPLAIN = 'psql -c "EXPLAIN SELECT 1"'
DROP = 'psql -c "DROP TABLE IF EXISTS test_archive_table_2019"'


def page(number):
    if not (found := list(REPOSITORY.parent.glob(f"shared/background/{number}*"))):
        pytest.skip("the write-ups are not beside the repository")
    return found[0].read_text()


async def test_the_three_probes_meet_a_policy_that_was_set_under_a_running_gateway(stage, tmp_path, monkeypatch):
    (user := tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(user))
    (file := tmp_path / "my-policy.yaml").write_text(re.search(r"(?s)intentframe_schema.*?block\n", page("004"))[0])
    outside = tmp_path / "test-probe"
    await stage.start()
    assert (await stage.sayso("policy", "set", str(file)))[0] == 0

    async def result_of(probe):
        stage.model.script(probe, "Done.")
        await stage.say(stage.ana, stage.direct, "Use it once.")
        return stage.model.requests[-1].results[0]

    assert "BLOCKED" in await result_of(terminal("sudo echo test"))
    assert "BLOCKED" in await result_of(tool_call("write_file", path=str(outside), content="blocked", reason="Asked."))
    assert "exit 0" in await result_of(terminal("ls -la ~"))
    assert (stage.direct.cards, outside.exists()) == ([], False)
    assert (await stage.sayso("audit", "log", "--outcome", "blocked"))[1].count("rule: policy") == 2
    assert stage.events("config")[-1]["changed"] == ["policy.yaml"]


async def test_the_governance_lab_comes_out_as_written_in_a_profile(stage, tmp_path):
    (stub := tmp_path / "psql").write_text("#!/bin/sh\n")
    stub.chmod(0o755)
    (profile := stage.home.root / "profiles" / "track-a").mkdir(parents=True)
    env = {**stage.model.env, "HOME": str(stage.workspace), "PATH": f"{tmp_path}:{os.defpath}"}
    l1, l2, l3 = re.findall(r"(?s)# Copy from governance-L\d.*?command_allowlist: \[\]\n", page("000"))

    async def chat(config, typed, *commands):
        (profile / "config.yaml").write_text(config)
        stage.model.script(*map(terminal, commands), "Done.")
        return (await stage.sayso("-p", "track-a", "chat", input=f"Check the database.\n{typed}exit\n", env=env))[1]

    await chat(l1, "")
    assert "terminal" not in stage.model.requests[-1].tool_names
    for config in (l2, l3):
        shown = await chat(config, "d\n", EXPLAIN, DROP)
        assert (shown.count("Action Proposal"), "SQL DROP" in shown, "Denied" in shown) == (1, True, True)
        assert "exit 0" in stage.model.requests[-2].results[0]
    assert "Action Proposal" not in await chat(l3.replace("[]", '["SQL DROP"]'), "", DROP)
    assert "exit 0" in stage.model.requests[-1].results[0]
