"""Letting the agent schedule work, with no more trust than the channel where it was asked."""

import re
from typing import Final

from gateway.journal.rows import AgentJob
from gateway.journal.transaction import Transaction
from gateway.schedule.jobs import SCHEDULE, all_jobs
from gateway.tools.tool import Controls, Outcome, Particulars, Tool, Use
from governance.errors import SaysoError
from governance.settings.values import parse_schedule

MOST_JOBS: Final = 100


class CronjobTool(Tool):
    name = "cronjob"
    description = "List, create or delete this channel's scheduled jobs. A job runs unattended, so it can only read."
    parameters = {
        "action": {"type": "string", "enum": ["list", "create", "delete"]},
        "name": {"type": "string", "description": "Letters, digits, - and _."},
        "schedule": {"type": "string", "description": "Five cron fields, in the gateway's time zone."},
        "prompt": {"type": "string", "description": "The whole task: the job does not see this conversation."},
    }
    required = ("action",)

    async def particulars(self, use: Use) -> Particulars:
        return Particulars(f"Sayso's schedule, with the trust of {use.surface.name}")

    async def run(self, use: Use, controls: Controls) -> Outcome:
        actions = {"list": _list, "create": _create, "delete": _delete}
        if (action := actions.get(use.call.arguments["action"].lower())) is None:
            raise SaysoError("`action` must be list, create or delete.")
        return Outcome(True, "done", await use.runtime.journal.write(action, use))


def _list(tx: Transaction, use: Use) -> str:
    jobs = [job.definition for job in all_jobs(tx, use.runtime.settings) if job.channel == use.surface.name]
    return "\n".join(f"{job.name} [{job.schedule}] {job.prompt}" for job in jobs) or "There are no jobs here."


def _create(tx: Transaction, use: Use) -> str:
    name, prompt, session = use.call.arguments["name"], use.call.arguments["prompt"], use.session
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", name, re.ASCII):
        raise SaysoError("A job's name is up to 64 letters, digits, - and _.")
    jobs = all_jobs(tx, use.runtime.settings)
    if any(job.name.lower() == name.lower() for job in jobs):
        raise SaysoError(f"There is already a job called {name}.")
    if len(jobs) >= MOST_JOBS:
        raise SaysoError(f"There are already {MOST_JOBS} jobs.")
    try:
        schedule = parse_schedule(use.call.arguments["schedule"])
    except ValueError as error:
        raise SaysoError(str(error)) from None
    row = AgentJob(
        id=name,
        schedule=schedule,
        prompt=tx.pack(prompt),
        channel=use.surface.name,
        session_id=session.id,
        platform=session.platform,
        chat=session.chat,
        thread=session.thread,
        creator=use.turn.requester,
    )
    tx.insert(row)
    tx.wake(SCHEDULE, "")
    return f"Created {name}. It runs while `sayso gateway` does."


def _delete(tx: Transaction, use: Use) -> str:
    name = use.call.arguments["name"]
    if not tx.execute("DELETE FROM jobs WHERE id = ? AND channel = ?", name, use.surface.name).rowcount:
        raise SaysoError(f"No job called {name} was created here. One in the config is the operator's to remove.")
    tx.execute("DELETE FROM notes WHERE key = ?", f"schedule:{name}")
    return f"Deleted {name}."
