import asyncio
import json
import subprocess
import sys

import pytest

from adapters.model import AnthropicModel, ModelError, Request, ToolUse, model_id
from tests.standins.messages import Answer, MessagesStandIn, terminal, text, thinking
from tests.standins.server import STRANGE_ANSWERS

TOOLS = [{"name": "terminal", "description": "Run a command.", "input_schema": {"type": "object"}}]


@pytest.fixture
async def api():
    async with MessagesStandIn() as standin:
        yield standin


@pytest.fixture
async def model(api):
    model = AnthropicModel(api.api_key, api.url)
    yield model
    await model.close()


def user(*content):
    return {"role": "user", "content": [text(part) if isinstance(part, str) else part for part in content]}


def assistant(*blocks):
    return {"role": "assistant", "content": json.loads(json.dumps(blocks))}


def result(call_id):
    return {"type": "tool_result", "tool_use_id": call_id, "content": "ok"}


def ask(*messages, model="anthropic/claude-haiku-4", system="Be brief.", deadline=30):
    return Request(model, system, TOOLS, messages or [user("Hello")], deadline=deadline)


async def failure(model, request):
    with pytest.raises(ModelError) as caught:
        await model.reply(request)
    assert "\n" not in str(caught.value)
    return caught.value


async def test_journaled_blocks_carry_a_conversation_through_thinking_and_a_tool_call(api, model):
    api.script([thinking(), "Looking.", terminal("ls", reason="To see.")], "Done.")
    first = await model.reply(ask())
    (call,) = first.calls
    assert (first.text, call) == ("Looking.", ToolUse(call.id, "terminal", {"command": "ls", "reason": "To see."}))
    second = await model.reply(ask(user("Hello"), assistant(*first.blocks), user(result(call.id))))
    assert (second.text, second.calls, second.stop) == ("Done.", (), "end_turn")
    assert (api.requests[1].results, api.violations) == (["ok"], [])


async def test_the_prompt_is_cached_and_cached_tokens_count_as_input(api, model):
    api.script("Hi.")
    reply = await model.reply(ask())
    body = api.requests[0].body
    assert body["cache_control"] == body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert reply.input_tokens == len(json.dumps(body, separators=(",", ":"))) // 4


@pytest.mark.parametrize("stop", ["max_tokens", "refusal", "schema_enforcement_failed", "end_turn"])
async def test_a_call_in_a_reply_that_stopped_otherwise_is_neither_run_nor_left_open(api, model, stop):
    api.script(Answer([thinking(), "Removing.", terminal("rm -r /srv/ca")], stop), "Fine.")
    reply = await model.reply(ask())
    assert reply.calls == ()
    kept = [assistant(*reply.blocks)] if reply.blocks else []
    assert (await model.reply(ask(user("Hello"), *kept, user("Go on")))).text == "Fine."


@pytest.mark.parametrize("content", [[], ["\n"], [thinking("Hm.")]])
async def test_a_reply_that_says_nothing_has_no_blocks(api, model, content):
    api.script(content)
    assert (await model.reply(ask())).blocks == ()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("anthropic/claude-haiku-4", "claude-haiku-4-5"),
        ("anthropic/claude-sonnet-4.6", "claude-sonnet-4-6"),
        ("claude-haiku-5-5", "claude-haiku-5-5"),
        ("proxy/model-1.5", "proxy/model-1.5"),
    ],
)
def test_names_in_the_config_become_api_ids(name, expected):
    assert model_id(name) == expected


@pytest.mark.parametrize(
    ("status", "words"),
    [(429, "rate limit"), (500, "down"), (529, "overloaded"), (402, "No credit. Top up."), (None, "cannot be reached")],
)
async def test_a_failure_is_one_clear_line_and_the_next_call_works(api, model, status, words):
    api.fail(status, "No credit.\nTop up.", count=1 if status == 402 else 3)
    api.script("Back.")
    error = await failure(model, ask())
    assert words in str(error) and not error.history_refused
    assert (await model.reply(ask())).text == "Back."


async def test_a_brief_outage_goes_unnoticed(api, model):
    api.fail(529, count=2)
    api.script("Here.")
    assert (await model.reply(ask())).text == "Here."


async def test_a_long_rate_limit_is_reported_and_not_slept_through(api, model):
    api.fail(429, retry_after=900)
    assert "Try again in 900 s" in str(await failure(model, ask()))


async def test_a_silent_model_runs_into_the_deadline(api, model):
    api.script(Answer("Late.", hold=asyncio.Event()))
    assert "in time" in str(await failure(model, ask(deadline=0.05)))


@pytest.mark.parametrize("key", [None, " ", "sk-ant-wrong", "sk-ant-“pasted”", "sk-ant\nwrapped"])
async def test_a_missing_or_wrong_key_is_named(api, key):
    model = AnthropicModel(key, api.url)
    assert "ANTHROPIC_API_KEY" in str(await failure(model, ask()))
    assert not (await model.diagnose("claude-haiku-4"))[0].ok
    await model.close()


async def test_an_error_never_repeats_the_key(api, model):
    api.fail(403, f"{api.api_key} may not do that", count=1)
    assert api.api_key not in str(await failure(model, ask()))


async def test_an_unknown_model_is_named(model):
    assert "no model called claude-opus-9" in str(await failure(model, ask(model="claude-opus-9")))


async def test_a_history_that_is_too_long_is_flagged(api, model):
    api.context_tokens = 500
    assert (await failure(model, ask(user("word " * 1000)))).history_refused


async def test_a_history_that_changed_before_a_thinking_block_is_flagged(api, model):
    api.script([thinking("Hm."), "Hi."])
    history = user("Hello"), assistant(*(await model.reply(ask())).blocks), user("Again")
    assert (await failure(model, ask(*history, system="Be long."))).history_refused


async def test_text_that_is_not_unicode_does_not_break_a_conversation(api, model):
    api.script("Hi.")
    await model.reply(ask(user("caf\udce9 ☕")))
    assert api.requests[0].text == "caf? ☕"


async def test_diagnosis_tells_active_deprecated_and_retired_models_apart(api, model):
    api.models["claude-old"] = {"lifecycle": "deprecated", "retires_at": "2031-02-03T00:00:00Z"}
    api.models["claude-gone"] = {"lifecycle": "retired"}
    names = "anthropic/claude-haiku-4", "claude-old", "claude-gone", "claude-never"
    checks = [check for name in names for check in await model.diagnose(name)]
    assert [check.ok for check in checks] == [True, True, False, False]
    assert "2031-02-03" in checks[1].detail


@pytest.mark.parametrize("answer", STRANGE_ANSWERS)
async def test_an_address_that_is_not_the_api_is_named_as_the_cause(api, model, answer):
    api.answer_everything_with(*answer)
    error, [check] = await failure(model, ask()), await model.diagnose("claude-haiku-4")
    assert "ANTHROPIC_BASE_URL" in str(error)
    assert (check.ok, check.detail) == (False, str(error))


def test_the_sdk_is_not_imported_until_it_is_needed():
    program = "import sys, adapters.model as m; m.AnthropicModel('key'); sys.exit('anthropic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


CALL = {"type": "tool_use", "id": "toolu_1", "name": "terminal", "input": {}}


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ([user("Hi"), assistant(CALL), user("Well?")], "without `tool_result`"),
        ([user("Hi"), assistant(CALL), user("Well?", result("toolu_1"))], "must come first"),
        ([user(result("toolu_1"))], "must answer one"),
        ([user("Hi"), assistant(), user("Well?")], "non-empty"),
        ([user(" ")], "non-whitespace"),
        ([user("Hi"), assistant(text("So"))], "must end with a user"),
    ],
)
async def test_the_stand_in_refuses_what_the_api_refuses(api, model, messages, words):
    assert words in str(await failure(model, ask(*messages)))
    assert len(api.violations) == 1


async def test_the_stand_in_streams_what_the_sdk_can_assemble(api):
    import anthropic

    api.respond_with(lambda request: [thinking("Hm."), "On it.", terminal(request.text)])
    async with (
        anthropic.AsyncAnthropic(api_key=api.api_key, base_url=api.url) as client,
        client.messages.stream(model="claude-haiku-4-5", max_tokens=99, messages=[user("ls")]) as stream,
    ):
        thought, words, call = (await stream.get_final_message()).content
    assert (thought.thinking, words.text, call.input["command"]) == ("Hm.", "On it.", "ls")
