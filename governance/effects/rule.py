"""A rule, ready to match."""

from typing import Final, NamedTuple

from governance.effects.arguments import Syntax
from governance.effects.conditions import Condition, FlagTest
from governance.effects.findings import Effect
from governance.effects.patterns import Pattern
from governance.errors import SaysoError

PATH_ROLES: Final = frozenset({"print", "search", "copy", "list", "input", "code", "write", "delete", "wipe", "alter"})
NESTING_ROLES: Final = frozenset({"command", "remote-command", "shell", "remote-shell"})
ROLES: Final = PATH_ROLES | NESTING_ROLES | {"directory", "host", "url", "process", "text"}


class RuleError(SaysoError):
    """A rule file is wrong. The message starts with its name and line."""


class Role(NamedTuple):
    flag: str | None
    operands: slice | None
    """With no flag and no slice, it is for what follows `--`. The flag `*` means every operand and flag value."""
    glob: str | None
    """Picks the values that match. Its last `*` is the value."""
    names: tuple[str, ...]


class Example(NamedTuple):
    command: str
    expected: str
    """An effect, or `hardline`."""
    category: str | None
    place: str


class Rule:
    """Made by `RuleReader`. The class's values are those of a key left out."""

    place = ""
    """File and line."""
    effect: Effect | None = None
    category = ""
    reason = ""
    remote = False
    tags: frozenset[str] = frozenset()
    hardline = "false"
    also = False
    teachable = False
    hidden_code = False
    language: str | None = None

    syntax = Syntax()
    leading_flags = False
    closed = False
    computed_is_fine = False
    ignore_case = False
    unsafe_terms: tuple[str, ...] = ()
    unsafe: FlagTest | None = None
    help_terms: tuple[str, ...] = ()
    help: FlagTest | None = None
    safe_env: tuple[str, ...] = ()
    uses: tuple[tuple[str, str], ...] = ()
    """Roles, each with a path that the command uses without naming it."""
    roles: tuple[Role, ...] = ()

    commands: tuple[tuple[Pattern | None, ...], ...] = ()
    """Alternative paths of subcommands. None stands for `**`."""
    programs: Pattern | None = None
    conditions: tuple[Condition, ...] = ()

    rules: tuple["Rule", ...] = ()
    rules_by_word: dict[str, list["Rule"]]
    """The inner rules that can match, by the next operand. Under "" are those for any other word."""
    verbs: Pattern | None = None
    """The words at which the `**` of an inner rule stops."""
    examples: tuple[Example, ...] = ()

    def family(self) -> list["Rule"]:
        """This rule and all within it."""
        return [self, *(rule for inner in self.rules for rule in inner.family())]
