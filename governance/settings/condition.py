"""The `when` of a `require_approval` rule: comparisons of `platform` with names, joined by and, or and not."""

import ast
from collections.abc import Callable, Set
from typing import TypeAlias

Test: TypeAlias = Callable[[Set[str]], bool]


class Condition:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.names: list[str] = []
        """The platforms and channels that it mentions."""
        try:
            self.holds = self._compile(ast.parse(self.text, mode="eval").body)
        except (SyntaxError, RecursionError, ValueError):
            example = "platform == 'slack', platform != 'cli' or platform in ['ops', 'discord']"
            raise ValueError(f"cannot read `{text}`. Write such as {example}.") from None

    def __repr__(self) -> str:
        return f"Condition({self.text!r})"

    def _compile(self, node: ast.expr) -> Test:
        match node:
            case ast.BoolOp(operator, operands):
                tests = [self._compile(operand) for operand in operands]
                combine = all if isinstance(operator, ast.And) else any
                return lambda here: combine(test(here) for test in tests)
            case ast.UnaryOp(ast.Not(), operand):
                negated = self._compile(operand)
                return lambda here: not negated(here)
            case ast.Compare(ast.Name("platform" | "channel"), [ast.Eq() | ast.NotEq() as comparison], [name]):
                return self._among([name], wanted=isinstance(comparison, ast.Eq))
            case ast.Compare(
                ast.Name("platform" | "channel"),
                [ast.In() | ast.NotIn() as comparison],
                [ast.List(names) | ast.Tuple(names)],
            ):
                return self._among(names, wanted=isinstance(comparison, ast.In))
        raise SyntaxError

    def _among(self, nodes: list[ast.expr], wanted: bool) -> Test:
        names = [str(ast.literal_eval(node)) for node in nodes]
        self.names += names
        return lambda here: here.isdisjoint(names) != wanted
