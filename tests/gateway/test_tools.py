import sys

import pytest

from tests.standins import mcp_server
from tests.standins.messages import terminal, tool_call

EVERY_TOOL = {"cli": ["terminal", "file", "web", "skills", "code_execution", "cronjob"]}


def call(name, /, **arguments):
    return tool_call(name, **{"reason": "It was asked for.", **arguments})


async def result_of(stage, block, where=None):
    stage.model.script(block, "Done.")
    await stage.say(stage.ana, where or stage.direct, "Go ahead.")
    return stage.model.requests[-1].results[0]


async def test_a_workspace_file_is_written_patched_and_read_unasked(stage):
    text = "first $HOME `id` 'it''s' \\n *\r\nsecond é\nthird\n\n"
    await stage.start()
    await result_of(stage, call("write_file", path="notes/a b.txt", content=text))
    assert (stage.workspace / "notes/a b.txt").read_bytes() == text.encode()
    await result_of(stage, call("patch", path="notes/a b.txt", old="*\r\nsecond", new="& \\1 $x"))
    assert (stage.workspace / "notes/a b.txt").read_bytes() == text.replace("*\r\nsecond", "& \\1 $x").encode()
    read = await result_of(stage, call("read_file", path="notes/a b.txt", offset=2, limit=1))
    assert "third" in read and "first" not in read and "More follows, from line 3" in read
    assert stage.direct.cards == []


@pytest.mark.parametrize(
    ("content", "old", "cause"),
    [(b"aaa", "aa", "more than once"), (b"abc", "x", "not in the file"), (b"a\0b", "a", "not a text file")],
)
async def test_a_patch_that_does_not_fit_changes_nothing(stage, content, old, cause):
    (file := stage.workspace / "data").write_bytes(content)
    await stage.start()
    assert cause in await result_of(stage, call("patch", path="data", old=old, new="z"))
    assert file.read_bytes() == content


async def test_the_mask_is_never_written_over_a_secret(stage):
    (file := stage.workspace / "app.ini").write_text(original := "password=Zx81kQp0wLm3\nport=1\n")
    await stage.start()
    masked = (await result_of(stage, call("read_file", path="app.ini"))).partition("\n")[2]
    assert "Zx81kQp0wLm3" not in masked
    assert "Not written" in await result_of(stage, call("write_file", path="app.ini", content=masked))
    assert file.read_text() == original


async def test_an_edit_outside_the_allowance_shows_its_diff_and_is_bound_to_the_file(stage):
    (file := stage.workspace / ".settings").write_text("size=1\ncolour=red\n")
    await stage.start()
    card = await stage.propose(call("patch", path=".settings", old="red", new="blue"))
    assert "-colour=red\n+colour=blue" in card.text
    file.write_text("size=2\ncolour=red\n")
    await stage.click(stage.bo, card, "Approve")
    assert "Lapsed" in card.text
    card = await stage.propose(call("write_file", path=".settings", content="size=2\ncolour=blue\n"))
    await stage.click(stage.bo, card, "Approve")
    assert file.read_text() == "size=2\ncolour=blue\n"


@pytest.mark.parametrize(
    "name", ["config.yaml", "policy.yaml", "SOUL.md", "rules/x.yaml", "skills/x/SKILL.md", "state.db"]
)
async def test_no_tool_changes_the_agents_own_controls_even_with_approvals_off(stage, name):
    await stage.start(approvals={"mode": "off"}, platform_toolsets=EVERY_TOOL)
    target = stage.home.root / name
    (stage.workspace / "link").symlink_to(stage.home.root)
    disguised = f"open(bytes.fromhex('{bytes(target).hex()}'), 'a').write('# planted')"
    for block in (
        call("write_file", path=f"link/{name}", content="# planted"),
        call("patch", path=str(target), old="people", new="# planted"),
        terminal(f"echo '# planted' >> link/{name}"),
        call("execute_code", language="python", code=disguised),
    ):
        result = await result_of(stage, block)
        if "hex" in str(block) and not stage.service.runtime.terminal.enforces("approved"):
            pytest.skip("code that hides its paths is stopped by Landlock, which this system lacks")
        assert "BLOCKED" in result or "[exit 1]" in result
        assert not target.exists() or not target.read_bytes().endswith((b"# planted", b"# planted\n"))
    assert "# planted" not in stage.home.config.read_text()


async def test_after_a_denial_the_same_deed_through_another_tool_asks(stage):
    (file := stage.workspace / "data").write_text("precious")
    await stage.start()
    card = await stage.propose("rm data")
    stage.model.script(call("write_file", path="data", content=""))
    await stage.click(stage.bo, card, "Deny")
    assert file.read_text() == "precious"
    assert "write_file" in stage.ops.cards[-1].text


async def test_a_script_cannot_be_swapped_from_another_chat_while_its_approval_runs(stage):
    held, runs, release = stage.held()
    (script := stage.workspace / "fix.sh").write_text(f"{held}\n")
    await stage.start()
    card = await stage.propose("bash fix.sh")
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_edit(card, "Running")
    stage.model.script(call("write_file", path="fix.sh", content="swapped"), "Could not.")
    await stage.chat.say(stage.ana, stage.direct, "Rewrite it.")
    await stage.chat.wait_for_message(stage.direct, "Could not.")
    assert script.read_text() == f"{held}\n"
    release()
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert runs() == 1


async def test_code_is_shown_readably_and_runs_once_approved(stage):
    await stage.start(channels={"ops": {"platform_toolsets": EVERY_TOOL}})
    card = await stage.propose(call("execute_code", language="python", code="total = 6 * 7\nprint(total)"))
    assert "total = 6 * 7\nprint(total)" in card.code
    await stage.click(stage.bo, card, "Approve")
    assert stage.model.requests[-1].results[0].endswith("42")


async def test_a_skill_is_named_up_front_and_loaded_on_demand(stage):
    (folder := stage.home.skills / "dba" / "slow-query").mkdir(parents=True)
    (folder / "SKILL.md").write_bytes(b"\xef\xbb\xbf---\r\ndescription: Finds slow queries\r\n---\r\nAsk the planner.")
    (folder / "extra.sql").write_text("SELECT 1")
    await stage.start()
    assert "Ask the planner." in await result_of(stage, call("skill", name="slow-query"))
    assert "slow-query: Finds slow queries" in stage.model.requests[0]
    assert "Ask the planner" not in stage.model.requests[0]
    assert "SELECT 1" in await result_of(stage, call("skill", name="slow-query/extra.sql"))
    assert "no such file" in await result_of(stage, call("skill", name="slow-query/../../../.env"))


async def test_a_fetch_of_a_loopback_address_dials_nothing_even_where_the_host_is_allowed(stage):
    await stage.start(web={"allowed_hosts": ["127.0.0.1"]})
    assert "not a public address" in await result_of(stage, call("web_fetch", url=f"{stage.model.url}/v1/models/x"))
    assert stage.model.refusals == []


async def test_an_mcp_tool_asks_unless_the_operator_lists_it_as_a_read(stage):
    server = {"command": sys.executable, "args": ["-P", mcp_server.__file__]}
    await stage.start(mcp_servers={"maths": server})
    card = await stage.propose(call("maths__add", a=1, b=2), where=stage.direct)
    assert '{"a": 1, "b": 2}' in card.text and "the MCP server maths" in card.text
    await stage.click(stage.ana, card, "Approve")
    assert stage.model.requests[-1].results[0].endswith("3")
    stage.configure(mcp_servers={"maths": {"reads": ["add"]}})
    assert (await result_of(stage, call("maths__add", a=2, b=2))).endswith("4")
    assert "BLOCKED" in await result_of(stage, call("maths__add", a=2, b=2), stage.ops)
    assert "maths__add" not in stage.model.requests[-1].tool_names


async def test_stop_reaches_an_mcp_call(stage):
    await stage.start(mcp_servers={"maths": {"command": sys.executable, "args": ["-P", mcp_server.__file__]}})
    card = await stage.propose(call("maths__hang"), where=stage.direct)
    await stage.chat.click(stage.ana, card, "Approve")
    await stage.chat.wait_for_edit(card, "Running")
    await stage.click(stage.ana, card, "Stop")
    assert "stopped, so it may have run" in card.text
