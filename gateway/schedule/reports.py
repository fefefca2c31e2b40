"""What a job leaves behind: always a file, and a message unless it has nothing to say."""

import asyncio
from pathlib import Path
from typing import Final, NamedTuple

from gateway.home import Home
from gateway.journal import letters
from gateway.journal.rows import JOB, NOWHERE, Line, Session, Turn
from gateway.journal.transaction import Transaction
from gateway.runtime import Runtime
from gateway.schedule import outputs
from gateway.turn.conversation import rendered
from governance.document import Span, paragraph
from governance.settings import Level

SILENT: Final = "[SILENT]"


class Report(NamedTuple):
    session: Session
    answer: str
    steps: list[str]
    level: str

    @property
    def job(self) -> str:
        return self.session.origin.removeprefix(JOB)

    def path(self, home: Home) -> Path:
        return outputs.path_for(home, self.job, self.session.started_at, self.level)


async def report(runtime: Runtime, turn_id: str) -> None:
    found = await runtime.journal.write(_deliver, turn_id)
    await asyncio.to_thread(_save, found, found.path(runtime.home))


def report_of(tx: Transaction, turn_id: str) -> Report:
    turn = tx.get(Turn, turn_id)
    lines = tx.select(Line, "session_id = ? AND turn_id = ? ORDER BY seq", turn.session_id, turn.id)
    said = [line.content for line in lines if line.role == "assistant" and line.lane]
    answer = f"The job did not finish. {turn.halt}" if turn.halt else "".join(said[-1:]).strip()
    steps = [line.content for line in lines if line.tool_name]
    level = max((line.level for line in lines), default=Level.L1)
    return Report(tx.get(Session, turn.session_id), answer or "The job gave no answer.", steps, level)


def _deliver(tx: Transaction, turn_id: str) -> Report:
    found = report_of(tx, turn_id)
    if found.session.ended_at is None:
        tx.update(found.session, ended_at=tx.now)
        if found.session.place != NOWHERE and not found.answer.startswith(SILENT):
            letters.say(tx, found.session.place, paragraph(Span(found.job, bold=True)), *rendered(found.answer))
    return found


def _save(found: Report, path: Path) -> None:
    steps = ["\n".join(f"    {line}" for line in step.splitlines()) for step in found.steps]
    path.parent.mkdir(parents=True, exist_ok=True)
    sections = [found.answer, *(["## Calls", *steps] if steps else [])]
    path.write_text("\n\n".join(sections) + "\n", encoding="utf-8")
