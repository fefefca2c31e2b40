"""Runs the examples that rules carry."""

from collections.abc import Iterable
from typing import Final

from governance.effects.analysis import analyze
from governance.effects.context import Context
from governance.effects.findings import Analysis
from governance.effects.rule import Example, Rule, RuleError
from governance.effects.rulebook import Rulebook

EXAMPLE_CONTEXT: Final = Context(cwd="/home/user/sayso-workspace", user_home="/home/user")


def mismatch(example: Example, analysis: Analysis) -> str | None:
    hardline = any(finding.hardline for finding in analysis.findings)
    actual = "hardline" if hardline and example.expected == "hardline" else analysis.effect
    categories = [finding.category for finding in analysis.findings]
    if actual == example.expected and example.category in (None, *categories):
        return None
    wanted = example.expected + (f" ({example.category})" if example.category else "")
    why = "; ".join(f"{finding.category}: {finding.reason}".rstrip(": ") for finding in analysis.findings)
    return f"{example.place}: `{example.command}` should be {wanted}, but is {actual} ({why})"


def check_examples(rules: Iterable[Rule], rulebook: Rulebook) -> None:
    context = EXAMPLE_CONTEXT._replace(rulebook=rulebook)
    for rule in rules:
        for example in rule.examples:
            if problem := mismatch(example, analyze(example.command, context)):
                raise RuleError(problem)
