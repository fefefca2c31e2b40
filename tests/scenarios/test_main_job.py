from tests.standins.messages import terminal


async def test_a_read_runs_with_no_card(stage):
    (stage.workspace / "notes").write_text("all quiet")
    stage.model.script(terminal("cat notes"), "It is **quiet**.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.direct, "What do the notes say?")
    await stage.chat.wait_for_message(stage.direct, "It is quiet.")
    assert "all quiet" in stage.model.requests[1].results[0]
    assert stage.direct.cards == []


async def test_a_recursive_delete_waits_for_the_button_and_the_agent_carries_on(stage):
    (doomed := stage.workspace / "build").mkdir()
    stage.model.script(terminal(f"rm -rf {doomed}"), "It is gone.")
    await stage.start()
    await stage.chat.say(stage.ana, stage.ops, "Clean up.")
    card = await stage.chat.wait_for_card(stage.ops, f"rm -rf {doomed}")
    await stage.quiet()
    assert doomed.exists()
    await stage.chat.click(stage.bo, card, "Approve")
    await stage.chat.wait_for_message(stage.ops, "It is gone.")
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert not doomed.exists()
    assert "Approved by bo" in card.text
    assert card.buttons == {}
    print(*(view.text for view in card.history), sep="\n=====\n")
