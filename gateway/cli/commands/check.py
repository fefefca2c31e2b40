"""`sayso check`: the gate's verdict on a command, with nothing run."""

import json
import shlex
import sys
import time
from collections.abc import Callable
from typing import Any, Final

import click

from gateway import configuration
from gateway.home import Home
from governance.clearance import Clearance
from governance.effects import Effect, Finding
from governance.gate import decide
from governance.surface import surface_named
from governance.verdict import Decision, Situation, ToolCall, Verdict
from governance.visible import visible

EXIT_CODES: Final = {Decision.ALLOW: 0, Decision.ASK: 2, Decision.DENY: 3}
_COLOURS: Final = {
    Decision.ALLOW: "green",
    Decision.ASK: "yellow",
    Decision.DENY: "red",
    Effect.READ: "green",
    Effect.CHANGE: "yellow",
    Effect.UNKNOWN: "yellow",
    Effect.SECRET: "red",
    Effect.DESTROY: "red",
}


# With -h, an unquoted `sayso check shutdown -h now` would print help and exit 0, which means allow.
@click.command("check", context_settings={"help_option_names": ["--help"]})
@click.argument("words", metavar="COMMAND", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--batch", is_flag=True, help='Read JSON lines with "command", and print one line for each.')
@click.option("--channel", default="cli", metavar="NAME", help="Judge it as asked in this channel.")
@click.pass_obj
def command(home: Home, words: tuple[str, ...], as_json: bool, batch: bool, channel: str) -> None:
    """Explain the gate's verdict on a command, and run nothing.

    Exits 0 for allow, 2 for ask, 3 for deny and 1 for an error.
    """
    if batch == bool(words):
        raise click.UsageError("Give one command in quotes, or --batch.")
    judge = _judge(home, channel)
    if batch:
        for line in filter(bytes.strip, sys.stdin.buffer):
            click.echo(json.dumps(_batch_answer(line, judge)))
        return
    verdict = judge(words[0] if len(words) == 1 else shlex.join(words))
    if verdict.rule in ("arguments", "error"):
        raise click.ClickException(verdict.reason)
    click.echo(json.dumps(_as_json(verdict)) if as_json else _explanation(verdict))
    sys.exit(EXIT_CODES[verdict.decision])


def _judge(home: Home, channel: str) -> Callable[[str], Verdict]:
    rules = configuration.load(home)
    surface = surface_named(rules.settings, channel)
    situation = Situation(0, configuration.local_context(home, rules), enforced=tuple(Clearance))
    return lambda text: decide(
        ToolCall("terminal", {"command": text}), rules, surface, situation._replace(now=time.time())
    )


def _batch_answer(line: bytes, judge: Callable[[str], Verdict]) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict) or not isinstance(row.get("command"), str):
        problem = 'Each line must be a JSON object with "command", as text.'
        return {"verdict": "deny", "effect": "unknown", "categories": [], "rule": "arguments", "reason": problem}
    return _as_json(judge(row["command"]))


def _as_json(verdict: Verdict) -> dict[str, Any]:
    analysis = verdict.analysis
    return {
        "verdict": verdict.decision,
        "effect": analysis.effect,
        "categories": analysis.categories,
        "rule": verdict.rule,
        "reason": verdict.reason,
    }


def _explanation(verdict: Verdict) -> str:
    decision = click.style(verdict.decision.upper(), fg=_COLOURS[verdict.decision], bold=True)
    lines = [f"{decision}  {visible(verdict.reason)}"]
    by_part: dict[str, list[Finding]] = {}
    for finding in verdict.analysis.findings:
        by_part.setdefault(finding.part, []).append(finding)
    for part, findings in by_part.items():
        lines += ["", *(click.style(f"  {line}", bold=True) for line in visible(part).splitlines())]
        lines += dict.fromkeys(map(_finding_line, findings))
    lines += ["", f"Rule: {visible(verdict.rule)}"]
    if verdict.quorum > 1:
        lines.append(f"It takes {verdict.quorum} approvals.")
    if verdict.review_request:
        lines.append("In a conversation, the reviewer model would be asked first.")
    if verdict.clearance is Clearance.UNCONFINED:
        lines.append("It would run without Landlock, which would break it.")
    return "\n".join(lines)


def _finding_line(finding: Finding) -> str:
    effect = click.style(f"{finding.effect:8}", fg=_COLOURS[finding.effect])
    words = finding.category + (" (remote)" if finding.remote else "")
    return f"    {effect} {visible(f'{words}: {finding.reason}' if finding.reason else words)}"
