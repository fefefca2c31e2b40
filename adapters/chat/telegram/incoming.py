"""Telegram's updates as the gateway's messages, clicks and migrations."""

import re
from collections.abc import Container

import telegram
from telegram import MessageEntity

from adapters.chat.protocol import Click, Incoming, Message, Migration, Place

PLATFORM = "telegram"

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?!\S)", re.ASCII)
# Telegram's apps turn these marks into formatting as a message is sent, even in `a || b || c` or `__pycache__`.
_TYPED_MARKS = {"spoiler": "||", "italic": "__", "bold": "**", "strikethrough": "~~"}


def translate(update: telegram.Update, bot: telegram.User, commands: Container[str]) -> Incoming | None:
    if update.callback_query:
        return _click(update.callback_query)
    if not (message := update.message):
        return None
    if message.migrate_to_chat_id:
        return Migration(PLATFORM, str(message.chat_id), str(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return Migration(PLATFORM, str(message.migrate_from_chat_id), str(message.chat_id))
    return _message(message, bot, commands)


def _click(query: telegram.CallbackQuery) -> Click | None:
    if query.message is None:
        return None
    return Click(
        key=f"click:{query.id}",
        place=_place(query.message),
        direct=query.message.chat.type == telegram.Chat.PRIVATE,
        account=f"{PLATFORM}:{query.from_user.id}",
        name=query.from_user.full_name,
        reply_token=query.id,
        message_id=str(query.message.message_id),
        data=query.data or "",
    )


def _message(message: telegram.Message, bot: telegram.User, commands: Container[str]) -> Message | None:
    sender = message.from_user
    # An anonymous admin's message comes from a placeholder bot, with `sender_chat` set.
    if sender is None or (sender.is_bot and not message.sender_chat):
        return None
    # What has neither words nor content, such as a pin or a new title, is Telegram's own notice.
    if not (message.text or message.caption or message.effective_attachment):
        return None
    text, addressed = _words(message, bot)
    if command := _COMMAND.match(text):
        if command["bot"] and not _is_named(bot, command["bot"]):
            return None
        text = f"/{command['name']}{text[command.end() :]}"
        addressed = addressed or bool(command["bot"]) or command["name"].lower() in commands
    direct = message.chat.type == telegram.Chat.PRIVATE
    reply_to = _answered(message, bot)
    return Message(
        # Update ids start again at random after an idle week, and each bot numbers a direct chat's messages afresh.
        key=f"{bot.id}:{message.chat_id}:{message.message_id}",
        place=_place(message),
        direct=direct,
        account=f"{PLATFORM}:{sender.id}",
        name=sender.full_name,
        text=text,
        sent_at=message.date.timestamp(),
        message_id=str(message.message_id),
        addressed=addressed or direct or bool(reply_to),
        reply_to=reply_to,
        secondhand=bool(message.forward_origin or message.sender_chat or message.via_bot),
    )


def _place(message: telegram.MaybeInaccessibleMessage) -> Place:
    # An ordinary chain of replies has a thread id too, which is not valid for sending.
    topic = message.message_thread_id if isinstance(message, telegram.Message) and message.is_topic_message else None
    return Place(PLATFORM, str(message.chat.id), str(topic or ""))


def _answered(message: telegram.Message, bot: telegram.User) -> str:
    earlier = message.reply_to_message
    # Every message in a topic counts as a reply to the one that opened it.
    if earlier and earlier.from_user and earlier.from_user.id == bot.id and not earlier.forum_topic_created:
        return str(earlier.message_id)
    return ""


def _is_named(bot: telegram.User, username: str) -> bool:
    return username.lower() == (bot.username or "").lower()


def _words(message: telegram.Message, bot: telegram.User) -> tuple[str, bool]:
    """The text as it was typed, less the first mention of the bot; and whether there was one."""
    text = message.text or message.caption or ""
    entities = message.parse_entities() if message.text else message.parse_caption_entities()
    mention = next((each for each, covered in entities.items() if _mentions(each, covered, bot)), None)
    if _COMMAND.match(text):
        mention = None
    is_command = _COMMAND.match(text.removeprefix(entities[mention]).lstrip(" ,:") if mention else text)
    edits = [(mention.offset, mention.length, "")] if mention else []
    for entity, covered in entities.items():
        end = entity.offset + entity.length
        if is_command and entity.type in _TYPED_MARKS and entity.offset > 0:
            edits += [(entity.offset, 0, _TYPED_MARKS[entity.type]), (end, 0, _TYPED_MARKS[entity.type])]
        elif not is_command and entity.url and entity.url.rstrip("/") != covered.rstrip("/"):
            edits.append((end, 0, f" ({entity.url})"))
    typed = _edited(text, edits)
    return (typed.lstrip(" ,:") if mention and mention.offset == 0 else typed).strip(), mention is not None


def _mentions(entity: MessageEntity, covered: str, bot: telegram.User) -> bool:
    if entity.type == MessageEntity.MENTION:
        return _is_named(bot, covered[1:])
    return entity.user is not None and entity.user.id == bot.id


def _edited(text: str, edits: list[tuple[int, int, str]]) -> str:
    """Each edit is an offset and a length in UTF-16 units, and what to put there."""
    units = bytearray(text.encode("utf-16-le"))
    for offset, length, replacement in sorted(edits, reverse=True):
        units[2 * offset : 2 * (offset + length)] = replacement.encode("utf-16-le")
    return units.decode("utf-16-le")
