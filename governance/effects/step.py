"""A program's arguments, as one rule reads them."""

from collections.abc import Iterable

from governance.effects.arguments import Arguments, Flag
from governance.effects.rule import Rule
from governance.effects.words import Word


class Step:
    __slots__ = ("arguments", "flags", "operands", "rule", "subcommands", "words")

    def __init__(self, rule: Rule, words: list[Word], arguments: Arguments, subcommands: int) -> None:
        self.rule = rule
        self.words = words
        self.arguments = arguments
        self.subcommands = subcommands
        """How many of the operands of `arguments` were matched as subcommands."""
        self.operands = arguments.operands[subcommands:] if subcommands else arguments.operands
        """The others."""
        self.flags = arguments.flags

    def has(self, *spellings: str) -> bool:
        return bool(self.flags and self._flags_named(spellings))

    def values(self, *spellings: str) -> list[Word]:
        return [flag.value for flag in self._flags_named(spellings) if flag.value] if self.flags else []

    def _flags_named(self, spellings: Iterable[str]) -> list[Flag]:
        names = set(map(self.rule.syntax.name, spellings))
        return [flag for flag in self.flags if flag.name in names]
