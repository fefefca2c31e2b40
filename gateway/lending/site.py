"""The machine where another agent's action would run. All that is known of it is what the client says."""

import json
import posixpath
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, Final, NamedTuple

from gateway.tools.tool import Controls, Outcome, Particulars, Tool, Use
from governance.effects import Context, Effect, analyze_path
from governance.errors import SaysoError
from governance.verdict import Verdict

_EXHIBITS: Final = {"content": "New content", "old": "Replaces", "new": "With", "diff": "The edit", "code": "The code"}
_IN_THE_SUBJECT: Final = {
    "terminal": ("command",),
    "execute_code": ("language",),
    "cronjob": ("action", "name", "schedule", "prompt"),
    "web_fetch": ("url",),
    **dict.fromkeys(("read_file", "write_file", "patch"), ("path",)),
}


class Site(NamedTuple):
    agent: str
    host: str
    cwd: str
    user_home: str
    files: Mapping[str, Mapping[str, Any]] = {}
    """By absolute path: `sha256` if the client can see it, and `text` if it can be shown."""
    reports: bool = True
    """The client will say how it went."""
    host_prompts: bool = False
    """The agent asks its own user about whatever Sayso leaves to it."""
    links: Mapping[str, str] = {}
    """Where each link on the way to the action's paths really leads."""
    keeps_variables: bool = False
    """What one command exports holds for the next, and could turn a later read into anything."""

    @property
    def digests(self) -> dict[str, str | None]:
        return {path: file.get("sha256") for path, file in self.files.items()}

    @property
    def location(self) -> str:
        return f"{self.host}:{self.cwd}"

    def context(self, local: Context) -> Context:
        """The client may share the gateway's machine, so Sayso's home and port stay out of bounds."""
        resolve: Callable[[str], str] = self._resolve if self.links else str
        shell = local._replace(environment={}, keeps_variables=self.keeps_variables)
        return shell._replace(cwd=self.cwd, user_home=self.user_home, resolve=resolve, list_folder=None)

    def _resolve(self, path: str) -> str:
        reached = "/"
        for name in path.split("/"):
            step = posixpath.normpath(posixpath.join(reached, name))
            reached = self.links.get(step, step)
        return reached

    def may_show(self, path: str, local: Context) -> bool:
        """A card must not print what the agent could not have read unasked."""
        return all(finding.effect is Effect.READ for finding in analyze_path(path, "read", self.context(local)))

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
        texts = {name: str(arguments[name]) for name in _EXHIBITS if name in arguments}
        # An edit that is given some other way has an empty `old` and `new`, which say nothing about it.
        emptied = ("content", "new") if texts.get("old") else ("content",)
        exhibits = [
            (_EXHIBITS[name], text or "(nothing)", "") for name, text in texts.items() if text or name in emptied
        ]
        shown = (*_EXHIBITS, *_IN_THE_SUBJECT.get(self.name, ()))
        if others := [f"{name}: {value}" for name, value in arguments.items() if name not in shown]:
            exhibits.append(("Other arguments", "\n".join(others), ""))
        remarks = []
        for path in dict.fromkeys(use.verdict.analysis.inputs):
            file = files.get(path, {})
            if "text" in file and self._site.may_show(path, use.runtime.context):
                exhibits.append((f"{path}, as the client sent it", file["text"].removesuffix("\n"), ""))
            else:
                bound = "The approval lapses if that changes." if "sha256" in file else "It may change unnoticed."
                remarks.append(f"It uses {path}, which is on the client's machine and is not shown. {bound}")
        fingerprint = sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()
        return Particulars(self._site.location, 0, fingerprint, exhibits, remarks)

    async def run(self, use: Use, controls: Controls) -> Outcome:
        raise SaysoError("Only the client runs this.")
