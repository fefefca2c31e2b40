"""What Prometheus scrapes. The counters follow the journal, so they include what other processes did."""

import asyncio
import json
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from gateway.journal.events import Kind
from gateway.journal.rows import Event
from gateway.journal.transaction import Transaction
from gateway.service import Service

BATCH: Final = 1000
DECISION_SECONDS: Final = (5, 15, 30, 60, 120, 300, 900, 3600)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service, self._scraping = service, asyncio.Lock()
        self._seen: int | None = None
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self._verdicts = Counter("sayso_verdicts", "Calls that met the gate.", ["verdict", "effect"], registry=own)
        self._settled = Counter("sayso_proposals", "Proposals that left `pending`.", ["state"], registry=own)
        self._outcomes = Counter("sayso_calls", "Calls that ended, whether or not they ran.", ["outcome"], registry=own)
        self._refusals = Counter("sayso_refused_requests", "Requests that this port turned away.", registry=own)
        self._refusals_seen = 0
        self._waits = Histogram("sayso_decision_seconds", "Time to a decision.", buckets=DECISION_SECONDS, registry=own)
        self._pending = Gauge("sayso_pending_proposals", "Proposals that wait for a decision.", registry=own)
        self._outbox = Gauge("sayso_outbox_messages", "Messages that wait to be sent.", registry=own)
        self._up = Gauge("sayso_platform_up", "1 while a gateway hears the platform.", ["platform"], registry=own)
        self._config = Gauge("sayso_config_valid", "0 while the saved config has an error.", registry=own)

    async def scrape(self, since: float, refusals: int) -> bytes:
        runtime = self._service.runtime
        async with self._scraping:
            if self._seen is None:
                self._seen = await runtime.journal.read(_last_before, since)
            while batch := await runtime.journal.read(_after, self._seen):
                self._seen = batch[-1].seq
                for event in batch:
                    self._count(event)
            pending, unsent = await runtime.journal.read(_backlog)
            self._refusals.inc(max(refusals - self._refusals_seen, 0))
            self._refusals_seen = max(refusals, self._refusals_seen)
        self._pending.set(pending)
        self._outbox.set(unsent)
        self._config.set(not runtime.config_problem)
        for name, listener in self._service.listeners.items():
            self._up.labels(name).set(listener.ready.is_set() or await listener.is_relieved())
        return generate_latest(self._registry)

    def _count(self, event: Event) -> None:
        if event.kind == Kind.ATTEMPT:
            self._verdicts.labels(json.loads(event.detail)["verdict"], event.effect).inc()
        elif event.kind == Kind.FINISHED:
            self._outcomes.labels(json.loads(event.detail)["outcome"]).inc()
        elif event.kind == Kind.SETTLED:
            detail = json.loads(event.detail)
            self._settled.labels(detail["state"]).inc()
            if detail["state"] in ("approved", "denied"):
                self._waits.observe(detail["waited"])


def _last_before(tx: Transaction, moment: float) -> int:
    return tx.value("SELECT seq FROM events WHERE at < ? ORDER BY seq DESC LIMIT 1", moment) or 0


def _after(tx: Transaction, seq: int) -> list[Event]:
    return tx.select(Event, f"seq > ? ORDER BY seq LIMIT {BATCH}", seq)


def _backlog(tx: Transaction) -> tuple[int, int]:
    return tx.value("SELECT COUNT(*) FROM proposals WHERE state = 'pending'"), tx.value("SELECT COUNT(*) FROM outbox")
