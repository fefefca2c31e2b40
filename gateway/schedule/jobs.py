"""The jobs that exist: those in the config, and those that the agent created."""

import os
from datetime import UTC, datetime, tzinfo
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from adapters.chat.protocol import Place
from gateway.journal.rows import AgentJob
from gateway.journal.transaction import Transaction
from governance.settings import CronJob, Settings

SCHEDULE: Final = "schedule"


class Job(NamedTuple):
    definition: CronJob
    channel: str
    """The name of the surface that it follows."""
    creator: str = ""
    """Empty for a job in the config."""
    place: Place | None = None
    """Where a job that the agent created was asked for."""

    @property
    def name(self) -> str:
        return self.definition.name

    def next_after(self, moment: float) -> float:
        from cronsim import CronSim

        zone = ZoneInfo(self.definition.timezone) if self.definition.timezone else _host_zone()
        slots = (slot.timestamp() for slot in CronSim(self.definition.schedule, datetime.fromtimestamp(moment, zone)))
        # In the hour that the clocks repeat, the next slot by the wall may already be past.
        return next((slot for slot in slots if slot > moment), float("inf"))


def all_jobs(tx: Transaction, settings: Settings) -> list[Job]:
    jobs = {job.name: Job(job, job.deliver or "cli") for job in settings.cron}
    for row in tx.select(AgentJob, "1 = 1 ORDER BY id"):
        definition = CronJob(row.id, row.schedule, tx.unpack(row.prompt))
        jobs.setdefault(row.id, Job(definition, row.channel, row.creator, Place(row.platform, row.chat, row.thread)))
    return list(jobs.values())


def find_job(tx: Transaction, settings: Settings, name: str) -> Job | None:
    return next((job for job in all_jobs(tx, settings) if job.name == name), None)


def _host_zone() -> tzinfo:
    """With its summer time, which a fixed offset would lose."""
    try:
        if name := os.environ.get("TZ"):
            return ZoneInfo(name.removeprefix(":"))
        with open("/etc/localtime", "rb") as file:
            return ZoneInfo.from_file(file)
    except (OSError, KeyError, ValueError):
        return UTC
