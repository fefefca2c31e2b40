"""A command that takes long to analyse holds up nobody else."""

import threading

from governance.gate import actions
from tests.stage import PATIENCE, eventually
from tests.standins.messages import terminal


async def test_other_chats_are_answered_while_a_large_command_is_analysed(stage, monkeypatch):
    large = "echo finished" + " | cat" * 17_000 + " >> .out"
    started, released, finished = threading.Event(), threading.Event(), threading.Event()
    analyze = actions.analyze

    def held(command, context):
        if command == large:
            started.set()
            released.wait(PATIENCE)
            finished.set()
        return analyze(command, context)

    monkeypatch.setattr(actions, "analyze", held)
    stage.model.script(terminal(large))
    await stage.start()
    try:
        await stage.chat.say(stage.bo, stage.ops, "Please see to it.")
        await eventually(started.is_set, "the analysis to start")
        await stage.chat.say(stage.ana, stage.direct, "/run echo served")
        await eventually(lambda: any(each.text == "served" for each in stage.chat.messages), "the other chat's answer")
        assert not finished.is_set()
    finally:
        released.set()
    await eventually(lambda: stage.ops.cards, "the large command's card")
