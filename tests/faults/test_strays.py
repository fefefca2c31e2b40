"""On Telegram, a card that got through unconfirmed has to be looked for."""

import pytest

from gateway.outbox.strays import REACH
from tests.standins.chat import Fault

pytestmark = pytest.mark.parametrize("platform", ["telegram"])


async def post_twice(stage, meanwhile):
    """Both copies of a card whose first sending seemed to fail. `meanwhile` is awaited between the two."""
    await stage.start()
    stage.chat.fail_sends(Fault.DROP_AFTER_POSTING, cards_only=True)
    stage.chat.fail_sends(Fault.SERVER_ERROR, 1000, cards_only=True)
    await stage.chat.say(stage.ana, stage.ops, "/run touch .marker")
    await meanwhile(await stage.chat.wait_for_card(stage.ops))
    stage.chat.stop_failing()
    await stage.chat.wait_for_card(stage.ops, after=1)
    await stage.quiet()
    return stage.ops.cards


async def test_the_search_passes_over_what_people_said_meanwhile(stage):
    async def talk(_):
        for _ in range(5):
            await stage.chat.say(stage.bo, stage.ops, "Lunch?", addressed=False)

    first, second = await post_twice(stage, talk)
    await stage.click(stage.bo, second, "Approve")
    assert ("Succeeded" in first.text, first.buttons) == (True, {})


@pytest.mark.parametrize("cut_off", [1, 2, 3])
async def test_a_search_that_is_cut_off_still_finds_the_copy_and_gives_its_buttons_back(stage, cut_off):
    async def break_edits(_):
        stage.chat.fail_edits(Fault.DROP_AFTER_POSTING, cut_off)

    first, second = await post_twice(stage, break_edits)
    assert first.buttons == second.buttons
    await stage.click(stage.bo, second, "Deny")
    assert "Denied by bo" in first.text


async def test_a_click_on_a_later_copy_does_not_hide_an_earlier_one(stage):
    await stage.start()
    stage.chat.fail_sends(Fault.DROP_AFTER_POSTING, 2, cards_only=True)
    await stage.chat.say(stage.ana, stage.ops, "/run touch .marker")
    await stage.click(stage.bo, await stage.chat.wait_for_card(stage.ops, after=1), "Deny")
    assert all("Denied by bo" in message.text for message in stage.ops.cards)


async def test_a_copy_out_of_reach_is_put_right_by_a_click(stage):
    async def skip_ids(_):
        for _ in range(REACH):
            next(stage.chat.serial)

    first, second = await post_twice(stage, skip_ids)
    assert sum(method == "editMessageReplyMarkup" for method, _ in stage.chat.calls) == REACH
    await stage.click(stage.bo, first, "Deny")
    assert ("Denied by bo" in first.text, "Denied by bo" in second.text) == (True, True)


async def test_a_search_that_meets_another_cards_stray_keeps_that_one_true_as_well(stage):
    await stage.start()
    earlier = await stage.run("touch .earlier")
    landed_late = stage.chat.record_post(stage.ops, str(next(stage.chat.serial)), earlier.history[0])
    stage.chat.fail_sends(Fault.DROP_AFTER_POSTING, cards_only=True)
    await stage.say(stage.ana, stage.ops, "/run touch .marker")
    assert landed_late.buttons == earlier.buttons
    await stage.click(stage.bo, earlier, "Deny")
    assert "Denied by bo" in landed_late.text
