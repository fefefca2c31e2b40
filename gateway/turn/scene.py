"""Everything that the next step of a turn depends on, as read from the journal."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gateway.journal import proposals
from gateway.journal.rows import Call, CallState, Loan, Session, SessionGrant, Turn, TurnKind
from gateway.journal.transaction import Transaction
from gateway.lending.site import Site
from gateway.surfaces import surface_of
from gateway.turn import written
from governance.proposal import Proposal
from governance.settings import Settings
from governance.surface import Surface
from governance.verdict import Grant


class Scene(NamedTuple):
    turn: Turn
    session: Session
    surface: Surface
    calls: list[Call]
    """Those with no result yet, in order."""
    arguments: Mapping[str, Mapping[str, Any]]
    """By call id."""
    proposal: Proposal | None = None
    """That of the first call."""
    refused: tuple[str, ...] = ()
    grants: tuple[Grant, ...] = ()
    written: tuple[tuple[str, float], ...] = ()
    loan: Loan | None = None
    site: Site | None = None
    """Where a lent call would run."""


def load_scene(tx: Transaction, settings: Settings, turn_id: str) -> Scene | None:
    turn = tx.first(Turn, "id = ? AND state = 'active'", turn_id)
    if turn is None:
        return None
    session = tx.get(Session, turn.session_id)
    every = tx.select(Call, "turn_id = ? AND state != 'done' ORDER BY position", turn.id)
    calls = [call for call in every if call.state != CallState.REFUSED]
    arguments = {call.id: tx.unpack(call.arguments) for call in calls}
    refused = tuple(tx.unpack(call.subject) for call in every if call.state == CallState.REFUSED)
    scene = Scene(turn, session, surface_of(tx, settings, session), calls, arguments, refused=refused)
    if not calls:
        return scene
    if turn.kind == TurnKind.LENT:
        loan = tx.get(Loan, turn.id)
        scene = scene._replace(loan=loan, site=Site(**tx.unpack(loan.site)))
    else:
        scene = scene._replace(written=written.latest_first(tx))
    return scene._replace(proposal=proposals.of_call(tx, calls[0]), grants=_grants(tx, session))


def still_holds(tx: Transaction, settings: Settings, scene: Scene) -> bool:
    """Whether its channel's rules and its session's grants are as they were when it was loaded."""
    return surface_of(tx, settings, scene.session) == scene.surface and _grants(tx, scene.session) == scene.grants


def _grants(tx: Transaction, session: Session) -> tuple[Grant, ...]:
    grants = tx.select(SessionGrant, "session_id = ? ORDER BY id", session.id)
    return tuple(Grant(grant.tool, grant.subject, grant.granted_at) for grant in grants)
