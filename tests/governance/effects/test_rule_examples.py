"""Select one family with `-k NAME`."""

from collections import Counter

import pytest

from governance.effects import analyze
from governance.effects.examples import EXAMPLE_CONTEXT, mismatch
from governance.effects.rulebook import built_in_files

each_family = pytest.mark.parametrize("file", built_in_files(), ids=lambda file: file.filename.removesuffix(".yaml"))


def run_examples(file):
    return [(example, analyze(example.command, EXAMPLE_CONTEXT)) for rule in file.rules() for example in rule.examples]


@each_family
def test_examples_have_the_effect_they_claim(file):
    problems = {mismatch(example, analysis) for example, analysis in run_examples(file)} - {None}
    assert not problems, "\n" + "\n".join(sorted(problems))


@each_family
def test_every_verdict_is_reached_by_an_example(file):
    reached = {finding.rule for _, analysis in run_examples(file) for finding in analysis.findings}
    missed = {f"{rule.place} ({rule.category})" for rule in file.rules() if rule.effect and rule.place not in reached}
    assert not missed, "\n" + "\n".join(sorted(missed))


def test_no_program_is_defined_twice():
    counts = Counter(program for file in built_in_files() for program in file.programs)
    assert [program for program, count in counts.items() if count > 1] == []
