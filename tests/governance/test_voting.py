from dataclasses import replace

import pytest

from governance import voting
from governance.proposal import Terms
from tests.governance.proposals import proposal


@pytest.mark.parametrize(
    ("voter", "terms", "approves", "has_a_say"),
    [
        ("bo", {}, True, True),
        ("ana", {}, True, True),
        ("ana", {"self_approval": False}, False, True),
        ("ana", {"approvers": ["bo"]}, False, True),
        ("cy", {"approvers": ["bo"]}, False, False),
        ("telegram:666", {}, False, False),
        ("telegram:666", {"requesters": ["telegram:666"]}, False, False),
        ("cli:root", {}, True, True),
        ("cli:root", {"quorum": 2}, False, False),
        ("cli:root", {"self_approval": False}, False, False),
    ],
)
def test_who_may_approve_and_who_may_deny(voter, terms, approves, has_a_say):
    pending = proposal(**terms)
    assert (voting.objection(pending, voter) is None, voting.has_a_say(pending, voter)) == (approves, has_a_say)


@pytest.mark.parametrize(
    ("votes", "scope"),
    [
        ({}, None),
        ({"bo": "always"}, None),
        ({"bo": "always", "cy": "once"}, "once"),
        ({"bo": "always", "cy": "session"}, "session"),
        ({"bo": "always", "cy": "always"}, "always"),
        ({"bo": "once", "someone who has left": "once"}, None),
        ({"bo": "once", "ana": "once"}, None),
    ],
)
def test_a_scope_needs_a_whole_quorum_of_votes_that_still_count(votes, scope):
    assert voting.agreed_scope(proposal(quorum=2, self_approval=False, votes=votes)) == scope


def test_those_still_needed_have_not_voted_and_may():
    assert voting.still_needed(proposal(quorum=2, self_approval=False, votes={"bo": "once"})) == ["cy"]


def test_escalation_adds_people_only_once_it_has_happened():
    pending = proposal(terms=Terms(["bo"], 1, True, ["cy", "bo"], 120))
    assert voting.escalation_time(pending) == 1120
    assert voting.objection(pending, "cy")
    assert voting.approvers(replace(pending, escalated=True)) == ["bo", "cy"]
    assert voting.escalation_time(proposal()) > proposal().deadline


def test_the_reminder_comes_in_good_time():
    assert 1100 < voting.reminder_time(proposal()) < 1250


def test_terms_cannot_be_met_when_requesters_leave_too_few():
    terms = Terms(["ana", "bo", "cy"], 2, False)
    assert voting.can_be_met(terms, ["ana"])
    assert not voting.can_be_met(terms, ["ana", "bo"])
    assert voting.can_be_met(replace(terms, escalate_to=["di"]), ["ana", "bo"])
