"""The state of one analysis: what was found so far, and what is known of the shell at each point."""

from typing import Final, NamedTuple

from governance.effects.context import Context
from governance.effects.findings import Analysis, Effect, Finding, SimpleCommand
from governance.effects.words import Word, computed

MAX_DEPTH: Final = 100
UNSET: Final = Word("", False, pattern="")
_MAX_FOLDERS: Final = 6


class OverLimit(Exception):
    """The command is too large or too deep to analyse."""


class Input(NamedTuple):
    content: Word
    file: Word | None = None


class Report:
    def __init__(self, context: Context, budget: int) -> None:
        self.context = context
        self.findings: dict[Finding, None] = {}
        self.commands: list[SimpleCommand] = []
        self.hosts: list[str] = []
        self.inputs: list[str] = []
        self.deletes: list[str] = []
        self.writes: list[str] = []
        self.simple = self.computed = self.elevated = self.inline_code = self.hidden_code = False
        self.downloads = 0
        self.depth = 0
        self._budget = budget

    def add(self, finding: Finding) -> None:
        self.findings[finding] = None

    def unknown(self, category: str, part: str, reason: str) -> None:
        self.add(Finding(Effect.UNKNOWN, category, part, reason, "shell"))

    def spend(self, work: int) -> None:
        """Loops, functions and nested text are walked more than once. This keeps the total linear."""
        self._budget -= work
        if self._budget < 0:
            raise OverLimit("It expands to too much to check. Split it into smaller commands.")

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise OverLimit(f"It is nested more than {MAX_DEPTH} levels deep.")

    def analysis(self) -> Analysis:
        return Analysis(
            tuple(self.findings),
            tuple(self.commands),
            self.simple,
            self.computed,
            self.elevated,
            _unique(self.hosts),
            _unique(self.inputs),
            self.inline_code,
            self.hidden_code,
            _unique(self.deletes),
            _unique(self.writes),
        )


def _unique(items: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items)) if items else ()


class Scope:
    """Its maps are replaced and never changed in place, so that a copy is cheap."""

    __slots__ = ("cwd", "direct", "exported", "functions", "other_cwds", "remote", "report", "stdin", "variables")

    def __init__(self, report: Report, cwd: str | None) -> None:
        self.report = report
        self.cwd = cwd
        """The folder that it is in if all went well, or None if that is computed."""
        self.other_cwds: tuple[str | None, ...] = ()
        """Where it may be instead, after a `cd` that failed or was skipped."""
        self.variables: dict[str, Word] = {}
        self.exported: frozenset[str] = frozenset()
        self.functions: dict[str, Function] = {}
        self.stdin: Input | None = None
        self.remote = False
        self.direct = True

    def copy(self) -> "Scope":
        other = Scope.__new__(Scope)
        other.report, other.cwd, other.other_cwds = self.report, self.cwd, self.other_cwds
        other.variables, other.exported, other.functions = self.variables, self.exported, self.functions
        other.stdin, other.remote, other.direct = self.stdin, self.remote, self.direct
        return other

    def elsewhere(self) -> "Scope":
        """A fresh shell on another host or in a container. It most likely starts in a home."""
        other = Scope(self.report, self.report.context.user_home)
        other.stdin, other.remote, other.direct = self.stdin, True, False
        return other

    def child(self) -> "Scope":
        """A new shell process, which gets only the exported variables."""
        other = self.copy()
        other.variables, other.functions = self.environment(), {}
        return other

    def environment(self) -> dict[str, Word]:
        return {name: self.variables[name] for name in sorted(self.exported) if name in self.variables}

    def set(self, name: str, value: Word, *, export: bool = False) -> None:
        self.report.spend(len(self.variables) // 50)
        self.variables = {**self.variables, name: value}
        if export:
            self.exported |= {name}

    def move(self, cwd: str | None, others: tuple[str | None, ...]) -> None:
        self.cwd = cwd
        self.other_cwds = tuple(dict.fromkeys(other for other in others if other != cwd))
        if len(self.other_cwds) > _MAX_FOLDERS:
            self.other_cwds = (None,)

    def merge(self, other: "Scope") -> None:
        """Keep only what holds both here and in `other`: the shell may have taken either way."""
        if self.variables is not other.variables:
            self.report.spend(len(self.variables) // 5)
            self.variables = {
                name: self.variables[name]
                if self.variables.get(name) == other.variables.get(name)
                else computed("$" + name)
                for name in self.variables.keys() | other.variables.keys()
            }
        if self.functions is not other.functions:
            self.report.spend(len(self.functions) // 5)
            self.functions = {
                name: _either(self.functions.get(name), other.functions.get(name))
                for name in self.functions.keys() | other.functions.keys()
            }
        if self.exported is not other.exported:
            self.exported |= other.exported
        if self.cwd != other.cwd or self.other_cwds != other.other_cwds:
            self.move(self.cwd, (*self.other_cwds, other.cwd, *other.other_cwds))


class Function(NamedTuple):
    bodies: tuple[str, ...]
    """The text of each definition that may be in force."""
    certain: bool = True
    """If not, the name may still be a program's."""


def _either(first: Function | None, second: Function | None) -> Function:
    known = [function for function in (first, second) if function]
    bodies = tuple(dict.fromkeys(body for function in known for body in function.bodies))
    return Function(bodies, len(known) == 2 and all(function.certain for function in known))
