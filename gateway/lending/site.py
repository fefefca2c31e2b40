"""The machine where another agent's action would run. All that is known of it is what the client says."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from gateway.tools.tool import Controls, Outcome, Particulars, Tool, Use
from governance.effects import Context, Effect
from governance.errors import SaysoError
from governance.verdict import Verdict


class Site(NamedTuple):
    agent: str
    host: str
    cwd: str
    user_home: str
    files: Mapping[str, Mapping[str, Any]] = {}
    """By absolute path: `sha256`, and `text` if it can be shown."""
    reports: bool = True
    """The client will say how it went."""
    host_prompts: bool = False
    """The agent asks its own user about whatever Sayso leaves to it."""

    @property
    def location(self) -> str:
        return f"{self.host}:{self.cwd}"

    def context(self, local: Context) -> Context:
        """The client may share the gateway's machine, so Sayso's home and port stay out of bounds."""
        return local._replace(cwd=self.cwd, user_home=self.user_home, environment={}, resolve=str)

    def leaves_to_host(self, verdict: Verdict) -> bool:
        """A team's channel is for what is grave or shared, and for what an operator chose to be asked about."""
        grave = any(
            finding.effect in (Effect.DESTROY, Effect.SECRET) or finding.remote
            for finding in verdict.analysis.open_findings
        )
        return self.host_prompts and verdict.rule == "ask" and not grave


class LentTool(Tool):
    """Stands for any tool of the client's."""

    def __init__(self, name: str, site: Site) -> None:
        self.name, self._site = name, site

    async def particulars(self, use: Use) -> Particulars:
        arguments, files = use.call.arguments, self._site.files
        exhibits = [(name.title(), str(arguments[name]), "") for name in ("content", "old", "new") if name in arguments]
        remarks = []
        for path in dict.fromkeys(use.verdict.analysis.inputs):
            if isinstance(text := files.get(path, {}).get("text"), str):
                exhibits.append((f"{path}, as the client sent it", text, ""))
            else:
                remarks.append(f"It uses {path}, which is on the client's machine and is not shown.")
        fingerprint = sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()
        return Particulars(self._site.location, 0, fingerprint, exhibits, remarks)

    async def run(self, use: Use, controls: Controls) -> Outcome:
        raise SaysoError("Only the client runs this.")
