"""SIGKILL at random moments under mixed load.

For a long run: SAYSO_KILLS=500 SAYSO_SEED=7 pytest -n0 -s tests/faults/test_crashes.py -k telegram
The seed fixes every choice. Where each kill lands also depends on the scheduler.
"""

import asyncio
import json
import os
import random
import re
import signal
import time
from collections import Counter

import pytest

from gateway.audit.verify import verify
from gateway.journal.rows import Event
from governance.proposal import State
from tests.faults.crowd import QUORUMS, Crowd
from tests.faults.nursery import nursery
from tests.standins.platforms import PLATFORMS

KILLS = int(os.environ.get("SAYSO_KILLS", "4"))
SEED = int(os.environ.get("SAYSO_SEED", "1"))


@pytest.mark.timeout(120 + 10 * KILLS)
@pytest.mark.parametrize("platform", PLATFORMS)
async def test_kills_at_random_moments_repeat_nothing_lose_nothing_and_leave_every_card_true(stage):
    chance, chat, began = random.Random(SEED), stage.chat, time.monotonic()
    crowd = Crowd(stage, chance)
    async with nursery(stage) as gateways:
        for _ in range(KILLS):
            await gateways.start()
            await chat.wait_until_listening()
            for _ in range(chance.randint(1, 30)):
                await crowd.act()
                await asyncio.sleep(chance.uniform(0, 0.015))
            assert await gateways.kill() == -signal.SIGKILL, stage.log.read_text()[-3000:]
            await chat.wait_for(lambda: not chat.listening, "the platform to notice")
            crowd.stop_waiting()

        await gateways.start()
        await chat.wait_until_listening()
        await chat.say(stage.ana, stage.direct, "/pending")
        await chat.wait_for_message(stage.direct)
        await asyncio.sleep(1)  # for the last of the cards that expire in a second
        await stage.quiet()

    ran, proposals = Counter(crowd.ledger.read_text().split()), stage.proposals
    events = stage.transact(lambda tx: tx.select(Event, "1 = 1 ORDER BY seq"))
    assert [tag for tag, times in ran.items() if times > 1] == []
    check_that_all_that_ran_had_its_yes(ran, proposals, events, crowd)
    check_that_no_message_was_lost(stage, events, crowd)
    check_that_no_vote_was_lost(events, crowd)
    check_that_every_card_is_true(stage, ran, proposals)
    assert stage.transact(verify).faults == []
    assert "Traceback" not in stage.log.read_text()

    states = dict(Counter(str(proposal.state) for proposal in proposals).most_common())
    [(twice,)] = stage.query("SELECT COUNT(*) - COUNT(DISTINCT proposal_id || chat || thread) FROM cards")
    print(
        f"\n{chat.name}, seed {SEED}: {KILLS} kills in {time.monotonic() - began:.0f} s;"
        f" {len(crowd.requests)} requests, {len(crowd.decisions)} votes and edits, {len(ran)} commands run,"
        f" {twice} cards posted twice; {states}"
    )


def tag_of(step):
    return re.match(r"echo (\S+)", step.subject)[1]


def check_that_all_that_ran_had_its_yes(ran, proposals, events, crowd):
    given = {(each.proposal_id, each.action.user.name) for each in crowd.decisions if each.kind == "approve"}
    starts = {event.call_id: event for event in events if event.kind == "started"}
    votes = {proposal.id: [] for proposal in proposals}
    for event in events:
        if event.kind == "vote":
            votes[event.proposal_id].append(event)
    started = {tag_of(step): (p, step) for p in proposals for step in p.steps if step.started_at is not None}
    for tag in ran:
        proposal, step = started[tag]
        assert all(json.loads(vote.detail)["vote"] == "approve" for vote in votes[proposal.id])
        in_time = [v for v in votes[proposal.id] if v.seq < starts[step.call_id].seq and v.at < proposal.deadline]
        voters = {vote.actor for vote in in_time if (proposal.id, vote.actor) in given} & {"ana", "bo", "cy"}
        assert len(voters) >= QUORUMS[proposal.channel], proposal


def check_that_no_message_was_lost(stage, events, crowd):
    tasks = [json.loads(event.detail)["task"] for event in events if event.kind == "turn"]
    taken = Counter(re.search(r"job-\d+-", task)[0] for task in tasks)
    for request in crowd.requests:
        if request.action.acknowledged or request.tag in taken:
            assert (taken[request.tag], request.is_answered) == (1, True), (request, request.action.event)
    waiting = "SELECT turn_id FROM proposals WHERE state = 'pending'"
    assert stage.query(f"SELECT * FROM turns WHERE state IN ('queued', 'active') AND id NOT IN ({waiting})") == []


def check_that_no_vote_was_lost(events, crowd):
    """Each leaves one record: a vote, an edit or a refusal. One that was never acknowledged may leave none."""
    recorded = Counter(
        (event.proposal_id, event.actor)
        for event in events
        if event.kind in ("vote", "vote_refused") or (event.kind == "settled" and '"replaced"' in event.detail)
    )
    made, acknowledged = Counter(), Counter()
    for action, proposal_id, _ in crowd.decisions:
        if action.user.name != "eve":  # a stranger's are dropped past a low rate
            made[proposal_id, action.user.name] += 1
            acknowledged[proposal_id, action.user.name] += action.acknowledged
    assert acknowledged - recorded == Counter()
    assert [key for key in recorded - made if ":" not in key[1]] == []


def check_that_every_card_is_true(stage, ran, proposals):
    copies = {proposal.id: [] for proposal in proposals}
    for message in stage.chat.messages:
        if heading := re.match(r"\S+ ([A-Z][\w ]+) (\w{6}) · ", message.text):
            copies[heading[2]].append((heading[1], message))
    for proposal in proposals:
        assert proposal.state not in (State.APPROVED, State.RUNNING)
        assert copies[proposal.id], proposal
        for heading, message in copies[proposal.id]:
            assert heading == ("Action Proposal" if proposal.state is State.PENDING else proposal.state.title())
            assert ("Approve" in message.buttons) == (proposal.state is State.PENDING)
        for step in proposal.steps:
            if step.state == State.SUCCEEDED:
                assert tag_of(step) in ran, proposal
            elif step.state != State.INTERRUPTED and proposal.state is not State.REPLACED:
                assert tag_of(step) not in ran, proposal
