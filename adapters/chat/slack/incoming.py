"""Slack's payloads as messages and clicks."""

import re
import time
from collections.abc import Collection, Mapping
from typing import Any

from adapters.chat.protocol import Click, Message, Place
from adapters.chat.slack.typed import as_typed

OWN_COMMAND = "sayso"
"""Slack keeps names such as /status for itself, so every command can also be given as `/sayso NAME`."""
TYPED_SUBTYPES = (None, "file_share", "thread_broadcast")


def translate(payload: Mapping[str, Any], bot_user: str, commands: Collection[str]) -> Message | Click | None:
    """A message's `name` is its sender's id, since events carry no name."""
    if "command" in payload:
        return _slash_command(payload)
    if payload.get("type") == "block_actions":
        return _click(payload)
    if payload.get("event", {}).get("type") in ("message", "app_mention"):
        return _message(payload["event"], bot_user, commands)
    return None


def _message(event: Mapping[str, Any], bot_user: str, commands: Collection[str]) -> Message | None:
    # A mention added by an edit comes as an `app_mention` marked only with `edited`.
    if event.get("subtype") not in TYPED_SUBTYPES or event.get("bot_id") or "edited" in event:
        return None
    if event.get("user") in (None, bot_user, "USLACKBOT"):
        return None
    raw, mentions = re.subn(rf"<@{bot_user}(?:\|[^>]*)?>[:,]?[ \xa0]?", "", event.get("text") or "")
    own_words = _without_own_command(as_typed(raw, event.get("blocks") or ()).strip())
    forwarded = [as_typed(each.get("text", "")) for each in event.get("attachments") or () if each.get("is_share")]
    text = "\n\n".join(filter(None, [own_words, *forwarded]))
    if not (text or mentions or event.get("files")):
        return None

    channel, ts, thread = event["channel"], event["ts"], _thread(event)
    direct = _is_direct(channel)
    reply_to = thread if event.get("parent_user_id") == bot_user else ""
    is_command = own_words.startswith("/") and own_words.split()[0][1:].lower() in commands
    opens_thread = bool(mentions) and not thread and not direct
    return Message(
        # Not the event id: one mention arrives as two events.
        key=f"{channel}:{ts}",
        place=Place("slack", channel, ts if opens_thread else thread),
        direct=direct,
        account=f"slack:{event['user']}",
        name=event["user"],
        text=text,
        sent_at=float(ts),
        message_id=ts,
        addressed=direct or is_command or bool(mentions or reply_to),
        reply_to=reply_to,
        secondhand=bool(forwarded),
        opens_thread=opens_thread,
    )


def _slash_command(payload: Mapping[str, Any]) -> Message:
    return Message(
        key=f"command:{payload['trigger_id']}",
        place=Place("slack", payload["channel_id"]),
        direct=_is_direct(payload["channel_id"]),
        account=f"slack:{payload['user_id']}",
        name=payload.get("user_name") or payload["user_id"],
        reply_token=payload["response_url"],
        text=_without_own_command(f"{payload['command']} {as_typed(payload.get('text', ''))}".strip()),
        # The payload has no time, and Slack delivers a command at once or never.
        sent_at=time.time(),
        addressed=True,
    )


def _click(payload: Mapping[str, Any]) -> Click | None:
    action, message, user = payload["actions"][0], payload.get("message"), payload["user"]
    if message is None or "value" not in action:
        return None
    place = Place("slack", payload["channel"]["id"], _thread(message))
    return Click(
        key=f"click:{payload['trigger_id']}",
        place=place,
        direct=_is_direct(place.chat),
        account=f"slack:{user['id']}",
        name=user.get("username") or user["id"],
        reply_token=f"{place.chat}:{place.thread}:{user['id']}",
        message_id=message["ts"],
        data=action["value"],
    )


def _thread(message: Mapping[str, Any]) -> str:
    """A message in the channel itself gains a `thread_ts`, its own, once someone replies to it."""
    thread: str = message.get("thread_ts") or ""
    return "" if thread == message["ts"] else thread


def _is_direct(channel: str) -> bool:
    return channel.startswith("D")


def _without_own_command(text: str) -> str:
    if match := re.match(rf"/{OWN_COMMAND}(?:\s+/?|$)", text):
        return "/" + (text[match.end() :] or "help")
    return text
