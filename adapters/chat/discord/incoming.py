"""Discord's messages and interactions as ours."""

import re
from collections.abc import Collection
from typing import Any, cast

import discord

from adapters.chat.discord.buttons import data_of
from adapters.chat.protocol import Click, Message, Place

TYPED = (discord.MessageType.default, discord.MessageType.reply)


def is_from_a_person(message: discord.Message) -> bool:
    return message.type in TYPED and not (message.author.bot or message.author.system or message.webhook_id)


def from_message(message: discord.Message, channel: object, bot_id: int, commands: Collection[str]) -> Message | None:
    """`opens_thread` is set where the message should get a thread; its place is still the channel."""
    # Discord offers the bot's role beside the bot, under the same name.
    role = message.guild.self_role if message.guild else None
    names = f"!?{bot_id}|&{role.id}" if role else f"!?{bot_id}"
    own_words, mentions = re.subn(rf"<@(?:{names})>[:,]? ?", "", message.content)
    own_words = own_words.strip()
    text = "\n\n".join(filter(None, [own_words, *(each.content for each in message.message_snapshots)]))
    if not (text or mentions or message.attachments or message.stickers):
        return None

    answered = message.reference.resolved if message.reference else None
    reply_to = str(answered.id) if isinstance(answered, discord.Message) and answered.author.id == bot_id else ""
    direct = isinstance(channel, discord.DMChannel)
    is_command = own_words.startswith("/") and own_words.split()[0][1:].lower() in commands
    return Message(
        key=str(message.id),
        place=_place(channel, message.channel.id),
        direct=direct,
        account=f"discord:{message.author.id}",
        name=message.author.name,
        text=text,
        sent_at=message.created_at.timestamp(),
        message_id=str(message.id),
        addressed=direct or is_command or bool(mentions or reply_to),
        reply_to=reply_to,
        # History shows only a message's latest wording, which may be newer than its time.
        secondhand=bool(message.message_snapshots or message.edited_at),
        opens_thread=bool(mentions) and not reply_to and isinstance(channel, discord.TextChannel),
    )


def from_interaction(interaction: discord.Interaction) -> Message | Click | None:
    if interaction.channel_id is None:
        return None
    data = cast(dict[str, Any], interaction.data)
    common: dict[str, Any] = {
        "key": str(interaction.id),
        "place": _place(interaction.channel, interaction.channel_id),
        "direct": isinstance(interaction.channel, discord.DMChannel),
        "account": f"discord:{interaction.user.id}",
        "name": interaction.user.name,
    }
    webhook = f"{interaction.application_id}:{interaction.token}"
    if interaction.type is discord.InteractionType.component and interaction.message:
        clicked = str(interaction.message.id)
        return Click(**common, reply_token=f"click:{webhook}", message_id=clicked, data=data_of(data["custom_id"]))
    if interaction.type is discord.InteractionType.application_command:
        text = " ".join([f"/{data['name']}", *(str(option["value"]) for option in data.get("options", ()))])
        sent_at = interaction.created_at.timestamp()
        return Message(**common, reply_token=f"command:{webhook}", text=text, sent_at=sent_at, addressed=True)
    return None


def _place(channel: object, channel_id: int) -> Place:
    if isinstance(channel, discord.Thread):
        return Place("discord", str(channel.parent_id), str(channel_id))
    return Place("discord", str(channel_id))
