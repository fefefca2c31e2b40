"""A Slack workspace on loopback, with the app of deploy/slack-manifest.yaml installed."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml
from aiohttp import WSMsgType, web

from tests.standins.chat import Action, ChatStandIn
from tests.standins.frames import write_frames
from tests.standins.slack_api import APP_TOKEN, BOT_ID, BOT_TOKEN, BOT_USER, TEAM, SlackApi
from tests.standins.slack_blocks import encode

MANIFEST = yaml.safe_load((Path(__file__).resolve().parents[2] / "deploy" / "slack-manifest.yaml").read_text())
ACK_SECONDS = 3
RETRIES = 3


@dataclass(eq=False)
class _Envelope:
    kind: str
    payload: dict
    action: Action
    attempts: int = 0
    acknowledged: bool = False
    timer: asyncio.TimerHandle | None = None


class SlackStandIn(SlackApi, ChatStandIn):
    """An event that is not acknowledged is sent again, and waits for a socket. Clicks and commands are not."""

    name = "slack"
    page_size = 200

    def __init__(self):
        super().__init__()
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.revoked = False
        self.names = {}
        self.commands = {each["command"][1:]: each["description"] for each in MANIFEST["features"]["slash_commands"]}
        self._sockets = []
        """For each open socket, the queue of frames to write to it."""
        self._unacknowledged = []
        self._envelopes = {}
        self._clicks = []
        self._commands_given = {}
        self._uploads = {}
        self._last_microsecond = 0

    def routes(self):
        return [
            web.route("*", "/api/{method}", self._call),
            web.get("/link", self._link),
            web.post("/respond/{id}", self._respond),
            web.post("/upload/{id}", self._upload),
        ]

    @property
    def env(self):
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}

    @property
    def config(self):
        return {"base_url": self.url}

    @property
    def listening(self):
        return bool(self._sockets)

    def adapter(self, bot_token=BOT_TOKEN, app_token=APP_TOKEN):
        from adapters.chat.slack import SlackChat

        return SlackChat(bot_token, app_token, self.url)

    def new_id(self, kind):
        return self.new_ts() if kind == "thread" else f"{'U' if kind == 'user' else 'C'}0{next(self.serial)}"

    def new_ts(self):
        self._last_microsecond = max(self._last_microsecond + 1, int(time.time() * 1_000_000))
        return "{}.{:06}".format(*divmod(self._last_microsecond, 1_000_000))

    def direct_chat_id(self, user):
        return f"D{user.id[1:]}"

    def user(self, name):
        user = super().user(name)
        self.names[user.id] = name
        return user

    async def say(self, user, conversation, text, *, addressed=True, reply_to=None, forwarded=False, edited=False):
        """Slack's one way to reply is the thread under a message, so a reply inside a thread mentions the bot."""
        plain = addressed and not (reply_to or forwarded or edited or conversation.thread)
        if plain and self.listening and (command := re.fullmatch(r"/(\w+)(?:\s+(.*))?", text, re.DOTALL)):
            return self._give_command(user, conversation, command[1], command[2] or "")
        if reply_to and not reply_to.conversation.thread:
            conversation, addressed = self._conversation_at(conversation.chat, reply_to.id), False
        elif reply_to:
            addressed = True
        mention = addressed and not conversation.direct
        encoded, blocks = encode(text)
        event = {"text": encoded, "blocks": blocks}
        if forwarded:
            event = {"text": "", "attachments": [{"is_share": True, "is_msg_unfurl": True, "text": encoded}]}
        if mention or event["text"].startswith("/"):  # A leading space keeps Slack from taking it as its own.
            event["text"] = f"<@{BOT_USER}> " * mention + " " * (not mention) + event["text"]
        return self.post_event(user, conversation, event, edited=edited)

    def post_event(self, user, conversation, fields, *, edited=False):
        """Deliver a message with these fields, as every kind of event that Slack would make of it."""
        ts = self.new_ts()
        event = {"type": "message", "channel": conversation.chat, "user": user.id, "ts": ts, "event_ts": ts} | fields
        if conversation.thread:
            parent = BOT_USER if self.find_message(conversation.chat, conversation.thread) else user.id
            event |= {"thread_ts": conversation.thread, "parent_user_id": parent}
        if edited:
            event["edited"] = {"user": user.id, "ts": self.new_ts()}
        changed = {"type": "message", "subtype": "message_changed", "channel": conversation.chat, "ts": ts}
        events = [changed | {"message": event} if edited else event]
        if f"<@{BOT_USER}>" in event["text"] and not conversation.direct:
            events.append(event | {"type": "app_mention"})
            conversation = conversation if conversation.thread else self.thread(conversation, ts)
        wrapper = {"type": "event_callback", "team_id": TEAM, "event_time": int(float(ts))}
        payloads = [wrapper | {"event_id": f"Ev{next(self.serial)}", "event": each} for each in events]
        return self._deliver(Action(user, conversation, ts, ("events_api", payloads)))

    async def press(self, user, message, button):
        conversation, trigger = message.conversation, self.new_ts()
        clicked = {"type": "message", "ts": message.id, "user": BOT_USER, "bot_id": BOT_ID}
        if conversation.thread or self.find_conversation(conversation.chat, message.id):
            clicked["thread_ts"] = conversation.thread or message.id
        payload = {
            "type": "block_actions",
            "trigger_id": trigger,
            "team": {"id": TEAM},
            "user": {"id": user.id, "username": user.name, "team_id": TEAM},
            "channel": {"id": conversation.chat},
            "container": {"type": "message", "channel_id": conversation.chat, "message_ts": message.id},
            "message": clicked,
            "actions": [{"type": "button", "action_id": "sayso-0", "value": button, "action_ts": trigger}],
        }
        self._clicks.append(Action(user, conversation, trigger, ("interactive", [payload])))
        return self._deliver(self._clicks[-1])

    async def redeliver(self, action):
        action.acknowledged = False
        self._deliver(action)

    def recycle_sockets(self):
        """Ask the bot to reconnect, as Slack does every few hours."""
        for frames in self._sockets:
            frames.put_nowait({"type": "disconnect", "reason": "refresh_requested"})

    def drop_connections(self):
        self._sockets.clear()
        super().drop_connections()

    def _give_command(self, user, conversation, name, text):
        if name not in self.commands:
            name, text = "sayso", f"{name} {text}".strip()
        trigger = self.new_ts()
        payload = {
            "command": f"/{name}",
            "text": encode(text, emoji=False)[0],
            "team_id": TEAM,
            "channel_id": conversation.chat,
            "user_id": user.id,
            "user_name": user.name,
            "trigger_id": trigger,
            "response_url": f"{self.url}/respond/{trigger}",
        }
        self._commands_given[trigger] = Action(user, conversation, trigger, ("slash_commands", [payload]))
        return self._deliver(self._commands_given[trigger])

    def _deliver(self, action):
        kind, payloads = action.event
        for payload in payloads:
            envelope = _Envelope(kind, payload, action)
            if kind == "events_api":
                self._unacknowledged.append(envelope)
            self._send(envelope)
        return action

    def _send(self, envelope):
        if envelope.timer:
            envelope.timer.cancel()
        if envelope.acknowledged or not self._sockets or envelope.attempts > RETRIES:
            return
        envelope_id = str(next(self.serial))
        self._envelopes[envelope_id] = envelope
        frame = {"envelope_id": envelope_id, "type": envelope.kind, "payload": envelope.payload}
        self._sockets[-1].put_nowait(frame | {"retry_attempt": envelope.attempts})
        envelope.attempts += 1
        if envelope.kind == "events_api":
            envelope.timer = asyncio.get_running_loop().call_later(ACK_SECONDS, self._send, envelope)

    def _acknowledge(self, envelope):
        envelope.acknowledged = True
        if envelope in self._unacknowledged:
            self._unacknowledged.remove(envelope)
        if envelope.kind != "events_api" and envelope.action.answer is None:
            self.record_answer(envelope.action, "")
        if not any(other.action is envelope.action for other in self._unacknowledged):
            self.record_acknowledgement(envelope.action)

    async def _link(self, request):
        socket, frames = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        frames.put_nowait({"type": "hello", "num_connections": len(self._sockets) + 1})
        writer = asyncio.create_task(write_frames(socket, frames))
        self._sockets.append(frames)
        try:
            for envelope in self._unacknowledged:
                self._send(envelope)
            self.changes.notify()
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._acknowledge(self._envelopes[frame.json()["envelope_id"]])
        finally:
            writer.cancel()
            with suppress(ValueError):
                self._sockets.remove(frames)
            self.changes.notify()
        return socket
