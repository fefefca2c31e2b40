"""Every category and tag that the analysis can give, for checking an operator's settings."""

from collections.abc import Iterator
from importlib import import_module
from typing import Final

from governance.effects import languages, locations
from governance.effects.findings import capabilities
from governance.effects.rule import Rule
from governance.effects.rulebook import Rulebook, built_in_files

_CATEGORIES: Final = frozenset(
    {"unknown program", "unknown command", "unchecked arguments", "unchecked variable", "unreadable syntax"}
    | {"flag in place of a value"}
    | {"computed command", "computed file name", "computed host", "computed variable name", "computed arithmetic"}
    | {"run a script", "pipe remote content to shell", "change what commands run", "recursive function", "fork bomb"}
    | {"read credentials", "read a raw disk", "print a secret variable", "raw network connection"}
    | {"write a file", "delete files", "overwrite system config", "overwrite system file via tee/redirection"}
    | {"delete in root path", "write to block device", "power off or reboot", "kill hermes/gateway process"}
    | {"wipe a system folder or home", "alter a system folder or home throughout", "touch Sayso's home"}
    | {"reach Sayso's control port", "too large to check", "analysis failed", "show help", "read a file"}
    | {"run in the background", "check a port", "send a password to another server"}
)
_TAGS: Final = (
    "filesystem_write",
    "background_exec",
    "script_execution:local_binary",
    "script_execution:shell",
    *(f"data_read:{tag}" for tag in locations.CREDENTIALS),
    *(f"data_read:{tag}" for tag, _, _ in locations.CREDENTIAL_NAMES),
    *(f"system_mutate:{tag}" for tag in locations.SETTINGS),
)


def all_categories(rulebook: Rulebook | None = None) -> frozenset[str]:
    """Slow: it reads every rule and imports every language."""
    return _CATEGORIES.union((rule.category for rule in _rules(rulebook) if rule.effect), _language_categories())


def all_tags(rulebook: Rulebook | None = None) -> frozenset[str]:
    """With the `capability:` prefix. A policy needs these at start-up, so no built-in rule is parsed for them."""
    added = (tag for rule in (rulebook.added_rules() if rulebook else ()) for tag in rule.tags)
    return capabilities((*_TAGS, *languages.TAGS, *added, *(tag for file in built_in_files() for tag in file.tags())))


def _rules(rulebook: Rulebook | None) -> list[Rule]:
    return [rule for file in built_in_files() for rule in file.rules()] + (rulebook.added_rules() if rulebook else [])


def _language_categories() -> Iterator[str]:
    import pkgutil

    for module in pkgutil.iter_modules(languages.__path__):
        yield from getattr(import_module(f"{languages.__name__}.{module.name}"), "CATEGORIES", ())
