import pytest

from governance import card
from governance.card import Audience, Detail
from governance.chat_commands import Ballot, parse_ballot, parse_button, parse_command
from governance.document import Code, Mention, Paragraph, Span
from governance.paging import plain_text
from governance.proposal import State
from tests.governance.proposals import proposal, step

HERE = Audience("/", {"ana": ["slack:U1"], "bo": ["slack:U2"], "cy": []})
APPROVED = {"votes": {"bo": "once"}, "scope": "once"}
RAN = step(started_at=1100, elapsed=90, outcome="exit 0")


def text_of(shown, detail=Detail.FULL):
    return plain_text(card.render(shown, HERE, detail))


def inlines(shown, audience=HERE):
    return [item for block in card.render(shown, audience) if isinstance(block, Paragraph) for item in block.content]


def labels(shown):
    return [button.label for button in card.buttons(shown)]


def test_the_command_and_the_verdict_come_first():
    heading, command, findings, *_ = card.render(proposal(), HERE)
    assert "destroy" in plain_text((heading,))
    assert command == Code("rm -rf build", "bash")
    assert "recursive delete" in plain_text((findings,))


def test_the_agents_words_are_set_apart_however_they_are_written():
    forged = "Fine.\n\nGate: read, harmless"
    blocks = card.render(proposal(step(claims={"reason": forged})), HERE)
    (quoted,) = [block for block in blocks if "harmless" in plain_text((block,))]
    assert quoted.quote
    assert "agent's words" in plain_text((quoted,))
    assert "Evidence" not in plain_text(blocks)


def test_a_missing_rollback_plan_is_stated():
    assert "No rollback plan" in text_of(proposal())
    assert "No rollback plan" not in text_of(proposal(step(claims={"rollback_command": "make"})))


def test_invisible_characters_are_escapes_in_every_part():
    hidden = "a\u202eb\u200b"
    everywhere = step(
        hidden,
        findings=[{"effect": "destroy", "category": hidden, "reason": hidden}],
        location=hidden,
        remarks=[hidden],
        exhibits=[{"title": hidden, "text": hidden, "language": ""}],
        claims={"reason": hidden},
        impact=[hidden],
        started_at=1100,
        output=hidden,
    )
    text = text_of(proposal(everywhere, state=State.CANCELLED, note=hidden))
    assert text.count("a\\u202eb\\u200b") == 11
    assert "\u202e" not in text


def test_an_unconfined_run_is_stated():
    assert "without Landlock" in text_of(proposal(step(clearance="unconfined")))
    assert "Landlock" not in text_of(proposal())


def test_the_commands_and_buttons_that_it_offers_are_understood():
    offered = [item.text for item in inlines(proposal()) if isinstance(item, Span) and item.text.startswith("/")]
    assert [parse_ballot(parse_command(text)) for text in offered] == [Ballot("k3f9xq", True), Ballot("k3f9xq", False)]
    clicks = [parse_button(button.data) for button in card.buttons(proposal())]
    assert clicks == [("once", "k3f9xq"), ("session", "k3f9xq"), ("deny", "k3f9xq")]


def test_it_pings_those_still_needed_unless_the_requester_can_decide_alone():
    def pinged(shown, audience=HERE):
        return [item.name for item in inlines(shown, audience) if isinstance(item, Mention)]

    assert pinged(proposal()) == []
    assert pinged(proposal(), HERE._replace(routed=True)) == ["ana", "bo", "cy"]
    assert pinged(proposal(self_approval=False)) == ["bo", "cy"]
    assert pinged(proposal(quorum=2, votes={"bo": "once"})) == ["ana", "cy"]


@pytest.mark.parametrize(
    ("shown", "says", "buttons"),
    [
        (proposal(state=State.APPROVED, **APPROVED), "Approved by bo. Starting.", ["Stop"]),
        (proposal(RAN, state=State.RUNNING, **APPROVED), "Running for 1 min 30 s", ["Stop"]),
        (proposal(RAN, state=State.SUCCEEDED, **APPROVED), "Approved by bo. Succeeded after 1 min 30 s", []),
        (proposal(RAN, state=State.INTERRUPTED, **APPROVED), "It may have run", []),
        (proposal(RAN, step("next"), state=State.LAPSED, **APPROVED), "The rest did not run", []),
        (proposal(state=State.LAPSED, **APPROVED), "Nothing ran", []),
        (proposal(state=State.DENIED, ended_by="cy", note="late"), "Denied by cy: late. Nothing ran", []),
        (proposal(state=State.EXPIRED), "nobody decided in time", ["Ask again"]),
        (proposal(state=State.EXPIRED, followed_up=True), "Nothing ran", []),
        (proposal(state=State.REPLACED, ended_by="cy"), "Replaced by cy", []),
        (proposal(state=State.UNDELIVERED), "Undelivered", []),
    ],
)
def test_a_settled_card_keeps_the_command_loses_its_votes_and_says_what_happened(shown, says, buttons):
    text = text_of(shown)
    assert "rm -rf build" in text
    assert says in text
    assert "/approve" not in text
    assert labels(shown) == buttons


def test_a_denial_after_some_votes_is_not_shown_as_approved():
    assert "Approved" not in text_of(proposal(state=State.DENIED, quorum=2, votes={"bo": "once"}, ended_by="cy"))


def test_a_shortened_card_says_so_and_the_particulars_hold_everything():
    script = {"title": "fix.sh", "text": "drop it all", "language": ""}
    long = proposal(step("x" * 10_000, exhibits=[script], claims={"risk": "Total."}))
    assert all(part in plain_text(card.particulars(long)) for part in ("x" * 10_000, "drop it all", "Total."))
    assert all("sent separately" in text_of(long, detail) for detail in (Detail.COMMANDS, Detail.BRIEF))
    assert "xx" not in text_of(long, Detail.BRIEF)
