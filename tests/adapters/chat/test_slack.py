import pytest

from adapters.chat.protocol import Misconfigured, Place, Post, RetryLater, Undeliverable
from adapters.chat.slack.chat import SCOPES
from adapters.chat.slack.typed import as_typed
from governance.document import Code, Mention, Moment, Span, paragraph
from tests.adapters.chat.listener import BUTTONS
from tests.standins.chat import Fault
from tests.standins.slack import MANIFEST
from tests.standins.slack_api import BOT_USER

CARD = Post((Code("rm -r build"),), BUTTONS)


@pytest.fixture
def platform():
    return "slack"


async def test_a_mention_opens_a_thread_and_its_two_events_share_a_key(chat, listener, ana):
    group = chat.group()
    await listener.start()
    said = await chat.say(ana, group, "why is a < b && c > d at https://x.test/?a=1&b=2 🔥")
    await chat.wait_for_acknowledgement(said)
    message, again = listener.arrivals[:2]
    assert message == again
    assert message.text == "why is a < b && c > d at https://x.test/?a=1&b=2 🔥"
    assert (message.place, message.opens_thread, message.name) == (Place("slack", group.chat, said.id), True, "ana")


async def test_direct_messages_are_one_conversation_until_the_user_makes_a_thread(chat, listener, ana):
    direct = chat.direct(ana)
    thread = chat.thread(direct)
    await listener.start()
    chat.post_event(ana, direct, {"text": f"<@{BOT_USER}> one"})
    await chat.say(ana, thread, "two")
    messages = await listener.take(2)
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
async def test_a_thread_reply_arrives_without_the_mention(chat, listener, ana, typed, text, addressed):
    thread = chat.thread()
    await listener.start()
    chat.post_event(ana, thread, {"text": typed})
    [message] = await listener.take(1)
    assert (message.text, message.addressed, message.place) == (text, addressed, thread.place)


@pytest.mark.parametrize(
    ("typed", "text"), [("/run ls > out", "/run ls > out"), ("/status now", "/status now"), ("/sayso", "/help")]
)
async def test_a_slash_command_stays_where_it_was_typed_and_is_answered_privately(chat, listener, ana, typed, text):
    group = chat.group()
    await listener.start()
    given = await chat.say(ana, group, typed)
    [message] = await listener.take(1)
    await chat.wait_for_acknowledgement(given)
    assert (message.text, message.place, message.opens_thread) == (text, group.place, False)
    await listener.adapter.answer(message.reply_token, "<!channel> see https://x.test :smile:")
    assert given.answer == "<!channel> see https[:]//x.test :smile:"


async def test_the_command_prefix_is_one_that_works_there(chat, listener):
    assert listener.adapter.command_prefix(chat.group().place) == "/sayso "
    assert listener.adapter.command_prefix(chat.thread().place) == "@sayso "


async def test_bots_edits_and_notices_are_acknowledged_and_dropped(chat, listener, ana):
    group, mention = chat.group(), {"text": f"<@{BOT_USER}> approve"}
    await listener.start()
    for action in (
        chat.post_event(ana, group, mention | {"bot_id": "B1"}),
        chat.post_event(ana, group, mention | {"subtype": "channel_topic"}),
        chat.post_event(ana, group, mention, edited=True),
    ):
        await chat.wait_for_acknowledgement(action)
    assert listener.arrivals == []


async def test_a_card_in_the_channel_keeps_its_place_once_it_has_replies(chat, listener, ana):
    group = chat.group()
    card = await listener.post(group, "May I?", buttons=BUTTONS)
    await listener.start()
    await chat.say(ana, group, "APPROVE", reply_to=card)
    await chat.click(ana, card, "Deny")
    reply, click = await listener.take(2)
    assert (reply.reply_to, reply.addressed, reply.place.thread) == (card.id, True, card.id)
    assert (click.place, click.message_id, click.data) == (group.place, card.id, BUTTONS[1].data)


async def test_an_event_is_acknowledged_only_once_the_gateway_has_it(chat, listener, ana):
    async def full_disk(arrivals):
        raise OSError("disk full")

    said = await chat.say(ana, chat.direct(ana), "keep me")
    with pytest.raises(OSError, match="disk full"):
        await listener.adapter.listen(full_disk, commands={}, since=None, on_ready=lambda: None)
    listener.journal_open.clear()
    await listener.start()
    assert ((await listener.next()).text, said.acknowledged) == ("keep me", False)
    listener.journal_open.set()
    await chat.wait_for_acknowledgement(said)


async def test_listening_outlasts_a_recycled_socket(chat, listener, ana):
    await listener.start()
    [first] = chat._sockets
    chat.recycle_sockets()
    await chat.wait_for(lambda: chat.listening and first not in chat._sockets)
    await chat.say(ana, chat.direct(ana), "still there?")
    assert [message.text for message in await listener.take(1)] == ["still there?"]


async def test_another_slack_apps_variables_change_nothing(chat, listener, ana, monkeypatch):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "2")
    await listener.start()
    await chat.say(ana, chat.direct(ana), "hello")
    assert [message.text for message in await listener.take(1)] == ["hello"]


async def test_a_missing_name_holds_up_no_message(chat, listener, ana):
    chat.scopes.remove("users:read")
    await listener.start()
    await chat.say(ana, chat.direct(ana), "hello")
    assert [message.name for message in await listener.take(1)] == [ana.id]


async def test_a_retry_finds_its_copy_at_the_end_of_a_long_thread(chat, listener):
    thread, chat.page_size = chat.thread(), 2
    for index in range(4):
        await listener.post(thread, f"Earlier {index}")
    chat.fail_sends(Fault.DROP_AFTER_POSTING)
    with pytest.raises(RetryLater):
        await listener.adapter.send(thread.place, CARD, key="k1", retry=False)
    assert await listener.adapter.send(thread.place, CARD, key="k1", retry=True) == thread.messages[-1].id
    assert len(thread.messages) == 5


async def test_a_retry_posts_where_history_is_closed(chat, listener):
    group = chat.group()
    chat.scopes.remove("channels:history")
    assert await listener.adapter.send(group.place, CARD, key="k1", retry=True) == group.messages[0].id


async def test_an_edit_spells_out_links_and_pings_only_mentions(chat, listener, ana):
    card = await listener.post(chat.group(), "May I?", buttons=BUTTONS)
    words = paragraph(Span("runbook", link="https://x.test/r"), " <!here> ", Mention("ana", (ana.account,)), Moment(0))
    await listener.adapter.edit(card.conversation.place, card.id, Post((words,)))
    assert card.text == "runbook (https://x.test/r) <!here> @ana1970-01-01 00:00:00 UTC"
    assert (card.pinged, card.unfurled, card.buttons) == ({ana.account}, (), {})


async def test_a_deleted_card_is_final(chat, listener):
    with pytest.raises(Undeliverable, match="message_not_found"):
        await listener.adapter.edit(chat.group().place, "1.000001", CARD)


@pytest.mark.parametrize("wrong", ["bot_token", "app_token"])
async def test_a_wrong_token_is_named(chat, wrong):
    chat, variable = chat.adapter(**{wrong: "wrong"}), f"SLACK_{wrong.upper()}"
    assert [variable in check.detail for check in await chat.diagnose() if not check.ok] == [True]
    with pytest.raises(Misconfigured, match=variable):
        await chat.listen(None, commands={}, since=None, on_ready=None)
    await chat.close()


async def test_diagnose_names_a_missing_scope(chat, listener):
    assert [check.ok for check in await listener.adapter.diagnose()] == [True, True]
    chat.scopes.remove("files:write")
    assert ["files:write" in check.detail for check in await listener.adapter.diagnose() if not check.ok] == [True]


def test_the_manifest_asks_for_the_scopes_in_use_and_no_others():
    assert MANIFEST["oauth_config"]["scopes"]["bot"] == list(SCOPES)


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("dig <http://db.example.com|db.example.com>", "dig db.example.com"),
        ("ssh <mailto:root@example.com|root@example.com>", "ssh root@example.com"),
        ("<https://x.test/a/b/c|https://x.test/a…>", "https://x.test/a/b/c"),
        ("see <https://x.test|the graph>", "see the graph (https://x.test)"),
        ("sort <in >out", "sort <in >out"),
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


async def test_a_file_with_no_words_arrives_with_no_text(chat, listener, ana):
    await listener.start()
    chat.post_event(ana, chat.direct(ana), {"subtype": "file_share", "text": "", "files": [{"id": "F1"}]})
    assert (await listener.next()).text == ""
