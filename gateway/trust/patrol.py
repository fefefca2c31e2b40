"""The checks that demote by themselves. They search in read transactions, and write only what they find."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from gateway.audit.verify import Fault, Verification, verify
from gateway.journal import events
from gateway.journal.events import Kind
from gateway.journal.reading import Progress, authentic, detail_of, holding, unwatched
from gateway.journal.retention import DAY, licences
from gateway.journal.rows import Event
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from gateway.surfaces import surface_called
from gateway.trust import ceilings, evidence
from gateway.trust.report import channel_names
from governance.promotion import ACCURACY_DAYS, ACCURACY_FLOOR, is_too_inaccurate
from governance.proposal import State
from governance.settings import Level, Settings
from governance.wording import listing

_CHECKED: Final = "patrol:runs"
_ITS_ATTEMPT: Final = f"SELECT 1 FROM events a WHERE a.call_id = events.call_id AND a.kind = '{Kind.ATTEMPT}'"
_UNDECIDED: Final = f"""
seq > ? AND kind || '' = '{Kind.STARTED}' AND (
    NOT EXISTS ({_ITS_ATTEMPT} AND a.seq < events.seq AND (
        events.proposal_id IS NULL AND a.proposal_id IS NULL AND a.detail LIKE ?
        OR a.proposal_id = events.proposal_id AND EXISTS (
            SELECT 1 FROM events s
            WHERE s.proposal_id = a.proposal_id AND s.kind = '{Kind.SETTLED}' AND s.seq < events.seq AND s.detail LIKE ?
        )
    )) AND (seq > ? OR EXISTS ({_ITS_ATTEMPT}))
    OR EXISTS (
        SELECT 1 FROM events o WHERE o.call_id = events.call_id AND o.kind = '{Kind.STARTED}' AND o.seq < events.seq
    )
)"""


class Inspection(NamedTuple):
    chain: Verification | None
    """None if only the quick checks were made."""
    unapproved: list[Event]
    """The starts of runs with no decision behind them, that are not yet on record as such."""
    head: int

    @property
    def ok(self) -> bool:
        return not self.unapproved and (self.chain is None or self.chain.ok)


def inspect(
    tx: Transaction, *, whole: bool = True, marks: Iterable[str] = (), progress: Progress = unwatched
) -> Inspection:
    chain = verify(tx, marks, progress) if whole else None
    return Inspection(chain, _unapproved_runs(tx), tx.chain_head()[0])


def enforce(store: Store, settings: Settings, found: Inspection) -> list[str]:
    """Demote for whatever is new in what was found, and say what was done."""
    with store.transaction() as tx:
        done = _answer_damage(tx, settings, found.chain.faults) if found.chain else []
        done += [line for run in found.unapproved for line in _answer_run(tx, settings, run)]
        done += catch_up(tx, settings)
        done += [line for name in channel_names(settings) for line in hold_to_accuracy(tx, settings, name)]
        if found.head != _checked_up_to(tx):
            tx.set_note(_CHECKED, _sealed(tx, found.head))
    return done


def catch_up(tx: Transaction, settings: Settings) -> list[str]:
    """Bring this profile's ceilings in line with what is on record already."""
    done = [line for finding in earlier_findings(tx) for line in _answer_late(tx, settings, finding)]
    return done + [f"The ceiling of {name} was missing, and is back." for name in ceilings.restore(tx, settings)]


def earlier_findings(tx: Transaction) -> list[Event]:
    """They stay on record when the damage has been undone, or has aged out."""
    return authentic(tx, "kind IN (?, ?)", Kind.DAMAGE, Kind.UNAPPROVED)


def hold_to_accuracy(tx: Transaction, settings: Settings, channel: str) -> list[str]:
    """Ratings from before the last promotion or closed review have been answered for already."""
    answered = (evidence.last_time(tx, channel, kind) for kind in (Kind.PROMOTED, Kind.REVIEW_CLOSED))
    accuracy = evidence.ratings(tx, channel, max(tx.now - ACCURACY_DAYS * DAY, *answered)).accuracy
    if not is_too_inaccurate(accuracy):
        return []
    fault = f"Accuracy over {ACCURACY_DAYS} days is under {ACCURACY_FLOOR}%"
    reason, done = f"{fault}: {accuracy}.", []
    if not any(fault in review.detail for review in evidence.open_reviews(tx, channel)):
        ceilings.open_review(tx, channel, reason)
        done.append(f"A review of {channel} is open. {reason}")
    if surface_called(tx, settings, channel).level > Level.L2:
        ceilings.demote(tx, settings, channel, Level.L2, reason)
        done.append(f"{channel} is demoted to L2.")
    return done


def _unapproved_runs(tx: Transaction) -> list[Event]:
    """A run from before a pruning may have outlived its decision, if the level rose in between."""
    pruned = max((licence.seq for licence in licences(tx)), default=0)
    decided = (holding("verdict", "allow"), holding("state", State.APPROVED))
    runs = tx.select(Event, _UNDECIDED, _checked_up_to(tx), *decided, pruned)
    return [run for run in runs if not _is_on_record(tx, run)]


def _is_on_record(tx: Transaction, run: Event) -> bool:
    return bool(authentic(tx, "kind = ? AND detail LIKE ?", Kind.UNAPPROVED, f'{{"record": {run.seq},%'))


def _checked_up_to(tx: Transaction) -> int:
    """Sealed with the key, so that nobody can move it past a run."""
    note = tx.note(_CHECKED) or ""
    seq = note.partition(":")[0]
    return int(seq) if seq.isdecimal() and note == _sealed(tx, int(seq)) else 0


def _sealed(tx: Transaction, seq: int) -> str:
    link = tx.value("SELECT link FROM chain WHERE seq = ?", seq)
    return f"{seq}:{tx.store.key.digest([_CHECKED, seq, str(link)])}"


def _answer_run(tx: Transaction, settings: Settings, run: Event) -> list[str]:
    if _is_on_record(tx, run):
        return []
    reason = f"Record {run.seq} is a run with no decision behind it."
    events.record(tx, Kind.UNAPPROVED, Level.L4, channel=run.channel, record=run.seq, reason=reason)
    everywhere = channel_names(settings)
    return _drop_to_l1(tx, settings, [run.channel] if run.channel in everywhere else everywhere, reason)


def _answer_damage(tx: Transaction, settings: Settings, faults: list[Fault]) -> list[str]:
    """Damage demotes once, so that a team that has looked into it can go on."""
    known = [span for event in authentic(tx, "kind = ?", Kind.DAMAGE) for span in detail_of(event.detail)["spans"]]
    new = [fault for fault in faults if not _is_within(fault, known)]
    if not new:
        return []
    reason = f"The audit chain is broken. {new[0]}"
    spans = [fault[:2] for fault in new] + _step_over_strays(tx)
    events.record(tx, Kind.DAMAGE, Level.L4, spans=spans, reason=reason)
    return _drop_to_l1(tx, settings, channel_names(settings), reason)


def _answer_late(tx: Transaction, settings: Settings, finding: Event) -> list[str]:
    """Profiles share the journal, and the one that made the finding demoted only its own channels."""
    moved = {change.channel for change in evidence.changes_of_level(tx) if change.seq > finding.seq}
    concerned = (name for name in channel_names(settings) if finding.channel in (None, name) and name not in moved)
    missed = [name for name in concerned if evidence.was_in_use(tx, name, finding.at)]
    return _drop_to_l1(tx, settings, missed, detail_of(finding.detail)["reason"])


def _is_within(fault: Fault, spans: list[list[int]]) -> bool:
    reached = fault.first
    for first, last in sorted(spans):
        if first <= reached <= last:
            reached = last + 1
    return reached > fault.last


def _step_over_strays(tx: Transaction) -> list[tuple[int, ...]]:
    """A body beyond the chain's end is in the way of a new record. This moves the end, and vouches for nothing."""
    head = tx.chain_head()[0]
    top = max(tx.value(f"SELECT MAX(seq) FROM {table}") or 0 for table in ("events", "messages"))
    if top <= head:
        return []
    tx.execute("INSERT INTO chain VALUES (?, 'events', ?, ?, '', '')", top, tx.now, Level.L4)
    return [(head + 1, top)]


def _drop_to_l1(tx: Transaction, settings: Settings, names: list[str], reason: str) -> list[str]:
    held = ceilings.in_table(tx)
    lowered = [name for name in names if name not in held or held[name].level != Level.L1]
    for name in lowered:
        ceilings.demote(tx, settings, name, Level.L1, reason)
    return [f"Demoted to L1: {listing(lowered)}. {reason}"] if lowered else []
