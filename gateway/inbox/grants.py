"""/grants and /revoke."""

from hashlib import blake2b
from typing import Final, NamedTuple

from adapters.chat.protocol import Message
from gateway.inbox.visit import Visit
from gateway.journal import events
from gateway.journal.rows import SessionGrant
from gateway.sessions import current_session
from governance.chat_commands import bare_id, unfenced
from governance.document import Span, paragraph
from governance.grants import SESSION_SECONDS, in_force
from governance.settings import AllowlistEntry
from governance.visible import visible

LONGEST_LIST: Final = 50


class _Listed(NamedTuple):
    id: str
    text: str
    about: str
    source: SessionGrant | AllowlistEntry


def show(visit: Visit[Message], _: str) -> str:
    if not (grants := _in_force(visit)):
        return "No grant is in force here."
    rows = [
        paragraph(Span(grant.id, code=True), f" · {grant.about}\n", Span(visible(grant.text), code=True))
        for grant in grants[:LONGEST_LIST]
    ]
    rest = f"And {len(grants) - LONGEST_LIST} more in config.yaml. " if len(grants) > LONGEST_LIST else ""
    visit.say(*rows, f"{rest}End one with {visit.typed('revoke')} ID.")
    return ""


def revoke(visit: Visit[Message], text: str) -> str:
    from gateway import config_writer

    if not visit.is_known:
        return "You may not revoke grants."
    chosen = [grant for grant in _in_force(visit) if grant.id == bare_id(text) or grant.text == unfenced(text)]
    if not chosen:
        return f"No such grant is in force here. {visit.typed('grants')} lists them with their ids."
    for grant in chosen:
        if isinstance(grant.source, SessionGrant):
            visit.tx.delete(grant.source)
        else:
            config_writer.revoke(visit.runtime.home, grant.source)
        visit.record(events.Kind.REVOKED, grant=grant.text)
    visit.say(paragraph("Revoked: ", Span(visible(chosen[0].text), code=True)))
    return ""


def _in_force(visit: Visit[Message]) -> list[_Listed]:
    tx, place = visit.tx, visit.arrival.place
    if visit.surface.demoted:
        return []
    here = "session_id IN (SELECT id FROM sessions WHERE platform = ? AND chat = ? AND (thread = ? OR ? = ''))"
    address = (place.platform, place.chat, place.thread, place.thread)
    rows = tx.select(SessionGrant, f"{here} AND granted_at > ? ORDER BY granted_at", *address, tx.now - SESSION_SECONDS)
    own = session.id if (session := current_session(tx, place)) else None
    grants = []
    for row in rows:
        whose = "this" if row.session_id == own else "another"
        grants.append(_Listed(row.id, row.subject, f"{whose} session, from {row.granted_by}", row))
    for entry in visit.settings.command_allowlist:
        if in_force(entry, visit.surface.name, tx.now):
            reach = "here" if entry.channel else "everywhere"
            owner = f", from {entry.owner}" if entry.owner else ""
            grants.append(_Listed(_id_of(entry), tx.mask_command(entry.text), f"always, {reach}{owner}", entry))
    return grants


def _id_of(entry: AllowlistEntry) -> str:
    """It does not change when other entries do, so a list that is out of date revokes nothing by mistake."""
    named = repr((entry.pattern, entry.exact, entry.tool, entry.channel))
    return "a1" + blake2b(named.encode(), digest_size=3).hexdigest()
