"""What a typed line means, and when the next one is read."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Final, NoReturn

from adapters.chat.console.chat import ConsoleChat
from adapters.chat.console.lines import Lines
from adapters.chat.console.typed import FOLLOW_UPS, Key, Question, Typed
from gateway.cli.chat.seat import Activity, activity, latest_card, unasked_calls
from gateway.journal.database import JournalError
from gateway.runtime import Runtime
from governance.chat_commands import SCOPES, Command, bare_id, button_data, parse_command, split_word
from governance.document import Span, paragraph

if TYPE_CHECKING:
    from adapters.chat.console.editor import Editor

TICK: Final = 0.12
_APPROVALS: Final = {word: scope for scope in SCOPES for word in (scope, scope[0])}
_DENIALS: Final = frozenset({"d", "deny", "n", "no"})
_NEARLY_APPROVALS: Final = frozenset({"y", "yes", "ok", "approve"})
_FAREWELLS: Final = frozenset({"exit", "quit", "/exit", "/quit"})
_TYPED_AHEAD: Final = "That was typed before the question was asked, so it approves nothing."


def is_answer(text: str) -> bool:
    return text.strip().lower() in {*_APPROVALS, *_DENIALS, *_NEARLY_APPROVALS}


class Dialogue:
    def __init__(self, runtime: Runtime, console: ConsoleChat) -> None:
        self._runtime, self._console = runtime, console
        self._changed = asyncio.Event()
        self._announced = ""
        self._seen = 0
        """The point in the chain up to which the agent's calls have been printed."""
        for topic in ("turn", "proposal", "outbox"):
            runtime.journal.listen(topic, lambda _: self._changed.set())

    async def with_lines(self, lines: Lines) -> None:
        """Each line waits until the one before it is done, or has a card for it to answer."""
        while True:
            now = await self._until(lambda now: now.settled)
            if now.question:
                await self._console.bring_forward(now.question.message_id)
            typed = await lines.read(now.question)
            if _is_farewell(typed):
                break
            if _starts_work(typed):
                await self._until(lambda now: now.settled and not now.waits_for_others)
            if typed.key is Key.INTERRUPT or not lines.abandoned:
                # A script must not go on past a line that was lost, since its answers would meet other cards.
                async with self._outlasting_the_journal() if lines.is_terminal else nullcontext():
                    await self._take(typed)
        await self._leave()

    async def with_editor(self, editor: "Editor") -> None:
        """The prompt is always there, for a question or a command while something runs."""
        self._seen, _ = await self._runtime.journal.read(lambda tx: tx.chain_head())
        follower = asyncio.create_task(self._follow(editor))
        try:
            while not _is_farewell(typed := await editor.read()):
                async with self._outlasting_the_journal():
                    now = await self._look()
                    if typed.question is None and typed.text.lower() in _APPROVALS and (now.working or now.question):
                        await self._console.note(_TYPED_AHEAD)
                    else:
                        await self._take(typed)
                self._changed.set()
        finally:
            follower.cancel()
        if (await self._look()).working:
            await self._console.note("Leaving when this is done. Ctrl-C stops it.")
        await self._leave()

    async def stop(self) -> None:
        now = await self._look()
        if now.working or now.question:
            await self._console.type("/stop", began_at=time.time())
        else:
            await self._console.note("Type exit or press Ctrl-D to leave.")

    @asynccontextmanager
    async def _outlasting_the_journal(self) -> AsyncIterator[None]:
        """Leaving would cut short a command that is running."""
        try:
            yield
        except JournalError as error:
            await self._console.note(f"Nothing was done, as {error}. Try again.")

    async def _take(self, typed: Typed) -> None:
        question, word = typed.question, typed.text.lower()
        command = parse_command(typed.text)
        first, reason = split_word(typed.text)
        if question and (word in _DENIALS or (question.scopes and (not word or typed.key is Key.INTERRUPT))):
            await self._answer(question, "deny")
        elif typed.key is Key.INTERRUPT:
            if not word:  # otherwise it only drops the line
                await self.stop()
        elif question and word in _APPROVALS:
            await self._answer(question, _APPROVALS[word])
        elif question and word in _NEARLY_APPROVALS:
            await self._console.note("Nothing was approved. Type o to approve it once.")
        elif question and first.lower() in ("d", "deny"):
            await self._console.type(f"/deny {question.proposal_id} {reason}", began_at=typed.began_at)
        elif command and command.name in FOLLOW_UPS:
            await self._follow_up(command)
        elif command and command.name == "help":
            await self._help(typed)
        elif word:
            await self._console.type(typed.text, began_at=typed.began_at)

    async def _answer(self, question: Question, action: str) -> None:
        await self._console.click(question.message_id, button_data(action, question.proposal_id))

    async def _follow_up(self, command: Command) -> None:
        """Presses the card's button. With no id it never reaches past the last card, or into an earlier chat."""
        console, named = self._console, bare_id(command.text)
        card = await self._runtime.journal.read(latest_card, console.place, named)
        if card and card.message_id and (named or card.message_id in console.cards):
            await console.click(card.message_id, button_data(command.name, card.proposal_id))
        else:
            await console.note(f"There is no {'such ' if named else ''}card here. Try /{command.name} ID.")

    async def _help(self, typed: Typed) -> None:
        await self._console.type(typed.text, began_at=typed.began_at)
        await self._until(lambda now: not now.has_mail)
        rows = (("\n", Span(f"/{name} [id]", code=True), f" {does}") for name, does in FOLLOW_UPS.items())
        await self._console.show((paragraph("In a terminal only:", *(item for row in rows for item in row)),))

    async def _leave(self) -> None:
        """Only this process can run what was asked here, so no card is left behind."""
        while True:
            now = await self._until(lambda now: now.settled and not (now.waits_for_others and now.routed))
            if now.question is None:
                return
            await self._answer(now.question, "deny")
            if (await self._look()).question == now.question:  # the rules changed, and took away this person's say
                return

    async def _until(self, condition: Callable[[Activity], bool]) -> Activity:
        while True:
            self._changed.clear()
            now = await self._look()
            if now.settled and now.waits_for_others and now.status != self._announced:
                self._announced = now.status
                await self._console.note(now.status)
            if condition(now):
                return now
            await self._pause(0.01 if now.has_mail else TICK)

    async def _follow(self, editor: "Editor") -> NoReturn:
        while True:
            self._changed.clear()
            is_still = False
            with suppress(JournalError):  # the journal's watcher reports it
                is_still = await self._refresh(editor)
            await self._pause(None if is_still else TICK)

    async def _refresh(self, editor: "Editor") -> bool:
        """Whether the prompt will stay right until the journal changes."""
        console, now = self._console, await self._look()
        if not now.has_mail:
            calls, self._seen = await self._runtime.journal.read(unasked_calls, console.place, self._seen)
            for call in calls:
                await console.note(call, gap=False)
        question = now.question if now.question and now.question.message_id in console.cards else None
        if question:
            await console.bring_forward(question.message_id)
        editor.update(question, now.status, spinning=now.working)
        return now.settled and not editor.is_behind

    async def _look(self) -> Activity:
        place = self._console.place
        voter = self._runtime.settings.person(place.channel_id) or place.channel_id
        return await self._runtime.journal.read(activity, place, voter)

    async def _pause(self, longest: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(longest):
                await self._changed.wait()


def _is_farewell(typed: Typed) -> bool:
    return typed.key is Key.END or (typed.key is Key.ENTER and typed.text.lower() in _FAREWELLS)


def _starts_work(typed: Typed) -> bool:
    if command := parse_command(typed.text):
        return command.name in ("run", *FOLLOW_UPS)
    return bool(typed.text) and not is_answer(typed.text) and split_word(typed.text)[0].lower() not in ("d", "deny")
