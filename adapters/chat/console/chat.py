"""The `Chat` for a terminal. What is printed cannot be changed, so an edit prints what is new."""

import asyncio
import sys
import time
import uuid
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any

from adapters.chat.console.typed import FOLLOW_UPS
from adapters.chat.protocol import Check, Click, Message, Pace, Place, Post, Receiver, Undeliverable
from governance.chat_commands import parse_button
from governance.document import Code, Document, Inline, Paragraph, Span, paragraph


class ConsoleChat:
    overall_pace = Pace(10_000, burst=1_000)

    def __init__(self, name: str, place: Place, unsaid: Container[str] = ()) -> None:
        """`unsaid` are the answers to a click that only repeat what is printed next."""
        self.name, self.place, self._unsaid = name, place, unsaid
        self.above_prompt: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
        """Keeps a line that is being edited out of the way of what is printed."""
        self.cards: dict[str, Document] = {}
        """Those that this process has drawn, by message id."""
        self._last_card = ""
        self._receiver: asyncio.Future[Receiver] = asyncio.get_running_loop().create_future()

    async def type(self, text: str, *, began_at: float) -> None:
        await (await self._receiver)([Message(**self._arrival(), text=text, sent_at=began_at, addressed=True)])

    async def click(self, message_id: str, data: str) -> None:
        await (await self._receiver)([Click(**self._arrival(), reply_token="click", message_id=message_id, data=data)])

    async def show(self, document: Document, *, framed: bool = False, style: str = "", gap: bool = True) -> None:
        from adapters.chat.console.drawing import drawn

        text = drawn(document, framed=framed, style=style)
        try:
            async with self.above_prompt():
                print(text, end="\n" if gap and sys.stdout.isatty() else "", flush=True)
        except OSError as error:
            raise Undeliverable(f"The terminal cannot be written to: {error.strerror}.") from error

    async def note(self, text: str, *, gap: bool = True) -> None:
        await self.show((paragraph(text),), style="dim", gap=gap)

    async def bring_forward(self, message_id: str) -> None:
        """A question must follow its own card, and never another's."""
        if message_id != self._last_card and message_id in self.cards:
            await self._show_card(message_id, self.cards[message_id])

    def pace(self, place: Place) -> Pace:
        return self.overall_pace

    def command_prefix(self, place: Place) -> str:
        return "/"

    def fits(self, document: Document) -> bool:
        return True

    async def listen(
        self, receive: Receiver, *, commands: Mapping[str, str], since: float | None, on_ready: Callable[[], None]
    ) -> None:
        if not self._receiver.done():  # it is called again when a lost journal comes back
            self._receiver.set_result(receive)
        on_ready()
        await asyncio.Future()

    async def send(self, place: Place, post: Post, *, key: str, retry: bool) -> str:
        message_id = str(time.time_ns())
        await (self._show_card(message_id, post.document) if post.buttons else self.show(post.document))
        return message_id

    async def edit(self, place: Place, message_id: str, post: Post) -> None:
        actions = {parse_button(button.data)[0] for button in post.buttons}
        heading, ending, *_ = post.document
        before = self.cards.get(message_id)
        if before is None:
            await self._show_card(message_id, (*post.document, *_offers(post)))
        elif "deny" in actions:
            shown = set(_lines(before))
            if news := [line for line in _lines(post.document) if line not in shown]:
                await self.show((_joined([heading, *news]),))
        # While it runs, the prompt shows its progress. A card that only lost a button has nothing new to say.
        elif "stop" not in actions and before[:2] != (heading, ending):
            await self.show((_joined([heading, ending, *_offers(post)]),))
        self.cards[message_id] = post.document

    async def attach(self, place: Place, filename: str, text: str) -> None:
        await self.show((paragraph(Span(filename, bold=True)), Code(text)))

    async def answer(self, reply_token: str, text: str) -> None:
        if text and text not in self._unsaid:
            await self.note(text)

    async def show_typing(self, place: Place) -> None:
        pass

    async def diagnose(self) -> list[Check]:
        return []

    async def close(self) -> None:
        pass

    async def _show_card(self, message_id: str, document: Document) -> None:
        await self.show(document, framed=True)
        self.cards[message_id], self._last_card = document, message_id

    def _arrival(self) -> dict[str, Any]:
        who = {"account": self.place.channel_id, "name": self.place.chat}
        return {"key": uuid.uuid4().hex, "place": self.place, "direct": True, **who}


def _offers(post: Post) -> Iterator[Paragraph]:
    for button in post.buttons:
        action, proposal_id = parse_button(button.data)
        if action in FOLLOW_UPS:
            yield paragraph(f"{button.label}: ", Span(f"/{action} {proposal_id}", code=True))


def _lines(document: Document) -> Iterator[Paragraph]:
    for block in document:
        line: list[Inline] = []
        for item in (*block.content, Span("\n")) if isinstance(block, Paragraph) else ():
            if item == Span("\n"):
                yield Paragraph(tuple(line))
                line = []
            else:
                line.append(item)


def _joined(blocks: list[Paragraph | Code]) -> Paragraph:
    content = [item for line in _lines(tuple(blocks)) for item in (Span("\n"), *line.content)]
    return Paragraph(tuple(content[1:]))
