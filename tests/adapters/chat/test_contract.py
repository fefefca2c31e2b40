"""What the gateway may expect of every chat adapter."""

import asyncio
import time

import pytest

from adapters.chat.protocol import Click, Message, Post, RetryLater, Undeliverable
from governance.document import Code, Mention, Moment, Span, paragraph
from governance.markdown import from_markdown
from governance.paging import paginate
from governance.visible import visible
from tests.adapters.chat.listener import BUTTONS, Listener
from tests.standins.chat import Fault
from tests.standins.platforms import PLATFORMS
from tests.standins.server import STRANGE_ANSWERS

AWKWARD = [
    "@everyone @here @ana_ops",
    "<!channel> <@U024BE7LH> <@80351110224678912>",
    "<b>bold</b> &amp; <a href='x'>y</a>",
    "*a* _b_ ~c~ `d` ||e|| [f](g) \\h",
    "curl https://example.com/a?b=1&c=2",
    "🚀 👩\u200d💻 :smile: 日本語",
    visible("cat \u202etxt.sh \u200f"),
]


@pytest.fixture(params=PLATFORMS)
def platform(request):
    return request.param


async def test_a_direct_message_arrives_as_it_was_typed(chat, bot, ana, direct):
    text = "is a < b && c > d? 🚀\nsee https://example.com/x?a=1&b=2"
    await chat.say(ana, direct, text)
    message = await bot.next()
    assert isinstance(message, Message)
    assert (message.text, message.place, message.account) == (text, direct.place, ana.account)
    assert (message.direct, message.addressed, message.secondhand, message.reply_to) == (True, True, False, "")
    assert abs(message.sent_at - time.time()) < 120


async def test_a_mention_in_a_group_is_addressed_and_removed(chat, bot, ana):
    group = chat.group()
    said = await chat.say(ana, group, "restart web")
    message = await bot.next()
    assert (message.text, message.addressed, message.direct) == ("restart web", True, False)
    assert (message.place, message.place.channel_id) == (said.conversation.place, group.channel_id)


async def test_other_talk_in_a_group_is_not_addressed(chat, bot, ana):
    thread = chat.thread()
    await chat.say(ana, thread, "lunch?", addressed=False)
    await chat.say(ana, thread, "restart web")
    while not (message := await bot.next()).addressed:
        pass
    assert message.text == "restart web"


async def test_a_thread_is_a_place_of_its_own_within_its_channel(chat, bot, ana):
    group = chat.group()
    thread, other = chat.thread(group), chat.thread(group)
    await chat.say(ana, thread, "hello")
    message = await bot.next()
    assert (message.place, message.place.channel_id, message.reply_to) == (thread.place, group.channel_id, "")
    await bot.post(thread, "Hello.")
    assert (thread.text, other.text) == ("Hello.", "")


async def test_a_command_arrives_without_the_name_of_the_bot(chat, bot, ana, direct):
    for conversation in direct, chat.group():
        await chat.say(ana, conversation, "/run ls -l > out")
        message = await bot.next()
        assert (message.text, message.addressed) == ("/run ls -l > out", True)


async def test_a_reply_to_the_bot_is_addressed_and_later_than_what_it_answers(chat, bot, ana):
    group = chat.group()
    card = await bot.post(group, "May I?", buttons=BUTTONS)
    await chat.say(ana, group, "APPROVE", reply_to=card)
    message = await bot.next()
    assert (message.text, message.reply_to, message.addressed) == ("APPROVE", card.id, True)
    assert float(message.message_id) >= float(card.id) and message.message_id != card.id


async def test_an_edited_or_forwarded_command_is_never_the_senders_own_word(chat, bot, ana, direct):
    await chat.say(ana, direct, "/approve k3f9", edited=True)
    await chat.say(ana, direct, "/approve k3f9", forwarded=True)
    await chat.say(ana, direct, "hello")
    while (message := await bot.next()).secondhand:
        pass
    assert message.text == "hello"


async def test_a_redelivery_has_the_same_key_and_a_repetition_does_not(chat, bot, ana, direct):
    said = await chat.say(ana, direct, "again")
    await bot.next()
    await chat.redeliver(said)
    await chat.say(ana, direct, "again")
    await chat.say(ana, direct, "end")
    assert [(await bot.next()).text, (await bot.next()).text] == ["again", "end"]


async def test_a_message_that_was_not_journaled_is_there_after_a_restart(chat, ana, direct):
    first = await Listener(chat).start()
    await first.post(direct, "Hello.")
    since = time.time() - 1
    first.journal_open.clear()
    said = await chat.say(ana, direct, "keep me")
    key = (await first.next()).key
    await first.stop()
    second = await Listener(chat).start(since)
    if chat.name == "slack":  # It redelivers by the clock.
        await chat.redeliver(said)
    message = await second.next()
    await second.stop()
    assert (message.text, message.key) == ("keep me", key)


async def test_listening_goes_on_after_a_dropped_connection(chat, bot, ana, direct):
    chat.drop_connections()
    await asyncio.sleep(0.05)
    await chat.wait_until_listening()
    await chat.say(ana, direct, "still there?")
    assert (await bot.next()).text == "still there?"


async def test_a_click_names_its_card_and_is_answered_in_private(chat, bot, ana):
    thread = chat.thread()
    card = await bot.post(thread, "May I?", buttons=BUTTONS)
    assert list(card.buttons) == ["Approve", "Deny"]
    action = await chat.click(ana, card, "Deny")
    click = await bot.next()
    assert isinstance(click, Click)
    assert (click.data, click.message_id, click.place) == ("deny:k3f9", card.id, thread.place)
    assert (click.account, click.direct) == (ana.account, False)
    await bot.adapter.answer(click.reply_token, "You may not decide this.")
    await chat.wait_for_answer(action, "You may not decide this.")
    assert thread.messages == [card]


async def test_an_edit_removes_the_buttons_and_may_be_repeated(chat, bot, ana, direct):
    card = await bot.post(direct, "May I?", Code("rm -r build"), buttons=BUTTONS)
    for _ in range(2):
        await bot.adapter.edit(direct.place, card.id, Post((paragraph("Denied."), Code("rm -r build"))))
    assert ("Denied." in card.text, card.code, card.buttons) == (True, ("rm -r build",), {})
    await chat.click(ana, card, "Approve")
    assert (await bot.next()).data == "once:k3f9"


@pytest.mark.parametrize("text", AWKWARD)
async def test_text_stays_text_and_neither_pings_nor_unfurls(listener, direct, text):
    message = await listener.post(direct, Code(text), buttons=BUTTONS)
    assert message.code == (text,)
    await listener.adapter.edit(direct.place, message.id, Post((paragraph(text),)))
    assert message.text == text
    assert not any(view.pinged or view.unfurled for view in message.history)


async def test_backticks_do_not_end_a_code_block(chat, listener, direct):
    message = await listener.post(direct, Code("echo ```\n@everyone **x**"))
    assert message.text == "echo ```\n@everyone **x**"
    assert message.code == (() if chat.name == "discord" else (message.text,))  # There it is inline code.
    assert not message.pinged


async def test_only_a_mention_pings(chat, listener, ana):
    people = Mention("ana", ("other:1", ana.account)), " and ", Mention("bo", ("other:2",))
    message = await listener.post(chat.group(), paragraph(*people, " by ", Moment(2_000_000_000)))
    assert message.pinged == {ana.account}
    assert " and bo by " in message.text


async def test_markdown_is_rendered(listener, direct):
    markdown = "# Plan\n> **a** *b* ~~c~~ `d`\n\n- [docs](https://example.com/x)\n```sh\nls\n```"
    message = await listener.post(direct, *from_markdown(markdown))
    assert message.text.split() == ["Plan", "a", "b", "c", "d", "•", "docs", "(https://example.com/x)", "ls"]
    assert (message.code, message.unfurled) == (("ls",), ())


@pytest.mark.parametrize("unit", ["x", "😀", "<&>"])
async def test_a_long_command_is_delivered_whole_in_pages(listener, direct, unit):
    command = unit * 10_000
    for page in paginate((Code(command),), listener.adapter.fits):
        await listener.post(direct, *page, buttons=BUTTONS)
    assert "".join(code for message in direct.messages for code in message.code) == command


async def test_heavy_formatting_is_delivered_whole_in_pages(listener, direct):
    spans = [span for number in range(300) for span in (Span(f"n{number}", bold=True), Span(" @ana_ops "))]
    for page in paginate((paragraph(*spans),), listener.adapter.fits):
        await listener.post(direct, *page)
    assert direct.text.split() == "".join(span.text for span in spans).split()
    assert not any(message.pinged for message in direct.messages)


async def test_a_file_is_attached_in_its_thread(chat, listener):
    thread = chat.thread()
    await listener.adapter.attach(thread.place, "output.txt", "naïve\n" * 5000)
    assert [message.attachments for message in thread.messages] == [{"output.txt": "naïve\n" * 5000}]


async def test_a_typing_sign_posts_nothing(chat, listener, direct):
    await listener.adapter.show_typing(direct.place)
    assert (direct.typing, direct.messages) == (0 if chat.name == "slack" else 1, [])


async def test_a_rate_limit_says_how_long_to_wait(chat, listener, direct):
    chat.retry_after = 45
    chat.fail_sends(Fault.RATE_LIMIT)
    with pytest.raises(RetryLater) as caught:
        await listener.post(direct, "Hello.")
    assert (caught.value.after, direct.messages) == (45, [])


@pytest.mark.parametrize("fault", [Fault.SERVER_ERROR, Fault.DROP_BEFORE_POSTING, Fault.DROP_AFTER_POSTING])
async def test_a_failed_send_is_tried_once_and_can_be_retried(chat, listener, direct, fault):
    post = Post((paragraph("May I?"),), BUTTONS)
    chat.fail_sends(fault)
    with pytest.raises(RetryLater):
        await listener.adapter.send(direct.place, post, key="card-1", retry=False)
    posted = fault is Fault.DROP_AFTER_POSTING
    assert len(direct.messages) == posted
    assert await listener.adapter.send(direct.place, post, key="card-1", retry=True) == direct.messages[-1].id
    assert len(direct.messages) == (2 if posted and chat.name == "telegram" else 1)


async def test_a_chat_that_refuses_the_bot_is_undeliverable(chat, listener, direct):
    chat.refuse(direct)
    with pytest.raises(Undeliverable):
        await listener.post(direct, "Hello.")


async def test_an_outage_is_worth_a_retry_and_shows_in_the_diagnosis(chat, listener, direct):
    chat.go_down()
    with pytest.raises(RetryLater):
        await listener.post(direct, "Hello.")
    assert not all(check.ok for check in await listener.adapter.diagnose())
    chat.come_back()
    assert (await listener.post(direct, "Hello.")).text == "Hello."
    assert {check.ok for check in await listener.adapter.diagnose()} == {True}


@pytest.mark.parametrize("answer", STRANGE_ANSWERS[2:])
async def test_a_base_url_that_answers_unrelated_json_is_named_as_the_cause(chat, listener, direct, answer):
    chat.answer_everything_with(*answer)
    with pytest.raises(RetryLater, match="base_url"):
        await listener.adapter.listen(None, commands={}, since=None, on_ready=None)
    with pytest.raises(RetryLater, match="base_url"):
        await listener.adapter.send(direct.place, Post((paragraph("hello"),)), key="key", retry=False)
    check, *_ = await listener.adapter.diagnose()
    assert not check.ok
    assert "base_url" in check.detail


@pytest.mark.parametrize("answer", STRANGE_ANSWERS)
async def test_a_proxy_that_starts_to_answer_in_the_platforms_place_has_delivered_nothing(
    chat, listener, direct, answer
):
    card, adapter = await listener.post(direct, "May I?", buttons=BUTTONS), listener.adapter
    post = Post((paragraph("Still waiting"),), BUTTONS)
    chat.answer_everything_with(*answer)
    for retry in (False, True):
        with pytest.raises(RetryLater):
            await adapter.send(direct.place, post, key="key", retry=retry)
    with pytest.raises(RetryLater):
        await adapter.edit(direct.place, card.id, post)
    with pytest.raises(RetryLater):
        await adapter.attach(direct.place, "script.sh", "ls")
