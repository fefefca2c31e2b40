"""Checking every record against the keyed chain. It changes nothing: see `gateway.trust.patrol` for what follows."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Final, NamedTuple

from gateway.journal import events
from gateway.journal.database import JournalError
from gateway.journal.reading import PAGE, Progress, unwatched
from gateway.journal.retention import licences
from gateway.journal.rows import TABLES, Event, Line
from gateway.journal.transaction import Transaction
from governance.errors import SaysoError
from governance.wording import shorten

MOST_FAULTS: Final = 1000
"""The last one that is listed stretches over any more."""
_LOWEST, _HIGHEST = -(2**63), 2**63 - 1
_BODIES: Final = {TABLES[kind]: ", ".join(kind._fields) for kind in (Event, Line)}
_MARK: Final = re.compile(rf"([0-9]{{1,18}})-([0-9a-f]{{{events.MARK_LENGTH}}})")


class Problem(StrEnum):
    EDITED = "edited or moved"
    REMOVED = "removed"
    INSERTED = "inserted"
    RELINKED = "altered or moved in the chain"


class Fault(NamedTuple):
    """A run of records with the same problem."""

    first: int
    last: int
    problem: Problem
    table: str

    def __str__(self) -> str:
        which = f"Record {self.first} was" if self.first == self.last else f"Records {self.first} to {self.last} were"
        return f"{which} {self.problem} (table `{self.table}`)."


class Verification(NamedTuple):
    records: int
    pruned: int
    """Of the records, those whose bodies retention has removed."""
    mark: str
    faults: list[Fault]
    """In order."""
    lost_marks: list[str]
    """Those that were asked about, and are not in the chain."""

    @property
    def ok(self) -> bool:
        return not self.faults and not self.lost_marks


def verify(tx: Transaction, marks: Iterable[str] = (), progress: Progress = unwatched) -> Verification:
    """It takes seconds on a large journal: give it a read transaction of its own, off the gateway's writer."""
    lost = [mark for mark in marks if not _has_mark(tx, mark)]
    link_of, allowed, head = tx.store.key.link, licences(tx), tx.chain_head()[0]
    faults: list[Fault] = []
    records = pruned = 0
    start, expected, previous = _LOWEST, 1, ""
    while True:
        sql = f"SELECT seq, source, at, level, digest, link FROM chain WHERE seq >= ? ORDER BY seq LIMIT {PAGE}"
        page = list(tx.execute(sql, start))
        end = page[-1][0] if len(page) == PAGE else _HIGHEST
        digests = {table: _digests(tx, table, start, end) for table in _BODIES}
        found = []
        for seq, source, at, level, digest, link in page:
            body = digests[source].pop(seq, None) if source in digests else None
            if seq > expected:
                found.append(Fault(expected, seq - 1, Problem.REMOVED, "chain"))
            if link_of(previous, seq, source, at, level, digest) != link and seq <= expected:
                found.append(Fault(seq, seq, Problem.RELINKED, "chain"))
            elif body is None and any(licence.covers(seq, at, level) for licence in allowed):
                pruned += 1
            elif body != digest:
                found.append(Fault(seq, seq, Problem.REMOVED if body is None else Problem.EDITED, str(source)))
            expected, previous = max(seq + 1, 1), link
        found += [Fault(seq, seq, Problem.INSERTED, table) for table, left in digests.items() for seq in left]
        _extend(faults, found)
        records += len(page)
        if end == _HIGHEST:
            return Verification(records, pruned, events.mark(tx), faults, lost)
        progress(end, head)
        start = end + 1


def _digests(tx: Transaction, table: str, start: int, end: int) -> dict[int, str]:
    digest, span = tx.store.key.digest, f"FROM {table} WHERE seq >= ? AND seq <= ?"
    try:
        return {row[0]: digest(row) for row in tx.execute(f"SELECT {_BODIES[table]} {span}", start, end)}
    except JournalError:
        raise
    except Exception:  # some column was given bytes, or text that is not UTF-8
        if start == end:
            return {start: "unreadable"}
    each = [seq for (seq,) in tx.execute(f"SELECT seq {span}", start, end)]
    return {seq: _digests(tx, table, seq, seq)[seq] for seq in each}


def _extend(faults: list[Fault], found: list[Fault]) -> None:
    for fault in sorted(found, key=lambda fault: (fault.first, fault.table == "chain")):
        last = faults[-1] if faults else None
        if last and (len(faults) == MOST_FAULTS or (fault.first <= last.last + 1 and fault[2:] == last[2:])):
            faults[-1] = last._replace(last=max(last.last, fault.last))
        else:
            faults.append(fault)


def _has_mark(tx: Transaction, typed: str) -> bool:
    found = _MARK.fullmatch(typed.lower().strip(" \n`.").removeprefix("audit mark").strip(" `"))
    if found is None:
        raise SaysoError(f"{shorten(typed, 40)!r} is not an audit mark. A settled card has one, such as 412-9f3ab07c.")
    return str(tx.value("SELECT link FROM chain WHERE seq = ?", int(found[1]))).startswith(found[2])
