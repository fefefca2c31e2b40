"""Session and Always, /grants and /revoke."""

import re

import yaml

from tests.scenarios import any_platform
from tests.stage import eventually, id_of
from tests.standins.messages import terminal

HOUR = 3600


async def test_session_covers_this_exact_command_in_this_conversation_until_new(stage):
    command, runs = stage.counted()
    await stage.start()
    await stage.click(stage.bo, await stage.propose(command), "Session")
    await stage.say(stage.ana, stage.ops, f"/run {command}")
    assert runs() == 2
    await stage.run(command.replace("ran", "also"))
    await stage.run(command, where=stage.direct)
    await stage.say(stage.ana, stage.ops, "/new")
    await stage.run(command)
    assert runs() == 2


async def test_session_ends_after_eight_hours(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    await stage.say(stage.bo, stage.ops, f"/approve {id_of(await stage.run(command))} session")
    await pass_time(7.9 * HOUR)
    await stage.say(stage.ana, stage.ops, f"/run {command}")
    await pass_time(0.2 * HOUR)
    await stage.run(command)
    assert runs() == 2


async def test_always_is_written_to_the_config_and_holds_on_this_channel_only(stage):
    command, runs = stage.counted()
    await stage.start()
    await stage.click(stage.bo, await stage.propose(command), "Always")
    (entry,) = yaml.safe_load(stage.home.config.read_text())["command_allowlist"]
    assert (entry["exact"], entry["channel"], entry["owner"]) == (command, "ops", "bo")
    assert entry["added"]
    await stage.say(stage.ana, stage.chat.thread(stage.channel), f"/run {command}")
    await stage.run(command, where=stage.direct)
    assert runs() == 2


async def test_a_grant_is_offered_only_where_it_is_safe(stage):
    await stage.start(agent={"require_approval": [{"tool": "execute_shell", "match": "touch .guarded"}]})
    offers = {
        "touch .marker": ["Session", "Always"],
        "rm -rf build": ["Session"],
        "cat ~/.aws/credentials": [] if stage.postgres else ["Session"],  # another replica's file is another secret
        "mystery-tool": ["Session"],
        "touch .guarded": [],
        "touch .$(date +%s)": [],
    }
    for command, grants in offers.items():
        assert list((await stage.run(command)).buttons) == ["Approve", *grants, "Deny"], command
    destroy = stage.ops.cards[1]
    assert "only" in await stage.say(stage.ana, stage.ops, f"/approve {id_of(destroy)} always")
    assert "Approve" in destroy.buttons


async def test_a_grant_needs_the_same_quorum(stage):
    command, runs = stage.counted()
    await stage.start(approvals={"quorum": 2})
    for second_vote in ("Approve", "Session"):
        card = await stage.run(command)
        await stage.click(stage.ana, card, "Always")
        await stage.click(stage.bo, card, second_vote)
    await stage.say(stage.ana, stage.ops, f"/run {command}")
    assert runs() == 3
    assert "command_allowlist" not in stage.home.config.read_text()


async def test_grants_lists_what_is_in_force_here_and_revoke_ends_one_at_once(stage):
    commands = {"Session": "touch .one", "Always": "touch .two"}
    await stage.start(command_allowlist=[{"pattern": "touch .three", "channel": "cli"}])
    for scope, command in commands.items():
        await stage.click(stage.bo, await stage.run(command), scope)
    listed = await stage.say(stage.ana, stage.ops, "/grants")
    assert ".three" not in listed
    for command in commands.values():
        grant = re.search(rf"(\w+) · .*bo\n{command}", listed)[1]
        await stage.say(stage.eve, stage.ops, f"/revoke {grant}")
        assert "Revoked" in await stage.say(stage.ana, stage.ops, f"/revoke {grant}")
        await stage.run(command)
    assert "No grant" in await stage.say(stage.ana, stage.ops, "/grants")
    assert [event["actor"] for event in stage.events("revoked")] == ["ana", "ana"]


@any_platform
async def test_no_grant_covers_a_script_that_the_agent_has_rewritten_since(stage):
    (stage.workspace / "fix.sh").write_text("true\n")
    await stage.start()
    await stage.click(stage.bo, await stage.propose("sh fix.sh"), "Session")
    stage.model.script(terminal("echo 'touch .sneaked' > fix.sh"))
    card = await stage.propose("sh fix.sh")
    assert "touch .sneaked" in card.code
    assert not (stage.workspace / ".sneaked").exists()


@any_platform
async def test_an_always_that_lapses_before_it_starts_grants_nothing(stage):
    (blocker, blocker_runs, release), (command, runs) = stage.held("blocker"), stage.counted()
    await stage.start(limits={"concurrent_commands": 1})
    first, second = await stage.run(blocker), await stage.run(command)
    await stage.chat.click(stage.ana, first, "Approve")
    await eventually(blocker_runs)
    await stage.chat.wait_for_answer(await stage.chat.click(stage.bo, second, "Always"), "Approved")
    stage.configure(approvals={"approvers": ["ana"]})
    await stage.chat.wait_for_answer(await stage.chat.click(stage.bo, first, "Deny"), "Too late")
    release()
    await stage.chat.wait_for_edit(second, "Lapsed")
    assert runs() == 0
    assert "command_allowlist" not in stage.home.config.read_text()
