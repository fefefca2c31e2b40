import asyncio
import itertools
import logging
import traceback

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.chat.protocol import ChatMoved, Migration, Misconfigured, Post, RetryLater, Undeliverable
from adapters.chat.telegram import TelegramChat
from adapters.chat.telegram import chat as chat_module
from adapters.chat.telegram.outgoing import Formatted
from governance.document import Code, Mention, Moment, Paragraph, Span, paragraph
from tests.adapters.chat.listener import BUTTONS, COMMANDS, Listener
from tests.standins.server import LoopbackServer
from tests.standins.telegram_rules import view_of


@pytest.fixture
def platform():
    return "telegram"


async def listen(adapter):
    try:
        await adapter.listen(None, commands={}, since=None, on_ready=lambda: None)
    finally:
        await adapter.close()


async def test_the_first_call_is_a_poll_and_the_menu_follows(chat, bot):
    await chat.wait_for(lambda: chat.commands == COMMANDS, "the menu")
    assert chat.calls[0][0] == "getUpdates"
    assert await bot.adapter.username() == chat.username


async def test_an_update_is_confirmed_only_once_it_is_journaled(chat, bot, ana, direct):
    bot.journal_open.clear()
    said = await chat.say(ana, direct, "hello")
    await bot.next()
    await bot.post(direct, "Sending still works.")
    assert not said.acknowledged
    bot.journal_open.set()
    await chat.wait_for_acknowledgement(said)


async def test_a_backlog_arrives_whole_and_in_order(chat, ana, direct):
    for number in range(250):
        await chat.say(ana, direct, str(number))
    bot = await Listener(chat).start()
    await bot.wait_for_arrivals(250)
    await bot.stop()
    assert [message.text for message in bot.arrivals] == [str(number) for number in range(250)]


async def test_update_ids_may_start_again_lower(chat, ana, direct, monkeypatch):
    monkeypatch.setattr(chat_module, "_LONG_POLL", 1)
    bot = await Listener(chat).start()
    await chat.wait_for_acknowledgement(await chat.say(ana, direct, "before"))
    chat.update_ids = itertools.count(7)
    await chat.say(ana, direct, "a week later")
    texts = [(await bot.next()).text, (await bot.next()).text]
    await bot.stop()
    assert texts == ["before", "a week later"]


@pytest.mark.filterwarnings("ignore:Please use 'Bot.getUpdates'")
async def test_an_update_that_cannot_be_parsed_blocks_no_other(chat, bot, ana, direct):
    await chat.say(ana, direct, "odd", fields={"sticker": {"kind": "new"}})
    await chat.say(ana, direct, "hello")
    assert (await bot.next()).text == "hello"


async def test_a_voice_message_arrives_with_no_text(chat, bot, ana, direct):
    voice = {"file_id": "a", "file_unique_id": "b", "duration": 3}
    await chat.say(ana, direct, "", fields={"text": None, "entities": None, "voice": voice})
    message = await bot.next()
    assert (message.text, message.addressed) == ("", True)


async def test_bots_other_bots_commands_and_service_notices_are_ignored(chat, bot, ana):
    group = chat.group()
    await chat.say(ana, group, "/approve@other_bot k3f9", addressed=False)
    await chat.say(ana, group, "/approve k3f9", fields={"from": {"id": 5, "is_bot": True, "first_name": "Other"}})
    await chat.say(ana, group, "", fields={"text": None, "entities": None, "new_chat_title": "Ops"})
    await chat.say(ana, group, "hello")
    assert (await bot.next()).text == "hello"


@pytest.mark.parametrize(
    ("typed", "text", "addressed"),
    [
        ("/approve k3f9", "/approve k3f9", True),
        ("/Approve@SAYSO_TEST_BOT k3f9", "/Approve k3f9", True),
        ("/weather", "/weather", False),
        ("/var/log is full", "/var/log is full", False),
        ("@sayso_test_bot, /run echo @sayso_test_bot", "/run echo @sayso_test_bot", True),
        ("/run echo @sayso_test_bot", "/run echo @sayso_test_bot", True),
        ("🚀 deploy it @sayso_test_bot", "🚀 deploy it", True),
        ("@sayso_test_bot_two hello", "@sayso_test_bot_two hello", False),
    ],
)
async def test_what_counts_as_addressed_in_a_group(chat, bot, ana, typed, text, addressed):
    await chat.say(ana, chat.group(), typed, addressed=False)
    message = await bot.next()
    assert (message.text, message.addressed) == (text, addressed)


async def test_marks_that_the_app_took_for_formatting_are_put_back_in_a_command(chat, bot, ana, direct):
    entities = [{"type": "italic", "offset": 11, "length": 7}, {"type": "spoiler", "offset": 19, "length": 3}]
    await chat.say(ana, direct, "/run ls 🚀 pycache  b  c", fields={"entities": entities})
    assert (await bot.next()).text == "/run ls 🚀 __pycache__ || b || c"


async def test_a_caption_and_the_address_behind_a_link_are_heard(chat, bot, ana, direct):
    link = {"type": "text_link", "offset": 4, "length": 4, "url": "https://example.com/42"}
    await chat.say(ana, direct, "", fields={"text": None, "caption": "see this alert", "caption_entities": [link]})
    assert (await bot.next()).text == "see this (https://example.com/42) alert"


async def test_an_anonymous_admin_and_an_inline_bot_speak_secondhand(chat, bot, ana):
    group = chat.group()
    placeholder = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
    anonymous = {"from": placeholder, "sender_chat": {"id": int(group.chat), "type": "supergroup"}}
    for fields in anonymous, {"via_bot": placeholder}:
        await chat.say(ana, group, "/approve k3f9", fields=fields)
        assert (await bot.next()).secondhand


async def test_a_chain_of_replies_is_not_a_topic(chat, bot, ana):
    group = chat.group()
    await chat.say(ana, group, "why?", reply_to=await bot.post(group, "Done."))
    assert (await bot.next()).place == group.place


async def test_a_group_that_becomes_a_supergroup_is_reported_both_ways(chat, bot, ana):
    group = chat.group()
    new = chat.migrate(group, ana)
    assert await bot.next() == Migration("telegram", group.chat, new.chat)
    with pytest.raises(ChatMoved) as caught:
        await bot.post(group, "Hello.")
    assert caught.value.new_chat == new.chat


async def test_a_late_answer_is_harmless_and_a_long_one_is_cut(chat, bot, ana, direct):
    card = await bot.post(direct, "May I?", buttons=BUTTONS)
    late, prompt = await chat.click(ana, card, "Approve"), await chat.click(ana, card, "Deny")
    chat.expire(late)
    for _ in range(2):
        await bot.adapter.answer((await bot.next()).reply_token, "a" + "🚀" * 199)
    assert (late.answer, prompt.answer) == (None, "a" + "🚀" * 99)


async def test_a_command_in_the_agents_words_cannot_be_tapped(bot, direct):
    message = await bot.post(direct, paragraph("Tap /approve or /", Span("stop", bold=True), " to read /var/log"))
    assert (message.text, message.raw["tappable"]) == ("Tap /approve or /stop to read /var/log", [])


async def test_characters_that_the_server_would_drop_are_shown(bot, direct):
    message = await bot.post(direct, Code("a\rb\x1b\u202ec\u0333\udce9"))
    assert message.code == (r"a\rb\x1b\u202ec\u0333\udce9",)


async def test_a_time_is_relative_with_utc_behind_it(bot, direct):
    message = await bot.post(direct, paragraph("🚀 ", Moment(2_000_000_000)))
    assert message.text == "🚀 2033-05-18 03:33:20 UTC"
    assert message.raw["entities"] == [
        {"type": "date_time", "offset": 3, "length": 23, "unix_time": 2_000_000_000, "date_time_format": "r"}
    ]


async def test_a_card_is_posted_even_if_someone_on_it_cannot_be_mentioned(chat, bot, ana):
    chat.unknown_users.add(ana.id)
    card = await bot.post(chat.group(), paragraph("Ask ", Mention("ana", (ana.account,))), buttons=BUTTONS)
    assert (card.text, len(card.buttons)) == ("Ask ana", 2)


async def test_what_does_not_fit_is_refused_and_never_cut(bot, direct):
    for block in Code("x" * 4097), paragraph("@ana_ops " * 101):
        with pytest.raises(Undeliverable, match="too long"):
            await bot.post(direct, block)
    assert (await bot.post(direct, Code("x" * 4096))).code == ("x" * 4096,)


async def test_editing_a_deleted_message_is_undeliverable(bot, direct):
    with pytest.raises(Undeliverable, match="not found"):
        await bot.adapter.edit(direct.place, "1", Post((paragraph("Expired."),)))


words = st.lists(st.sampled_from(["@", "/", "ana", " ", "\n", "\r", "😀", "é", ".", "https://a.io"])).map("".join)
spans = st.builds(Span, words, bold=st.booleans(), italic=st.booleans(), code=st.booleans())
paragraphs = st.builds(Paragraph, st.lists(spans, max_size=4).map(tuple), st.booleans())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(paragraphs | st.builds(Code, words), max_size=3).map(tuple))
def test_any_document_is_accepted_and_has_nothing_that_pings_or_taps(document):
    text, entities = Formatted(document).content()
    view = view_of({"text": text, "entities": [entity.to_dict() for entity in entities]})
    assert not view.pinged and not view.raw["tappable"]


async def test_a_webhook_is_removed_and_waiting_messages_are_kept(chat, ana, direct):
    chat.webhook = "https://example.com/hook"
    await chat.say(ana, direct, "hello")
    bot = await Listener(chat).start()
    message = await bot.next()
    await bot.stop()
    assert (message.text, chat.webhook) == ("hello", "")


async def test_a_second_poller_is_named_as_the_problem(chat):
    pollers = [asyncio.create_task(listen(chat.adapter())) for _ in range(2)]
    (loser, *_), others = await asyncio.wait(pollers, return_when=asyncio.FIRST_COMPLETED)
    for other in others:
        other.cancel()
    await asyncio.wait(pollers)
    with pytest.raises(RetryLater, match="Another program"):
        loser.result()


async def test_the_diagnosis_explains_privacy_mode(chat, bot):
    chat.privacy_mode = True
    assert "/setprivacy" in (await bot.adapter.diagnose())[-1].detail


@pytest.mark.parametrize("token", ["7000000001:wrong", "", "not a token", "1:a/../b"])
async def test_a_bad_token_is_a_misconfiguration(chat, token):
    with pytest.raises(Misconfigured, match="TELEGRAM_BOT_TOKEN"):
        await listen(TelegramChat(token, chat.url))


async def test_a_pasted_token_and_address_work_but_one_with_no_scheme_is_named(chat):
    adapter = TelegramChat(f" {chat.token}\r\n", f"{chat.url}/")
    assert await adapter.username() == chat.username
    await adapter.close()
    with pytest.raises(Misconfigured, match="base_url"):
        await listen(TelegramChat(chat.token, chat.url.removeprefix("http://")))


class QuotingProxy(LoopbackServer):
    def routes(self):
        async def fail(request):
            return web.Response(status=502, text=f"<html>No upstream for {request.path}</html>")

        return [web.post("/{path:.*}", fail)]


async def test_the_token_is_in_no_log_or_error(chat, direct, caplog):
    caplog.set_level(logging.DEBUG)
    bot = await Listener(chat).start()
    await bot.post(direct, "Hello.")
    await bot.stop()
    chat.go_down()
    async with QuotingProxy() as proxy:
        for url in chat.url, proxy.url:
            with pytest.raises(RetryLater) as caught:
                await listen(TelegramChat(chat.token, url))
            logging.error("".join(traceback.format_exception(caught.value)))
    assert "No upstream" in caplog.text
    assert chat.token.partition(":")[2] not in caplog.text
