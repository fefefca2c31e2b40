"""An Action Proposal and its lifecycle."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Final

from governance.effects.findings import SEVERITY, Effect


class State(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    INTERRUPTED = "interrupted"
    RELEASED = "released"
    """To a client on another machine, which did not say how it went."""
    LAPSED = "lapsed"
    DENIED = "denied"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    REPLACED = "replaced"
    UNDELIVERED = "undelivered"


TRANSITIONS: Final[Mapping[State, frozenset[State]]] = {
    State.PENDING: frozenset(
        {State.APPROVED, State.DENIED, State.EXPIRED, State.CANCELLED, State.REPLACED, State.UNDELIVERED}
    ),
    State.APPROVED: frozenset({State.RUNNING, State.LAPSED, State.CANCELLED}),
    # After a crash the command may have finished unseen, so nothing leads back. A plan can lapse between its steps.
    State.RUNNING: frozenset(
        {State.SUCCEEDED, State.FAILED, State.INTERRUPTED, State.RELEASED, State.LAPSED, State.CANCELLED}
    ),
}

# No vowels, so that an id never spells a word, and no characters that look alike.
_ID_ALPHABET: Final = "bcdfghjkmnpqrstvwxz23456789"
_ID_SHAPE: Final = re.compile(r"(?=.*\d)(?=.*[a-z])[a-z\d]{5,8}")


class IllegalTransition(Exception):
    pass


def random_id() -> str:
    while not looks_like_id(candidate := "".join(secrets.choice(_ID_ALPHABET) for _ in range(6))):
        pass
    return candidate


def looks_like_id(word: str) -> bool:
    """Also true of a mistyped one, so that it is reported and not taken for the start of a reason."""
    return _ID_SHAPE.fullmatch(word.lower()) is not None


@dataclass(frozen=True)
class Step:
    """One gated call, as the card shows it. Every text is masked; what runs is in the call's own row."""

    call_id: str
    tool: str
    subject: str
    effect: str
    findings: list[dict[str, str]]
    """Each has an effect, a category and a reason."""
    rule: str
    location: str
    time_limit: float
    clearance: str
    binding: str
    grant: str
    """What Session or Always would store."""
    inputs: list[str] = field(default_factory=list)
    """The local files and folders that it takes code or input from, with links resolved."""
    remarks: list[str] = field(default_factory=list)
    """What else the gate has to say: why a read is asked about, or the reviewer's view."""
    exhibits: list[dict[str, str]] = field(default_factory=list)
    """Each has a title, a text and a language: a script, or the diff of an edit."""
    claims: dict[str, str] = field(default_factory=dict)
    """The agent's words."""
    impact: list[str] = field(default_factory=list)
    state: str = State.PENDING
    started_at: float | None = None
    elapsed: float = 0.0
    outcome: str = ""
    output: str = ""


@dataclass(frozen=True)
class Terms:
    """Who decides. Kept in line with the config while the proposal is pending."""

    approvers: list[str]
    quorum: int
    self_approval: bool
    escalate_to: list[str] = field(default_factory=list)
    escalate_after: float | None = None


@dataclass(frozen=True)
class Proposal:
    id: str
    session_id: str
    turn_id: str
    state: State
    created_at: float
    deadline: float
    settled_at: float | None
    agent: str
    channel: str
    level: str
    requesters: list[str]
    terms: Terms
    scopes: list[str]
    steps: list[Step]
    repeatable: bool = True
    """The gateway itself runs it, so it can be edited, asked again and rolled back."""
    policy: str = ""
    """The digest of the policy that it was last held against."""
    votes: dict[str, str] = field(default_factory=dict)
    """Each person who said yes, with the scope that they chose."""
    scope: str = ""
    ended_by: str = ""
    """Who denied, cancelled, replaced or stopped it."""
    note: str = ""
    """Why it ended as it did."""
    reminded: bool = False
    escalated: bool = False
    followed_up: bool = False
    """Ask again or Roll back was used."""
    mark: str = ""

    @property
    def effect(self) -> Effect:
        return max((Effect(step.effect) for step in self.steps), key=SEVERITY.__getitem__)

    @property
    def effects(self) -> set[Effect]:
        return effects_of(self.steps)

    @property
    def is_open(self) -> bool:
        return self.state in TRANSITIONS

    @property
    def rollback(self) -> list[str]:
        """The commands that the agent named for undoing the steps that started, the last step first."""
        if self.is_open or self.followed_up:
            return []
        started = (step for step in reversed(self.steps) if step.started_at is not None)
        return [step.call_id for step in started if step.claims.get("rollback_command")]

    def step(self, call_id: str) -> Step:
        return next(step for step in self.steps if step.call_id == call_id)

    def with_step(self, call_id: str, **changes: Any) -> "Proposal":
        steps = [replace(step, **changes) if step.call_id == call_id else step for step in self.steps]
        return replace(self, steps=steps)

    def moved(self, state: State, now: float, **changes: Any) -> "Proposal":
        if state not in TRANSITIONS.get(self.state, ()):
            raise IllegalTransition(f"{self.id} cannot go from {self.state} to {state}")
        steps = self.steps
        if state not in TRANSITIONS:
            unstarted = state if self.state is State.PENDING else State.LAPSED
            steps = [step if step.started_at is not None else replace(step, state=unstarted) for step in steps]
        return replace(self, state=state, steps=steps, settled_at=self.settled_at or now, **changes)


def effects_of(steps: list[Step]) -> set[Effect]:
    return {Effect(step.effect) for step in steps} | {Effect(f["effect"]) for step in steps for f in step.findings}
