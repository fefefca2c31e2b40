"""Running counts of verdicts and decisions. After the first pass, only new events are read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from threading import Lock
from typing import Final, NamedTuple

from gateway.journal.events import Kind
from gateway.journal.reading import Progress, detail_of, holding, in_pages
from gateway.journal.transaction import Transaction
from governance.proposal import State
from governance.verdict import Decision

SLOT: Final = 900
"""Seconds. Every time zone's midnight is on a quarter of an hour."""
REACH: Final = 31 * 86_400
_VERDICTS: Final = f"""
SELECT e.seq, e.at, CASE WHEN e.detail LIKE ? THEN 'allow' WHEN e.proposal_id IS NULL THEN 'deny' ELSE 'ask' END
FROM events e WHERE e.kind = '{Kind.ATTEMPT}' AND e.seq + 0 > ?"""
_DECISIONS: Final = f"SELECT e.seq, e.at, e.detail FROM events e WHERE e.kind = '{Kind.SETTLED}' AND e.seq + 0 > ?"


class Period(NamedTuple):
    start: datetime
    verdicts: Counter[str]


class Summary(NamedTuple):
    periods: list[Period]
    waits: list[float]
    """Of the proposals that people decided, shortest first."""
    expired: int

    @property
    def verdicts(self) -> Counter[str]:
        return sum((period.verdicts for period in self.periods), Counter())


class Activity:
    def __init__(self) -> None:
        self._counts: Counter[tuple[int, str]] = Counter()
        self._waits: defaultdict[int, list[float]] = defaultdict(list)
        self._seq = 0
        self._lock = Lock()

    def catch_up(self, tx: Transaction, progress: Progress) -> None:
        earliest = tx.value("SELECT MIN(at) FROM chain WHERE seq > ?", self._seq) if self._seq else 0.0
        since, head = max(tx.now - REACH, tx.now if earliest is None else earliest), tx.chain_head()[0]
        counts, waits = Counter[tuple[int, str]](), []
        for seq, at, verdict in in_pages(tx, _VERDICTS, holding("verdict", Decision.ALLOW), self._seq, since=since):
            progress(seq, head)
            counts[int(at // SLOT), verdict] += 1
        for _, at, text in in_pages(tx, _DECISIONS, self._seq, since=since):
            detail = detail_of(text)
            if detail.get("state") in (State.APPROVED, State.DENIED):
                waits.append((int(at // SLOT), detail["waited"]))
            elif detail.get("state") == State.EXPIRED:
                counts[int(at // SLOT), State.EXPIRED] += 1
        with self._lock:
            self._counts.update(counts)
            for slot, waited in waits:
                self._waits[slot].append(waited)
            for slot in [slot for slot in self._waits if slot * SLOT < tx.now - REACH]:
                del self._waits[slot]
            self._seq = head

    def summary(self, edges: Sequence[datetime]) -> Summary:
        """For the periods between these times."""
        slots = [int(edge.timestamp() // SLOT) for edge in edges]
        whole = range(slots[0], slots[-1])
        with self._lock:
            periods = [
                Period(start, Counter({kind: self._count(kind, range(*span)) for kind in Decision}))
                for start, span in zip(edges, pairwise(slots), strict=False)
            ]
            waits = sorted(waited for slot in whole for waited in self._waits.get(slot, ()))
            return Summary(periods, waits, self._count(State.EXPIRED, whole))

    def _count(self, kind: str, slots: range) -> int:
        return sum(self._counts[slot, kind] for slot in slots)


def edges_of(days: int) -> list[datetime]:
    """Hours for one day and otherwise days, in the gateway's time zone, up to the end of the current one."""
    hour = datetime.now().replace(minute=0, second=0, microsecond=0)
    if days == 1:
        return [datetime.fromtimestamp(hour.timestamp() + 3600 * step) for step in range(-23, 2)]
    return [hour.replace(hour=0) + timedelta(step) for step in range(1 - days, 2)]
