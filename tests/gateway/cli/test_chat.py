import signal
import sqlite3
from contextlib import closing

import pytest

from gateway import shell_user
from tests.shell import shell
from tests.stage import eventually
from tests.standins.messages import terminal
from tests.standins.server import PATIENCE


@pytest.fixture
def stage(stage):
    """With no key, since the model's SDK is slow to load in each new process."""
    stage.tokens = dict(stage.chat.env)
    stage.configure()
    (stage.workspace / "answer").write_text("42\n")
    return stage


def states(stage):
    return [proposal.state for proposal in stage.proposals]


def two_must_agree(stage, **approvals):
    people = {"ana": [stage.ana.account, shell_user.account()]}
    stage.configure(people=people, approvals={"quorum": 2, **approvals})


async def test_with_no_key_and_no_config_it_says_so_and_run_works(stage, tmp_path):
    env = {"SAYSO_HOME": str(tmp_path / "new" / "home"), "HOME": str(stage.workspace), "USER": "someone-else"}
    answer = stage.workspace / "answer"
    status, output = await stage.sayso("chat", input=f"\ufeff/run cat {answer}\r\n\nhello", env=env)
    assert status == 0
    assert "the defaults apply" in output
    assert "ANTHROPIC_API_KEY is not set" in output
    assert output.index("\n42\n") < output.index("The model needs a key")
    assert shell_user.account() in (await stage.sayso("sessions", "list", env=env))[1]


async def test_each_card_in_a_turn_takes_its_own_answer_and_the_agent_hears_the_reason(stage):
    (first, first_runs), (second, second_runs) = stage.counted("first"), stage.counted("second")
    stage.tokens |= stage.model.env
    stage.configure()
    stage.model.script(terminal(first), "It appends a line.", terminal(second), "Left **alone**.")
    _, output = await stage.sayso("chat", input="Tidy up.\nonce more, what does it do?\no\nd not today\n")
    assert (first_runs(), second_runs()) == (1, 0)
    assert output.index("It appends a line.") < output.index("Succeeded") < output.index("Left alone.")
    assert "not today" in stage.model.requests[-1].results[0]


async def test_only_an_answer_approves_and_every_way_of_giving_none_denies(stage):
    command, runs = stage.counted()
    script = f"/run {command}\n\n/run {command}\nyes\ny\nok\no please\n/pending\nn\n/run {command}\nexit\no\n"
    await stage.sayso("chat", input=script)
    status, output = await stage.sayso("chat", input=f"/run {command}")
    assert (status, runs(), states(stage)) == (0, 0, ["denied"] * 4)
    assert "[d]eny (Enter denies)" in output


async def test_session_ends_with_the_chat_and_always_does_not(stage):
    one, other = "/run mkdir -p .one", "/run mkdir -p .other"
    await stage.sayso("chat", input=f"{one}\ns\n{one}\n{other}\nA\n")
    _, output = await stage.sayso("chat", input=f"{other}\n{one}\n")
    assert states(stage) == ["succeeded", "succeeded", "denied"]
    assert output.index("No output, exit 0.") < output.index("mkdir -p .one") < output.index("[s]ession [a]lways [d]")


async def test_a_question_always_follows_its_own_card(stage):
    (older, older_runs), (newer, newer_runs) = stage.counted("older"), stage.counted("newer")
    _, output = await stage.sayso("chat", input=f"/run {older}\n/run {newer}\nd\no\n")
    assert output.rindex(newer) < output.rindex(older)
    assert (older_runs(), newer_runs()) == (1, 0)


async def test_a_scope_that_is_not_offered_approves_nothing(stage):
    (doomed := stage.workspace / "build").mkdir()
    _, output = await stage.sayso("chat", input=f"/run rm -rf {doomed}\na\n")
    assert "[a]lways" not in output
    assert "can be approved only" in output
    assert doomed.exists()


async def test_yolo_asks_nothing_and_still_obeys_deny_rules(stage):
    (allowed, runs), (denied, denied_runs) = stage.counted(), stage.counted("denied")
    stage.configure(approvals={"deny": ["*denied*"]})
    _, output = await stage.sayso("chat", "--yolo", input=f"/run {allowed}\n/run {denied}\n")
    assert (runs(), denied_runs(), states(stage)) == (1, 0, [])
    assert "Approvals are off" in output


async def test_a_second_chat_takes_its_own_seat_and_a_restarted_one_gets_its_card_back(stage):
    command, runs = stage.counted()
    await stage.start()
    async with shell(stage, "chat") as first:
        first.type(f"/run {command}\n")
        asked = await first.question()
        _, beside = await stage.sayso("chat", input=f"o\n/approve {asked}\n")
        assert "Decide it where its card was posted" in beside
    assert (runs(), states(stage)) == (0, ["pending"])
    _, output = await stage.sayso("chat", input="o\n")
    assert output.index(command) < output.index(f"Approve {asked}?")
    assert (runs(), states(stage)) == (1, ["succeeded"])


async def test_a_command_cut_short_by_a_crash_is_reported_and_not_run_again(stage):
    command, runs = stage.counted()
    async with shell(stage, "chat") as chat:
        chat.type(f"/run {command}; sleep 60\no\n")
        await eventually(runs)
    _, output = await stage.sayso("chat")
    assert "may have run" in output
    assert (runs(), states(stage)) == (1, ["interrupted"])


async def test_an_answer_after_expiry_is_too_late(stage):
    command, runs = stage.counted()
    stage.configure(approvals={"timeout": 2})
    async with shell(stage, "chat") as chat:
        chat.type(f"/run {command}\n")
        await chat.expect("expired with no decision")
        chat.type("o\n")
        chat.end_input()
        assert await chat.finish() == 0
    assert (runs(), states(stage)) == (0, ["expired"])


@pytest.mark.parametrize("kind", [None, "xterm"])
async def test_an_expired_card_offers_to_ask_again_once(stage, kind):
    command, runs = stage.counted()
    stage.configure(approvals={"timeout": 2})
    async with shell(stage, "chat", terminal=kind) as chat:
        chat.type(f"/run {command}\n")
        offer = await chat.expect(r"Ask again: (/again (\w+))")
        stage.configure(approvals={"timeout": 300})
        chat.type("/again\n" if kind else f"{offer[1]}\n")
        await chat.expect("echo ran >>")  # the frame may fold the path
        assert await chat.question() != offer[2]
        assert runs() == 0
        chat.type("o\n")
        await chat.expect("Succeeded")
        chat.type(f"{offer[1]}\n")
        await chat.expect("asked for already")
    assert chat.text.count("Expired:") == 1
    assert (runs(), states(stage)) == (1, ["expired", "succeeded"])


async def test_a_rollback_is_offered_after_a_run_and_goes_through_the_gate(stage):
    (change, _), (undo, undone) = stage.counted("change"), stage.counted("undo")
    stage.tokens |= stage.model.env
    stage.configure()
    stage.model.script(terminal(change, rollback_command=undo), "Changed.")
    script = f"Change it.\no\n/run {change}\no\n/rollback\n"
    _, output = await stage.sayso("chat", input=script)
    first, second = stage.proposals
    assert f"Roll back: /rollback {first.id}" in output
    assert f"{second.id} has nothing to roll back" in output
    _, output = await stage.sayso("chat", input=f"/rollback\n/rollback nonsense\n/rollback {first.id}\no\n/help\n")
    assert output.index("There is no card here") < output.index("no such card") < output.index("Approve ")
    assert output.index("/help List") < output.index("/rollback [id]")
    assert (undone(), states(stage)) == (1, ["succeeded"] * 3)


async def test_an_answer_meant_for_a_card_that_was_replaced_does_not_approve_the_new_one(stage):
    (old, _), (new, runs) = stage.counted("old"), stage.counted("new")
    await stage.start(approvals={"route": "ops"})
    async with shell(stage, "chat") as chat:
        chat.type(f"/run {old}\n")
        asked = await chat.question()
        await stage.chat.wait_for_card(stage.channel)
        await stage.quiet()
        await stage.chat.say(stage.bo, stage.channel, f"/edit {asked} {new}")
        await chat.expect(new)
        chat.type("o\n")
        await chat.expect(f"Too late for {asked}")
        assert await chat.question() != asked
        assert runs() == 0


async def test_a_script_waits_for_the_rest_of_a_routed_quorum(stage):
    command, runs = stage.counted()
    two_must_agree(stage, route="ops")
    await stage.start()
    async with shell(stage, "chat") as chat:
        chat.type(f"/run {command}\no\no\n/run cat answer\n")
        chat.end_input()
        await chat.expect("Waiting for bo or cy")
        await chat.expect("already counted")
        assert runs() == 0
        await stage.chat.click(stage.bo, await stage.chat.wait_for_card(stage.channel), "Approve")
        await chat.expect("Approved by ana and bo")
        await chat.expect("\n42\n")
        assert (await chat.finish(), runs()) == (0, 1)


async def test_the_end_of_input_denies_a_quorum_that_nobody_else_was_asked_to_fill(stage):
    command, runs = stage.counted()
    two_must_agree(stage)
    await stage.sayso("chat", input=f"/run {command}\no\n")
    assert (runs(), states(stage)) == (0, ["denied"])


async def test_interrupting_a_script_stops_its_command_and_drops_the_rest(stage):
    command, runs = stage.counted()
    async with shell(stage, "chat") as chat:
        chat.type(f"/run {command}; sleep 60\no\n/run {command}\no\n")
        await eventually(runs)
        chat.process.send_signal(signal.SIGINT)
        await chat.finish()
    assert (runs(), states(stage)) == (1, ["failed"])


@pytest.mark.parametrize("kind", ["xterm", "dumb"])
async def test_on_a_terminal_what_was_typed_ahead_approves_nothing(stage, kind):
    command, runs = stage.counted()
    async with shell(stage, "chat", terminal=kind) as chat:
        await chat.expect("›")
        chat.type(f"/run {command}\no\no\n")
        await chat.question()
        assert (runs(), states(stage)) == (0, ["pending"])
        chat.type("o\n")
        await chat.expect(r"Succeeded[\s\S]*›")
        await chat.press_ctrl_d()
        assert (await chat.finish(), runs()) == (0, 1)


async def test_on_a_terminal_a_line_begun_before_the_card_is_not_its_answer(stage):
    command, runs = stage.counted()
    async with shell(stage, "chat", terminal="xterm") as chat:
        await chat.expect("›")
        chat.type(f"/run {command}\no")
        await chat.expect("Send or clear this line")
        chat.type("\n")
        await chat.expect("approves nothing")
        await chat.question()
        chat.type("\x03")
        await chat.expect("Denied by")
    assert runs() == 0


async def test_on_a_terminal_a_vote_elsewhere_runs_it_with_progress_until_ctrl_c(stage):
    command, _ = stage.counted()
    async with shell(stage, "chat", terminal="xterm") as chat:
        await chat.expect("›")
        chat.type(f"/run {command}; echo 42; sleep 60\n")
        await stage.sayso("approvals", "approve", await chat.question())
        await chat.expect("\n42 *\n")
        chat.type("\x03")
        await chat.expect("stopped by")
        chat.type("/run echo ghp_0123456789abcdefghijABCDEFGHIJ012345\nquit\n")
        assert await chat.finish() == 0
    history = (stage.home.root / "history").read_text()
    assert command in history
    assert "ghp_" not in history


async def test_on_a_terminal_the_agents_reads_show_and_an_expired_card_takes_its_question_away(stage):
    command, runs = stage.counted()
    stage.tokens |= stage.model.env
    stage.configure(approvals={"timeout": 3})
    stage.model.script(terminal("cat answer"), terminal(command))
    async with shell(stage, "chat", terminal="xterm") as chat:
        await chat.expect("›")
        chat.type("Have a look.\n")
        await chat.expect(r"expired with no decision[\s\S]*›")
        await chat.press_ctrl_d()
        assert await chat.finish() == 0
    assert "$ cat answer" in chat.text
    assert (runs(), states(stage)) == (0, ["expired"])


async def test_on_a_terminal_a_locked_journal_ends_neither_the_chat_nor_its_command(stage):
    command, runs, release = stage.held()
    async with shell(stage, "chat", terminal="xterm") as chat:
        chat.type(f"/run {command}\n")
        await chat.question()
        chat.type("o\n")
        await eventually(runs)
        with closing(sqlite3.connect(stage.home.root / "state.db", timeout=PATIENCE)) as other:
            other.execute("BEGIN IMMEDIATE")
            chat.type("/status\n")
            await chat.expect("Nothing was done")
        release()
        await chat.expect("Succeeded")


async def test_closing_the_terminal_leaves_the_card_pending(stage):
    async with shell(stage, "chat", terminal="xterm") as chat:
        await chat.expect("›")
        chat.type(f"/run {stage.counted()[0]}\n")
        await chat.question()
        chat.process.send_signal(signal.SIGHUP)
        assert await chat.finish() == 0
    assert states(stage) == ["pending"]
