"""What counts as a decision, and what does not."""

from tests.scenarios import any_platform
from tests.stage import id_of
from tests.standins.messages import terminal


async def test_a_click_on_an_expired_or_settled_card_runs_nothing_and_says_what_happened(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    expired = await stage.propose(command)
    await pass_time(301)
    denied = await stage.propose(command)
    await stage.click(stage.bo, denied, "Deny")
    approved = await stage.propose(command)
    await stage.click(stage.cy, approved, "Approve")
    newer = await stage.propose(command)

    assert "Expired" in await stage.click(stage.ana, expired, "Approve")
    assert "Denied by bo" in await stage.click(stage.ana, denied, "Approve")
    assert "Approved by cy" in await stage.click(stage.ana, approved, "Approve")
    assert runs() == 1
    assert "Approve" in newer.buttons


async def test_loose_talk_wrong_ids_edits_and_forwards_decide_nothing(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command, where=stage.direct)
    approval = f"/approve {id_of(card)}"
    for talk in ("yes", "ok, go ahead", "no", "approve it if you think it is safe"):
        await stage.say(stage.ana, stage.direct, talk)
    await stage.say(stage.ana, stage.direct, "yes", reply_to=card)
    assert "no proposal zzz999" in await stage.say(stage.ana, stage.direct, "/approve zzz999")
    assert "Nothing was approved" in await stage.say(stage.ana, stage.direct, f"{approval} if it is safe")
    await stage.chat.say(stage.ana, stage.direct, approval, edited=True)
    assert "forwarded" in await stage.say(stage.ana, stage.direct, approval, forwarded=True)
    assert runs() == 0
    assert "Approve" in card.buttons

    await stage.say(stage.ana, stage.direct, approval)
    assert runs() == 1


async def test_a_button_decides_only_its_own_card(stage):
    command, runs = stage.counted()
    await stage.start()
    harmless, dangerous = await stage.run("touch .marker"), await stage.run(command)
    (click,) = await stage.handled(stage.chat.press(stage.ana, harmless, dangerous.buttons["Approve"]))
    assert "does not belong" in click.answer
    assert runs() == 0


async def test_approve_and_deny_at_the_same_instant_record_one_decision_and_the_loser_is_told(stage):
    command, runs = stage.counted()
    await stage.start()
    for labels in (("Approve", "Deny"), ("Deny", "Approve")):
        card, before = await stage.propose(command), runs()
        clicks = await stage.handled(*map(stage.chat.click, (stage.bo, stage.cy), (card, card), labels))
        ((winner,),) = stage.query("SELECT actor FROM events WHERE kind = 'vote' AND proposal_id = ?", id_of(card))
        won = [click.user.name for click in clicks].index(winner)
        assert f"by {winner}" in clicks[1 - won].answer
        assert f"by {winner}" in card.text
        assert runs() - before == (labels[won] == "Approve")
    assert len(stage.events("settled")) == 2


async def test_a_strangers_vote_is_refused_and_recorded_and_leaves_the_card_open(stage):
    command, runs = stage.counted()
    await stage.start(channels={"ops": {"users": "everyone"}})
    card = await stage.propose(command, by=stage.eve)
    for label in ("Approve", "Always", "Deny"):
        assert "may not" in await stage.click(stage.eve, card, label)
    assert "may not" in await stage.say(stage.eve, stage.ops, f"/approve {id_of(card)}")
    assert [event["actor"] for event in stage.events("vote_refused")] == [stage.eve.account] * 4
    assert runs() == 0
    await stage.click(stage.ana, card, "Approve")
    assert runs() == 1


async def test_approve_and_reject_work_as_bare_words_in_reply_to_a_card(stage):
    (first, first_runs), (second, second_runs) = stage.counted("first"), stage.counted("second")
    await stage.start()
    for where in (stage.direct, stage.ops):
        yes = await stage.run(first, where=where)
        await stage.say(stage.ana, where, "APPROVE", reply_to=yes)
        no = await stage.run(second, where=where)
        await stage.say(stage.ana, where, "REJECT not today", reply_to=no)
        assert "Denied by ana: not today" in no.text
    assert (first_runs(), second_runs()) == (2, 0)


async def test_the_card_suggests_only_what_works_where_it_is(stage):
    command, runs = stage.counted()
    await stage.start()
    for where in (stage.direct, stage.ops):
        card = await stage.run(command, where=where)
        hint = next(line for line in card.text.splitlines() if f"approve {id_of(card)}" in line).partition(" or ")[0]
        assert hint.startswith("@" if stage.chat.name == "slack" and where.thread else "/")
        await stage.say(stage.ana, where, hint.partition(" ")[2] if hint.startswith("@") else hint)
    assert runs() == 2


async def test_with_no_id_the_only_pending_proposal_is_meant_and_several_are_listed(stage):
    (first, first_runs), (second, second_runs) = stage.counted("first"), stage.counted("second")
    await stage.start()
    assert "Nothing is waiting" in await stage.say(stage.ana, stage.ops, "/approve")
    await stage.run(first, where=stage.direct)
    cards = [await stage.run(first), await stage.run(second)]
    for command in ("/approve", "/deny"):
        listed = await stage.say(stage.ana, stage.ops, command)
        assert all(id_of(card) in listed and card.buttons for card in cards)
    await stage.click(stage.ana, cards[0], "Deny")
    await stage.say(stage.ana, stage.ops, "/approve")
    assert (first_runs(), second_runs()) == (0, 1)


async def test_with_no_id_nothing_is_decided_for_a_minute_after_an_expiry_or_an_edit(stage, pass_time):
    command, runs = stage.counted()
    await stage.start()
    await stage.run("touch .first")
    await pass_time(301)
    second = await stage.run("touch .second")
    assert id_of(second) in await stage.say(stage.ana, stage.ops, "/approve")
    await pass_time(61)
    await stage.say(stage.bo, stage.ops, f"/edit {id_of(second)} {command}")
    assert id_of(stage.ops.cards[2]) in await stage.say(stage.ana, stage.ops, "/approve")
    assert runs() == 0
    await pass_time(61)
    await stage.say(stage.ana, stage.ops, "/approve")
    assert runs() == 1


async def test_with_no_id_a_card_that_is_newer_than_the_command_is_not_meant(stage):
    command, runs = stage.counted()
    await stage.start()
    await stage.stop()
    await stage.chat.wait_for(lambda: not stage.chat.listening)
    await stage.chat.say(stage.ana, stage.direct, f"/run {command}")
    await stage.chat.say(stage.ana, stage.direct, "/approve")
    await stage.start()
    card = await stage.chat.wait_for_card(stage.direct)
    await stage.chat.wait_for_message(stage.direct, "Nothing")
    await stage.quiet()
    assert runs() == 0
    assert "Approve" in card.buttons


async def test_in_chat_a_card_is_decided_only_where_it_was_posted(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.propose(command)
    for elsewhere in (stage.direct, stage.chat.thread(stage.channel), stage.chat.thread()):
        answer = await stage.say(stage.ana, elsewhere, f"/approve {id_of(card)}")
        assert "where its card was posted" in answer
        assert command not in answer
    assert runs() == 0


@any_platform
async def test_a_rejection_in_reply_to_a_card_may_begin_with_a_word_that_looks_like_an_id(stage):
    await stage.start()
    card = await stage.run("touch .note")
    await stage.say(stage.bo, stage.ops, "REJECT web01 is still serving", reply_to=card)
    assert "Denied by bo: web01 is still serving" in card.text


@any_platform
async def test_a_wrong_id_in_reply_to_some_other_message_denies_nothing(stage):
    await stage.start()
    await stage.say(stage.ana, stage.ops, "/status")
    (status,) = stage.ops.messages
    card = await stage.run("touch .note")
    assert "no proposal" in await stage.say(stage.bo, stage.ops, "/deny 2x2x2x", reply_to=status)
    assert "Approve" in card.buttons


@any_platform
async def test_a_bare_approve_that_someone_else_outran_does_not_land_on_the_next_card(stage):
    command, runs = stage.counted()
    await stage.start()
    first = await stage.propose("touch .first")
    stage.model.script(terminal(command))
    await stage.click(stage.bo, first, "Approve")
    assert id_of(stage.ops.cards[1]) in await stage.say(stage.ana, stage.ops, "/approve")
    assert runs() == 0
