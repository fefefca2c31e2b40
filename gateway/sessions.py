"""Sessions, and the turns in them: starting, queueing and ending one."""

import os
from collections.abc import Mapping
from typing import Any, Final

from adapters.chat.protocol import Place
from gateway.journal import events, letters, proposals
from gateway.journal.rows import JOB, Call, Session, Turn, TurnKind, TurnState, worker_for
from gateway.journal.transaction import Transaction, new_id, storable
from governance.document import Block
from governance.surface import Surface
from governance.wording import shorten

ADVANCE: Final = "advance"
REPORT: Final = "report"
UNFINISHED: Final = "state IN ('queued', 'active')"


def current_session(tx: Transaction, place: Place) -> Session | None:
    here = "platform = ? AND chat = ? AND thread = ? AND origin = '' AND ended_at IS NULL"
    return tx.first(Session, here, place.platform, place.chat, place.thread)


def open_session(
    tx: Transaction, place: Place, *, direct: bool, title: str, origin: str = "", channel: str = ""
) -> Session:
    session = Session(
        id=os.urandom(6).hex(),
        started_at=tx.now,
        title=shorten(tx.mask(title), 80),
        platform=place.platform,
        chat=place.chat,
        thread=place.thread,
        direct=int(direct),
        origin=origin,
        channel=channel,
    )
    return tx.insert(session)


def end_session(tx: Transaction, session: Session) -> None:
    tx.update(session, ended_at=tx.now)
    tx.execute("DELETE FROM grants WHERE session_id = ?", session.id)


def unfinished_turns(tx: Transaction, session: Session) -> list[Turn]:
    return tx.select(Turn, f"session_id = ? AND {UNFINISHED} ORDER BY position", session.id)


def unfinished_turns_at(tx: Transaction, place: Place, *, and_threads: bool = False) -> list[Turn]:
    """Those of an ended session too, since /new lets a running command finish."""
    thread = "thread >= ?" if and_threads and not place.thread else "thread = ?"
    here = f"session_id IN (SELECT id FROM sessions WHERE platform = ? AND chat = ? AND {thread} AND origin = '')"
    return tx.select(Turn, f"{here} AND {UNFINISHED} ORDER BY created_at", place.platform, place.chat, place.thread)


def ask_agent(tx: Transaction, session: Session, surface: Surface, requester: str, text: str) -> Turn:
    """It waits behind the agent's turn, unless that one is itself waiting on a card or its command."""
    turn = _add_turn(tx, session, surface, kind=TurnKind.AGENT, requester=requester, text=text)
    admit_queued(tx, session)
    return turn


def start_direct(
    tx: Transaction,
    session: Session,
    surface: Surface,
    requester: str,
    text: str,
    calls: list[tuple[str, Mapping[str, Any]]],
    kind: TurnKind = TurnKind.DIRECT,
) -> Turn:
    turn = _add_turn(tx, session, surface, kind=kind, requester=requester, text=text)
    for position, (tool, arguments) in enumerate(calls):
        tx.insert(Call(new_id(), turn.id, position, tool_use_id=None, tool=tool, arguments=tx.pack(arguments)))
    return _activate(tx, session, turn)


def start_command(tx: Transaction, session: Session, surface: Surface, requester: str, command: str) -> Turn:
    """What `/run` does."""
    return start_direct(
        tx, session, surface, requester, text=f"/run {command}", calls=[("terminal", {"command": command})]
    )


def admit_queued(tx: Transaction, session: Session) -> None:
    turns = [turn for turn in unfinished_turns(tx, session) if turn.kind == TurnKind.AGENT]
    active = next((turn for turn in turns if turn.state == TurnState.ACTIVE), None)
    queued = [turn for turn in turns if turn.state == TurnState.QUEUED]
    if queued and active is None:
        _activate(tx, session, queued[0])
    elif queued and active and not active.halt and _has_open_proposal(tx, active):
        for turn in queued:
            _activate(tx, session, turn, kind=TurnKind.SIDE, fork_seq=tx.chain_head()[0])


def end_turn(tx: Transaction, session: Session, turn: Turn) -> None:
    is_aside = turn.kind not in (TurnKind.AGENT, TurnKind.LENT)
    tx.update(turn, state=TurnState.UNREPORTED if is_aside else TurnState.DONE)
    if session.origin.startswith(JOB) and turn.kind == TurnKind.AGENT:
        tx.wake(REPORT, turn.id)
    tx.signal("turn", turn.id)
    admit_queued(tx, session)


def halt_turn(tx: Transaction, turn_id: str, why: str) -> None:
    """It winds up at its next step. A command that is running goes on unless it is also stopped."""
    tx.execute(
        f"UPDATE turns SET halt = ?, state = 'active' WHERE id = ? AND halt IS NULL AND {UNFINISHED}", why, turn_id
    )
    wake_turn(tx, turn_id)


def wake_turn(tx: Transaction, turn_id: str) -> None:
    (session,) = tx.select(Session, "id = (SELECT session_id FROM turns WHERE id = ?)", turn_id)
    tx.wake(ADVANCE, turn_id, worker=worker_for(session.place))


def tell(tx: Transaction, session: Session, *blocks: Block | str) -> None:
    """A job speaks once, in its report, and another agent's action only through its card."""
    if not session.origin:
        letters.say(tx, session.place, *blocks)


def _add_turn(
    tx: Transaction, session: Session, surface: Surface, *, kind: TurnKind, requester: str, text: str
) -> Turn:
    position = (tx.value("SELECT MAX(position) FROM turns WHERE session_id = ?", session.id) or 0) + 1
    turn = Turn(
        id=new_id(),
        session_id=session.id,
        position=position,
        kind=kind,
        state=TurnState.QUEUED,
        requester=storable(requester),
        request=tx.pack(text),
        created_at=tx.now,
    )
    trigger = session.origin if session.origin.startswith(JOB) else "api" if session.origin else session.platform
    events.record(
        tx,
        events.Kind.TURN,
        surface.level,
        channel=surface.name,
        session_id=session.id,
        actor=turn.requester,
        turn=turn.id,
        type=kind,
        trigger=trigger,
        task=shorten(tx.mask(text), 500),
    )
    return tx.insert(turn)


def _activate(tx: Transaction, session: Session, turn: Turn, **changes: Any) -> Turn:
    tx.wake(ADVANCE, turn.id, worker=worker_for(session.place))
    return tx.update(turn, state=TurnState.ACTIVE, **changes)


def _has_open_proposal(tx: Transaction, turn: Turn) -> bool:
    sql = f"SELECT 1 FROM proposals WHERE session_id = ? AND turn_id = ? AND {proposals.OPEN}"
    return tx.value(sql, turn.session_id, turn.id) is not None
