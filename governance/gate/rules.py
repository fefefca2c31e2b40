"""Everything that an operator wrote."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from governance.effects import Rulebook
from governance.globs import first_match
from governance.grants import Allowlist
from governance.policy import Policy
from governance.settings import Settings
from governance.settings.levels import MCP_SEPARATOR, expand, names_of
from governance.settings.schema import ApprovalRule
from governance.surface import Surface


@dataclass(frozen=True, eq=False)
class Rules:
    settings: Settings
    policy: Policy | None = None
    rulebook: Rulebook = field(default_factory=Rulebook)
    soul: str = ""
    """The text of SOUL.md. The gate does not read it."""
    digests: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that this came from, by its name in the home."""
    own_paths: tuple[str, ...] = ()
    """Sayso's files outside its home: its code, and whatever a link in the home leads to."""

    @cached_property
    def allowlist(self) -> Allowlist:
        return Allowlist(self.settings.command_allowlist)

    def governs(self, tool: str) -> bool:
        return self._ungoverned.isdisjoint(names_of(tool))

    def approval_rules(self, tool: str, surface: Surface) -> Iterator[ApprovalRule]:
        """Those of `require_approval` that are for this tool in this place, whatever their `match`."""
        # A rule for the shell would be pointless if the same text could go in as code.
        names = (tool, "terminal" if tool == "execute_code" else tool.partition(MCP_SEPARATOR)[2] or tool)
        here = {surface.name, surface.platform, *(["cron"] if surface.unattended else [])}
        for rule in self.settings.agent.require_approval:
            selected = tuple(expand([rule.tool], self.settings.mcp_servers))
            if first_match(selected, names) and (not rule.when or rule.when.holds(here)):
                yield rule

    @cached_property
    def _ungoverned(self) -> frozenset[str]:
        return expand(self.settings.governance.disabled, self.settings.mcp_servers)
