"""Raising a level, and closing a review. Only a person does either."""

from gateway import config_writer
from gateway.home import Home
from gateway.journal import events
from gateway.journal.events import Kind
from gateway.journal.transaction import Transaction
from gateway.trust import ceilings, evidence
from gateway.trust.report import Report
from governance.document import Span, paragraph
from governance.errors import SaysoError
from governance.settings import Level, Settings
from governance.surface import surface_named
from governance.visible import visible
from governance.wording import shorten


def promote(
    tx: Transaction, home: Home, settings: Settings, standing: Report, actor: str, reason: str, *, override: bool
) -> Level:
    """One level up. `standing` comes from a read transaction just before, since it takes a while to gather."""
    channel, target, reason = standing.channel, standing.next_level, tx.mask(reason)
    if target is None:
        raise SaysoError(f"{channel} is at L4, the highest level.")
    ceiling = ceilings.in_table(tx).get(channel)
    if (ceiling and ceiling.at) != (standing.demotion and standing.demotion.at):
        raise SaysoError(f"The level of {channel} has just changed. See `{home.command} trust report {channel}`.")
    lacking = [f"{one.name}: {one.found}, and it takes {one.needed} ({one.status})" for one in standing.lacking]
    if lacking and not override:
        lines = "".join(f"\n  {line}" for line in lacking)
        raise SaysoError(f"{channel} has not earned {target}.{lines}\nWith --override it goes ahead, on record.")
    ceilings.change(
        tx,
        settings,
        Kind.PROMOTED,
        channel,
        actor,
        was=standing.level,
        to=target,
        ceiling=target if target < standing.configured else None,
        reason=reason,
        overridden=lacking,
    )
    news = "no longer held at" if target == standing.level else f"promoted from {standing.level} to"
    how = f"{actor}{', overriding the criteria' if lacking else ''}: {visible(shorten(reason, 500))}"
    ceilings.announce(tx, settings, channel, paragraph(Span(channel, bold=True), f" is {news} {target}, by {how}"))
    if target > standing.configured:
        config_writer.set_level(home, channel, target)  # last, so that its failure takes the record back
    return target


def close_reviews(tx: Transaction, settings: Settings, channel: str, actor: str, fix: str) -> int:
    name = surface_named(settings, channel).name
    reviews = [review.seq for review in evidence.open_reviews(tx, name)]
    if not reviews:
        raise SaysoError(f"No review is open for {name}.")
    events.record(tx, Kind.REVIEW_CLOSED, Level.L4, channel=name, actor=actor, reviews=reviews, fix=tx.mask(fix))
    return len(reviews)
