"""What a valid configuration may still lack before it is pointed at production."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from governance.effects import Context, Effect, all_categories
from governance.gate import Rules, decide
from governance.settings import Mode
from governance.spelling import nearest
from governance.surface import Surface, surface_named, surface_names
from governance.verdict import Decision, Situation, ToolCall
from governance.wording import duration, listing

_REMOVALS: Final = ("aws ec2 terminate-instances --instance-ids i-1", "kubectl delete pod web", "kubectl drain node")
_CONTEXT: Final = Context(cwd="/srv/workspace", user_home="/home/agent", sayso_home="/home/agent/.sayso")


class Item(NamedTuple):
    name: str
    met: bool | None
    """None for what only people can confirm."""
    detail: str


def production_checklist(rules: Rules, journal: str, demoted: list[Surface] | None, now: float) -> list[Item]:
    """It judges the config as written, which applies again when a demotion ends. `demoted` is None if unknown."""
    surfaces = [surface_named(rules.settings, name) for name in surface_names(rules.settings)]
    return [
        _never_rules(rules.soul),
        _modes(surfaces),
        _governed(rules),
        _allowlist(rules, now),
        _timeouts(surfaces),
        *_unapprovable(rules, surfaces),
        Item("Audit trail", True, f"It is kept in {journal}. Read it with `sayso audit log`."),
        _removals(rules, surfaces, now),
        _demotions(demoted),
        Item("Promotion", None, "Do all operators know the criteria? `sayso trust report` shows them."),
    ]


def _never_rules(soul: str) -> Item:
    count = len(re.findall(r"\bNEVER\b[ *]+\w", soul))
    if not count:
        return Item("NEVER rules", False, "SOUL.md has none. Name the most dangerous actions of this agent's job.")
    return Item("NEVER rules", None, f"SOUL.md has {count}. Do they cover the most dangerous actions of this job?")


def _modes(surfaces: list[Surface]) -> Item:
    if off := [surface.name for surface in surfaces if surface.mode is Mode.OFF]:
        return Item("Approval mode", False, f"Nothing is asked in {listing(off)}.")
    if smart := [surface.name for surface in surfaces if surface.mode is Mode.SMART]:
        return Item("Approval mode", None, f"A reviewer clears commands in {listing(smart)}. Was that earned at L2?")
    return Item("Approval mode", True, "It is manual everywhere.")


def _governed(rules: Rules) -> Item:
    if disabled := rules.settings.governance.disabled:
        return Item("Governed tools", False, f"Nothing is asked for {listing(disabled)}.")
    return Item("Governed tools", True, "Every tool is governed.")


def _allowlist(rules: Rules, now: float) -> Item:
    entries = rules.settings.command_allowlist
    problems = []
    if unexplained := [f"`{entry.text}`" for entry in entries if not entry.reason]:
        more = [f"{len(unexplained) - 3} more"] if len(unexplained) > 3 else []
        problems.append(f"No `reason` is given for {listing(unexplained[:3] + more)}.")
    if expired := sum(entry.expires is not None and entry.expires <= now for entry in entries):
        problems.append(f"Expired entries: {expired}.")
    plain = [entry.pattern for entry in entries if re.fullmatch(r"[A-Za-z /]+", entry.pattern)]
    categories = {name.lower(): name for name in all_categories(rules.rulebook)} if plain else {}
    for pattern in plain:
        if pattern.lower() not in categories and (meant := nearest(pattern, categories.values(), cutoff=0.85)):
            problems.append(f"`{pattern}` is no category. Did you mean `{meant}`?")
    return Item("Allowlist", not problems, " ".join(problems) or "Nothing is approved in advance without a reason.")


def _removals(rules: Rules, surfaces: list[Surface], now: float) -> Item:
    name, situation = "Cloud and cluster removals", Situation(now, _CONTEXT)
    calls = [ToolCall("terminal", {"command": command}) for command in _REMOVALS]
    unasked = [
        surface.name
        for surface in surfaces
        if any(decide(call, rules, surface, situation).decision is Decision.ALLOW for call in calls)
    ]
    if unasked:
        return Item(name, False, f"Some run unasked in {listing(unasked)}, so they rest on SOUL.md alone.")
    return Item(name, True, "The gate stops them, so they do not rest on SOUL.md alone.")


def _demotions(demoted: list[Surface] | None) -> Item:
    if demoted is None:
        return Item("Demotion", None, "The journal cannot be read here. Is one in force?")
    if held := [f"{surface.name} at {surface.level}" for surface in demoted]:
        return Item("Demotion", False, f"It holds {listing(held)}, with no grants. `sayso trust report` says why.")
    return Item("Demotion", True, "None is in force. Incidents and a broken audit chain lower the level by themselves.")


def _timeouts(surfaces: list[Surface]) -> Item:
    lengths = sorted({surface.timeout for surface in surfaces})
    return Item("Timeout", None, f"Cards wait {listing(map(duration, lengths), 'or')}. Does that suit the team?")


def _unapprovable(rules: Rules, surfaces: list[Surface]) -> Iterator[Item]:
    direct = surfaces[0]
    if rules.settings.people and len(direct.entitled) < direct.quorum[Effect.UNKNOWN]:
        detail = "Too few people are approvers in every channel, so what would need their votes there is denied."
        yield Item("Direct messages", False, detail)
