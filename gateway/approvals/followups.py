"""What else people do with a card: edit, stop, ask again and roll back."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from gateway.approvals.lifecycle import amend, move, under_todays_terms
from gateway.approvals.votes import Refused, refuse, require_a_say, require_pending
from gateway.journal import events, proposals
from gateway.journal.rows import Call, CallState, Session, Turn, TurnKind
from gateway.journal.transaction import Transaction, new_id
from gateway.sessions import current_session, halt_turn, open_session, start_direct
from gateway.surfaces import surface_of
from governance import voting
from governance.card import summary
from governance.proposal import Proposal, State
from governance.settings import Settings


def edit(
    tx: Transaction,
    settings: Settings,
    proposal: Proposal,
    step_number: int | None,
    command: str,
    editor: str,
    via: str,
) -> None:
    """The turn meets the new call as if the agent had made it, and so gates it afresh."""
    proposal = under_todays_terms(tx, settings, require_pending(tx, proposal, editor, via))
    require_a_say(tx, proposal, editor, via)
    count = len(proposal.steps)
    number = step_number if step_number is not None else int(count == 1)
    if not 1 <= number <= count:
        raise Refused(f"Say which step to edit, from {proposal.id}.1 to {proposal.id}.{count}.")
    old = tx.get(Call, proposal.steps[number - 1].call_id)
    if old.tool != "terminal" or not proposal.repeatable:
        raise Refused("Only a command that Sayso itself would run can be edited. Deny this one with a reason instead.")
    if not voting.can_be_met(proposal.terms, [*proposal.requesters, editor]):
        raise Refused(
            "An editor counts as a requester, and too few approvers would be left. Deny it with a reason instead."
        )
    # The agent's evidence and rollback plan were for another command.
    kept = {key: value for key, value in tx.unpack(old.arguments).items() if key == "timeout"}
    editors = json.dumps([*json.loads(old.editors), editor])
    tx.update(old, state=CallState.DONE)
    tx.insert(old._replace(id=new_id(), arguments=tx.pack(kept | {"command": command}), editors=editors))
    tx.execute("UPDATE calls SET proposal_id = NULL WHERE turn_id = ? AND state = 'open'", old.turn_id)
    replaced = move(tx, proposal, State.REPLACED, ended_by=editor)
    step = replaced.step(old.id)
    events.record_for(
        tx,
        events.Kind.FINISHED,
        replaced,
        call_id=old.id,
        actor=editor,
        rule=step.rule,
        tool=old.tool,
        subject=step.subject,
        outcome=State.REPLACED,
        approvers=[],
    )


def stop_turn(tx: Transaction, turn: Turn, who: str, *, interrupt: bool = True) -> None:
    for proposal in proposals.select(tx, "session_id = ? AND turn_id = ?", turn.session_id, turn.id):
        if proposal.state in (State.PENDING, State.APPROVED):
            move(tx, proposal, State.CANCELLED, ended_by=who)
    halt_turn(tx, turn.id, f"Stopped by {who}.")
    if interrupt:
        tx.update(turn, stopped_by=who)
        tx.signal("stop", turn.id)


def stop(tx: Transaction, settings: Settings, proposal: Proposal, who: str, via: str) -> None:
    require_a_say(tx, under_todays_terms(tx, settings, proposal), who, via)
    if not proposal.is_open:
        raise Refused(f"Too late for {proposal.id}. {summary(proposal)}")
    if not proposal.repeatable and proposal.state is State.RUNNING:
        raise Refused("It runs on another machine, and cannot be stopped from here.")
    events.record_for(tx, events.Kind.STOP, proposal, actor=who, via=via)
    stop_turn(tx, tx.get(Turn, proposal.turn_id), who)


def ask_again(tx: Transaction, settings: Settings, proposal: Proposal, who: str, via: str) -> None:
    """The same calls from the same requesters, so that asking again is no way round `self_approval`."""
    if proposal.state is not State.EXPIRED:
        refuse(tx, proposal, who, via, summary(proposal))
    first, last = (tx.get(Call, step.call_id).position for step in (proposal.steps[0], proposal.steps[-1]))
    with_its_checks = "turn_id = ? AND position BETWEEN ? AND ? AND (proposal_id = ? OR proposal_id IS NULL)"
    calls = tx.select(Call, f"{with_its_checks} ORDER BY position", proposal.turn_id, first, last, proposal.id)
    was_agents = tx.get(Turn, proposal.turn_id).kind in (TurnKind.AGENT, TurnKind.RETRY)
    turn = _follow_up(
        tx,
        settings,
        proposal,
        who,
        via,
        requester=proposal.requesters[0],
        text=f"{who} asked again for {proposal.id}, which had expired.",
        calls=[(call.tool, tx.unpack(call.arguments)) for call in calls],
        kind=TurnKind.RETRY if was_agents else TurnKind.DIRECT,
    )
    tx.execute("UPDATE calls SET editors = ? WHERE turn_id = ?", json.dumps(proposal.requesters[1:]), turn.id)


def roll_back(tx: Transaction, settings: Settings, proposal: Proposal, who: str, via: str) -> None:
    if not (proposal.rollback or proposal.followed_up):
        refuse(tx, proposal, who, via, f"{proposal.id} has nothing to roll back.")
    named = [tx.unpack(tx.get(Call, call_id).arguments)["rollback_command"] for call_id in proposal.rollback]
    calls: list[tuple[str, Mapping[str, Any]]]
    calls = [("terminal", {"command": command, "reason": f"Rolls back {proposal.id}."}) for command in named]
    _follow_up(
        tx,
        settings,
        proposal,
        who,
        via,
        requester=who,
        text=f"{who} asked to roll back {proposal.id}.",
        calls=calls,
        kind=TurnKind.DIRECT,
    )


def _follow_up(
    tx: Transaction,
    settings: Settings,
    proposal: Proposal,
    who: str,
    via: str,
    *,
    requester: str,
    text: str,
    calls: list[tuple[str, Mapping[str, Any]]],
    kind: TurnKind,
) -> Turn:
    require_a_say(tx, under_todays_terms(tx, settings, proposal), who, via)
    if proposal.followed_up or not proposal.repeatable:
        raise Refused("That has been asked for already." if proposal.followed_up else "It ran on another machine.")
    amend(tx, proposal, replace(proposal, followed_up=True))
    session = tx.get(Session, proposal.session_id)
    if session.origin:  # a job's run, which has made its report
        origin, channel = session.origin, session.channel
        session = open_session(tx, session.place, direct=False, title=text, origin=origin, channel=channel)
    elif session.ended_at is not None:
        place, direct = session.place, bool(session.direct)
        session = current_session(tx, place) or open_session(tx, place, direct=direct, title=text)
    return start_direct(tx, session, surface_of(tx, settings, session), requester, text=text, calls=calls, kind=kind)


BUTTONS: Final = {
    "stop": (stop, "Stopping."),
    "again": (ask_again, "Asking again."),
    "rollback": (roll_back, "The rollback goes through the gate."),
}
"""What each does, and what whoever pressed it is told."""
