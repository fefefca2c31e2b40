import asyncio
import time

import pytest
from discord import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.chat.discord.markup import render
from adapters.chat.protocol import Misconfigured, Place, Post, RetryLater, Undeliverable
from governance.document import Code, Paragraph, Span, paragraph
from governance.paging import plain_text
from tests.adapters.chat.listener import BUTTONS, COMMANDS
from tests.stage import eventually
from tests.standins.chat import Fault
from tests.standins.discord_api import BOT_ROLE, CREATE_THREADS
from tests.standins.discord_markup import view_of

CARD = Post((Code("rm -r build"),), BUTTONS)
PIECES = [*"*_~|`\\<>[]()#-:@ \n.1a", "```", "@everyone", "<@1>", ":smile:", "https://x.test/a_b", "\u202e", "🔥", "> "]
AWKWARD = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
SPANS = st.builds(Span, AWKWARD, bold=st.booleans(), italic=st.booleans(), strike=st.booleans(), code=st.booleans())


@pytest.fixture
def platform():
    return "discord"


def shown(*document):
    return view_of({"content": render(document)}, {}).text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(SPANS, min_size=1, max_size=4), st.booleans())
def test_any_text_in_any_style_shows_as_that_text(spans, quote):
    block = Paragraph((Span("a\n"), *spans, Span("z")), quote)
    assert shown(block) == plain_text((block,))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(AWKWARD.filter(str.strip))
def test_any_code_shows_as_that_code(text):
    assert shown(Code(text)).strip("\n") == text.strip("\n")


def test_a_language_can_neither_hide_nor_add_text():
    assert {render((Code("ls", language),)) for language in ("ansi", "sh\nrm x")} == {"```\nls\n```"}


def test_a_link_whose_label_looks_like_an_address_shows_its_target():
    assert shown(paragraph(Span("the runbook", link="https://x.test/a(b)"))) == "the runbook"
    assert shown(paragraph(Span("bank.test", link="https://x.test"))) == "bank.test (https://x.test)"


async def test_a_mention_opens_one_thread_however_often_it_is_delivered(chat, listener, ana):
    group = chat.group()
    await listener.start()
    said = await chat.say(ana, group, "why is it slow?")
    await chat.redeliver(said)
    await chat.say(ana, group, "lunch?", addressed=False)
    message, _ = await listener.take(2)
    assert (message.text, message.opens_thread) == ("why is it slow?", True)
    assert message.place == Place("discord", group.chat, said.id)
    assert await listener.post(said.conversation, "May I?", buttons=BUTTONS)


@pytest.mark.parametrize("known_at_start", [True, False])
async def test_a_mention_stays_in_the_channel_where_threads_are_forbidden(chat, listener, ana, known_at_start):
    group = chat.group()
    chat.permissions -= CREATE_THREADS * known_at_start
    await listener.start()
    chat.permissions &= ~CREATE_THREADS
    await chat.say(ana, group, "hello")
    [message] = await listener.take(1)
    assert (message.place, message.opens_thread, message.addressed) == (group.place, False, True)


async def test_the_bots_role_counts_as_the_bot(chat, listener, ana):
    thread = chat.thread()
    await listener.start()
    await chat.say(ana, thread, f"<@&{BOT_ROLE}> approve", addressed=False)
    [message] = await listener.take(1)
    assert (message.text, message.addressed) == ("approve", True)


async def test_a_thread_that_discord_did_not_list_still_has_its_parent(chat, listener, ana):
    thread = chat.thread()
    chat.archived.add(thread)
    await listener.start()
    await chat.say(ana, thread, "hello")
    await chat.say(ana, thread, "/status")
    assert [message.place for message in await listener.take(2)] == [thread.place] * 2


async def test_without_the_content_intent_mentions_are_still_heard(chat, listener, ana):
    thread, chat.content_intent = chat.thread(), False
    await listener.start()
    await chat.say(ana, thread, "unheard", addressed=False)
    await chat.say(ana, thread, "heard")
    assert [message.text for message in await listener.take(1)] == ["heard"]


@pytest.mark.parametrize("answer", ["", "Not yours to decide, @everyone."])
async def test_another_process_can_end_a_commands_wait(chat, listener, ana, answer):
    group = chat.group()
    await listener.start()
    command = await chat.say(ana, group, "/run ls  -l")
    [message] = await listener.take(1)
    await chat.wait_for_acknowledgement(command)
    assert (message.text, message.place, command.answer) == ("/run ls  -l", group.place, None)
    other = chat.adapter()
    await other.answer(message.reply_token, answer)
    await other.close()
    assert command.answer == answer


async def test_a_click_counts_even_if_it_is_too_late_to_answer(chat, listener, ana):
    card, chat.defer_seconds = await listener.post(chat.thread(), "May I?", buttons=BUTTONS), 0
    await listener.start()
    await chat.click(ana, card, "Approve")
    [click] = await listener.take(1)
    assert (click.data, click.message_id, click.place) == (BUTTONS[0].data, card.id, card.conversation.place)
    with pytest.raises(Undeliverable):
        await listener.adapter.answer(click.reply_token, "Approved")


async def test_commands_are_registered_only_when_they_change(chat, listener):
    for commands, syncs in [(COMMANDS, 1), (COMMANDS, 1), (COMMANDS | {"new": "Start afresh"}, 2)]:
        ready = asyncio.Event()
        listening = asyncio.create_task(
            listener.adapter.listen(None, commands=commands, since=None, on_ready=ready.set)
        )
        await ready.wait()
        listening.cancel()
        await asyncio.wait([listening])
        assert (chat.commands, chat.syncs) == (commands, syncs)


async def test_missed_messages_are_recovered_in_order_and_an_edited_one_is_secondhand(chat, listener, ana):
    thread, direct, since = chat.thread(), chat.direct(ana), time.time()
    await chat.say(ana, direct, "/approve p1", edited=True)
    for index in range(120):
        await chat.say(ana, thread, str(index))
    await listener.start(since)
    edited, *others = await listener.take(121)
    assert (edited.text, edited.place, edited.secondhand) == ("/approve p1", direct.place, True)
    assert [(each.text, each.place) for each in others] == [(str(index), thread.place) for index in range(120)]


async def test_a_kill_during_recovery_loses_no_message(stage):
    chat = stage.chat
    stage.configure()
    stage.transact(lambda tx: tx.set_note("heard:discord", str(tx.now - 900)))
    chat.said_earlier(stage.ana, stage.ops, "/run echo $((6 * 7))", seconds=600)
    chat.said_earlier(stage.ana, stage.direct, "/status", seconds=300)
    chat.stalled.add(stage.ops)
    await stage.spawn()
    await eventually(lambda: stage.query("SELECT 1 FROM inbox"), "the direct message")
    await stage.kill()
    chat.stop_stalling()
    await stage.start()
    await chat.wait_for_message(stage.ops, "42")
    assert len(stage.query("SELECT 1 FROM inbox")) == 2


async def test_a_click_during_recovery_does_not_count_the_backlog_as_heard(chat, listener, ana):
    thread, since = chat.thread(), time.time() - 900
    chat.said_earlier(ana, thread, "missed", seconds=600)
    card = await listener.post(thread, "May I?", buttons=BUTTONS)
    chat.stalled.add(thread)
    await listener.start(since)
    await chat.click(ana, card, "Approve")
    assert (await listener.next()).unheard_since == since
    chat.stop_stalling()
    missed = await listener.next()
    await chat.say(ana, thread, "live")
    live = await listener.next()
    assert (missed.text, missed.unheard_since) == ("missed", since)
    assert (live.text, live.unheard_since) == ("live", live.sent_at)


async def test_what_a_server_says_during_its_outage_stays_unheard_until_it_is_read(chat, listener, ana, direct):
    thread, since = chat.thread(), time.time() - 900
    chat.said_earlier(ana, thread, "before", seconds=800)
    await listener.start(since)
    assert (await listener.next()).text == "before"
    chat.guild_goes_down()
    chat.said_earlier(ana, thread, "during", seconds=600)
    await chat.say(ana, direct, "elsewhere")
    assert (await listener.next()).unheard_since == since
    chat.guild_comes_back()
    assert (await listener.next()).text == "during"
    await chat.say(ana, direct, "afterwards")
    assert (await listener.next()).unheard_since > since + 800


async def test_a_second_session_reads_what_the_first_never_got_to(chat, listener, ana, direct, monkeypatch):
    monkeypatch.setattr(Client, "before_identify_hook", lambda *_, **__: asyncio.sleep(0))  # The SDK waits 5 s.
    thread, chat.guild_is_up = chat.thread(), False
    chat.said_earlier(ana, thread, "missed", seconds=600)
    await listener.start(time.time() - 900)
    await chat.say(ana, direct, "live")
    assert (await listener.next()).text == "live"
    chat.guild_is_up = True
    chat.end_sessions()
    assert (await listener.next()).text == "missed"


async def test_a_first_start_answers_nothing_from_the_past(chat, listener, ana):
    thread = chat.thread()
    await chat.say(ana, thread, "old")
    await listener.start()
    for text in ("new", "newer"):
        await chat.say(ana, thread, text)
        assert (await listener.next()).text == text


async def test_a_dropped_session_resumes_at_the_configured_address_alone(chat, listener, ana):
    chat.resume_url = f"{chat.socket_url}/elsewhere"
    await listener.start()
    chat.drop_connections()
    await chat.say(ana, chat.direct(ana), "meanwhile")
    assert [message.text for message in await listener.take(1)] == ["meanwhile"]
    assert chat.sessions_left == 999


async def test_a_session_that_cannot_resume_recovers_from_history(chat, listener, ana, monkeypatch):
    monkeypatch.setattr(Client, "before_identify_hook", lambda *_, **__: asyncio.sleep(0))  # The SDK waits 5 s.
    thread = chat.thread()
    await listener.start()
    chat.end_sessions()
    await chat.say(ana, thread, "meanwhile")
    assert [message.text for message in await listener.take(1)] == ["meanwhile"]
    assert chat.sessions_left == 998


@pytest.mark.parametrize(("code", "named"), [(4004, "DISCORD_BOT_TOKEN"), (4014, "Message Content")])
async def test_a_final_close_names_its_cause(chat, listener, code, named):
    with pytest.raises(Misconfigured, match=named):
        await listener.adapter.listen(None, commands={}, since=None, on_ready=lambda: chat.end_sessions(code))


async def test_a_crash_loop_stops_before_discord_resets_the_token(chat, listener):
    chat.sessions_left = 5
    with pytest.raises(RetryLater) as raised:
        await listener.adapter.listen(None, commands={}, since=None, on_ready=None)
    assert (raised.value.after, chat.sessions_left) == (3600, 5)


async def test_a_retry_finds_its_card_after_the_nonce_is_forgotten(chat, listener):
    group = chat.group()
    chat.fail_sends(Fault.DROP_AFTER_POSTING)
    with pytest.raises(RetryLater):
        await listener.adapter.send(group.place, CARD, key="k1", retry=False)
    chat.nonces.clear()
    assert [await listener.adapter.send(group.place, CARD, key="k1", retry=True)] == [
        message.id for message in group.messages
    ]
    assert await listener.adapter.send(group.place, CARD, key="k2", retry=True) == group.messages[1].id


async def test_a_card_in_an_archived_thread_can_be_settled(chat, listener):
    card = await listener.post(chat.thread(), "May I?", buttons=BUTTONS)
    chat.archived.add(card.conversation)
    await listener.adapter.edit(card.conversation.place, card.id, Post((paragraph("Expired"),)))
    assert (card.text, card.buttons) == ("Expired", {})


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("revoked", True, "DISCORD_BOT_TOKEN"),
        ("content_intent", False, "Message Content intent"),
        ("endpoint_url", "https://x.test/hook", "Interactions Endpoint URL"),
        ("installed", False, "permissions=309237763072"),
        ("permissions", 309237763072 - CREATE_THREADS - 1024, "View Channels, Create Public Threads"),
    ],
)
async def test_diagnose_names_what_to_fix(chat, listener, setting, value, named):
    assert [check.ok for check in await listener.adapter.diagnose()] == [True]
    setattr(chat, setting, value)
    assert [named in check.detail for check in await listener.adapter.diagnose() if not check.ok] == [True]


async def test_a_sticker_with_no_words_arrives_with_no_text(chat, listener, ana):
    await listener.start()
    fields = {"content": "", "sticker_items": [{"id": "1", "name": "wave", "format_type": 1}]}
    author = {"id": ana.id, "username": ana.name, "discriminator": "0", "avatar": None}
    chat.dispatch("MESSAGE_CREATE", chat.add_message(chat.direct(ana), author, fields))
    assert (await listener.next()).text == ""
