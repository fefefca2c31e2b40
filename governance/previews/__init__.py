"""Plans the probes that measure what a command would hit. It runs none of them."""

import re
from collections.abc import Iterator
from functools import partial
from shlex import join, quote
from typing import Final

from governance.effects import Analysis, Context, Effect, SimpleCommand, analyze
from governance.effects.paths import normal
from governance.previews import cluster, commits, files, rows
from governance.previews.probe import Measurement, Steps, UnmeasurableError, program_of, refusal, shortened

_SQL_CLIENTS: Final = frozenset({"psql", "mysql", "mariadb", "sqlite3"})
_KINDS: Final = {
    "rm": files.rm,
    "find": files.find,
    "kubectl": cluster.kubectl,
    "git": commits.git,
    **dict.fromkeys(_SQL_CLIENTS, rows.sql_client),
}
_NO_GLOBS: Final = re.compile(r"-\w*f\w*|noglob")
_MOST_COMMANDS: Final = 200


def plan(analysis: Analysis, context: Context) -> list[Measurement]:
    """Every probe that these yield is a `read` by the gate's own analysis."""
    return [
        each if index is None else each._replace(steps=partial(_guarded, each, analysis, index, context))
        for index, each in candidates(analysis)
    ]


def candidates(analysis: Analysis) -> Iterator[tuple[int | None, Measurement]]:
    """Each thing to measure, with the index of its command if it has one."""
    if analysis.effect is Effect.READ:
        return
    seen: set[SimpleCommand] = set()
    under_find = measures_sql = False
    for index, command in enumerate(analysis.commands):
        program = program_of(command)
        key = command._replace(step=None)
        # find's own measurement covers the rm that it runs.
        if key not in seen and not (under_find and program == "rm" and not command.direct):
            for measurement in _measurements(command):
                measures_sql |= program in _SQL_CLIENTS
                yield index, measurement
        seen.add(key)
        under_find = (program == "find" and files.runs_rm(command)) or (under_find and not command.direct)
    if not measures_sql and any(map(rows.hits_rows, analysis.findings)):
        yield None, refusal("SQL", "it is not a plain DELETE, UPDATE, DROP or TRUNCATE for psql, mysql or sqlite3")


def _measurements(command: SimpleCommand) -> list[Measurement]:
    kind = _KINDS.get(program_of(command))
    return kind(command) if kind else []


def _guarded(measurement: Measurement, analysis: Analysis, index: int, context: Context) -> Steps:
    command = analysis.commands[index]
    if command.displaced or not command.direct:
        raise UnmeasurableError("it runs through another program, such as ssh, sudo or xargs")
    if command.cwd is None:
        raise UnmeasurableError("its folder is known only at run time")
    caveat = _caveat(analysis, index, context)
    move = "" if command.cwd == normal(context.absolute(context.cwd)) else f"cd {quote(command.cwd)} || exit; "
    steps = measurement.steps()
    try:
        probe = next(steps)
        while True:
            if findings := analyze(move + probe, context).open_findings:
                raise UnmeasurableError(f"the probe itself would need approval ({findings[0].category})")
            probe = steps.send((yield move + probe))
    except StopIteration as finished:
        return f"{finished.value}{caveat}"


def _caveat(analysis: Analysis, index: int, context: Context) -> str:
    """A probe sees things as they are now, and an earlier part of the command may change them."""
    if index > _MOST_COMMANDS:
        raise UnmeasurableError("too much runs before it")
    program, caveat = program_of(analysis.commands[index]), ""
    for earlier in analysis.commands[:index]:
        if earlier.words[0] == "set" and any(map(_NO_GLOBS.fullmatch, earlier.words)):
            raise UnmeasurableError("set turns globs off first")
        alone = analyze(join(earlier.words), context)
        if alone.effect is Effect.READ or len(alone.commands) > 1:
            continue
        name = shortened(" ".join(earlier.words[:2]), 30)
        if _changes_the_target(earlier, program):
            raise UnmeasurableError(f"{name} runs first, and may change what it hits")
        if not caveat and not _measurements(earlier):
            caveat = f" (before {name} runs)"
    return caveat


def _changes_the_target(earlier: SimpleCommand, program: str) -> bool:
    other = program_of(earlier)
    if program == "kubectl":
        switches = {"config", "update-kubeconfig", "get-credentials"}
        if other in ("kubectx", "kubens") or not switches.isdisjoint(earlier.words):
            return True
    return other in ("source", ".", "shopt") or (other == program == "git" and commits.moves_a_branch(earlier))
