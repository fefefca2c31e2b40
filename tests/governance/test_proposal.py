from itertools import product

import pytest

from governance.effects.findings import Effect
from governance.proposal import IllegalTransition, State, looks_like_id, random_id
from tests.governance.proposals import proposal, step

LEGAL = {
    "pending": "approved denied expired cancelled replaced undelivered",
    "approved": "running lapsed cancelled",
    "running": "succeeded failed interrupted released lapsed cancelled",
}


def test_only_the_listed_moves_are_possible():
    for before, after in product(State, State):
        if after in LEGAL.get(before, "").split():
            assert proposal(state=before).moved(after, 1100).state is after
        else:
            with pytest.raises(IllegalTransition):
                proposal(state=before).moved(after, 1100)
    assert {state for state in State if proposal(state=state).is_open} == LEGAL.keys()


def test_it_is_settled_at_the_moment_that_it_leaves_pending():
    assert proposal().moved(State.APPROVED, 1100).moved(State.RUNNING, 1200).settled_at == 1100


def test_steps_that_never_started_share_a_denial_and_lapse_after_a_failure():
    plan = proposal(step("one"), step("two"))
    assert [each.state for each in plan.moved(State.DENIED, 1100).steps] == ["denied", "denied"]
    running = plan.moved(State.APPROVED, 1100).moved(State.RUNNING, 1101)
    failed = running.with_step("one", state=State.FAILED, started_at=1101).moved(State.FAILED, 1102)
    assert [each.state for each in failed.steps] == ["failed", "lapsed"]


def test_the_worst_effect_names_it_and_hides_no_other():
    findings = [{"effect": effect, "category": "", "reason": ""} for effect in ("secret", "destroy")]
    plan = proposal(step("one", "change"), step("two", "destroy", findings=findings))
    assert plan.effect is Effect.DESTROY
    assert plan.effects == {Effect.CHANGE, Effect.SECRET, Effect.DESTROY}


def test_only_started_steps_are_rolled_back_last_first_once_it_is_over():
    undoable = {"rollback_command": "undo"}
    steps = [step(name, claims=undoable, started_at=1100) for name in ("one", "two")]
    steps += [step("three", started_at=1101), step("four", claims=undoable)]
    assert proposal(*steps, state=State.FAILED).rollback == ["two", "one"]
    assert proposal(*steps, state=State.RUNNING).rollback == []
    assert proposal(*steps, state=State.FAILED, followed_up=True).rollback == []


def test_ids_are_short_and_random_and_never_a_word():
    ids = [random_id() for _ in range(200)]
    assert len(set(ids)) > 195
    assert all(looks_like_id(each) and len(each) <= 8 for each in ids)
    assert not any(map(looks_like_id, ["always", "session", "once", "because", "123456", ""]))
