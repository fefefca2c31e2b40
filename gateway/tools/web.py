"""Reading the web."""

from typing import TYPE_CHECKING

from gateway.stopping import unless_stopped
from gateway.tools.tool import Controls, Outcome, Tool, Use, text_parameter

if TYPE_CHECKING:
    from adapters.web import Web


class WebFetch(Tool):
    name = "web_fetch"
    description = "Read a public web page as text."
    parameters = {"url": text_parameter("An http or https address.")}
    required = ("url",)

    async def run(self, use: Use, controls: Controls) -> Outcome:
        """A redirect to another host is only reported, so that the next request meets the gate too."""
        page = await unless_stopped(controls.stop, _web(use).fetch(use.call.arguments["url"]))
        return Outcome(page.status < 400, f"HTTP {page.status}", page.text)


class WebSearch(Tool):
    name = "web_search"
    description = "Search the web."
    parameters = {"query": text_parameter("A few words.")}
    required = ("query",)

    async def run(self, use: Use, controls: Controls) -> Outcome:
        hits = await unless_stopped(controls.stop, _web(use).search(use.call.arguments["query"]))
        return Outcome(True, f"{len(hits)} results", "\n\n".join("\n".join(hit) for hit in hits))


def _web(use: Use) -> "Web":
    from adapters.web import Web

    return Web(use.runtime.settings.web.search_url)
