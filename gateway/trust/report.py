"""Where a channel stands: its level, and how its record compares with what the next one takes."""

from typing import NamedTuple

from gateway.journal.reading import detail_of
from gateway.journal.transaction import Transaction
from gateway.surfaces import surface_called
from gateway.trust import ceilings, evidence
from governance.promotion import SIGN_OFFS, Criterion, Status, criteria, level_above
from governance.settings import Level, Settings
from governance.settings.levels import CHAT_PLATFORMS
from governance.surface import surface_named


class Note(NamedTuple):
    at: float
    by: str | None
    reason: str


class Report(NamedTuple):
    channel: str
    level: Level
    """In force."""
    configured: Level
    demotion: Note | None
    since: float
    """When the clock started."""
    next_level: Level | None
    """What a promotion would give. It is `level` if the promotion would only lift a ceiling."""
    criteria: list[Criterion]
    sign_offs: tuple[str, ...]
    """What only people can confirm."""
    reviews: list[Note]
    """Those that are open."""

    @property
    def lacking(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.status is not Status.MET]


def channel_names(settings: Settings) -> list[str]:
    """Wherever the agent can be given more than L1: channels, the direct messages of `people`, and the terminal."""
    used = {account.partition(":")[0] for accounts in settings.people.values() for account in accounts}
    return [*settings.channels, *(platform for platform in CHAT_PLATFORMS if platform in used), "cli"]


def report(tx: Transaction, settings: Settings, channel: str) -> Report:
    """`channel` is a name or an id. One that is neither is a SaysoError."""
    configured = surface_named(settings, channel)
    surface = surface_called(tx, settings, configured.name)
    since, found = evidence.gather(tx, settings, surface)
    only_lifts = surface.demoted and surface.level == configured.level
    row = ceilings.in_table(tx).get(surface.name)
    return Report(
        channel=surface.name,
        level=surface.level,
        configured=configured.level,
        demotion=Note(row.at, None, row.reason) if row else None,
        since=since,
        next_level=surface.level if only_lifts else level_above(surface.level),
        criteria=[] if only_lifts else criteria(surface.level, found),
        sign_offs=("The cause of the demotion is dealt with.",) if only_lifts else SIGN_OFFS.get(surface.level, ()),
        reviews=[
            Note(review.at, review.actor, detail_of(review.detail).get("reason", ""))
            for review in evidence.open_reviews(tx, surface.name)
        ],
    )
