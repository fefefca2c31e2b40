"""Random sequences of votes, edits, waits, reloads and restarts, against a small model of who may release what."""

import asyncio
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from unittest import mock

import yaml
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from adapters.chat.protocol import Place
from gateway.approvals import followups, votes
from gateway.approvals.lifecycle import CLOCK
from gateway.audit.verify import verify
from gateway.home import Home
from gateway.journal import proposals
from gateway.journal.database import Wake
from gateway.runtime import Runtime
from gateway.service import jobs_of
from gateway.sessions import ADVANCE, open_session, start_direct
from gateway.surfaces import surface_of
from governance.chat_commands import Ballot

PEOPLE = ("ana", "bo", "cy", "di")
TIMEOUT = 300
VIA = "telegram:-100"

people = st.sampled_from(PEOPLE)
anyone = st.sampled_from([*PEOPLE, *PEOPLE, "telegram:666", "cli:root"])
crowds = st.lists(anyone, min_size=1, max_size=4)
places = st.integers(0, 3)
waits = st.sampled_from([1, TIMEOUT + 1, TIMEOUT, TIMEOUT - 1])


@dataclass(frozen=True)
class Law:
    approvers: frozenset
    quorum: int
    self_approval: bool
    forbidden: bool

    def counts(self, voter, card):
        if voter.startswith("cli:"):
            return self.quorum == 1 and self.self_approval
        return voter in self.approvers and (self.self_approval or voter not in card.requesters)

    def gives_a_say(self, voter, card):
        return voter in card.requesters or voter in self.approvers or self.counts(voter, card)

    def is_satisfied(self, card):
        return sum(self.counts(voter, card) for voter in card.yes) >= self.quorum

    def can_be_met(self, requesters):
        return len(self.approvers - (set() if self.self_approval else requesters)) >= self.quorum


laws = st.builds(
    Law,
    st.sampled_from([frozenset(PEOPLE) - {absent} for absent in (*PEOPLE, None)]),
    st.integers(1, 2),
    st.booleans(),
    st.sampled_from([False] * 11 + [True]),
)


@dataclass
class Card:
    tag: str
    requesters: set
    state: str = "unposted"
    deadline: float = 0.0
    approved_at: float = 0.0
    yes: set = field(default_factory=set)


class Approvals(RuleBasedStateMachine):
    """Background work is done only at `work`, so anything can come between a yes and its run."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.home, self.ledger = Home(self.folder / "home"), self.folder / "workspace" / ".ran"
        self.home.create()
        self.now, self.cards = 1_900_000_000.0, []
        self.clock = mock.patch.object(time, "time", lambda: self.now)
        self.clock.start()
        self.loop = asyncio.Runner()
        self.runtime = None

    def teardown(self):
        try:
            if self.runtime:
                self.work()
                self.the_journal_agrees_with_the_model()
                assert self.write(verify).faults == []
                self.loop.run(self.runtime.close())
        finally:
            self.clock.stop()
            self.loop.close()
            shutil.rmtree(self.folder)

    @initialize(law=laws, requesters=st.permutations(PEOPLE))
    def begin(self, law, requesters):
        self.save(replace(law, forbidden=False))
        self.loop.run(self.start())
        for requester in requesters:
            self.request(requester)

    @rule(requester=people)
    def request(self, requester):
        def run(tx, settings, command):
            session = open_session(tx, Place(*VIA.split(":"), str(len(self.cards))), direct=False, title="")
            calls = [("terminal", {"command": command})]
            start_direct(tx, session, surface_of(tx, settings, session), requester, command, calls)

        self.write(run, self.runtime.settings, self.new_command({requester}))
        self.work()

    # Runs of steps that single ones would seldom line up.

    @rule(requester=people, voters=crowds, law=laws, later_voters=crowds)
    def the_rules_change_during_a_vote(self, requester, voters, law, later_voters):
        self.request(requester)
        self.approve(0, voters)
        self.reload(law)
        self.approve(0, later_voters)

    @rule(requester=people, voters=crowds, editor=people, later_voters=crowds)
    def an_editor_votes_for_their_own_edit(self, requester, voters, editor, later_voters):
        self.request(requester)
        self.approve(0, voters[:1])
        self.edit(0, editor)
        self.work()
        self.approve(0, [editor, *later_voters[1:]])

    @rule(requester=people, before=waits, voters=crowds, after=waits)
    def time_passes_around_a_vote(self, requester, before, voters, after):
        self.request(requester)
        self.wait(before)
        self.approve(0, voters)
        self.wait(after)

    @rule(which=places, voters=crowds)
    def approve(self, which, voters):
        for voter in voters:
            card, stored = self.pick(which)
            self.try_to(votes.cast, Ballot(stored.id, approve=True), voter, VIA)
            if card.state == "pending" and self.law.counts(voter, card) and voter not in card.yes:
                card.yes = {earlier for earlier in card.yes if self.law.counts(earlier, card)} | {voter}
                if self.law.is_satisfied(card):
                    card.state, card.approved_at = "approved", self.now

    @rule(which=places, voter=anyone)
    def deny(self, which, voter):
        card, stored = self.pick(which)
        self.try_to(votes.cast, Ballot(stored.id, approve=False), voter, VIA)
        if card.state == "pending" and self.law.gives_a_say(voter, card):
            card.state = "denied"

    @rule(which=places, editor=people)
    def edit(self, which, editor):
        card, stored = self.pick(which)
        requesters, command = card.requesters | {editor}, self.command("refused")
        if card.state == "pending" and self.law.gives_a_say(editor, card) and self.law.can_be_met(requesters):
            card.state, command = "replaced", self.new_command(requesters)
        self.try_to(followups.edit, stored, None, command, editor, VIA)

    @rule(seconds=waits)
    def wait(self, seconds):
        self.now += seconds

    @rule(law=laws)
    def reload(self, law):
        self.save(law)
        self.loop.run(self.runtime.refresh())

    @rule(law=st.none() | laws)
    def restart(self, law):
        self.loop.run(self.runtime.close())
        if law:
            self.save(law)
        self.loop.run(self.start())

    @rule()
    def work(self):
        self.loop.run(self.do_what_is_due())
        law = self.law
        for card in self.cards:
            if card.state == "unposted":
                refused = law.forbidden or not law.can_be_met(card.requesters)
                card.state, card.deadline = "refused" if refused else "pending", self.now + TIMEOUT
            elif card.state == "pending" and law.forbidden:
                card.state = "cancelled"
            elif card.state == "pending" and self.now >= card.deadline:
                card.state = "expired"
            elif card.state == "pending":
                card.yes = {voter for voter in card.yes if law.counts(voter, card)}
            elif card.state == "approved":
                holds = not law.forbidden and law.is_satisfied(card) and self.now - card.approved_at <= TIMEOUT
                card.state = "succeeded" if holds else "lapsed"

    @invariant()
    def exactly_what_was_released_has_run_once(self):
        ran = self.ledger.read_text().split() if self.ledger.exists() else []
        assert sorted(ran) == sorted(card.tag for card in self.cards if card.state == "succeeded")

    @invariant()
    def the_journal_agrees_with_the_model(self):
        stored = {tag: (each.state, set(each.requesters), set(each.votes)) for tag, each in self.stored().items()}
        assert stored == {card.tag: (card.state, card.requesters, card.yes) for card in self.posted}

    @property
    def posted(self):
        return [card for card in self.cards if card.state not in ("unposted", "refused")]

    def pick(self, which):
        """The card that many from the newest. Acting on it is enough to expire it if it is overdue."""
        card = self.posted[-1 - which]
        if card.state == "pending" and self.now >= card.deadline:
            card.state = "expired"
        return card, self.stored()[card.tag]

    def stored(self):
        return {each.steps[0].subject.split()[1]: each for each in self.write(proposals.select, "1 = 1")}

    def command(self, tag):
        return f"echo {tag} >> {self.ledger}"

    def new_command(self, requesters):
        self.cards.append(Card(f"job{len(self.cards)}", requesters))
        return self.command(self.cards[-1].tag)

    def try_to(self, action, *arguments):
        def attempt(tx):
            with suppress(votes.Refused):
                action(tx, self.runtime.settings, *arguments)

        self.write(attempt)

    def write(self, work, *arguments):
        return self.loop.run(self.runtime.journal.write(work, *arguments))

    def save(self, law):
        approvals = {
            "timeout": TIMEOUT,
            "approvers": sorted(law.approvers),
            "quorum": {"change": law.quorum},
            "self_approval": law.self_approval,
            "deny": ["echo *"] if law.forbidden else [],
        }
        config = {
            "people": {name: [f"telegram:{number}"] for number, name in enumerate(PEOPLE, 1)},
            "channels": {"ops": {"id": VIA, "trust": "L2", "approvals": approvals}},
            "terminal": {"cwd": str(self.ledger.parent)},
        }
        self.law = law
        self.home.config.write_text(yaml.safe_dump(config))

    async def start(self):
        self.runtime = Runtime(self.home)
        await self.runtime.start()

    async def do_what_is_due(self):
        """As the waker does, but in a fixed order. Cards count as delivered at once."""
        journal, jobs = self.runtime.journal, jobs_of(self.runtime)
        due = "job IN (?, ?) AND due_at <= ? ORDER BY due_at"
        while wake := await journal.read(lambda tx: tx.first(Wake, due, ADVANCE, CLOCK, tx.now)):
            await jobs[wake.job](wake.key)
            await journal.write(lambda tx: (tx.delete(wake), tx.execute("UPDATE cards SET state = 'delivered'")))


Approvals.TestCase.settings = settings(
    max_examples=20, stateful_step_count=20, derandomize=True, database=None, deadline=None
)
TestOnlyAQuorumInTimeUnderTodaysRulesReleasesACommand = Approvals.TestCase
