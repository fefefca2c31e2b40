"""Deciding on the Pending page."""

from dataclasses import replace

from gateway.control.pages.pending import QUEUE_PAGE
from gateway.journal import proposals
from gateway.shell_user import account
from tests.stage import eventually, id_of
from tests.standins.messages import terminal


async def test_quorum_and_self_approval_hold(stage, dashboard):
    await dashboard.start(approvals={"quorum": {"change": 2}, "self_approval": False})
    command, runs = stage.counted()
    id = id_of(await stage.propose(command, by=stage.ana))
    ana, bo, bo_again, cy, shell = [await dashboard.sign_in(who) for who in ("ana", "bo", "bo", "cy", None)]

    assert 'value="once"' not in (await ana.get("pending")).body
    assert "someone else has to approve" in (await ana.press(id, "once")).text
    assert (await shell.press(id, "once")).status == 409
    assert "1 of 2 approvals" in (await bo.press(id, "once")).text
    assert (await bo_again.press(id, "once")).status == 409
    await stage.quiet()
    assert runs() == 0

    assert (await cy.press(id, "once")).status == 200
    await eventually(lambda: runs() == 1)
    via = f"dashboard, by a link from {account()}"
    assert [(vote["actor"], vote["via"]) for vote in stage.events("vote")] == [("bo", via), ("cy", via)]
    assert [refusal["actor"] for refusal in stage.events("vote_refused")] == ["ana", account(), "bo"]


async def test_the_shell_user_votes_as_the_person_that_they_are_now(stage, dashboard):
    await dashboard.start()
    id, shell = id_of(await stage.propose("touch .x", by=stage.ana)), await dashboard.sign_in()
    stage.configure(people={"ana": [stage.ana.account, account()]}, approvals={"self_approval": False})
    assert "someone else has to approve" in (await shell.press(id, "once")).text


async def test_a_card_that_changed_after_it_was_shown_is_not_approved(stage, dashboard):
    await dashboard.start()
    id, bo = id_of(await stage.propose("touch .x")), await dashboard.sign_in("bo")
    shown = (await bo.get("pending")).field("shown")
    (old,) = stage.proposals
    stage.transact(proposals.replace, old, old.with_step(old.steps[0].call_id, impact=["9,000 rows"]))
    for fingerprint in (shown, ""):
        answer = await bo.post("pending", id=id, press="once", shown=fingerprint)
        assert answer.status == 409 and "Read it again" in answer.text and "9,000 rows" in answer.text
    assert (await bo.press(id, "once")).status == 200


async def test_the_whole_card_comes_before_its_buttons_and_is_text(stage, dashboard):
    await dashboard.start()
    lines = [f"touch .file-{number}" for number in range(300)]
    (stage.workspace / "fix.sh").write_text("\n".join(lines))
    await stage.propose(terminal("bash fix.sh '<b>\u202egnp.exe\x1b[2K'", reason="<script>alert(1)</script>"))
    bo = await dashboard.sign_in("bo")
    body = (await bo.get("pending")).body
    assert body.index("\n".join(lines)) < body.index("&lt;script&gt;alert") < body.index('name="press"')
    session = await bo.get("session", id=stage.proposals[0].session_id)
    for page in (body, session.body, (await bo.get("audit")).body, (await bo.get("")).body):
        assert r"&lt;b&gt;\u202egnp.exe\x1b[2K" in page
        assert "\u202e" not in page and "<script>alert" not in page


async def test_a_running_command_can_be_stopped(stage, dashboard):
    await dashboard.start()
    command, runs, _ = stage.held()
    id, bo = id_of(await stage.propose(command)), await dashboard.sign_in("bo")
    await bo.press(id, "once")
    await eventually(runs)
    assert "Stopping." in (await bo.press(id, "stop")).text
    await bo.until("stopped by bo", "pending", id=id)


async def test_a_long_queue_is_paged(stage, dashboard):
    await dashboard.start()
    await stage.propose("touch .x")
    (first,) = stage.proposals
    for number in range(1, QUEUE_PAGE + 3):
        stage.transact(proposals.insert, replace(first, id=f"copy{number}", created_at=first.created_at + number))
    bo = await dashboard.sign_in("bo")
    pages = [(await bo.get("pending", skip=skip)).body for skip in (0, QUEUE_PAGE)]
    assert [page.count('id="entry-') for page in pages] == [QUEUE_PAGE, 3]


async def test_bad_input_gets_a_message(stage, dashboard):
    await dashboard.start()
    id, bo = id_of(await stage.propose("touch .x")), await dashboard.sign_in("bo")
    for answer, message in (
        (await bo.get("pending", id="nope\0"), "There is no proposal nope"),
        (await bo.get("pending", skip="-1"), "whole number"),
        (await bo.get("audit", days="soon"), "must be one of"),
        (await bo.get("audit", before="9" * 30), "whole number"),
        (await bo.get("session", id="x"), "no such session"),
        (await bo.press(id, "perhaps"), "does nothing"),
        (await bo.post("explain", command="ls", channel="opps"), "ops"),
    ):
        assert 400 <= answer.status < 500 and message in answer.text
