"""The settings in force for a place or a session, with what the journal adds: demotions, and chats that moved."""

from adapters.chat.protocol import Place
from gateway.journal import events
from gateway.journal.rows import JOB, Session
from gateway.journal.transaction import Transaction
from gateway.schedule.jobs import find_job
from gateway.trust.lookup import ceiling_key, ceiling_level
from governance.settings import Level, Settings
from governance.settings.levels import PLATFORMS
from governance.surface import Surface, surface_for, surface_for_job, surface_named


def surface_at(tx: Transaction, settings: Settings, place: Place, direct: bool) -> Surface:
    surface = surface_for(settings, place.platform, place.chat, direct)
    if not surface.listed and (former := tx.note(f"moved-from:{place.channel_id}")):
        surface = surface_for(settings, place.platform, former, direct)
    return surface_called(tx, settings, surface.name)


def surface_called(tx: Transaction, settings: Settings, name: str) -> Surface:
    """A channel that the config no longer has is as any group that is not listed."""
    known = name in settings.channels or name in PLATFORMS or ":" in name
    return surface_named(settings, name if known else f"removed:{name}", ceiling(tx, name))


def surface_of(tx: Transaction, settings: Settings, session: Session) -> Surface:
    if not session.origin:
        return surface_at(tx, settings, session.place, bool(session.direct))
    surface = surface_called(tx, settings, session.channel)
    if not session.origin.startswith(JOB):
        return surface
    job = find_job(tx, settings, session.origin.removeprefix(JOB))
    if job is None or job.channel != session.channel or not surface.listed:
        return surface._replace(tools=frozenset(), unattended=True, on_gate="deny")
    origin = job.channel if job.creator else None
    return surface_for_job(settings, job.definition, ceiling(tx, job.channel), origin=origin)


def ceiling(tx: Transaction, name: str) -> Level | None:
    level = tx.value("SELECT level FROM ceilings WHERE channel = ?", ceiling_key(tx.store.profile, name))
    return None if level is None else ceiling_level(level)


def place_of(tx: Transaction, settings: Settings, channel: str) -> Place:
    channel_id = settings.channels[channel].id
    platform, _, chat = channel_id.partition(":")
    return Place(platform, tx.note(f"moved-to:{channel_id}") or chat)


def move_chat(tx: Transaction, platform: str, old: str, new: str) -> None:
    """The config keeps the old id, and goes on working."""
    if tx.note(f"moved-to:{platform}:{old}") is None:
        events.record(tx, events.Kind.MOVED, Level.L4, old=f"{platform}:{old}", new=f"{platform}:{new}")
    tx.set_note(f"moved-from:{platform}:{new}", old)
    tx.set_note(f"moved-to:{platform}:{old}", new)
    where = "WHERE platform = ? AND chat = ?"
    tx.execute(f"UPDATE sessions SET chat = ? {where}", new, platform, old)
    tx.execute(f"UPDATE jobs SET chat = ? {where}", new, platform, old)
    tx.execute(f"UPDATE outbox SET chat = ?, lane = ? {where}", new, new, platform, old)
    # Message ids begin again in the new chat, so an old one would name some other message.
    tx.execute(f"DELETE FROM outbox {where} AND kind = 'search'", platform, new)
    tx.execute(f"UPDATE cards SET chat = ?, message_id = NULL {where}", new, platform, old)
