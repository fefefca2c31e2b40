import pytest

from adapters.chat.protocol import Misconfigured, Place, Post, RetryLater, Undeliverable
from adapters.chat.slack.chat import SCOPES
from adapters.chat.slack.typed import as_typed
from governance.document import Button, Code, Mention, Moment, Span, paragraph
from tests.adapters.chat.listening import listening
from tests.standins.chat import Fault
from tests.standins.slack import MANIFEST, SlackStandIn
from tests.standins.slack_api import BOT_USER

CARD = Post((Code("rm -r build"),), (Button("Approve", "yes:p1", "yes"), Button("Deny", "no:p1", "danger")))


@pytest.fixture
async def slack():
    async with SlackStandIn() as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
async def chat(slack):
    adapter = slack.adapter()
    yield adapter
    await adapter.close()


@pytest.fixture
def ana(slack):
    return slack.user("ana")


async def post(slack, chat, conversation, what=CARD, key="k1"):
    return slack.find_message(conversation.chat, await chat.send(conversation.place, what, key=key, retry=False))


async def test_a_mention_opens_a_thread_and_its_two_events_share_a_key(slack, chat, ana):
    group = slack.group()
    async with listening(slack, chat) as inbox:
        said = await slack.say(ana, group, "why is a < b && c > d at https://x.test/?a=1&b=2 🔥")
        await slack.wait_for_acknowledgement(said)
        [message] = await inbox.get(1)
    assert message.text == "why is a < b && c > d at https://x.test/?a=1&b=2 🔥"
    assert (message.place, message.opens_thread, message.name) == (Place("slack", group.chat, said.id), True, "ana")


async def test_direct_messages_are_one_conversation_until_the_user_makes_a_thread(slack, chat, ana):
    direct = slack.direct(ana)
    thread = slack.thread(direct)
    async with listening(slack, chat) as inbox:
        slack.post_event(ana, direct, {"text": f"<@{BOT_USER}> one"})
        await slack.say(ana, thread, "two")
        messages = await inbox.get(2)
    assert [(each.text, each.place, each.direct, each.opens_thread) for each in messages] == [
        ("one", direct.place, True, False),
        ("two", thread.place, True, False),
    ]


@pytest.mark.parametrize(
    ("typed", "text", "addressed"),
    [
        (f"<@{BOT_USER}> approve", "approve", True),
        (f"<@{BOT_USER}|sayso>: /approve p1", "/approve p1", True),
        (f"approve <@{BOT_USER}>", "approve", True),
        (" /approve p1", "/approve p1", True),
        (" /sayso status", "/status", True),
        (" /etc/hosts is wrong", "/etc/hosts is wrong", False),
        ("approve", "approve", False),
    ],
)
async def test_a_thread_reply_arrives_without_the_mention(slack, chat, ana, typed, text, addressed):
    thread = slack.thread()
    async with listening(slack, chat) as inbox:
        slack.post_event(ana, thread, {"text": typed})
        [message] = await inbox.get(1)
    assert (message.text, message.addressed, message.place) == (text, addressed, thread.place)


@pytest.mark.parametrize(
    ("typed", "text"), [("/run ls > out", "/run ls > out"), ("/status now", "/status now"), ("/sayso", "/help")]
)
async def test_a_slash_command_stays_where_it_was_typed_and_is_answered_privately(slack, chat, ana, typed, text):
    group = slack.group()
    async with listening(slack, chat) as inbox:
        given = await slack.say(ana, group, typed)
        [message] = await inbox.get(1)
        await slack.wait_for_acknowledgement(given)
    assert (message.text, message.place, message.opens_thread) == (text, group.place, False)
    await chat.answer(message.reply_token, "<!channel> see https://x.test :smile:")
    assert given.answer == "<!channel> see https[:]//x.test :smile:"


async def test_the_command_prefix_is_one_that_works_there(slack, chat):
    assert chat.command_prefix(slack.group().place) == "/sayso "
    assert chat.command_prefix(slack.thread().place) == "@sayso "


async def test_bots_edits_and_notices_are_acknowledged_and_dropped(slack, chat, ana):
    group, mention = slack.group(), {"text": f"<@{BOT_USER}> approve"}
    async with listening(slack, chat) as inbox:
        for action in (
            slack.post_event(ana, group, mention | {"bot_id": "B1"}),
            slack.post_event(ana, group, mention | {"subtype": "channel_topic"}),
            slack.post_event(ana, group, mention, edited=True),
        ):
            await slack.wait_for_acknowledgement(action)
    assert inbox.arrivals == {}


async def test_a_card_in_the_channel_keeps_its_place_once_it_has_replies(slack, chat, ana):
    group = slack.group()
    card = await post(slack, chat, group)
    async with listening(slack, chat) as inbox:
        await slack.say(ana, group, "APPROVE", reply_to=card)
        await slack.click(ana, card, "Deny")
        reply, click = await inbox.get(2)
    assert (reply.reply_to, reply.addressed, reply.place.thread) == (card.id, True, card.id)
    assert (click.place, click.message_id, click.data) == (group.place, card.id, "no:p1")


async def test_listening_outlasts_a_recycled_socket(slack, chat, ana):
    async with listening(slack, chat) as inbox:
        [first] = slack._sockets
        slack.recycle_sockets()
        await slack.wait_for(lambda: slack.listening and first not in slack._sockets)
        await slack.say(ana, slack.direct(ana), "still there?")
        assert [message.text for message in await inbox.get(1)] == ["still there?"]


async def test_another_slack_apps_variables_change_nothing(slack, ana, monkeypatch):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "2")
    chat = slack.adapter()
    async with listening(slack, chat) as inbox:
        await slack.say(ana, slack.direct(ana), "hello")
        assert [message.text for message in await inbox.get(1)] == ["hello"]
    await chat.close()


async def test_a_missing_name_holds_up_no_message(slack, chat, ana):
    slack.scopes.remove("users:read")
    async with listening(slack, chat) as inbox:
        await slack.say(ana, slack.direct(ana), "hello")
        assert [message.name for message in await inbox.get(1)] == [ana.id]


async def test_a_retry_finds_its_copy_at_the_end_of_a_long_thread(slack, chat):
    thread, slack.page_size = slack.thread(), 2
    for index in range(4):
        await post(slack, chat, thread, key=f"earlier{index}")
    slack.fail_sends(Fault.DROP_AFTER_POSTING)
    with pytest.raises(RetryLater):
        await post(slack, chat, thread)
    assert await chat.send(thread.place, CARD, key="k1", retry=True) == thread.messages[-1].id
    assert len(thread.messages) == 5


async def test_a_retry_posts_where_history_is_closed(slack, chat):
    group = slack.group()
    slack.scopes.remove("channels:history")
    assert await chat.send(group.place, CARD, key="k1", retry=True) == group.messages[0].id


async def test_an_edit_spells_out_links_and_pings_only_mentions(slack, chat, ana):
    card = await post(slack, chat, slack.group())
    words = paragraph(Span("runbook", link="https://x.test/r"), " <!here> ", Mention("ana", (ana.account,)), Moment(0))
    await chat.edit(card.conversation.place, card.id, Post((words,)))
    assert card.text == "runbook (https://x.test/r) <!here> @ana1970-01-01 00:00:00 UTC"
    assert (card.pinged, card.unfurled, card.buttons) == ({ana.account}, (), {})


async def test_a_deleted_card_is_final(slack, chat):
    with pytest.raises(Undeliverable, match="message_not_found"):
        await chat.edit(slack.group().place, "1.000001", CARD)


@pytest.mark.parametrize("wrong", ["bot_token", "app_token"])
async def test_a_wrong_token_is_named(slack, wrong):
    chat, variable = slack.adapter(**{wrong: "wrong"}), f"SLACK_{wrong.upper()}"
    assert [variable in check.detail for check in await chat.diagnose() if not check.ok] == [True]
    with pytest.raises(Misconfigured, match=variable):
        await chat.listen(None, commands={}, since=None, on_ready=None)
    await chat.close()


async def test_diagnose_names_a_missing_scope(slack, chat):
    assert [check.ok for check in await chat.diagnose()] == [True, True]
    slack.scopes.remove("files:write")
    assert ["files:write" in check.detail for check in await chat.diagnose() if not check.ok] == [True]


def test_the_manifest_asks_for_the_scopes_in_use_and_no_others():
    assert MANIFEST["oauth_config"]["scopes"]["bot"] == list(SCOPES)


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("dig <http://db.example.com|db.example.com>", "dig db.example.com"),
        ("ssh <mailto:root@example.com|root@example.com>", "ssh root@example.com"),
        ("<https://x.test/a/b/c|https://x.test/a…>", "https://x.test/a/b/c"),
        ("see <https://x.test|the graph>", "see the graph (https://x.test)"),
        ("<#C1|ops> <@U2> <!here> <!subteam^S1|@sre>", "#ops @U2 @here @sre"),
        ("echo '&amp;lt;' &lt;in &gt;out &copy", "echo '&lt;' <in >out &copy"),
    ],
)
def test_slacks_wrapping_is_undone(sent, typed):
    assert as_typed(sent) == typed


def test_only_a_real_emoji_becomes_one():
    leaves = [
        {"type": "text", "text": "arn:fire:1 "},
        {"type": "emoji", "name": "fire", "unicode": "1f525"},
        {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fd", "skin_tone": 4},
        {"type": "emoji", "name": "custom"},
    ]
    assert as_typed("arn:fire:1 :fire::+1::skin-tone-4::custom:", [{"elements": leaves}]) == "arn:fire:1 🔥👍🏽:custom:"
