"""Mining the journal for allowlist entries, and adding the ones that an operator picks."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Final

from gateway import config_writer, configuration
from gateway.home import Home
from gateway.journal import events
from gateway.journal.events import Kind
from gateway.journal.reading import Progress, detail_of, holding, in_pages, iso, unwatched
from gateway.journal.retention import DAY
from gateway.journal.transaction import Transaction
from gateway.trust.report import channel_names
from governance.errors import SaysoError
from governance.gate import Rules
from governance.proposal import State
from governance.secret_patterns import MASK
from governance.settings import Level
from governance.suggest import Approvals, Suggestion, suggest
from governance.verdict import Situation
from governance.wording import listing

_APPROVED_AND_RUN: Final = f"""
SELECT e.seq, e.at, e.channel, e.detail, a.detail FROM events e
JOIN events a ON a.call_id = e.call_id AND a.kind = '{Kind.ATTEMPT}' AND a.proposal_id = e.proposal_id
WHERE e.kind = '{Kind.STARTED}' AND e.effect = 'change'"""
_TURNED_DOWN: Final = f"""
SELECT e.seq, e.at, e.channel, e.call_id, a.detail FROM events e
JOIN events a ON a.call_id = e.call_id AND a.kind = '{Kind.ATTEMPT}'
WHERE e.kind = '{Kind.FINISHED}' AND (
    e.proposal_id IS NOT NULL AND (e.detail LIKE ? OR e.detail LIKE ?) OR e.rule = 'review' AND e.detail LIKE ?
)"""


def mine(
    tx: Transaction,
    home: Home,
    rules: Rules,
    *,
    days: int = 90,
    min_count: int = 2,
    limit: int = 20,
    progress: Progress = unwatched,
) -> list[Suggestion]:
    approved: dict[str, dict[str, Approvals]] = {name: {} for name in channel_names(rules.settings)}
    head = tx.chain_head()[0]
    for seq, at, channel, start, attempt_text in in_pages(tx, _APPROVED_AND_RUN, since=tx.now - days * DAY):
        progress(seq, head)
        attempt = detail_of(attempt_text)
        command = attempt.get("subject", "").strip(" \t\n")
        # An entry is stored in the clear, so a command that held a secret gets none.
        usable = attempt.get("tool") == "terminal" and MASK not in command and attempt.get("profile") == home.profile
        if usable and channel in approved:
            if (approvals := approved[channel].get(command)) is None:
                approvals = approved[channel][command] = Approvals(tuple(attempt.get("categories", ())), at, at)
            approvals.count, approvals.last_at = approvals.count + 1, at
            for approver in detail_of(start).get("approvers", ()):
                approvals.approvers[approver] += 1
    situation = Situation(tx.now, configuration.local_context(home, rules))
    return suggest(approved, _turned_down(tx), rules, situation, min_count=min_count, limit=limit)


def fingerprint(suggestions: Iterable[Suggestion]) -> str:
    """It changes if any number would come to mean another entry."""
    return sha256(json.dumps([(one.channel, one.text, one.exact) for one in suggestions]).encode()).hexdigest()


def pick(suggestions: Sequence[Suggestion], numbers: Sequence[int], shown: str | None) -> list[Suggestion]:
    """`shown` is the fingerprint of the list that the numbers were read from."""
    if shown != fingerprint(suggestions):
        cause = "The list is no longer the one last shown" if shown else "No list has been shown yet"
        raise SaysoError(
            f"{cause}, so nothing was added. Run it without --apply, and then again with the same options."
        )
    if beyond := [str(number) for number in numbers if not 1 <= number <= len(suggestions)]:
        raise SaysoError(f"There is no suggestion {listing(beyond, 'or')}, so nothing was added.")
    return [suggestions[number - 1] for number in dict.fromkeys(numbers)]


def apply(tx: Transaction, home: Home, suggestion: Suggestion, actor: str) -> None:
    """The record is written first, and taken back if the config cannot be."""
    when = f"{iso(suggestion.first_at)[:10]} to {iso(suggestion.last_at)[:10]}"
    reason = f"Approved {suggestion.saved} times by {listing(suggestion.approvers)}, {when}."
    events.record(
        tx,
        Kind.GRANTED,
        Level.L4,
        channel=suggestion.channel,
        actor=actor,
        scope="always",
        grant=suggestion.text,
        reason=reason,
    )
    config_writer.allow(home, suggestion.entry._replace(owner=actor, reason=reason, added=tx.now))


def _turned_down(tx: Transaction) -> dict[str, set[str]]:
    """Denied by a person or the reviewer, or edited away, at any time that is still on record."""
    found: dict[str, set[str]] = defaultdict(set)
    outcomes = (holding("outcome", outcome) for outcome in (State.DENIED, State.REPLACED, "blocked"))
    for _, _, channel, call_id, text in in_pages(tx, _TURNED_DOWN, *outcomes):
        command = detail_of(text).get("subject", "")
        if MASK in command and (exact := tx.value("SELECT subject FROM calls WHERE id = ?", call_id)):
            command = tx.unpack(exact)
        found[channel].add(command)
    return found
