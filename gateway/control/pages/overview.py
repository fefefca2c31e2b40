"""Overview: whether each part works, and what the gate has been doing."""

import time
from collections.abc import AsyncIterator
from statistics import median
from typing import Final, NamedTuple

from aiohttp import web

from adapters.chat.protocol import Check
from adapters.model import model_id
from gateway import platforms
from gateway.audit import log
from gateway.control.pages import background, charts
from gateway.control.pages.activity import Activity, Summary, edges_of
from gateway.control.pages.visit import Visit
from gateway.service import Service
from governance.clearance import Clearance

SPANS: Final = {"1": "24 hours", "7": "7 days", "30": "30 days"}
LATEST: Final = 6
MODEL_CHECK_INTERVAL: Final = 300


class Health(NamedTuple):
    name: str
    tone: str
    state: str
    detail: str = ""


class Overview:
    def __init__(self, service: Service) -> None:
        self._service, self._runtime = service, service.runtime
        self._activity = Activity()
        self._summaries = background.Kept(service, self._summarise)
        self._model = background.Kept(service, self._check_model)

    async def show(self, visit: Visit) -> web.Response:
        days = visit.choice("days", SPANS, "7")
        await self._summaries.refresh(1)
        well = self._model.value is not None and self._model.value.ok
        await self._model.refresh(MODEL_CHECK_INTERVAL if well else MODEL_CHECK_INTERVAL / 10)
        summary = self._summaries.value[days] if self._summaries.value else None
        return await visit.page(
            "overview",
            days=days,
            spans=SPANS,
            zone=time.strftime("%Z"),
            health=[*[health async for health in self._platforms()], self._model_health(), self._wall()],
            summary=summary,
            problem=self._summaries.problem,
            median=median(summary.waits) if summary and summary.waits else None,
            verdict_chart=summary and charts.verdicts(summary, hourly=days == "1"),
            wait_chart=summary and charts.waits(summary),
            latest=await background.read(self._runtime, log.latest, log.Filter(), LATEST),
        )

    async def _summarise(self) -> dict[str, Summary]:
        await background.read_at_length(self._runtime, self._activity.catch_up)
        return await background.in_thread(lambda: {days: self._activity.summary(edges_of(int(days))) for days in SPANS})

    async def _check_model(self) -> Check:
        return (await self._runtime.model.diagnose(self._runtime.settings.model.default))[0]

    async def _platforms(self) -> AsyncIterator[Health]:
        configured = platforms.configured(self._runtime.tokens)
        for name in platforms.TOKENS:
            listener = self._service.listeners.get(name)
            if name not in configured:
                yield Health(name.title(), "plain", "Not set up")
            elif listener is None:
                yield Health(name.title(), "bad", "Off", "It could not start. `sayso doctor` says why.")
            elif listener.ready.is_set():
                yield Health(name.title(), "good", "Listening")
            elif await listener.is_relieved():
                yield Health(name.title(), "good", "Standing by", "Another replica is listening.")
            elif listener.problem:
                yield Health(name.title(), "bad", "Down", self._masked(listener.problem))
            else:
                yield Health(name.title(), "warn", "Connecting")

    def _model_health(self) -> Health:
        check, name = self._model.value, model_id(self._runtime.settings.model.default)
        if check is None:
            return Health("Model", "plain", "Unknown" if self._model.problem else "Checking", name)
        if check.ok:
            return Health("Model", "good", "Available", name)
        return Health("Model", "bad", "Down", self._masked(check.detail))

    def _wall(self) -> Health:
        backend = self._runtime.settings.terminal.backend
        if self._runtime.terminal.enforces(Clearance.UNASKED):
            return Health("Second wall", "good", "Up", f"{backend} back end")
        return Health(
            "Second wall", "warn", "Down", f"Only the gate stands before a command on the {backend} back end."
        )

    def _masked(self, text: str) -> str:
        return self._runtime.journal.store.redactor.mask(text)
