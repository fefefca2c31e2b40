"""Audit: the log with its filters, exports, and a session's timeline."""

import asyncio
import time
from collections.abc import Iterable
from itertools import islice
from typing import Any, Final, NamedTuple

from aiohttp import web

from gateway.audit import formats, log
from gateway.audit.export import entries
from gateway.audit.timeline import timeline
from gateway.control.access import Rejected
from gateway.control.pages import background
from gateway.control.pages.chain import Chain
from gateway.control.pages.visit import Visit
from gateway.journal.reading import Progress
from gateway.journal.rows import Session
from gateway.journal.transaction import Transaction
from gateway.trust.report import channel_names
from governance.effects import Effect

SPANS: Final = {"1": "Last 24 hours", "7": "Last 7 days", "30": "Last 30 days", "90": "Last 90 days", "all": "All time"}
FILTERS: Final = ("text", "days", "person", "channel", "effect", "outcome")
FORMATS: Final = {"csv": "text/csv", "jsonl": "application/x-ndjson"}
PAGE: Final = 50
TIMELINE_PAGE: Final = 200
STRETCH: Final = 10_000
"""Records searched between two looks at the clock."""
SEARCH_TIME: Final = 0.5
"""A search that has not filled its page by then shows what it has, and offers to go on."""
STALLED_DOWNLOAD: Final = 60


class Found(NamedTuple):
    actions: list[log.Action]
    before: int | None = None
    """Where the next page begins, if there may be one."""
    reached: float | None = None
    """How far back it got, if it ran out of time."""


async def show(chain: Chain, visit: Visit) -> web.Response:
    settings = visit.runtime.settings
    return await visit.page(
        "audit",
        found=await background.read(visit.runtime, _search, _filter(visit), visit.number("before")),
        chosen={name: visit.text(name) for name in FILTERS},
        first_page=not visit.number("before"),
        spans=SPANS,
        choices={
            "person": list(settings.people),
            "channel": channel_names(settings),
            "effect": list(Effect),
            "outcome": log.OUTCOMES,
        },
        **await chain.state(),
    )


async def session(visit: Visit) -> web.Response:
    asked = (visit.text("id"), visit.number("after"), visit.number("at"))
    return await visit.page("session", **await background.read(visit.runtime, _timeline, *asked))


async def export(visit: Visit) -> web.StreamResponse:
    kind, wanted, loop = visit.choice("format", FORMATS, "jsonl"), _filter(visit), asyncio.get_running_loop()
    name = f"sayso-audit-{time.strftime('%Y-%m-%d')}.{kind}"
    response = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{name}"'})
    response.content_type, response.charset = FORMATS[kind], "utf-8"

    def send(tx: Transaction, progress: Progress) -> None:
        lines: Iterable[str]
        if kind == "csv":
            lines = formats.csv_lines(log.actions(tx, wanted))
        else:
            lines = formats.json_lines(entries(tx, wanted, progress))
        while piece := "".join(islice(lines, 200)):
            progress(0, 0)
            asyncio.run_coroutine_threadsafe(response.write(piece.encode()), loop).result(STALLED_DOWNLOAD)

    await response.prepare(visit.request)
    try:
        await background.read_at_length(visit.runtime, send)
    except Exception as error:
        # A file that was cut short must fail in the browser, and never pass for the whole record.
        if visit.request.transport:
            visit.request.transport.abort()
        if not isinstance(error, ConnectionError | TimeoutError):
            raise
    return response


def _filter(visit: Visit) -> log.Filter:
    def one(name: str) -> list[str]:
        return [visit.text(name)] if visit.text(name) else []

    days = visit.choice("days", SPANS, "7")
    return log.Filter(
        since=0.0 if days == "all" else time.time() - int(days) * 86_400,
        people=one("person"),
        channels=one("channel"),
        effects=one("effect"),
        outcomes=one("outcome"),
        text=visit.text("text").strip(),
        sessions=one("session"),
    )


def _search(tx: Transaction, wanted: log.Filter, before: int) -> Found:
    found: list[log.Action] = []
    deadline = time.monotonic() + SEARCH_TIME
    while True:
        stretch = "SELECT at, seq FROM chain WHERE seq <= ? ORDER BY seq DESC LIMIT 1"
        floor = tx.execute(stretch, (before or tx.chain_head()[0]) - STRETCH).fetchone() or (0.0, 0)
        within = log.latest(tx, wanted._replace(since=max(wanted.since, floor[0])), PAGE + 1, before=before or None)
        found += [action for action in within if (action.at, action.seq) >= floor]
        if len(found) > PAGE:
            return Found(found[:PAGE], found[PAGE - 1].seq)
        if floor[0] < wanted.since or not floor[1]:
            return Found(found)
        before = floor[1]
        if time.monotonic() > deadline:
            return Found(found, before, floor[0])


def _timeline(tx: Transaction, session_id: str, after: int, at: int) -> dict[str, Any]:
    """`at` is a record that must be on the page, with some of what led to it."""
    found = tx.first(Session, "id = ?", session_id)
    if found is None:
        raise Rejected(404, "There is no such session. It may have been pruned.")
    earlier = "SELECT seq FROM events WHERE session_id = ? AND seq < ? ORDER BY seq DESC LIMIT 1 OFFSET ?"
    after = after or tx.value(earlier, session_id, at, TIMELINE_PAGE // 5) or 0
    records = timeline(tx, session_id, after=after, limit=TIMELINE_PAGE + 1)
    more = records[TIMELINE_PAGE - 1]["seq"] if len(records) > TIMELINE_PAGE else None
    return {"session": found, "records": records[:TIMELINE_PAGE], "more": more, "from_the_start": not after}
