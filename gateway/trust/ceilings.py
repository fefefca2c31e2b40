"""Demotion. The `ceilings` table is what the gate obeys, and the chain says what that table must hold."""

from typing import Any, NamedTuple

from adapters.chat.protocol import Place
from gateway.home import command_for
from gateway.journal import events, letters
from gateway.journal.events import Kind
from gateway.journal.reading import detail_of
from gateway.journal.rows import CONSOLE
from gateway.journal.transaction import Transaction
from gateway.sessions import wake_turn
from gateway.surfaces import place_of, surface_called
from gateway.trust.evidence import changes_of_level
from gateway.trust.lookup import ceiling_key, keys_by_channel
from governance.document import Block, Span, paragraph
from governance.settings import Level, Settings
from governance.visible import visible
from governance.wording import shorten


class Ceiling(NamedTuple):
    level: str
    reason: str
    at: float


def in_table(tx: Transaction) -> dict[str, Ceiling]:
    """This profile's, by channel."""
    rows = {key: Ceiling(*row) for key, *row in tx.execute("SELECT channel, level, reason, at FROM ceilings")}
    return {name: rows[key] for name, key in keys_by_channel(tx.store.profile, rows).items()}


def demote(
    tx: Transaction,
    settings: Settings,
    channel: str,
    level: Level,
    reason: str,
    *,
    actor: str | None = None,
    also_tell: Place | None = None,
) -> Level:
    """It never raises a level. Returns the one now in force."""
    was = surface_called(tx, settings, channel).level
    level, reason = min(level, was), tx.mask(reason)
    change(tx, settings, Kind.DEMOTED, channel, actor, was=was, to=level, ceiling=level, reason=reason)
    news = f" is {'held at' if level == was else f'demoted from {was} to'} {level}. {visible(shorten(reason, 500))}"
    promote = f"{command_for(tx.store.profile)} trust promote {channel}"
    lift = ("No grant applies here until ", Span(promote, code=True), " lifts this.")
    announce(tx, settings, channel, paragraph(Span(channel, bold=True), news), paragraph(*lift), also=also_tell)
    return level


def change(tx: Transaction, settings: Settings, kind: Kind, channel: str, actor: str | None, **detail: Any) -> None:
    """Put a new level on record and in force. `detail` has `was`, `to`, `reason`, and `ceiling` or None."""
    id = settings.channels[channel].id if channel in settings.channels else channel
    events.record(tx, kind, Level.L4, channel=channel, actor=actor, id=id, **detail)
    _take_out(tx, channel)
    if detail["ceiling"]:
        key = ceiling_key(tx.store.profile, channel)
        tx.execute("INSERT INTO ceilings VALUES (?, ?, ?, ?)", key, detail["ceiling"], detail["reason"], tx.now)
    for (turn_id,) in list(tx.execute("SELECT turn_id FROM proposals WHERE state = 'pending'")):
        wake_turn(tx, turn_id)  # each meets the gate again


def restore(tx: Transaction, settings: Settings) -> list[str]:
    """Put back each ceiling that was taken out of the table, or left behind by renaming its channel."""
    details = [(event.channel or "", detail_of(event.detail)) for event in changes_of_level(tx)]
    latest = {detail["id"]: (name, detail) for name, detail in details}
    last_by_name, table, restored = dict(details), in_table(tx), []
    for former, detail in latest.values():
        name = settings.channel_name(detail["id"]) or former
        if not detail["ceiling"] or (name == former and last_by_name[name] is not detail):
            continue
        if name not in table or table[name].level not in [level for level in Level if level <= detail["ceiling"]]:
            why = (
                f"It was called {former} when it was demoted." if name != former else "Its ceiling was removed by hand."
            )
            _take_out(tx, name)
            demote(tx, settings, name, Level(detail["ceiling"]), f"{why} {detail['reason'].removeprefix(why).strip()}")
            restored.append(name)
    return restored


def open_review(tx: Transaction, channel: str, reason: str, actor: str | None = None) -> None:
    """It stands in the way of promotion until someone closes it with a fix."""
    events.record(tx, Kind.REVIEW_OPENED, Level.L4, channel=channel, actor=actor, reason=tx.mask(reason))


def announce(tx: Transaction, settings: Settings, channel: str, *blocks: Block, also: Place | None = None) -> None:
    """In the channel, or in each of a platform's direct chats. A terminal is told only if it is `also`."""
    if channel in settings.channels:
        places = [place_of(tx, settings, channel)]
    else:
        chats = "SELECT DISTINCT chat FROM sessions WHERE platform = ? AND platform != ? AND direct = 1"
        places = [Place(channel, chat) for (chat,) in tx.execute(chats, channel, CONSOLE)]
    for place in dict.fromkeys([*places, *([also] if also else [])]):
        letters.say(tx, place, *blocks)


def _take_out(tx: Transaction, channel: str) -> None:
    tx.execute("DELETE FROM ceilings WHERE channel = ?", ceiling_key(tx.store.profile, channel))
