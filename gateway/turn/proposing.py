"""Suspending a turn: the gated calls of one reply become one proposal."""

import json
from dataclasses import replace
from hashlib import sha256
from typing import Any, Final

from gateway import config_writer, previews
from gateway.approvals.lifecycle import amend, move, open_proposal, under_todays_terms
from gateway.journal import proposals
from gateway.journal.rows import Turn
from gateway.journal.transaction import Transaction
from gateway.replicas import sites
from gateway.runtime import Runtime
from gateway.turn import results
from gateway.turn.impact import MEASURE
from gateway.turn.judging import Judged, judge
from gateway.turn.scene import Scene
from governance import voting
from governance.card import CLAIM_LABELS
from governance.chat_commands import SCOPES
from governance.effects.findings import Effect
from governance.proposal import Proposal, State, Step, effects_of
from governance.settings import Settings
from governance.verdict import Decision
from governance.wording import listing

MOST_FILES_NAMED: Final = 10


async def propose(scene: Scene, first: Judged) -> State | None:
    runtime = first.use.runtime
    later = [await judge(runtime, scene, call) for call in scene.calls[1:] if call.proposal_id is None]
    plan = [first, *(judged for judged in later if judged.verdict.decision is Decision.ASK and _is_explained(judged))]
    if not _is_explained(first):
        unexplained = first.denied("reason", "It needs approval, and came with no `reason`.", "Call again with one.")
        await runtime.journal.write(results.refused, scene, unexplained, counts=False)
        return None
    steps = [await step_for(scene, judged) for judged in plan]
    return await runtime.journal.write(_open, runtime.settings, scene, plan, steps, _scopes(runtime, plan, steps))


async def reconsider(runtime: Runtime, scene: Scene, proposal: Proposal) -> State | None:
    """A pending proposal is woken when the rules have changed, and a tighter rule reaches it."""
    for call in scene.calls:
        if call.proposal_id == proposal.id:
            verdict = (await judge(runtime, scene, call)).verdict
            if verdict.decision is Decision.DENY:
                await runtime.journal.write(_withdraw, proposal.id, f"the rules now forbid it. {verdict.reason}")
                return None
    await runtime.journal.write(_update_terms, runtime.settings, proposal.id)
    return State.PENDING


async def step_for(scene: Scene, judged: Judged, shown_location: str = "") -> Step:
    assert judged.tool is not None
    use, verdict = judged.use, judged.verdict
    redactor = use.runtime.journal.store.redactor
    particulars = await judged.tool.particulars(use)
    if not scene.site and particulars.location == use.runtime.terminal.location:
        particulars = particulars._replace(location=sites.location_for(use.runtime, verdict, shown_location))
    bound = (use.call.name, use.call.arguments, particulars.location, particulars.fingerprint)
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
        rule=verdict.rule,
        location=particulars.location,
        time_limit=particulars.time_limit,
        clearance=verdict.clearance,
        binding=sha256(json.dumps(bound, sort_keys=True).encode()).hexdigest(),
        grant=verdict.grant if redactor.mask_command(verdict.grant) == verdict.grant else "",
        inputs=[] if scene.site else [use.runtime.context.resolve(path) for path in verdict.analysis.inputs],
        remarks=[redactor.mask(remark) for remark in remarks],
        impact=["not measured, as it runs on another machine"] if scene.site else [],
        exhibits=[
            {"title": title, "text": redactor.mask_command(text), "language": language}
            for title, text, language in particulars.exhibits
        ],
        claims={
            key: redactor.mask_command(text) if key == "rollback_command" else redactor.mask(text)
            for key, text in claims.items()
            if text
        },
    )


def _remarks(scene: Scene, judged: Judged) -> list[str]:
    verdict = judged.verdict
    remarks = list(verdict.remarks)
    if scene.written and any(finding.effect is Effect.UNKNOWN for finding in verdict.analysis.findings):
        paths = [path for path, _ in scene.written]
        more = [f"{len(paths) - MOST_FILES_NAMED} earlier ones"] if len(paths) > MOST_FILES_NAMED else []
        remarks.append(f"The agent has written these files unasked: {listing(paths[:MOST_FILES_NAMED] + more)}.")
    return remarks


def _as_text(claim: Any) -> str:
    return "\n".join(map(_as_text, claim)) if isinstance(claim, list) else str(claim or "").strip()


def _is_explained(judged: Judged) -> bool:
    is_agents = judged.call.tool_use_id is not None and not json.loads(judged.call.editors)
    return not is_agents or "reason" in judged.use.call.arguments or bool(_as_text(judged.arguments.get("reason")))


def _scopes(runtime: Runtime, plan: list[Judged], steps: list[Step]) -> list[str]:
    """A grant is stored in the clear, so a command that holds a secret gets none."""
    if not all(step.grant for step in steps):
        return ["once"]
    offered = [scope for scope in SCOPES if scope == "once" or all(scope in item.verdict.scopes for item in plan)]
    can_save = runtime.shares_config and config_writer.is_writable(runtime.home)
    return [scope for scope in offered if scope != "always" or can_save]


def _open(
    tx: Transaction, settings: Settings, scene: Scene, plan: list[Judged], steps: list[Step], scopes: list[str]
) -> State | None:
    session, surface = scene.session, scene.surface
    if tx.get(Turn, scene.turn.id).halt:
        return None
    editors = (name for judged in plan for name in json.loads(judged.call.editors))
    requesters = list(dict.fromkeys([scene.turn.requester, *editors]))
    terms = voting.terms_for(surface, effects_of(steps))
    if not voting.can_be_met(terms, requesters):
        reason = f"It needs {terms.quorum} of {listing(terms.approvers)} to approve, not counting whoever asked."
        results.refused(tx, scene, plan[0].denied("approvers", reason))
        return None
    waiting = tx.value("SELECT COUNT(*) FROM proposals WHERE session_id = ? AND state = 'pending'", session.id)
    if waiting >= settings.limits.pending_proposals:
        results.refused(tx, scene, plan[0].denied("limits", f"{waiting} proposals are already waiting here."))
        return None
    proposal = Proposal(
        *(proposals.unused_id(tx), session.id, scene.turn.id, State.PENDING, tx.now, tx.now + surface.timeout, None),
        *(
            scene.site.agent if scene.site else settings.agent.name,
            surface.name,
            surface.level,
            requesters,
            terms,
            scopes,
            steps,
        ),
        repeatable=scene.site is None,
    )
    for judged in plan:
        results.record_attempt(tx, scene, judged, proposal.id)
    open_proposal(tx, settings, session, surface, proposal)
    if scene.site is None and any(previews.measurable(judged.verdict.analysis) for judged in plan):
        tx.wake(MEASURE, proposal.id, worker=sites.queue_for(plan[0].use.runtime, steps[0].location))
    return State.PENDING


def _withdraw(tx: Transaction, proposal_id: str, why: str) -> None:
    if (proposal := proposals.get(tx, proposal_id)).state is State.PENDING:
        move(tx, proposal, State.CANCELLED, note=tx.mask(why))


def _update_terms(tx: Transaction, settings: Settings, proposal_id: str) -> None:
    if (proposal := proposals.get(tx, proposal_id)).state is State.PENDING:
        updated = under_todays_terms(tx, settings, proposal)
        amend(tx, proposal, replace(updated, votes=voting.standing_votes(updated)))
