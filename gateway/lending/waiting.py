"""The steps of a turn that are particular to a lent call."""

import time
from typing import Final

from gateway.approvals.lifecycle import move
from gateway.journal import proposals
from gateway.journal.rows import Call, CallState, Loan
from gateway.journal.transaction import Transaction
from gateway.sessions import ADVANCE
from gateway.turn import results
from gateway.turn.judging import Judged
from gateway.turn.scene import Scene
from governance.proposal import State

REPORT_PATIENCE: Final = 6 * 3600.0
TAKE_PATIENCE: Final = 60.0
LEFT_TO_HOST: Final = "left_to_host"


def is_with_client(scene: Scene) -> bool:
    """It is released, or approved and not yet come for."""
    if scene.calls[0].state == CallState.RUNNING:
        return True
    proposal, wanted = scene.proposal, scene.loan and scene.loan.wanted
    return bool(proposal and proposal.state is State.APPROVED and not wanted and time.time() <= _lapses_at(scene))


def wait_for_client(tx: Transaction, scene: Scene) -> State | None:
    loan = tx.get(Loan, scene.turn.id)
    if loan.released_at is None:
        due = _lapses_at(scene) + 0.01
    else:
        due = loan.released_at + (REPORT_PATIENCE if loan.taken else TAKE_PATIENCE)
        if tx.now >= due or (scene.turn.halt and not loan.taken):
            close_unreported(tx, scene)
            return None
    tx.wake(ADVANCE, loan.id, at=due)
    return State.PENDING


def close_unreported(tx: Transaction, scene: Scene) -> None:
    call = tx.get(Call, scene.calls[0].id)
    if call.state != CallState.RUNNING:
        return
    taken = tx.get(Loan, scene.turn.id).taken
    state, words = (State.RELEASED, "released, result unknown") if taken else (State.LAPSED, "it was never collected")
    proposal = proposals.get(tx, call.proposal_id) if call.proposal_id else None
    results.answer(tx, scene, call, state, f"[{words}]", proposal, result=words)
    if proposal:
        ended = proposal.with_step(call.id, state=state, **({} if taken else {"started_at": None}))
        move(tx, ended, state, note="" if taken else words)


def leave_to_host(tx: Transaction, scene: Scene, judged: Judged) -> None:
    results.record_attempt(tx, scene, judged)
    results.answer(tx, scene, judged.call, LEFT_TO_HOST, "[left to the agent's own prompt]", rule=judged.verdict.rule)


def _lapses_at(scene: Scene) -> float:
    return ((scene.proposal and scene.proposal.settled_at) or 0) + scene.surface.timeout
