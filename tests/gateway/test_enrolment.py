import pytest

from gateway import enrolment
from gateway.configuration import load


def invite(stage):
    return stage.transact(enrolment.invite, stage.home, "cli:operator")


def people(stage):
    return {name: list(accounts) for name, accounts in load(stage.home).settings.people.items()}


async def is_turned_away(stage, user, text, conversation=None, **how):
    before = people(stage)
    await stage.chat.say(user, conversation or stage.chat.direct(user), text, **how)
    await stage.chat.wait_for_message(conversation or stage.chat.direct(user))
    return people(stage) == before


@pytest.mark.parametrize("platform", ["telegram", "slack", "discord"])
async def test_the_code_enrols_one_person_and_sends_them_a_real_card(stage):
    await stage.start()
    code, direct = invite(stage), stage.chat.direct(stage.eve)
    await stage.chat.say(stage.eve, direct, f"start {code}")
    card = await stage.chat.wait_for_card(direct, "Hello from Sayso")
    person = load(stage.home).settings.person(stage.eve.account)
    assert people(stage)[person] == [stage.eve.account, "cli:operator"]
    await stage.chat.click(stage.eve, card, "Approve")
    await stage.chat.wait_for_edit(card, "Succeeded")
    assert await is_turned_away(stage, stage.chat.user("flo"), f"start {code}")
    assert stage.query("SELECT actor FROM events WHERE kind = 'enrolled'") == [(person,)]
    assert code not in str(stage.query("SELECT * FROM notes"))


async def test_a_code_that_is_wrong_replaced_forwarded_public_or_old_enrols_nobody(stage, monkeypatch):
    await stage.start()
    replaced, code, user = invite(stage), invite(stage), stage.chat.user
    assert await is_turned_away(stage, user("a"), f"/start {'0' * 32}")
    assert await is_turned_away(stage, user("b"), f"/start {replaced}")
    assert await is_turned_away(stage, user("c"), f"/start {code}", forwarded=True)
    assert await is_turned_away(stage, user("d"), f"/start {code}", stage.ops)
    monkeypatch.setattr(enrolment, "LIFETIME", 0)
    assert await is_turned_away(stage, user("e"), f"/start {invite(stage)}")


@pytest.mark.parametrize(
    ("inviter", "expected"),
    [(["cli:operator"], "op"), (["cli:operator", "telegram:7"], "ana2")],
    ids=["the inviter stays one person", "a namesake gets no one else's vote"],
)
async def test_whose_account_it_becomes(stage, inviter, expected):
    await stage.start(people={"op": inviter})
    newcomer = stage.chat.user("Ana")
    await stage.chat.say(newcomer, stage.chat.direct(newcomer), f"/start {invite(stage)}")
    await stage.chat.wait_for_card(stage.chat.direct(newcomer))
    settings = load(stage.home).settings
    assert (settings.person(newcomer.account), settings.person("cli:operator")) == (expected, "op")
