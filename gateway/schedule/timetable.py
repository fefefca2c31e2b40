"""Starting each job once for each of its times, and never beside itself."""

import json
from typing import Final

from gateway.journal import events
from gateway.journal.rows import CONSOLE, JOB, NOWHERE, Session, Turn
from gateway.journal.transaction import Transaction
from gateway.schedule.jobs import SCHEDULE, Job, all_jobs
from gateway.sessions import ask_agent, open_session, unfinished_turns
from gateway.surfaces import place_of, surface_called, surface_of
from governance.settings import Settings
from governance.voting import SHELL

LATEST_START: Final = 3600.0
"""A time that was missed by more than this, as in an outage, is skipped. Several missed ones are one run."""
_ARMED: Final = "schedule:armed"


def start_due_jobs(tx: Transaction, settings: Settings, woken_for: str = "") -> None:
    upcoming = min((_attend(tx, settings, job) for job in all_jobs(tx, settings)), default=float("inf"))
    armed = tx.note(_ARMED)
    if upcoming != float("inf") and (armed != str(upcoming) or armed == woken_for):
        tx.wake(SCHEDULE, str(upcoming), at=upcoming)
        tx.set_note(_ARMED, str(upcoming))


def start_job(tx: Transaction, settings: Settings, job: Job) -> Turn | None:
    """None if its last run is not over."""
    if (last := last_run(tx, job)) and unfinished_turns(tx, last):
        return None
    place = job.place or (place_of(tx, settings, job.channel) if job.channel in settings.channels else NOWHERE)
    place = NOWHERE if place.platform == CONSOLE else place  # a terminal is not there to be told
    session = open_session(tx, place, direct=False, title=job.name, origin=JOB + job.name, channel=job.channel)
    requester = job.creator or f"cron:{job.name}"
    return ask_agent(tx, session, surface_of(tx, settings, session), requester, job.definition.prompt)


def last_run(tx: Transaction, job: Job) -> Session | None:
    return tx.first(Session, "origin != '' AND origin = ? ORDER BY started_at DESC", JOB + job.name)


def _attend(tx: Transaction, settings: Settings, job: Job) -> float:
    """Start it if it is due, and return its next time. Served times are kept, so a clock set back repeats none."""
    note, timing = f"schedule:{job.name}", [job.definition.schedule, job.definition.timezone]
    known, served = json.loads(tx.note(note) or "[null, 0]")
    if known == timing and job.next_after(served) > tx.now:
        return job.next_after(served)
    if known == timing:
        in_time = job.next_after(max(served, tx.now - LATEST_START)) <= tx.now
        orphaned = _is_orphaned(tx, settings, job)
        if orphaned or not (in_time and start_job(tx, settings, job)):
            why = "its last run is not over" if in_time else "its time was missed"
            why = "whoever asked for it is no longer served there" if orphaned else why
            level = surface_called(tx, settings, job.channel).level
            events.record(tx, events.Kind.JOB_SKIPPED, level, channel=job.channel, job=job.name, why=why)
    served = max(served, tx.now)
    tx.set_note(note, json.dumps([timing, served]))
    return job.next_after(served)


def _is_orphaned(tx: Transaction, settings: Settings, job: Job) -> bool:
    is_persons = bool(job.creator) and not job.creator.startswith(SHELL)
    return is_persons and not surface_called(tx, settings, job.channel).serves(job.creator)
