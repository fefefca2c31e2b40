"""The gate's verdict on a command that nobody is about to run, for `sayso check` and the dashboard."""

import time

from governance.clearance import Clearance
from governance.effects import Context, Finding
from governance.gate import Rules, decide
from governance.surface import Surface
from governance.verdict import Situation, ToolCall, Verdict


def judge(command: str, rules: Rules, surface: Surface, context: Context) -> Verdict:
    situation = Situation(time.time(), context, enforced=tuple(Clearance))
    return decide(ToolCall("terminal", {"command": command}), rules, surface, situation)


def findings_by_part(verdict: Verdict) -> dict[str, list[tuple[str, str]]]:
    """For each part of the command, its effects, each with what was found in words."""
    parts: dict[str, dict[tuple[str, str], None]] = {}
    for finding in verdict.analysis.findings:
        parts.setdefault(finding.part, {})[finding.effect, _in_words(finding)] = None
    return {part: list(findings) for part, findings in parts.items()}


def consequences(verdict: Verdict) -> list[str]:
    said = []
    if verdict.quorum > 1:
        said.append(f"It takes {verdict.quorum} approvals.")
    if verdict.review_request:
        said.append("In a conversation, the reviewer model would be asked first.")
    if verdict.clearance is Clearance.UNCONFINED:
        said.append("It would run without Landlock, which would break it.")
    return said


def _in_words(finding: Finding) -> str:
    words = finding.category + (" (remote)" if finding.remote else "")
    return f"{words}: {finding.reason}" if finding.reason else words
