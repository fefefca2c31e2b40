"""Everything that an operator wrote."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from governance.effects import Rulebook
from governance.grants import Allowlist
from governance.policy import Policy
from governance.settings import Settings
from governance.settings.levels import expand, names_of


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

    @cached_property
    def _ungoverned(self) -> frozenset[str]:
        return expand(self.settings.governance.disabled, self.settings.mcp_servers)
