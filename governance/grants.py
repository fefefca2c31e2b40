"""Standing permissions: `command_allowlist`, and the Session answers of one conversation."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Final, NamedTuple

from governance.effects.findings import Analysis, Effect, Finding
from governance.settings import AllowlistEntry
from governance.verdict import Grant

SESSION_SECONDS: Final = 8 * 3600
_SEPARATOR: Final = re.compile(r"[^\w.*?\[\]-]")
_WILDCARD: Final = re.compile(r"[*?\[]")


class Kind(StrEnum):
    EXACT = "exact"
    GLOB = "glob"
    CATEGORY = "category"


class Cover(NamedTuple):
    kind: Kind
    rule: str
    reason: str
    since: float
    """When it was granted. An entry with no date is older than every file."""


class Request(NamedTuple):
    tool: str
    text: str
    """What an exact grant would hold."""
    analysis: Analysis
    foreign_hosts: tuple[str, ...]
    channel: str
    now: float


def in_force(entry: AllowlistEntry, channel: str, now: float) -> bool:
    return entry.channel in ("", channel) and (entry.expires is None or now < entry.expires)


def is_live(grant: Grant, now: float) -> bool:
    return now < grant.granted_at + SESSION_SECONDS


def glob_covers(pattern: str, analysis: Analysis, foreign_hosts: Iterable[str] = ()) -> bool:
    """Only a change, in one simple command of literal words. A wildcard never stands for `sudo` or for a host."""
    if not analysis.simple or not analysis.commands or analysis.effect not in (Effect.READ, Effect.CHANGE):
        return False
    wanted = _words(pattern)
    words = analysis.commands[0].words
    if analysis.elevated and not _names_the_program(wanted, analysis):
        return False
    if not set(re.findall(r"[\w.*?-]+", pattern.lower())).issuperset(foreign_hosts):
        return False
    return fnmatchcase(_joined(words), _joined(wanted))


class Allowlist:
    """Indexed, so that a look-up costs about the same with a thousand entries as with ten."""

    def __init__(self, entries: Iterable[AllowlistEntry]) -> None:
        self._by_text: dict[tuple[str, str], list[AllowlistEntry]] = defaultdict(list)
        self._globs_by_start: dict[tuple[str, ...], list[AllowlistEntry]] = defaultdict(list)
        self._by_category: dict[str, list[AllowlistEntry]] = defaultdict(list)
        for entry in entries:
            self._by_text[entry.tool, entry.text].append(entry)
            if entry.pattern:
                self._by_category[entry.pattern.lower()].append(entry)
                self._globs_by_start[_literal_start(entry.pattern)].append(entry)
        self._longest_start = max(map(len, self._globs_by_start), default=0)

    def covers(self, request: Request, grants: Iterable[Grant]) -> Iterator[Cover]:
        """Each way in which the request is covered whole, the narrowest first."""
        for grant in grants:
            if (grant.tool, grant.subject) == (request.tool, request.text) and is_live(grant, request.now):
                yield Cover(Kind.EXACT, "grant:session", "It was approved for this session.", grant.granted_at)
        for entry in self._live(self._by_text.get((request.tool, request.text)), request):
            yield _cover(Kind.EXACT, [entry])
        analysis = request.analysis
        if request.tool == "terminal" and analysis.simple and analysis.commands:
            words = analysis.commands[0].words
            for length in range(min(len(words), self._longest_start), -1, -1):
                for entry in self._live(self._globs_by_start.get(words[:length]), request):
                    narrow_enough = not entry.one_name or _has_same_shape(entry.pattern, words)
                    if narrow_enough and glob_covers(entry.pattern, analysis, request.foreign_hosts):
                        yield _cover(Kind.GLOB, [entry])
        if not analysis.elevated and not request.foreign_hosts and (entries := self._categories(request)):
            yield _cover(Kind.CATEGORY, entries)

    def _categories(self, request: Request) -> list[AllowlistEntry]:
        """The entries that cover every finding between them, or none."""
        findings = request.analysis.open_findings
        named = {one.category: self._live(self._by_category.get(one.category.lower()), request) for one in findings}
        covered_parts = {one.part for one in findings if named[one.category] and not _is_implied(one)}
        if all(named[one.category] or (_is_implied(one) and one.part in covered_parts) for one in findings):
            return [entries[0] for entries in named.values() if entries]
        return []

    @staticmethod
    def _live(entries: Sequence[AllowlistEntry] | None, request: Request) -> list[AllowlistEntry]:
        return [entry for entry in entries or () if in_force(entry, request.channel, request.now)]


def _is_implied(finding: Finding) -> bool:
    """It only says which file another finding is about: `rm -r x` deletes x. A redirect is a deed of its own."""
    return finding.category == "delete files" or (finding.category == "write a file" and ">" not in finding.part)


def _cover(kind: Kind, entries: Sequence[AllowlistEntry]) -> Cover:
    names = ", ".join(entry.text for entry in entries)
    since = min(float("-inf") if entry.added is None else entry.added for entry in entries)
    return Cover(kind, f"command_allowlist:{names}", f"The allowlist covers it: {names}", since)


def _words(pattern: str) -> list[str]:
    if not re.search(r"""['"\\]""", pattern):
        return pattern.split()
    try:
        return shlex.split(pattern)
    except ValueError:
        return [pattern]


def _joined(words: Iterable[str]) -> str:
    """A space inside a word is not the space between two."""
    return "\0".join(words)


def _has_same_shape(pattern: str, words: Iterable[str]) -> bool:
    """`feature/*` must not cover `feature/x:main` or `feature/x --tags`."""
    return _SEPARATOR.findall(_joined(_words(pattern))) == _SEPARATOR.findall(_joined(words))


def _literal_start(pattern: str) -> tuple[str, ...]:
    words = _words(pattern)
    return tuple(words[: next((index for index, word in enumerate(words) if _WILDCARD.search(word)), None)])


def _names_the_program(pattern: Sequence[str], analysis: Analysis) -> bool:
    """`sudo systemctl reload *` does, and `sudo *` does not."""
    return all(command.words[0] in pattern for command in analysis.commands if command.words)
