"""The hooks, given what each host sends. A hook runs nothing, so these commands are only text."""

import json
import signal
import sys

import pytest

from tests.lending import DELETION, ended

SHELL = {"claude": "Bash", "codex": "Bash", "gemini": "run_shell_command"}


async def answer(process):
    """The decision and its reason, or None where the hook says nothing."""
    status, output, errors = await ended(process)
    assert (status, errors) == (0, "")
    if not output:
        return None
    fields = json.loads(output)
    if "hookSpecificOutput" not in fields:
        return fields["decision"], fields["reason"]
    fields = fields["hookSpecificOutput"]
    assert fields["hookEventName"] == "PreToolUse"
    return fields["permissionDecision"], fields["permissionDecisionReason"]


@pytest.mark.parametrize("host", SHELL)
async def test_it_answers_allow_only_for_a_persons_yes(borrower, host):
    await borrower.start()
    assert await answer(await borrower.hook(host, SHELL[host], {"command": "kubectl get pods"})) is None
    approved = await borrower.hook(host, SHELL[host], {"command": DELETION, "description": "Clear the stuck pod"})
    assert "Clear the stuck pod" in (await borrower.decide("Approve")).history[0].text
    assert await answer(approved) == (None if host == "codex" else ("allow", "Approved in Sayso by bo."))
    denied = await borrower.hook(host, SHELL[host], {"command": DELETION})
    await borrower.decide("Deny", 2)
    decision, reason = await answer(denied)
    assert decision == "deny" and reason.startswith("BLOCKED: bo denied")
    await borrower.until_state("released", "denied")


async def test_routine_work_is_recorded_and_left_to_the_hosts_own_prompt(borrower, stage):
    await borrower.start()
    calls = [("Bash", {"command": "pytest"}), ("Bash", {"command": "./build.sh"})]
    calls += [("Write", {"file_path": "a.py", "content": ""}), ("Grep", {"pattern": "x"}), ("TodoWrite", {})]
    for tool, arguments in calls:
        assert await answer(await borrower.hook("claude", tool, arguments)) is None
    assert await answer(await borrower.hook("claude", "Bash", {"command": "pytest 2>&1"}, mode="acceptEdits")) is None
    outcomes = [one["outcome"] for one in stage.events("finished")]
    assert outcomes == [*["left_to_host"] * 3, "released", "left_to_host"]
    assert stage.proposals == []


async def test_what_is_grave_or_remote_or_has_no_prompt_before_it_goes_to_chat(borrower):
    await borrower.start()
    (borrower.project / "notes").symlink_to(borrower.home / ".ssh" / "id_rsa")
    calls = [
        ("claude", "default", "Bash", {"command": "rm -r build"}),
        ("claude", "default", "Bash", {"command": "kubectl scale deploy web --replicas 2"}),
        ("claude", "default", "Read", {"file_path": "~/.aws/credentials"}),
        ("claude", "default", "Read", {"file_path": "notes"}),
        ("claude", "default", "Grep", {"pattern": ".", "path": "~/.aws"}),
        ("claude", "bypassPermissions", "Bash", {"command": "pytest"}),
        ("claude", "someNewMode", "Bash", {"command": "pytest"}),
        ("claude", "acceptEdits", "Edit", {"file_path": "a.py", "old_string": "a", "new_string": "b"}),
        ("claude", "acceptEdits", "Bash", {"command": "sed -i s/a/b/ a.py"}),
        ("claude", "acceptEdits", "Bash", {"command": "echo a >a.py"}),
        ("claude", "bypassPermissions", "PowerShell", {"command": "kubectl delete pod web-0"}),
        ("gemini", None, "read_many_files", {"include": [f"{borrower.home}/.aws/"]}),
        ("codex", None, "apply_patch", {"command": "*** Begin Patch\n*** Add File: a.py\n+x\n*** End Patch"}),
        ("gemini", None, "run_shell_command", {"command": "pytest"}),
        ("gemini", None, "read_many_files", {"include": [f"{borrower.home}/.ssh/id_*"]}),
    ]
    for number, (host, mode, tool, arguments) in enumerate(calls, 1):
        process = await borrower.hook(host, tool, arguments, mode=mode)
        await borrower.decide("Deny", number)
        assert (await answer(process))[0] == "deny"


async def test_deny_rules_and_required_approvals_hold_whatever_the_host_would_do(borrower):
    await borrower.start(
        approvals={"deny": ["make *"]}, agent={"require_approval": [{"tool": "terminal", "match": "pytest*"}]}
    )
    assert (await answer(await borrower.hook("claude", "Bash", {"command": "make all"})))[0] == "deny"
    process = await borrower.hook("claude", "Bash", {"command": "pytest"})
    await borrower.decide("Approve")
    assert (await answer(process))[0] == "allow"


async def test_at_its_time_limit_or_a_signal_it_denies_and_cancels_the_card(borrower):
    await borrower.start()
    for number, ending in enumerate((signal.SIGTERM, signal.SIGINT, signal.SIGHUP), 1):
        process = await borrower.hook("claude", "Bash", {"command": DELETION})
        await borrower.card(number)
        process.send_signal(ending)
        assert (await answer(process))[0] == "deny"
    decision, reason = await answer(await borrower.hook("gemini", SHELL["gemini"], {"command": DELETION}, "--wait=2"))
    assert decision == "deny" and "within 2 seconds" in reason
    await borrower.until_state(*["cancelled"] * 4)


@pytest.mark.parametrize("host", SHELL)
async def test_every_failure_is_an_explicit_denial(borrower, host):
    call = json.dumps({"tool_name": SHELL[host], "tool_input": {"command": "ls"}})
    inputs = ["", "[]", "{}", call.replace('"ls"', "5"), call.replace("tool_input", "input"), call]
    processes = [await borrower.sayso("hook", host, input=text) for text in inputs]
    processes.append(await borrower.sayso("hook", host, input=call, env={"SAYSO_TOKEN": ""}))
    processes.append(await borrower.sayso("hook", host, "--wait", "soon", input=call))
    processes.append(await borrower.sayso("hook", host, "--wait", "1", input=None))
    for process in processes:
        decision, reason = await answer(process)
        assert decision == "deny" and reason.startswith("BLOCKED")


async def test_where_it_cannot_answer_it_exits_2_with_a_reason(borrower):
    unknown_host = await borrower.sayso("hook", "clod")
    no_stdout = await borrower.launch("sh", "-c", '"$0" -m gateway hook claude >&-', sys.executable)
    for process in (unknown_host, no_stdout):
        status, _, errors = await ended(process)
        assert status == 2 and errors.startswith("BLOCKED")


async def test_a_wrong_token_and_an_oversize_call_are_denied_with_the_cause(borrower, stage):
    await borrower.start()
    wrong = await borrower.hook("claude", "Bash", {"command": "ls"}, env={"SAYSO_TOKEN": "sayso_0"})
    assert "knows no such token" in (await answer(wrong))[1]
    huge = await borrower.hook("claude", "Write", {"file_path": "a", "content": "x" * 5_000_000})
    assert "over 4 MiB" in (await answer(huge))[1]
    assert [one["status"] for one in stage.events("access_refused")] == [401, 413]


async def test_it_loads_nothing_slow(borrower):
    await borrower.start()
    process = await borrower.hook("claude", "Bash", {"command": "ls"}, env={"PYTHONPROFILEIMPORTTIME": "1"})
    status, output, errors = await ended(process)
    _, _, after_start = errors.partition("| gateway\n")
    loaded = {line.rpartition("|")[2].strip() for line in after_start.splitlines()}
    assert (status, output) == (0, "") and "adapters.agents.client" in loaded
    assert not loaded & {"click", "typing", "ssl", "http", "hashlib", "governance", "encodings.idna", "subprocess"}


async def test_when_its_host_is_gone_it_cancels_the_card(borrower):
    await borrower.start()
    event = json.dumps({"tool_name": "Bash", "tool_input": {"command": DELETION}})
    pipeline = 'echo "$1" | "$0" -m gateway hook claude | (until [ -e gone ]; do sleep 0.05; done)'
    await borrower.launch("sh", "-c", pipeline, sys.executable, event)
    await borrower.card()
    (borrower.project / "gone").touch()
    await borrower.until_state("cancelled")
