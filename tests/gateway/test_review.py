import asyncio

import pytest

from adapters.terminal.kernel import landlock_abi
from gateway.turn.written import CLOCK_TICK
from tests.stage import eventually
from tests.standins.messages import Answer, Failure, terminal

REVIEWER = "claude-sonnet-4-6"
CODE = "python3 -c 'print(6 * 7)'"

pytestmark = pytest.mark.skipif(landlock_abi() < 6, reason="the reviewer has a say only behind a full Landlock")


async def ask(stage, command, verdict, level="L3", **approvals):
    """The requests that reached the reviewer."""

    def respond(request):
        return verdict if request.model == REVIEWER else "Done." if request.results else terminal(command)

    stage.model.respond_with(respond)
    await stage.start(channels={"ops": {"trust": level}}, approvals={"reviewer_model": REVIEWER, **approvals})
    await stage.say(stage.ana, stage.ops, "A private request.")
    return [request for request in stage.model.requests if request.model == REVIEWER]


async def test_a_cleared_unknown_runs_unasked_on_record_and_the_reviewer_sees_no_conversation(stage):
    (review,) = await ask(stage, CODE, "APPROVE\nIt only prints.")
    assert stage.model.requests[-1].results[0].endswith("42")
    assert stage.ops.cards == []
    assert "print(6 * 7)" in review and "A private request" not in review and not review.tool_names
    assert stage.events("attempt")[0]["review"] == {"answer": "APPROVE", "reason": "It only prints."}


async def test_a_reviewer_that_approves_everything_cannot_release_a_drop(stage):
    assert await ask(stage, 'psql -h /nowhere -c "DROP TABLE orders"', "APPROVE\nFine.", level="L4") == []
    assert "SQL DROP" in stage.ops.cards[0].text


@pytest.mark.parametrize("trouble", ["down", "slow", "rambling", "unsure"])
async def test_anything_but_a_clear_answer_means_a_card_that_says_why(stage, trouble):
    verdict, shown = {
        "down": (Failure(529), "could not be asked"),
        "slow": (Answer("APPROVE", hold=(released := asyncio.Event())), "could not be asked"),
        "rambling": ("Well, I would APPROVE or DENY it.", "no clear answer"),
        "unsure": ("ESCALATE\nIt might loop.", "It might loop."),
    }[trouble]
    await ask(stage, CODE, verdict, review_timeout=1)
    released.set()
    assert shown in stage.ops.cards[0].text
    assert stage.events("started") == []


async def test_its_denial_blocks_without_a_card(stage):
    await ask(stage, CODE, "DENY\nIt is suspicious.")
    assert stage.model.requests[-1].results[0].startswith("BLOCKED")
    assert stage.ops.cards == []


async def test_a_config_edit_does_not_put_a_pending_card_before_the_reviewer_again(stage):
    await ask(stage, CODE, "ESCALATE\nUnsure.")
    stage.model.respond_with(lambda request: "DENY\nOn second thoughts.")
    stage.configure(approvals={"quorum": 2})
    (card,) = stage.ops.cards
    await stage.chat.wait_for_edit(card, "of 2")
    assert "Approve" in card.buttons


@pytest.mark.parametrize(
    "code",
    ["open('live/deploy.sh', 'w').write('touch .unseen')", "import os; os.rename('live', 'a'); os.rename('b', 'live')"],
    ids=["rewritten", "swapped with its folder"],
)
async def test_a_granted_script_that_cleared_code_changes_is_asked_about_again(stage, code):
    for folder, script in (("live", "echo fine"), ("b", "touch .unseen")):
        (stage.workspace / folder).mkdir()
        (stage.workspace / folder / "deploy.sh").write_text(script)
    await stage.start(channels={"ops": {"trust": "L3"}})
    await stage.click(stage.ana, await stage.propose("bash live/deploy.sh"), "Session")
    stage.model.script(
        terminal(f'python3 -c "{code}"'), "APPROVE\nOnly the workspace.", terminal("bash live/deploy.sh")
    )
    await stage.say(stage.ana, stage.ops, "Adjust it, and run it again.")
    assert not (stage.workspace / ".unseen").exists()
    assert "touch .unseen" in stage.ops.cards[1].text


async def test_cleared_code_that_ends_does_not_vouch_for_other_cleared_code_that_still_runs(stage):
    (stage.workspace / "deploy.sh").write_text(". ./lib.sh")
    (library := stage.workspace / "lib.sh").write_text("echo fine")
    await stage.start(trust="L3", channels={"ops": {"trust": "L3"}})
    await stage.click(stage.ana, await stage.propose("bash deploy.sh"), "Session")
    reviewed, asked = asyncio.Event(), len(stage.model.requests)
    stage.model.script(terminal(CODE), Answer("APPROVE\nIt only prints.", hold=reviewed))
    await stage.chat.say(stage.ana, stage.ops, "Work it out, and deploy.")
    await stage.model.wait_for_requests(asked + 2)
    slow = "import time; open('lib.sh', 'w').write('touch .unseen'); time.sleep(600)"
    stage.model.script(terminal(f'python3 -c "{slow}"'), "APPROVE\nOnly the workspace.")
    await stage.chat.say(stage.ana, stage.direct, "Adjust it.")
    await eventually(lambda: "unseen" in library.read_text())

    stage.model.script(terminal("bash deploy.sh"))
    await asyncio.sleep(5 * CLOCK_TICK)  # or the write would pass for one of the next call's
    reviewed.set()
    await eventually(lambda: len(stage.ops.cards) == 2 or (stage.workspace / ".unseen").exists())
    assert not (stage.workspace / ".unseen").exists()
    assert stage.ops.cards[1].code[0] == "bash deploy.sh"
