"""The agent's loop, and its model on a bad day."""

import asyncio
from itertools import pairwise

import pytest

from tests.scenarios import any_platform
from tests.stage import eventually
from tests.standins.messages import Answer, terminal, thinking


@pytest.mark.parametrize("platform", ["telegram", "discord"])  # Slack has no such sign for bots.
async def test_a_typing_sign_shows_while_the_agent_works(stage):
    stage.model.script(Answer("Here.", hold=(thought := asyncio.Event())))
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Hello?")
    await stage.chat.wait_for_typing(stage.ops)
    thought.set()
    await stage.chat.wait_for_message(stage.ops, "Here.")


async def test_markdown_is_rendered_and_a_long_reply_is_split_with_nothing_lost(stage):
    lines = [f"Line {number} of a long story about disks." for number in range(250)]
    stage.model.script("# Disks\n\n**Full**: `/var` and a < b_c_d\n\n```sh\ndu -s *\n```", "\n\n".join(lines))
    await stage.start()
    short = await stage.say(stage.ana, stage.direct, "Briefly?")
    assert "Full: /var and a < b_c_d" in short
    assert "#" not in short
    assert stage.direct.messages[0].code == ("du -s *",)
    long = await stage.say(stage.ana, stage.direct, "At length?")
    assert [line for line in long.splitlines() if line] == lines
    assert len(stage.direct.messages) > 2


async def test_a_message_sent_while_the_agent_works_is_answered_next(stage):
    stage.model.script(Answer("First.", hold=(thought := asyncio.Event())), "Second.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "One.")
    await stage.model.wait_for_requests()
    await stage.chat.say(stage.bo, stage.ops, "Two.")
    await eventually(lambda: len(stage.events("turn")) == 2)
    thought.set()
    await stage.chat.wait_for_message(stage.ops, "Second.")
    assert stage.ops.text == "First.\nSecond."


async def test_stop_does_not_wait_for_the_model_and_its_late_reply_runs_nothing(stage):
    stage.model.script(Answer(terminal("touch marker"), hold=(thought := asyncio.Event())), "Here.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Go.")
    await stage.model.wait_for_requests()
    assert "Stopped" in await stage.say(stage.ana, stage.ops, "/stop")
    thought.set()
    assert await stage.say(stage.ana, stage.ops, "Hello?") == "Here."
    assert stage.files == []


async def test_an_outage_a_rate_limit_or_a_bad_key_gives_one_line_and_leaves_the_thread_usable(stage):
    await stage.start()
    for status, tries, cause in [(529, 3, "overloaded"), (429, 3, "rate limit"), (401, 1, "ANTHROPIC_API_KEY")]:
        stage.model.fail(status, count=tries)
        (line,) = (await stage.say(stage.ana, stage.ops, "Hello?")).splitlines()
        assert cause in line
    stage.model.script("Back.")
    assert await stage.say(stage.ana, stage.ops, "Hello?") == "Back."


@any_platform
async def test_an_outage_after_an_approval_loses_no_result_and_repeats_no_run(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    stage.model.fail(500)
    await stage.click(stage.bo, card, "Approve")
    assert await stage.say(stage.ana, stage.ops, "How did it go?") == "Carrying on."
    assert "exit 0" in stage.model.requests[-1].results[0]
    assert runs() == 1


@any_platform
async def test_max_turns_ends_a_loop_and_the_next_request_starts_a_new_count(stage):
    stage.model.respond_with(lambda request: terminal("echo again"))
    await stage.start(agent={"max_turns": 3})
    assert "3 steps" in await stage.say(stage.ana, stage.ops, "Loop.")
    assert len(stage.model.requests) == 3
    stage.model.script("Out of it.")
    assert await stage.say(stage.ana, stage.ops, "Go on.") == "Out of it."


@any_platform
async def test_soul_is_the_identity_and_each_request_extends_the_last_so_that_it_can_be_cached(stage):
    stage.home.soul.write_text("You are Atlas, keeper of the databases.")
    stage.model.script([thinking("Look."), terminal("echo a")], "One.", "Two.")
    await stage.start()
    await stage.say(stage.ana, stage.ops, "Hello.")
    await stage.say(stage.bo, stage.ops, "Again.")
    assert stage.model.requests[0].system.startswith("You are Atlas")
    for earlier, later in pairwise(stage.model.requests):
        assert (later.system, later.body["tools"]) == (earlier.system, earlier.body["tools"])
        assert later.messages[: len(earlier.messages)] == earlier.messages
        assert "cache_control" in later


@any_platform
async def test_a_changed_soul_or_tool_list_takes_effect_and_never_breaks_thinking_blocks(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(thinking("Ask first."), command)
    stage.model.respond_with(lambda request: [thinking("Simple."), "Here."])
    stage.home.soul.write_text("You are Atlas.")
    await stage.click(stage.bo, card, "Approve")
    assert await stage.say(stage.ana, stage.ops, "Who are you?") == "Here."
    assert stage.model.requests[-1].system.startswith("You are Atlas.")

    stage.configure(channels={"ops": {"trust": "L1"}})
    assert await stage.say(stage.ana, stage.ops, "And now?") == "Here."
    assert "terminal" not in stage.model.requests[-1].tool_names
    assert command in stage.model.requests[-1]
    assert (runs(), stage.model.refusals) == (1, [])


@any_platform
@pytest.mark.parametrize("context_tokens", [200_000, 30_000])
async def test_a_long_conversation_goes_on_and_remembers(stage, context_tokens):
    def respond(request):
        if not request.tool_names:
            return "The goal is apples." if "apples" in request else "There is no goal."
        return [thinking("Next."), "Read."]

    (stage.workspace / "pages").write_text("A long and quiet page of the log.\n" * 850)
    stage.model.context_tokens = context_tokens
    stage.model.respond_with(respond)
    await stage.start()
    await stage.say(stage.ana, stage.ops, "The goal is apples.")
    for _ in range(context_tokens // 6500):
        stage.model.script([thinking("Look."), terminal("cat pages")])
        assert await stage.say(stage.ana, stage.ops, "Next page.") == "Read."
    assert "apples" in stage.model.requests[-1]
    assert context_tokens < 200_000 or stage.model.refusals == []


@any_platform
async def test_a_malformed_argument_is_no_denial_and_the_corrected_call_runs(stage):
    stage.model.script(terminal("touch note", timeout="60"), terminal("touch note", timeout=60), "Done.")
    await stage.start()
    await stage.say(stage.ana, stage.ops, "Leave a note.")
    assert [request.results[0][:7] for request in stage.model.requests[1:]] == ["BLOCKED", "[exit 0"]
