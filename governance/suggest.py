"""Allowlist entries that would have saved prompts: the narrowest that cover what was approved, and nothing denied."""

import glob
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import Final, NamedTuple

from governance.effects import Analysis, Effect, Finding
from governance.effects.findings import SimpleCommand
from governance.gate import Rules, decide
from governance.grants import Request
from governance.settings import AllowlistEntry
from governance.surface import surface_named
from governance.verdict import Answer, Decision, Review, Situation, ToolCall

SAMPLES: Final = 10
"""The commands of one pattern differ in a single word, so the gate is asked about this many of them."""

# All of these are a `change` to the gate, and each is too grave to hand over because it was often approved.
_GRAVE_CATEGORY: Final = re.compile(
    r"\b(delet|remov|eras|discard|drop|truncat|purg|overwrit|uninstall|flush|trash|drain|restor|revok"
    r"|kill|signal|(?<!or )stop|end |terminat|close connections|power|reboot|shutdown|run level"
    r"|server control|control a"
    r"|credential|password|key|secret|token|certificat|vault|privileg|permission|owner|access|account|login|capabilit"
    r"|system|kernel|boot|firewall|network|secur|disk|partition|mount|swap|volume|raid|device|hardware|clock|host name"
    r"|setting|config|schedul(ed|e a)|history|logging|package sources|another user|as root)",
    re.IGNORECASE,
)
# Where one category holds both the routine and the grave, as `change Kubernetes objects` does.
_GRAVE_WORD: Final = re.compile(
    r"(stop|kill|down|terminate|delete|remove|rm|iam|secret|token|password|serviceaccount|(cluster)?role(binding)?)s?"
    r"($|[-/])"
)
_GRAVE_TAG: Final = re.compile(r"process_signal|download_and_exec|stdin_exec|data_read|system_mutate:(?!service_mgmt)")
_SYSTEM_PATH: Final = re.compile(r"/(private/)?(etc|boot|usr|s?bin|lib\w*|dev|proc|sys|System|Library)(/|$)")
_SCALES_TO_NOTHING: Final = re.compile(r"(replicas|desired-(count|capacity))[= ]+0\b")
_HEX_ID: Final = re.compile(r"(?=.*\d)[0-9a-f]{4,}")
_PLAIN: Final = re.compile(r"[\w@%+=:,./ -]+", re.ASCII)
# The part of a word that has to stay: a flag's name, or all up to the first separator. A subcommand never matches.
_STEM: Final = re.compile(r"--?[\w-]+=|(?=\d+$)|(?![a-z-]*$|-)[./]*\w+?[/=:._-]")


@dataclass(slots=True)
class Approvals:
    """Of one command, in one channel."""

    categories: tuple[str, ...]
    first_at: float
    last_at: float
    count: int = 0
    approvers: Counter[str] = field(default_factory=Counter)


class Suggestion(NamedTuple):
    channel: str
    text: str
    exact: bool
    """Otherwise `text` is a glob."""
    saved: int
    """The prompts that it would have saved."""
    approvers: dict[str, int]
    categories: tuple[str, ...]
    examples: list[str]
    first_at: float
    last_at: float

    @property
    def entry(self) -> AllowlistEntry:
        if self.exact:
            return AllowlistEntry(channel=self.channel, exact=self.text)
        return AllowlistEntry(channel=self.channel, pattern=self.text, one_name="*" in self.text)


def suggest(
    approved: Mapping[str, Mapping[str, Approvals]],
    denied: Mapping[str, Iterable[str]],
    rules: Rules,
    situation: Situation,
    *,
    min_count: int,
    limit: int,
) -> list[Suggestion]:
    """Both mappings are by channel. The one that saves most comes first."""
    channels = [_Channel(name, found, denied.get(name, ()), rules, situation) for name, found in approved.items()]
    candidates = [(channel, commands) for channel in channels for commands in channel.candidates(min_count)]
    candidates.sort(key=lambda one: (-one[0].total(one[1]), len(one[1]), one[0].name, one[1]))
    chosen: list[Suggestion] = []
    for channel, commands in candidates:
        if len(chosen) < limit and (suggestion := channel.take(commands)):
            chosen.append(suggestion)
    return chosen


def narrowest_glob(commands: Sequence[Sequence[str]]) -> str:
    """For commands of the same length, as words."""
    return " ".join(_narrowest_word(sorted(set(words))) for words in zip(*commands, strict=True))


def _narrowest_word(words: list[str]) -> str:
    if len(words) == 1:
        return words[0] if _is_bare(words[0]) else shlex.quote(glob.escape(words[0]))
    start = _shared_start(words)
    rests = [word[len(start) :] for word in words]
    shared_end = _shared_start([rest[::-1] for rest in rests])[::-1]
    end = found[0] if (found := re.search(r"[/=:._-].*", shared_end)) else ""
    middles = [rest.removesuffix(end) for rest in rests]
    if len(set(map(len, middles))) == 1 and all(map(str.isdecimal, middles)):
        return start + "".join(f"[{min(digits)}-{max(digits)}]" for digits in zip(*middles, strict=True)) + end
    if len(set(map(len, middles))) == 1 and all(map(_HEX_ID.fullmatch, middles)):
        return start + "[0-9a-f]" * len(middles[0]) + end  # a `*` would also let in `--profile production`
    return f"{start}{'[0-9]' if all(middle[:1].isdecimal() for middle in middles) else ''}*{end}"


def _shared_start(words: list[str]) -> str:
    return "".join(same[0] for same in takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False)))


def _is_bare(word: str) -> bool:
    return " " not in word and _PLAIN.fullmatch(word) is not None


def _words(command: str) -> tuple[str, ...]:
    try:
        return tuple(command.split() if _PLAIN.fullmatch(command) else shlex.split(command))
    except ValueError:
        return (command,)


def _is_grave(analysis: Analysis) -> bool:
    findings = analysis.open_findings
    return (
        analysis.effect is not Effect.CHANGE
        or bool(analysis.elevated or analysis.deletes or analysis.hidden_code or analysis.computed)
        or any(_GRAVE_CATEGORY.search(one.category) or any(map(_GRAVE_TAG.search, one.tags)) for one in findings)
        or any(_GRAVE_WORD.match(word) for command in analysis.commands for word in command.words)
        or any(map(_SYSTEM_PATH.match, analysis.writes))
    )


class _Channel:
    def __init__(
        self, name: str, approved: Mapping[str, Approvals], denied: Iterable[str], rules: Rules, situation: Situation
    ) -> None:
        self.name, self._approved, self._rules, self._situation = name, approved, rules, situation
        self._denied = {_words(command) for command in denied}
        self._taken: set[str] = set()
        self._words = {}
        for command, approvals in approved.items():
            words = _words(command)
            is_grave = _GRAVE_CATEGORY.search("\n".join(approvals.categories)) or _SCALES_TO_NOTHING.search(command)
            if not is_grave and not self._is_covered(command, words):
                self._words[command] = words

    def total(self, commands: Iterable[str]) -> int:
        return sum(self._approved[command].count for command in commands)

    def candidates(self, min_count: int) -> Iterator[list[str]]:
        """Each frequent command, and each family whose word keeps changing, so that no exact entry would serve."""
        families: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for command, words in self._words.items():
            if self._approved[command].count >= min_count:
                yield [command]
            for index, word in enumerate(words):
                if index and (stem := _STEM.match(word)) and _is_bare(word):
                    families[words[:index], stem[0], words[index + 1 :]].append(command)
        for family in families.values():
            rare = [command for command in family if self._approved[command].count < max(min_count, 2)]
            if len(rare) > 1 and self.total(rare) >= min_count:
                yield sorted(family)

    def take(self, commands: list[str]) -> Suggestion | None:
        """None if it is unsafe, would change nothing, or overlaps one that was taken."""
        if not self._taken.isdisjoint(commands):
            return None
        evidence, exact = [self._approved[command] for command in commands], len(commands) == 1
        approvers: Counter[str] = Counter()
        for approvals in evidence:
            approvers.update(approvals.approvers)
        suggestion = Suggestion(
            channel=self.name,
            text=commands[0] if exact else narrowest_glob([self._words[command] for command in commands]),
            exact=exact,
            saved=self.total(commands),
            approvers=dict(approvers.most_common()),
            categories=tuple(dict.fromkeys(category for one in evidence for category in one.categories)),
            examples=sorted(commands, key=lambda command: -self._approved[command].last_at)[:SAMPLES],
            first_at=min(approvals.first_at for approvals in evidence),
            last_at=max(approvals.last_at for approvals in evidence),
        )
        if self._covers_a_denial(suggestion) or not self._gate_agrees(suggestion):
            return None
        self._taken.update(commands)
        return suggestion

    def _is_covered(self, command: str, words: tuple[str, ...]) -> bool:
        """Going by the record, since parsing every command that was ever approved would take too long."""
        findings = tuple(Finding(Effect.CHANGE, name, command) for name in self._approved[command].categories)
        analysis = Analysis(findings, (SimpleCommand(words),), simple=not re.search(r"[;&|<>$`\n]", command))
        request = Request(
            tool="terminal",
            text=command,
            analysis=analysis,
            foreign_hosts=(),
            channel=self.name,
            now=self._situation.now,
        )
        return next(self._rules.allowlist.covers(request, ()), None) is not None

    def _covers_a_denial(self, suggestion: Suggestion) -> bool:
        if suggestion.exact:
            return self._words[suggestion.text] in self._denied
        pattern = "\0".join(shlex.split(suggestion.text))
        return any(fnmatchcase("\0".join(words), pattern) for words in self._denied)

    def _gate_agrees(self, suggestion: Suggestion) -> bool:
        """Today's gate asks about each example, finds nothing grave in it, and would allow it with this entry."""
        surface = surface_named(self._rules.settings, self.name)
        widened = replace(self._rules, settings=replace(self._rules.settings, command_allowlist=(suggestion.entry,)))
        for command in suggestion.examples:
            call = ToolCall("terminal", {"command": command})
            today = decide(call, self._rules, surface, self._situation)
            if today.decision is not Decision.ASK or _is_grave(today.analysis):
                return False
            # A `*` could stand for a file that the agent has yet to write, or for `..`.
            if not suggestion.exact and "*" in suggestion.text and (today.analysis.writes or today.analysis.inputs):
                return False
            then = decide(call, widened, surface, self._situation)
            if then.review_request:  # one of the policy's limits, which holds with or without the entry
                then = decide(call, widened, surface, self._situation._replace(review=Review(Answer.APPROVE)))
            if not then.rule.startswith("command_allowlist:"):
                return False
        return True
