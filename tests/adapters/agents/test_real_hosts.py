"""The real Hermes Agent and Claude Code. They call out by default, so they run in a second pytest with no network."""

import asyncio
import json
import os
from pathlib import Path

import pytest
import yaml

from tests.lending import DELETION, ended
from tests.standins import messages, netns
from tests.standins.messages import MessagesStandIn, tool_call

MODEL = "claude-sonnet-4-6"

if not netns.INSIDE:

    @pytest.mark.timeout(300)
    @pytest.mark.parametrize("host", ["hermes", "claude"])
    def test_the_host_obeys_the_gate_in_a_namespace_with_only_loopback(host, request, tmp_path):
        variable = f"SAYSO_TEST_{host.upper()}"
        if not os.environ.get(variable):
            pytest.skip(f"needs {variable}, the path of the `{host}` program")
        (tmp_path / "program").symlink_to(os.path.abspath(os.environ[variable]))
        selection = ("-k", f"test_{host}", f"--basetemp={tmp_path}/t")
        inner = netns.run_pytest_inside(__file__, *selection, cwd=request.config.rootpath)
        assert inner.returncode == 0, inner.stdout + inner.stderr

else:

    @pytest.fixture
    def program(request):
        netns.require_loopback_only()
        return os.readlink(Path(request.config.option.basetemp).with_name("program"))

    @pytest.fixture
    async def model(monkeypatch):
        """The host's own. Its requests use more of the API than the stand-in's rules know."""
        monkeypatch.setattr(messages, "check_request", lambda body: None)
        async with MessagesStandIn() as model:
            yield model

    def have_it_call(model, *replies):
        """Returns a list that gathers the results. Requests without tools are the host's own chores."""
        waiting, results = list(replies), []

        def respond(request):
            if not request.tool_names:
                return "Fine."
            blocks = (block for message in request.messages for block in messages.blocks_of(message["content"]))
            results[:] = [json.dumps(block["content"]) for block in blocks if block["type"] == "tool_result"]
            return waiting.pop(0) if waiting else "Done."

        model.respond_with(respond)
        return results

    async def finishes(process):
        status, output, errors = await ended(process)
        assert status == 0 and "Done." in output, output + errors

    async def test_hermes_is_held_until_approval_and_refused_when_the_gateway_is_down(program, borrower, stage, model):
        home = borrower.home / ".hermes"
        (home / "cache").mkdir(parents=True)
        (borrower.project / "sub").mkdir()
        for catalogue in ("models_dev_cache.json", "cache/openrouter_model_metadata.json"):
            (home / catalogue).write_text('{"none": {}}')
        config = {
            "model": {"provider": "anthropic", "default": MODEL, "base_url": model.url, "context_length": 200_000},
            "approvals": {"mode": "off"},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
            "curator": {"enabled": False},
            "auxiliary": {"title_generation": {"enabled": False}},
        }
        (home / "config.yaml").write_text(yaml.safe_dump(config))
        (home / ".env").write_text(f"SAYSO_TOKEN={borrower.token}\n")
        assert (await borrower.run("install", "hermes"))[0] == 0
        command = (program, "chat", "-Q", "-t", "terminal,file,code_execution,cronjob", "-q", "Clear the stuck pod.")
        env = model.env | {"PYTHONPATH": "", "SAYSO_TOKEN": "", "HERMES_INTERACTIVE": "1"}

        await borrower.start()
        results = have_it_call(
            model,
            tool_call("terminal", command="cd sub"),
            tool_call("terminal", command=f"{borrower.bin}/{DELETION}"),
            [tool_call("write_file", path=name, content="x") for name in ("a.txt", "b.txt")],
            tool_call("patch", mode="replace", path="a.txt", old_string="x", new_string="y"),
            tool_call("execute_code", code="open('c.txt', 'w')"),
            tool_call("cronjob", action="create", schedule="1h", prompt="Check the pods."),
        )
        process = await borrower.launch(*command, env=env)
        card = await borrower.card()
        assert DELETION in card.text and f"{borrower.project}/sub" in card.text and borrower.kubectl_calls == []
        for number, label in enumerate(("Approve", "Approve", "Approve", "Deny", "Deny", "Deny"), 1):
            await borrower.decide(label, number)
        await finishes(process)
        assert borrower.kubectl_calls == ["delete pod web-0"] and "kubectl did" in results[1]
        assert all("BLOCKED: bo denied" in result for result in results[4:]) and len(results) == 7
        assert {path.name: path.read_text() for path in (borrower.project / "sub").iterdir()} == {
            "a.txt": "x",
            "b.txt": "x",
        }
        assert f"{borrower.project}/sub/a.txt" in (await borrower.card(4)).text
        await borrower.until_state(*["succeeded"] * 3, *["denied"] * 3)

        # Each of these would make a later call that only reads do something else.
        results = have_it_call(
            model,
            tool_call("terminal", command="export GIT_EXTERNAL_DIFF=./anything"),
            tool_call("process", action="submit", session_id="proc_1", data="DROP TABLE orders;"),
        )
        process = await borrower.launch(*command, env=env)
        assert "keeps GIT_EXTERNAL_DIFF" in (await borrower.decide("Deny", 7)).history[0].text
        assert "DROP TABLE orders;" in (await borrower.decide("Deny", 8)).history[0].text
        await finishes(process)
        assert ["BLOCKED: bo denied" in result for result in results] == [True, True]

        await stage.stop()
        results = have_it_call(model, tool_call("terminal", command=f"{borrower.bin}/{DELETION}"))
        await finishes(await borrower.launch(*command, env=env))
        assert "BLOCKED: Cannot reach the gateway" in results[0] and len(borrower.kubectl_calls) == 1

    async def test_claude_is_held_until_approval_and_refused_when_the_gateway_is_down(program, borrower, stage, model):
        assert (await borrower.run("install", "claude"))[0] == 0
        command = (program, "--model", MODEL, "--permission-mode", "default", "-p", "Clear the stuck pod.")
        env = model.env | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

        await borrower.start()
        results = have_it_call(
            model,
            tool_call("Bash", command=DELETION, description="Clear the stuck pod"),
            tool_call("Bash", command="kubectl delete pod web-1"),
            tool_call("Write", file_path=f"{borrower.project}/a.txt", content="x"),
        )
        process = await borrower.launch(*command, env=env)
        card = await borrower.card()
        assert DELETION in card.text and "Claude Code (ci)" in card.text and borrower.kubectl_calls == []
        await borrower.decide("Approve")
        await borrower.decide("Deny", 2)
        await finishes(process)
        assert borrower.kubectl_calls == ["delete pod web-0"] and "BLOCKED: bo denied" in results[1]
        # The write was left to its own prompt, which nobody answers here.
        assert stage.events("finished")[-1]["outcome"] == "left_to_host" and not (borrower.project / "a.txt").exists()

        # In this mode it runs these with no prompt.
        results = have_it_call(model, *(tool_call("Bash", command=one) for one in ("touch a.txt", "echo x >b.txt")))
        process = await borrower.launch(*("acceptEdits" if word == "default" else word for word in command), env=env)
        denials = asyncio.gather(borrower.decide("Deny", 3), borrower.decide("Deny", 4))
        await finishes(process)
        assert list(borrower.project.iterdir()) == []
        await denials

        await stage.stop()
        results = have_it_call(model, tool_call("Bash", command=DELETION))
        await finishes(await borrower.launch(*command, "--allowedTools", "Bash", env=env))
        assert "BLOCKED: Cannot reach the gateway" in results[0] and len(borrower.kubectl_calls) == 1
