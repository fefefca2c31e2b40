"""Input from a terminal, with editing, history and a status that stays above the prompt."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Final

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from adapters.chat.console.typed import Key, Question, Typed
from governance.visible import visible

REACTION_TIME: Final = 0.4
"""A key pressed sooner than this after a card was drawn was meant for something else."""
_SPINNER: Final = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class _Interrupt(Exception):
    """KeyboardInterrupt would end the event loop."""


class _History(FileHistory):
    def __init__(self, path: Path, worth_keeping: Callable[[str], bool]) -> None:
        path.touch(mode=0o600)
        super().__init__(path)
        self._worth_keeping = worth_keeping

    def append_string(self, string: str) -> None:
        if self._worth_keeping(string):
            super().append_string(string)


class Editor:
    def __init__(self, prompt: str, words: Iterable[str], history: Path, worth_keeping: Callable[[str], bool]) -> None:
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # it would hold up each message on a terminal that never reports its cursor
        self._session: PromptSession[str] = PromptSession(
            self._message,
            history=_History(history, worth_keeping),
            completer=WordCompleter(list(words), sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            interrupt_exception=_Interrupt,
            output=output,
        )
        self._session.default_buffer.on_text_changed += self._note_start
        self._prompt, self._status, self._spinning = prompt, "", False
        self._showing: Question | None = None
        self._next: Question | None = None
        self._next_since = 0.0
        self._began_at: float | None = None

    @property
    def is_behind(self) -> bool:
        """It needs another `update` before its prompt is the right one."""
        return self._showing != self._next

    def update(self, question: Question | None, status: str, *, spinning: bool) -> None:
        """A line that has been begun keeps its prompt, so no part of it can answer another card."""
        now = time.monotonic()
        if question != self._next:
            self._next, self._next_since = question, now
        if self._session.app.is_running and not self._session.app.is_done and self._began_at is None:
            self._showing = question if question == self._showing or now - self._next_since > REACTION_TIME else None
        self._status, self._spinning = status, spinning
        self._session.app.invalidate()

    async def read(self) -> Typed:
        key, text = Key.ENTER, ""
        try:
            text = await self._session.prompt_async(handle_sigint=False, set_exception_handler=False)
        except _Interrupt:
            key, text = Key.INTERRUPT, self._session.default_buffer.text
        except EOFError:
            key = Key.END
        typed = Typed(key, text.strip(), self._showing, self._began_at or time.time())
        self._showing, self._began_at, self._next_since = None, None, time.monotonic()
        return typed

    def _note_start(self, _: object) -> None:
        self._began_at = (self._began_at or time.time()) if self._session.default_buffer.text else None

    def _message(self) -> StyleAndTextTuples:
        asking = self._showing if self._showing and self._showing.scopes else None
        prompt = ("bold ansiyellow", asking.prompt) if asking else ("bold ansigreen", self._prompt)
        status = self._status
        if self._next and self._next.scopes and self.is_behind and self._began_at:
            status = f"Send or clear this line to answer {self._next.proposal_id}."
        elif self._spinning:
            *output, doing = status.split("\n")
            status = "\n".join([*output, f"{_SPINNER[int(time.monotonic() * 8) % len(_SPINNER)]} {doing}"])
        return (
            [("ansibrightblack", f"{visible(status)}\n"), prompt]
            if status and not self._session.app.is_done
            else [prompt]
        )
