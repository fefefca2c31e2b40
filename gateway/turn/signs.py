"""The two things that accompany a turn while it works: an ear for Stop, and the typing sign."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final, NoReturn

from adapters.chat.protocol import Chat, Place
from gateway.journal.rows import TurnKind
from gateway.runtime import Runtime
from gateway.turn.scene import Scene
from governance.errors import SaysoError

TYPING_INTERVAL: Final = 4.5
QUICK_STEP: Final = 0.3


@contextmanager
def stop_signal(runtime: Runtime, turn_id: str) -> Iterator[asyncio.Event]:
    stop = runtime.stop_signals[turn_id] = asyncio.Event()
    try:
        yield stop
    finally:
        del runtime.stop_signals[turn_id]


class TypingSign:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._task: asyncio.Task[NoReturn] | None = None

    def show_for(self, scene: Scene) -> None:
        """While a proposal is open, its card is the sign."""
        place = scene.session.place
        if scene.proposal or scene.turn.halt or scene.session.origin:
            self.hide()
        elif self._task is None and (chat := self._runtime.chats.get(place.platform)):
            is_new = not scene.turn.opened and scene.turn.kind in (TurnKind.AGENT, TurnKind.SIDE)
            self._task = asyncio.create_task(_keep_typing(chat, place, 0 if is_new else QUICK_STEP))

    def hide(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None


@contextmanager
def typing_sign(runtime: Runtime) -> Iterator[TypingSign]:
    sign = TypingSign(runtime)
    try:
        yield sign
    finally:
        sign.hide()


async def _keep_typing(chat: Chat, place: Place, delay: float) -> NoReturn:
    await asyncio.sleep(delay)
    while True:
        await asyncio.shield(_type_once(chat, place))  # cancelling a request would cost its connection
        await asyncio.sleep(TYPING_INTERVAL)


async def _type_once(chat: Chat, place: Place) -> None:
    with suppress(SaysoError):
        await chat.show_typing(place)
