"""Governance: each channel's level and its progress to the next, and which tools are governed."""

from aiohttp import web

from gateway import config_writer, governing
from gateway.control.pages import background
from gateway.control.pages.visit import Visit
from gateway.journal.reading import Progress
from gateway.journal.transaction import Transaction
from gateway.service import Service
from gateway.surfaces import surface_called
from gateway.trust.report import Report, channel_names, report
from governance.settings import Settings
from governance.surface import Surface


class Governance:
    def __init__(self, service: Service) -> None:
        self._runtime = service.runtime
        self._reports = background.Kept(service, lambda: background.read_at_length(self._runtime, self._report))

    async def show(self, visit: Visit, notice: str = "") -> web.Response:
        runtime = self._runtime
        await self._reports.refresh(1)
        return await visit.page(
            "governance",
            notice=notice,
            surfaces=await background.read(runtime, _surfaces, runtime.settings),
            reports=self._reports.value or {},
            problem=self._reports.problem,
            tools=governing.tool_states(runtime.rules),
            writable=config_writer.is_writable(runtime.home),
        )

    async def toggle(self, visit: Visit) -> web.Response:
        author, tool = await visit.author(), visit.text("tool")
        governed = visit.choice("governed", dict.fromkeys(("yes", "no")), "") == "yes"
        await background.in_thread(lambda: governing.set_governed(self._runtime.home, tool, governed, author))
        await self._runtime.refresh()
        return await self.show(visit, f"{tool} is governed." if governed else f"{tool} now runs unasked.")

    def _report(self, tx: Transaction, progress: Progress) -> dict[str, Report]:
        settings, reports = self._runtime.settings, dict[str, Report]()
        names = channel_names(settings)
        for name in names:
            progress(len(reports), len(names))
            reports[name] = report(tx, settings, name)
        return reports


def _surfaces(tx: Transaction, settings: Settings) -> list[Surface]:
    return [surface_called(tx, settings, name) for name in channel_names(settings)]
