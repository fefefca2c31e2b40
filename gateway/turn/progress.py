"""Keeping a running card's elapsed time and latest output up to date."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final, NoReturn

from gateway.approvals.lifecycle import amend
from gateway.journal import proposals
from gateway.journal.database import JournalError
from gateway.journal.transaction import Transaction
from gateway.turn.judging import Judged
from governance.effects.findings import Effect
from governance.proposal import Proposal, State

FIRST_PROGRESS: Final = 2.0
SLOWEST_PROGRESS: Final = 60.0
TAIL_LINES: Final = 6
TAIL_CHARACTERS: Final = 360

log = logging.getLogger(__name__)


async def report_progress(judged: Judged, proposal: Proposal, latest_output: Callable[[], str]) -> NoReturn:
    journal, began = judged.runtime.journal, time.monotonic()
    while True:
        await asyncio.sleep(min(max(FIRST_PROGRESS, (time.monotonic() - began) / 4), SLOWEST_PROGRESS))
        output = "" if Effect.SECRET in proposal.effects else latest_output()
        try:
            await journal.write(_show, proposal.id, judged.call.id, time.monotonic() - began, output)
        except JournalError as error:
            log.error("%s", error)


def _show(tx: Transaction, proposal_id: str, call_id: str, elapsed: float, output: str) -> None:
    proposal = proposals.get(tx, proposal_id)
    if proposal.step(call_id).state == State.RUNNING:
        tail = "\n".join(tx.mask(output).expandtabs().splitlines()[-TAIL_LINES:])[-TAIL_CHARACTERS:]
        amend(tx, proposal, proposal.with_step(call_id, elapsed=elapsed, output=tail))
