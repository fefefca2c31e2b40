"""A Discord server on loopback, with the bot in it."""

import asyncio
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import WSMsgType, web

from tests.standins.chat import Action, ChatStandIn, Conversation
from tests.standins.discord_api import APPLICATION, BOT, BOT_ROLE, BOT_USER, CREATE_THREADS, GUILD, TOKEN, DiscordApi
from tests.standins.frames import write_frames
from tests.standins.server import PATIENCE

EPOCH_MS = 1_420_070_400_000
CONTENT_INTENT = 1 << 15
MEMBER = {"roles": [], "joined_at": "2020-01-01T00:00:00+00:00", "flags": 0}


@dataclass(eq=False)
class _Session:
    reads_content: bool
    frames: asyncio.Queue | None = None
    """What to write to its socket. None while it has none."""
    events: list = field(default_factory=list)


@dataclass
class _Interaction:
    action: Action
    deadline: float
    deferred: bool = False
    thinking: bool = False


class DiscordStandIn(DiscordApi, ChatStandIn):
    """A resumed session is sent what it missed, and a new one is not. A message is acknowledged once it is sent."""

    name = "discord"
    defer_seconds = PATIENCE
    """Discord allows three, which a loaded machine can miss."""

    def __init__(self):
        super().__init__()
        self.permissions = 309237763072
        self.content_intent = self.installed = True
        self.revoked = False
        self.endpoint_url = self.resume_url = None
        self.sessions_left = 1000
        self.syncs = 0
        self.archived = set()
        self.stalled = set()
        """Conversations whose history is not given until `stop_stalling`."""
        self.guild_is_up = True
        self.nonces = {}
        self.names = {}
        self._users, self._direct_ids, self._channels, self._payloads = {}, {}, {}, {}
        self._sessions, self._interactions, self._said = {}, {}, {}
        self._history = defaultdict(list)
        self._registered = []
        self._last_id = 0

    def routes(self):
        return [web.get("/", self._gateway), *self._rest_routes()]

    @property
    def env(self):
        return {"DISCORD_BOT_TOKEN": TOKEN}

    @property
    def config(self):
        return {"base_url": self.url}

    @property
    def listening(self):
        return any(session.frames for session in self._sessions.values())

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}"

    def adapter(self, token=TOKEN):
        from adapters.chat.discord import DiscordChat

        return DiscordChat(token, self.url, accounts=_Accounts(self._users))

    def new_id(self, kind):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - EPOCH_MS) << 22)
        return str(self._last_id)

    def direct_chat_id(self, user):
        return self._direct_ids.setdefault(user.id, self.new_id("group"))

    def user(self, name):
        user = super().user(name)
        self._users[user.id], self.names[user.id] = user, name
        return user

    def thread(self, group=None, thread_id=None):
        assert not (group and group.direct), "Discord has no threads in direct messages"
        expected = group and self.find_conversation(group.chat, thread_id)
        return self.add_conversation(expected) if expected else super().thread(group, thread_id)

    def add_conversation(self, conversation):
        self._channels[conversation.thread or conversation.chat] = conversation
        if not conversation.direct:
            self.dispatch(
                "THREAD_CREATE" if conversation.thread else "CHANNEL_CREATE", self.channel_payload(conversation)
            )
        return super().add_conversation(conversation)

    async def say(self, user, conversation, text, *, addressed=True, reply_to=None, forwarded=False, edited=False):
        command = re.fullmatch(r"/(\w+)(?:\s+(.+))?", text, re.DOTALL)
        native = addressed and self.listening and not (reply_to or forwarded or edited) and len(text) <= 6000
        if native and command and command[1] in self.commands:
            options = [{"type": 3, "name": "text", "value": command[2]}] if command[2] else []
            data = {"id": APPLICATION, "type": 1, "name": command[1], "options": options}
            return self._interact(user, conversation, {"type": 2, "data": data})

        mention = addressed and not (conversation.direct or reply_to)
        fields = {"content": f"<@{BOT}> " * mention + ("" if forwarded else text)}
        if forwarded:
            snapshot = {"type": 0, "content": text, "embeds": [], "attachments": [], "edited_timestamp": None}
            fields["message_snapshots"] = [{"message": snapshot | {"timestamp": _now()}}]
            fields["message_reference"] = {"type": 1, "channel_id": GUILD, "message_id": self.new_id("message")}
        if reply_to:
            answered = self._payloads[reply_to.id]
            reference = {"channel_id": answered["channel_id"], "message_id": reply_to.id}
            fields |= {"type": 19, "message_reference": reference, "referenced_message": answered}
        if mention or reply_to:
            fields["mentions"] = [BOT_USER]
        if edited:
            fields["edited_timestamp"] = _now()
        payload = self.add_message(conversation, _user_payload(user), fields)
        if mention and not conversation.thread and self.permissions & CREATE_THREADS:
            # Where replies belong. Discord knows nothing of it until the bot starts it.
            thread = Conversation(self.name, conversation.chat, payload["id"], parent=conversation)
            conversation = ChatStandIn.add_conversation(self, thread)
        event = "MESSAGE_UPDATE" if edited else "MESSAGE_CREATE", payload
        action = self._said[payload["id"]] = Action(user, conversation, payload["id"], event)
        await self.redeliver(action)
        return action

    async def press(self, user, message, button):
        fields = {"type": 3, "message": self._payloads[message.id], "data": {"component_type": 2, "custom_id": button}}
        return self._interact(user, message.conversation, fields)

    async def redeliver(self, action):
        self.dispatch(*action.event)
        if self.listening and action.id in self._said:
            self.record_acknowledgement(action)

    def said_earlier(self, user, conversation, text, *, seconds):
        """A message to the bot that only the history has."""
        fields = {"content": f"<@{BOT}> {text}", "mentions": [BOT_USER]}
        fields["id"] = str(int(self.new_id("message")) - (seconds * 1000 << 22))
        self.add_message(conversation, _user_payload(user), fields)

    def stop_stalling(self):
        self.stalled.clear()
        self.changes.notify()

    def guild_goes_down(self):
        self.guild_is_up = False
        self.dispatch("GUILD_DELETE", {"id": GUILD, "unavailable": True})

    def guild_comes_back(self):
        self.guild_is_up = True
        self.dispatch("GUILD_CREATE", self._guild())

    def end_sessions(self, code=4009):
        """Close every socket with this code, and refuse to resume."""
        for session in self._sessions.values():
            if session.frames:
                session.frames.put_nowait(code)
        self._sessions.clear()

    def drop_connections(self):
        for session in self._sessions.values():
            session.frames = None
        super().drop_connections()

    def add_message(self, conversation, author, fields):
        payload = {"id": self.new_id("message"), "channel_id": conversation.thread or conversation.chat, "type": 0}
        payload |= {"author": author, "timestamp": _now(), "edited_timestamp": None, "mentions": []} | fields
        if not conversation.direct:
            payload["guild_id"] = GUILD
        self._history[conversation].append(payload)
        self._payloads[payload["id"]] = payload
        return payload

    def as_the_bot_sees(self, message, reads_content):
        visible = reads_content or "guild_id" not in message or BOT_USER in (message["author"], *message["mentions"])
        return message if visible else message | {"content": "", "message_snapshots": []}

    def channel_payload(self, conversation):
        history = self._history[conversation]
        payload = {
            "id": conversation.thread or conversation.chat,
            "last_message_id": (history and history[-1]["id"]) or None,
        }
        if conversation.direct:
            user = next(self._users[user] for user, chat in self._direct_ids.items() if chat == conversation.chat)
            return payload | {"type": 1, "recipients": [_user_payload(user)]}
        payload |= {"guild_id": GUILD, "name": "ops"}
        if not conversation.thread:
            return payload | {"type": 0, "position": 0, "permission_overwrites": []}
        metadata = {
            "archived": conversation in self.archived,
            "auto_archive_duration": 1440,
            "archive_timestamp": _now(),
        }
        counts = {"message_count": len(history), "member_count": 1}
        return (
            payload
            | counts
            | {"type": 11, "parent_id": conversation.chat, "owner_id": BOT, "thread_metadata": metadata}
        )

    def dispatch(self, event, data, sessions=None):
        for session in sessions or self._sessions.values():
            seen = self.as_the_bot_sees(data, session.reads_content) if event.startswith("MESSAGE") else data
            session.events.append({"op": 0, "t": event, "s": len(session.events) + 1, "d": seen})
            if session.frames:
                session.frames.put_nowait(session.events[-1])

    def _interact(self, user, conversation, fields):
        interaction_id = self.new_id("interaction")
        payload = {"id": interaction_id, "application_id": APPLICATION, "token": f"token{interaction_id}", "version": 1}
        payload |= {"attachment_size_limit": 10 << 20, "channel": self.channel_payload(conversation)} | fields
        if conversation.direct:
            payload["user"] = _user_payload(user)
        else:
            payload |= {"guild_id": GUILD, "member": MEMBER | {"user": _user_payload(user)}}
        action = Action(user, conversation, interaction_id, ("INTERACTION_CREATE", payload))
        self._interactions[payload["token"]] = _Interaction(action, time.monotonic() + self.defer_seconds)
        self.dispatch(*action.event)
        return action

    async def _gateway(self, request):
        socket, frames = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        frames.put_nowait({"op": 10, "d": {"heartbeat_interval": 41250}})
        writer = asyncio.create_task(write_frames(socket, frames))
        try:
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"op": 1}:
                        frames.put_nowait({"op": 11})
                    case {"op": 2, "d": identity}:
                        self._identify(frames, identity)
                    case {"op": 6, "d": resumption}:
                        self._resume(frames, resumption)
                self.changes.notify()
        finally:
            writer.cancel()
            for session in self._sessions.values():
                if session.frames is frames:
                    session.frames = None
            self.changes.notify()
        return socket

    def _identify(self, frames, identity):
        reads_content = bool(identity["intents"] & CONTENT_INTENT)
        if identity["token"] != TOKEN or self.revoked or (reads_content and not self.content_intent):
            frames.put_nowait(4014 if identity["token"] == TOKEN and not self.revoked else 4004)
            return
        self.sessions_left -= 1
        session_id = self.new_id("session")
        session = self._sessions[session_id] = _Session(reads_content, frames)
        ready = {"v": 10, "user": BOT_USER, "session_id": session_id, "guilds": [{"id": GUILD, "unavailable": True}]}
        self.dispatch("READY", ready | {"resume_gateway_url": self.resume_url or self.socket_url}, [session])
        if self.guild_is_up:
            self.dispatch("GUILD_CREATE", self._guild(), [session])

    def _guild(self):
        listed = [each for each in self._channels.values() if not each.direct and each not in self.archived]
        own_role = {"id": BOT_ROLE, "name": "Sayso", "permissions": str(self.permissions), "tags": {"bot_id": BOT}}
        return {
            "id": GUILD,
            "name": "Stand-in",
            "unavailable": False,
            "roles": [{"id": GUILD, "name": "@everyone", "permissions": "0"}, own_role],
            "members": [MEMBER | {"user": BOT_USER, "roles": [BOT_ROLE]}],
            "channels": [self.channel_payload(each) for each in listed if not each.thread],
            "threads": [self.channel_payload(each) for each in listed if each.thread],
        }

    def _resume(self, frames, resumption):
        if (session := self._sessions.get(resumption["session_id"])) is None:
            frames.put_nowait({"op": 9, "d": False})
            return
        session.frames = frames
        for event in session.events[resumption["seq"] :]:
            frames.put_nowait(event)
            if event["t"] == "MESSAGE_CREATE" and (action := self._said.get(event["d"]["id"])):
                self.record_acknowledgement(action)
        self.dispatch("RESUMED", {}, [session])


@dataclass
class _Accounts:
    """Everyone's, even if they are made after the adapter."""

    users: dict

    def __iter__(self):
        return (user.account for user in self.users.values())


def _user_payload(user):
    return {"id": user.id, "username": user.name, "discriminator": "0", "avatar": None}


def _now():
    return datetime.now(UTC).isoformat()
