"""Wake-ups on PostgreSQL, as jobs in Procrastinate's queue.

Its SQL functions are called on the journal's own connection. Its Python worker would acknowledge a job on another, past
the fence, so a replica that thawed could release the lock of a turn that has since moved on.
"""

import json
import time
from collections.abc import Collection
from typing import Final, NamedTuple

from gateway.journal.database import GATEWAY, Database, Wake

LOCKED: Final = frozenset({"advance"})
"""The other jobs bear running side by side."""
PINNED: Final = "at:"
"""How the name begins of a queue that only the replicas with certain files serve."""
REGISTER: Final = "SELECT worker_id FROM procrastinate_register_worker_v1()"
HEARTBEAT: Final = "SELECT procrastinate_update_heartbeat_v1(id) FROM procrastinate_workers WHERE id = %s"
"""Gives no row to a worker that has been struck off."""
UNREGISTER: Final = "SELECT procrastinate_unregister_worker_v1(%s)"
_REQUEUE: Final = "SELECT procrastinate_retry_job_v2(id, NULL, NULL, NULL, NULL) FROM procrastinate_jobs"
_SECONDS: Final = "? * interval '1 second'"


class Claim(NamedTuple):
    id: int
    job: str
    key: str
    due_at: float
    worker: str
    lock: str | None

    @property
    def lacks_its_lock(self) -> bool:
        return self.job in LOCKED and self.lock is None


def install(database: Database) -> None:
    if "procrastinate_jobs" not in database.tables():
        from procrastinate.schema import SchemaManager

        database.execute(SchemaManager.get_schema())


def defer(database: Database, wake: Wake) -> None:
    """The wait is given as a length of time, so it does not matter what the server's clock says."""
    wait = wake.due_at - time.time()
    # With a lock, a job for later would hold up all that follow it. It is queued afresh, with one, when its time comes.
    lock = f"{wake.job}:{wake.key}" if wake.job in LOCKED and wait <= 0 else None
    job = f"ROW(?, ?, 0, ?, NULL, ?, clock_timestamp() + {_SECONDS})::procrastinate_job_to_defer_v1"
    arguments = json.dumps({"key": wake.key, "due_at": wake.due_at})
    database.execute(
        f"SELECT procrastinate_defer_jobs_v1(ARRAY[{job}])",
        (wake.worker, wake.job, lock, arguments, wait if wait > 0 else None),
    )


def fetch(database: Database, queues: list[str], member: int) -> Claim | None:
    sql = "SELECT id, task_name, args, queue_name, lock FROM procrastinate_fetch_job_v2(?::varchar[], ?)"
    id, job, arguments, worker, lock = database.execute(sql, (queues, member)).fetchone()
    return None if id is None else Claim(id, job, arguments["key"], arguments["due_at"], worker, lock)


def has_due(database: Database, queues: list[str]) -> bool:
    due = "status = 'todo' AND queue_name = ANY(?::varchar[]) AND (scheduled_at IS NULL OR scheduled_at <= now())"
    return database.execute(f"SELECT 1 FROM procrastinate_jobs WHERE {due} LIMIT 1", (queues,)).fetchone() is not None


def finish(database: Database, claim: Claim, member: int) -> bool:
    """Whether another job was waiting for its lock."""
    waiting = "EXISTS (SELECT 1 FROM procrastinate_jobs WHERE lock = job.lock AND status = 'todo')"
    sql = f"SELECT {waiting}, procrastinate_finish_job_v1(id, 'succeeded', true) FROM procrastinate_jobs job"
    rows = database.execute(f"{sql} WHERE id = ? AND status = 'doing' AND worker_id = ?", (claim.id, member))
    return any(waited for waited, _ in rows)


def hand_back(database: Database, member: int, *, keeping: Collection[int]) -> int:
    mine = "status = 'doing' AND worker_id = ? AND id != ALL(?::bigint[])"
    return database.execute(f"{_REQUEUE} WHERE {mine}", (member, list(keeping))).rowcount


def strike_off(database: Database, silence: float) -> int:
    """The workers that have been silent for that long. This is what fences them."""
    return database.execute("SELECT * FROM procrastinate_prune_stalled_workers_v1(?)", (silence,)).rowcount


def free_stalled(database: Database) -> int:
    return database.execute(f"{_REQUEUE} WHERE status = 'doing' AND worker_id IS NULL").rowcount


def unpin(database: Database, waited: float) -> int:
    """A job that waits for one host holds its turn's lock, so any replica gets it after a while, to see to the turn."""
    fresh = f"SELECT 1 FROM procrastinate_events WHERE job_id = procrastinate_jobs.id AND at > now() - {_SECONDS}"
    stuck = f"status = 'todo' AND starts_with(queue_name, ?) AND NOT EXISTS ({fresh})"
    sql = f"UPDATE procrastinate_jobs SET queue_name = ? WHERE {stuck}"
    return database.execute(sql, (GATEWAY, PINNED, waited)).rowcount
