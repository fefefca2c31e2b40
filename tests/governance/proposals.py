"""Proposals to test with."""

from dataclasses import replace

from governance.proposal import Proposal, State, Step, Terms


def step(command="rm -rf build", effect="destroy", **changes):
    findings = [{"effect": effect, "category": "recursive delete", "reason": "Removes a whole tree."}]
    plain = Step(
        command, "terminal", command, effect, findings, "ask", "web-1:/srv", 3600, "approved", "digest", command
    )
    return replace(plain, **changes)


def proposal(*steps, approvers=("ana", "bo", "cy"), quorum=1, self_approval=True, **changes):
    pending = Proposal(
        id="k3f9xq",
        session_id="session",
        turn_id="turn",
        state=State.PENDING,
        created_at=1000,
        deadline=1300,
        settled_at=None,
        agent="Sayso",
        channel="ops",
        level="L2",
        requesters=["ana"],
        terms=Terms(list(approvers), quorum, self_approval),
        scopes=["once", "session"],
        steps=list(steps) or [step()],
    )
    return replace(pending, **changes)
