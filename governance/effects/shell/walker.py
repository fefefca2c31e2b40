"""Follows a command's syntax to every program that it may run."""

import shlex
from collections.abc import Sequence

from governance.effects.findings import SimpleCommand
from governance.effects.programs import run_program
from governance.effects.scope import Scope
from governance.effects.words import Word


class Walker:
    def whole(self, text: str, scope: Scope) -> None:
        self.script(Word(text), scope)

    def script(self, text: Word, scope: Scope) -> None:
        bare = shlex.shlex(text.text, posix=False, punctuation_chars=True)
        if (
            not text.literal
            or any(set(token) & set("|&;<>()$`") and token[0] != "'" for token in bare)
            or "\n" in text.text
        ):
            scope.report.unknown("unreadable syntax", text.text, "Only plain commands are followed.")
        elif words := shlex.split(text.text):
            self.run([Word(word) for word in words], scope)

    def run(self, words: Sequence[Word], scope: Scope, part: str | None = None) -> None:
        scope.report.commands.append(SimpleCommand(tuple(word.text for word in words), True, scope.cwd))
        run_program(words, scope, part or " ".join(word.text for word in words), self)
