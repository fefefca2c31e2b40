"""A gated call as a step of a proposal: what its card shows, and what its approval is bound to."""

import json
import posixpath
from itertools import groupby
from typing import Any, Final

from gateway.replicas import sites
from gateway.turn.judging import Judged
from gateway.turn.scene import Scene
from governance.card import CLAIM_LABELS
from governance.proposal import Step
from governance.redaction import Redactor
from governance.wording import listing

MOST_FILES_NAMED: Final = 10


async def step_for(scene: Scene, judged: Judged, shown_location: str = "") -> Step:
    assert judged.tool is not None
    use, verdict = judged.use, judged.verdict
    redactor = use.runtime.journal.store.redactor
    particulars = await judged.tool.particulars(use)
    if not scene.site and particulars.location == use.runtime.terminal.location:
        particulars = particulars._replace(location=sites.location_for(use.runtime, verdict, shown_location))
    terminal = use.runtime.settings.terminal
    variables = {} if scene.site else {**terminal.env, **terminal.approved_env}  # they choose the cluster or account
    bound = (use.call.name, use.call.arguments, particulars.location, particulars.fingerprint, variables)
    found = dict.fromkeys((f.effect, f.category, redactor.mask(f.reason)) for f in verdict.analysis.open_findings)
    remarks = [*particulars.remarks, *_remarks(scene, judged)]
    claims = {key: _as_text(judged.arguments.get(key)) for key in CLAIM_LABELS if key not in use.call.arguments}
    if not isinstance(judged.arguments.get("rollback_command"), str):
        claims.pop("rollback_command", None)
    return Step(
        call_id=judged.call.id,
        tool=use.call.name,
        subject=redactor.mask_command(verdict.subject),
        effect=verdict.analysis.effect,
        findings=[{"effect": effect, "category": category, "reason": reason} for effect, category, reason in found],
        rule=redactor.mask_command(verdict.rule),
        location=particulars.location,
        time_limit=particulars.time_limit,
        clearance=verdict.clearance,
        binding=use.runtime.journal.store.key.digest([json.dumps(bound, sort_keys=True)]),
        grant=verdict.grant if redactor.mask_command(verdict.grant) == verdict.grant else "",
        inputs=[] if scene.site else _inputs(judged),
        remarks=[redactor.mask(remark) for remark in remarks],
        impact=["not measured, as it runs on another machine"] if scene.site else [],
        exhibits=[
            {"title": title, "text": _masked(text, language, redactor), "language": language}
            for title, text, language in particulars.exhibits
        ],
        claims={
            key: redactor.mask_command(text) if key == "rollback_command" else redactor.mask(text)
            for key, text in claims.items()
            if text
        },
    )


def _remarks(scene: Scene, judged: Judged) -> list[str]:
    remarks = list(judged.verdict.remarks)
    if scene.written and judged.is_opaque:
        paths = [path for path, _ in scene.written]
        more = [f"{len(paths) - MOST_FILES_NAMED} earlier ones"] if len(paths) > MOST_FILES_NAMED else []
        remarks.append(f"The agent has written these files unasked: {listing(paths[:MOST_FILES_NAMED] + more)}.")
    return remarks


def _as_text(claim: Any) -> str:
    return "\n".join(map(_as_text, claim)) if isinstance(claim, list) else str(claim or "").strip()


def _inputs(judged: Judged) -> list[str]:
    """A script may load its neighbours, and a program that the gate cannot see into may load anything in reach."""
    context = judged.runtime.context
    named = [context.resolve(path) for path in judged.verdict.analysis.inputs]
    return [*map(posixpath.dirname, named), context.resolve(context.cwd)] if judged.is_opaque else named


def _masked(text: str, language: str, redactor: Redactor) -> str:
    """The lines that a diff leaves or removes do nothing, so they can be masked as thoroughly as output is."""
    if language != "diff":
        return redactor.mask_command(text)
    masked = []
    for sign, lines in groupby(text.split("\n"), key=lambda line: line[:1]):
        mask = redactor.mask_command if sign == "+" else redactor.mask
        masked += [sign + line for line in mask("\n".join(line[1:] for line in lines)).split("\n")]
    return "\n".join(masked)
