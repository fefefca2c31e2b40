"""What a command does."""

from governance.effects.analysis import MAX_COMMAND_BYTES, analyze, analyze_path
from governance.effects.catalogue import all_categories, all_tags
from governance.effects.context import Context
from governance.effects.findings import Analysis, Effect, Finding, SimpleCommand
from governance.effects.locations import credential_locations
from governance.effects.rule import RuleError
from governance.effects.rulebook import Rulebook

__all__ = [
    "MAX_COMMAND_BYTES",
    "Analysis",
    "Context",
    "Effect",
    "Finding",
    "RuleError",
    "Rulebook",
    "SimpleCommand",
    "all_categories",
    "all_tags",
    "analyze",
    "analyze_path",
    "credential_locations",
]
