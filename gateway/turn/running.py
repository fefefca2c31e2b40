"""Running a call: on record as running before it starts, and never a second time."""

import asyncio
import time
from collections.abc import Callable
from typing import NoReturn

from gateway import config_writer
from gateway.approvals.lifecycle import amend, move, under_todays_terms
from gateway.journal import editions, events, proposals
from gateway.journal.rows import CallState, SessionGrant, Turn
from gateway.journal.transaction import Transaction
from gateway.replicas import sites
from gateway.runtime import Runtime
from gateway.sessions import ADVANCE, tell
from gateway.stopping import slot
from gateway.tools.tool import Controls, Outcome
from gateway.turn import results, written
from gateway.turn.judging import Judged, judge
from gateway.turn.progress import report_progress
from gateway.turn.scene import Scene, still_holds
from gateway.turn.steps import step_for
from governance import voting
from governance.clearance import Clearance
from governance.effects.findings import Effect
from governance.errors import SaysoError
from governance.proposal import Proposal, State, effects_of, random_id
from governance.settings import AllowlistEntry, Settings
from governance.verdict import Decision


async def run_unasked(scene: Scene, judged: Judged, stop: asyncio.Event) -> None:
    runtime = judged.runtime
    async with slot(runtime.command_slots, stop):
        await runtime.refresh()
        if not runtime.closing and await runtime.journal.write(_start, scene, judged):
            await _run(scene, judged, stop, time_limit=0)


async def run_approved(runtime: Runtime, scene: Scene, proposal: Proposal, stop: asyncio.Event) -> State | None:
    """Returns PENDING if it is for another replica to run."""
    location = proposal.step(scene.calls[0].id).location
    if not scene.site and (queue := sites.queue_elsewhere(runtime, location)) and not _is_overdue(scene, proposal):
        await runtime.journal.write(Transaction.wake, ADVANCE, scene.turn.id, worker=queue)
        return State.PENDING
    async with slot(runtime.command_slots, stop):
        await runtime.refresh()
        judged = await judge(runtime, scene, scene.calls[0], with_reviewer=False)
        if why := await _reason_to_lapse(scene, judged, proposal):
            await runtime.journal.write(_lapse, proposal.id, why)
            return None
        is_for_good = proposal.state is State.APPROVED and proposal.scope == "always"
        if is_for_good and await runtime.journal.read(_is_stale, scene, judged):
            return None
        if is_for_good and not await runtime.journal.read(_undermined, runtime.settings, proposal, judged):
            await _write_allowlist(runtime, scene, proposal)
        step = proposal.step(judged.call.id)
        judged = judged.with_verdict(clearance=Clearance(step.clearance))
        if not runtime.closing and await runtime.journal.write(_start_step, runtime.settings, scene, judged):
            await _run(scene, judged, stop, time_limit=step.time_limit)
    return None


def _is_overdue(scene: Scene, proposal: Proposal) -> bool:
    ended = [step.started_at + step.elapsed for step in proposal.steps if step.started_at is not None]
    return time.time() - max([proposal.settled_at or 0, *ended]) > scene.surface.timeout


async def _reason_to_lapse(scene: Scene, judged: Judged, proposal: Proposal) -> str | None:
    """The gate is asked again, and what is about to run is compared with what was shown."""
    if judged.verdict.decision is Decision.DENY:
        return f"the rules now forbid it. {judged.verdict.reason}"
    if _is_overdue(scene, proposal):
        return "it could not start in time"
    shown = proposal.step(judged.call.id)
    now = await step_for(scene, judged, shown.location)
    if now.binding != shown.binding:
        return "its files or its back end changed after the card was posted"
    if not effects_of([now]) <= effects_of([shown]) | {Effect.READ}:
        return "the gate now finds more in it than the card shows"
    return None


async def _write_allowlist(runtime: Runtime, scene: Scene, proposal: Proposal) -> None:
    entry = AllowlistEntry(channel=scene.surface.name, owner=", ".join(proposal.votes), added=proposal.settled_at)
    try:
        for step in proposal.steps:
            await asyncio.to_thread(config_writer.allow, runtime.home, entry._replace(exact=step.grant, tool=step.tool))
    except SaysoError as error:
        await runtime.journal.write(tell, scene.session, f"Always could not be saved, so this runs just once. {error}")


async def _run(scene: Scene, judged: Judged, stop: asyncio.Event, *, time_limit: float) -> None:
    assert judged.tool is not None
    if scene.site:
        return  # the client collects it
    journal, began = judged.runtime.journal, time.monotonic()
    reporters: list[asyncio.Task[NoReturn]] = []

    def on_start(latest_output: Callable[[], str]) -> None:
        if scene.proposal:
            reporters.append(asyncio.create_task(report_progress(judged, scene.proposal, latest_output)))

    try:
        outcome = await judged.tool.run(judged.use, Controls(time_limit, stop, on_start))
    except SaysoError as error:
        outcome = Outcome(False, str(error).rstrip("."))
    except asyncio.CancelledError:
        await journal.write(results.interrupted, scene, "Sayso shut down while it was running")
        raise
    finally:
        for reporter in reporters:
            reporter.cancel()
    elapsed = time.monotonic() - began
    if workspace := _blind_spot(judged):
        changed = await asyncio.to_thread(written.changed_under, workspace, time.time() - elapsed)
        await journal.insist(written.narrow, judged.call.id, [*judged.verdict.writes, *changed])
    await journal.insist(results.finished, scene, outcome, elapsed)


def _lapse(tx: Transaction, proposal_id: str, why: str) -> None:
    if (proposal := proposals.get(tx, proposal_id)).is_open:
        move(tx, proposal, State.LAPSED, note=tx.mask(why))


def _is_stale(tx: Transaction, scene: Scene, judged: Judged) -> bool:
    """The rules may have changed during the wait for a slot or for the reviewer. The call is then judged afresh."""
    return judged.rules is not judged.runtime.rules or not still_holds(tx, judged.rules.settings, scene)


def _start(tx: Transaction, scene: Scene, judged: Judged) -> bool:
    editions.require_current(tx)
    writes = () if scene.site else judged.verdict.writes
    unseen = [folder] if not scene.site and (folder := _blind_spot(judged)) else []
    if tx.get(Turn, scene.turn.id).halt or _is_stale(tx, scene, judged):
        return False
    if (writes or unseen) and written.in_use(tx, [*writes, *unseen], besides=scene.turn.id):
        busy = judged.denied("in use", "An approved command is using that file.", "Wait until it has finished.")
        results.refused(tx, scene, busy)
        return False
    if not _claim(tx, judged):
        return False
    results.record_attempt(tx, scene, judged)
    paths = [*writes, *(written.anywhere_in(workspace, judged.call.id) for workspace in unseen)]
    written.begin(tx, judged.call.id, paths, judged.runtime.settings.terminal.timeout)
    results.record_start(tx, scene, judged, rule=judged.verdict.rule)
    return True


def _blind_spot(judged: Judged) -> str:
    """The workspace, if the call may write there without the gate knowing which files."""
    context = judged.runtime.context
    is_cleared = judged.verdict.decision is Decision.ALLOW and judged.verdict.rule == "review"
    return context.resolve(context.cwd) if is_cleared and judged.is_opaque else ""


def _start_step(tx: Transaction, settings: Settings, scene: Scene, judged: Judged) -> bool:
    proposal = proposals.get(tx, judged.call.proposal_id or "")
    if tx.get(Turn, scene.turn.id).halt or proposal.state not in (State.APPROVED, State.RUNNING):
        return False
    if _is_stale(tx, scene, judged):
        return False
    if why := _undermined(tx, settings, proposal, judged):
        _lapse(tx, proposal.id, why)
        return False
    if not _claim(tx, judged):
        return False
    started = proposal.with_step(judged.call.id, state=State.RUNNING, started_at=tx.now)
    if proposal.state is State.APPROVED:
        _grant(tx, proposal)
        move(tx, started, State.RUNNING)
    else:
        amend(tx, proposal, started)
    results.record_start(tx, scene, judged, rule=proposal.step(judged.call.id).rule, approvers=list(proposal.votes))
    return True


def _undermined(tx: Transaction, settings: Settings, proposal: Proposal, judged: Judged) -> str | None:
    """The reasons to lapse that only the journal knows."""
    if voting.agreed_scope(under_todays_terms(tx, settings, proposal)) is None:
        return "its approvals are no longer enough under the present rules"
    if written.since(tx, proposal.step(judged.call.id).inputs, proposal.created_at):
        return "its files changed after the card was posted"
    return None


def _claim(tx: Transaction, judged: Judged) -> bool:
    tx.execute("UPDATE loans SET released_at = ? WHERE id = ?", tx.now, judged.call.turn_id)
    tx.signal("call", judged.call.id)
    sql = "UPDATE calls SET state = ? WHERE id = ? AND state = ?"
    return tx.execute(sql, CallState.RUNNING, judged.call.id, CallState.OPEN).rowcount == 1


def _grant(tx: Transaction, proposal: Proposal) -> None:
    if proposal.scope == "once":
        return
    owners = ", ".join(proposal.votes)
    for step in proposal.steps:
        events.record_for(tx, events.Kind.GRANTED, proposal, actor=owners, scope=proposal.scope, grant=step.grant)
        if proposal.scope == "session":
            granted_at = proposal.settled_at or tx.now
            tx.insert(SessionGrant(random_id(), proposal.session_id, step.tool, step.grant, owners, granted_at))
