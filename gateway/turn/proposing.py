"""Suspending a turn: the gated calls of one reply become one proposal."""

import json
from dataclasses import replace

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
from gateway.turn.planning import plan_from
from gateway.turn.scene import Scene
from gateway.turn.steps import step_for
from governance import voting
from governance.chat_commands import SCOPES
from governance.proposal import Proposal, State, Step, effects_of
from governance.settings import Settings
from governance.verdict import Decision
from governance.wording import listing


async def propose(scene: Scene, first: Judged) -> State | None:
    runtime = first.runtime
    plan, checks, spoiler = await plan_from(scene, first)
    if spoiler:  # with it refused, the rest of the reply may only read
        await runtime.journal.write(results.refused, scene, spoiler)
        return None
    steps = [_with_checks(await step_for(scene, judged), checks.get(judged.call.id, [])) for judged in plan]
    return await runtime.journal.write(_open, runtime.settings, scene, plan, steps, _scopes(runtime, plan, steps))


async def reconsider(runtime: Runtime, scene: Scene, proposal: Proposal) -> State | None:
    """A pending proposal is woken when the rules have changed, and a tighter rule reaches it."""
    # A reviewer may answer differently each time, so it is asked again only about a new policy.
    new_policy = proposal.policy != _policy_digest(runtime)
    for call in scene.calls:
        if call.proposal_id == proposal.id:
            verdict = (await judge(runtime, scene, call, with_reviewer=new_policy)).verdict
            if verdict.decision is Decision.DENY:
                await runtime.journal.write(_withdraw, proposal.id, f"the rules now forbid it. {verdict.reason}")
                return None
    await runtime.journal.write(_update_terms, runtime.settings, proposal.id, _policy_digest(runtime))
    return State.PENDING


def _with_checks(step: Step, checks: list[Judged]) -> Step:
    shown = [check.runtime.journal.store.redactor.mask_command(check.verdict.subject) for check in checks]
    return replace(step, remarks=[*step.remarks, *(f"It runs only if this read succeeds: {read}" for read in shown)])


def _policy_digest(runtime: Runtime) -> str:
    return runtime.rules.digests.get("policy.yaml", "")


def _scopes(runtime: Runtime, plan: list[Judged], steps: list[Step]) -> list[str]:
    """A grant is stored in the clear, so a command that holds a secret gets none. It also holds on every replica."""
    if not all(step.grant and not sites.is_this_host_only(runtime, step.location) for step in steps):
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
        id=proposals.unused_id(tx),
        session_id=session.id,
        turn_id=scene.turn.id,
        state=State.PENDING,
        created_at=tx.now,
        deadline=tx.now + surface.timeout,
        settled_at=None,
        agent=scene.site.agent if scene.site else settings.agent.name,
        channel=surface.name,
        level=surface.level,
        requesters=requesters,
        terms=terms,
        scopes=scopes,
        steps=steps,
        repeatable=scene.site is None,
        policy=_policy_digest(plan[0].runtime),
    )
    for judged in plan:
        results.record_attempt(tx, scene, judged, proposal.id)
    open_proposal(tx, settings, session, surface, proposal)
    if scene.site is None and any(previews.measurable(judged.verdict.analysis) for judged in plan):
        tx.wake(MEASURE, proposal.id, worker=sites.queue_for(plan[0].runtime, steps[0].location))
    return State.PENDING


def _withdraw(tx: Transaction, proposal_id: str, why: str) -> None:
    if (proposal := proposals.get(tx, proposal_id)).state is State.PENDING:
        move(tx, proposal, State.CANCELLED, note=tx.mask(why))


def _update_terms(tx: Transaction, settings: Settings, proposal_id: str, policy: str) -> None:
    if (proposal := proposals.get(tx, proposal_id)).state is State.PENDING:
        updated = under_todays_terms(tx, settings, proposal)
        amend(tx, proposal, replace(updated, votes=voting.standing_votes(updated), policy=policy))
