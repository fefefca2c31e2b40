"""Skills: the operator's runbooks. The model is told their names, and loads one when it needs it."""

import logging
import re
from pathlib import Path
from typing import Any, Final

import yaml

from gateway.tools.tool import Controls, Outcome, Tool, Use, text_parameter
from governance.errors import SaysoError
from governance.wording import listing, shorten

LARGEST: Final = 100_000
_FRONT_MATTER: Final = re.compile(r"---\s*\n(.*?)\n---", re.DOTALL)

log = logging.getLogger(__name__)


class SkillTool(Tool):
    name = "skill"
    parameters = {"name": text_parameter("A skill's name, or NAME/FILE for a file that it refers to.")}
    required = ("name",)

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def spec(self) -> dict[str, Any]:
        index = [f"- {name}: {_summary(folder / 'SKILL.md')}" for name, folder in self._skills().items()]
        self.description = "\n".join(["Load a runbook before work that it covers.", *(index or ["There are none."])])
        return super().spec()

    async def run(self, use: Use, controls: Controls) -> Outcome:
        skills = self._skills()
        name, _, file = use.call.arguments["name"].partition("/")
        if name not in skills:
            raise SaysoError(f"There is no such skill. There are: {listing(skills) if skills else 'none'}.")
        path = (skills[name] / (file or "SKILL.md")).resolve()
        if not path.is_relative_to(skills[name].resolve()) or not path.is_file() or path.name.startswith("."):
            raise SaysoError("The skill has no such file.")
        if path.stat().st_size > LARGEST:
            raise SaysoError(f"That file is over {LARGEST:,} bytes.")
        return Outcome(True, "loaded", path.read_text(encoding="utf-8-sig", errors="replace"))

    def _skills(self) -> dict[str, Path]:
        """They may be grouped in one level of folders."""
        files = [*self._folder.glob("*/*/SKILL.md"), *self._folder.glob("*/SKILL.md")]
        return dict(sorted({file.parent.name: file.parent for file in files}.items()))


def _summary(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        front = _FRONT_MATTER.match(text)
        fields = yaml.safe_load(front[1]) if front else None
    except (OSError, yaml.YAMLError) as error:
        log.warning("The description in %s cannot be read: %s", path, error)
        return ""
    return shorten(str(fields.get("description", "")) if isinstance(fields, dict) else text, 300)
