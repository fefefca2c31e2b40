"""The REST half of the Discord stand-in."""

import json
import re
import time
from dataclasses import replace
from functools import cache

import jsonschema
from aiohttp import web

from tests.standins.chat import SPECS, Fault
from tests.standins.discord_markup import view_of

TOKEN = "stand-in.discord.token"
APPLICATION = BOT = "900000000000000001"
GUILD, BOT_ROLE = "900000000000000002", "900000000000000003"
BOT_USER = {"id": BOT, "username": "sayso", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL, CONTENT_INTENT_FLAG, CREATE_THREADS = 64, 1 << 19, 1 << 35
MESSAGES = "/channels/{channel_id}/messages"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ROUTES = {
    ("GET", "/users/@me"): "_me",
    ("GET", "/users/@me/guilds"): "_guilds",
    ("POST", "/users/@me/channels"): "_open_direct",
    ("GET", "/oauth2/applications/@me"): "_application",
    ("GET", "/gateway/bot"): "_session_limit",
    ("GET", "/applications/{application_id}/commands"): "_list_commands",
    ("PUT", "/applications/{application_id}/commands"): "_set_commands",
    ("GET", "/channels/{channel_id}"): "_get_channel",
    ("PATCH", "/channels/{channel_id}"): "_edit_channel",
    ("POST", "/channels/{channel_id}/typing"): "_typing",
    ("GET", MESSAGES): "_list_messages",
    ("POST", MESSAGES): "_create_message",
    ("PATCH", MESSAGES + "/{message_id}"): "_edit_message",
    ("POST", MESSAGES + "/{message_id}/threads"): "_start_thread",
    ("POST", "/interactions/{interaction_id}/{interaction_token}/callback"): "_defer",
    ("POST", WEBHOOK): "_follow_up",
    ("PATCH", WEBHOOK + "/messages/@original"): "_settle_original",
    ("DELETE", WEBHOOK + "/messages/@original"): "_settle_original",
}


class DiscordError(Exception):
    """Its arguments are the HTTP status, Discord's code and a message."""


def require(condition, status, code, message):
    if not condition:
        raise DiscordError(status, code, message)


def reply(body, status=200, **headers):
    """discord.py reads JSON only under this exact content type, and trusts a 429 only with `Via`."""
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@cache
def _specification():
    path = SPECS / "discord" / "openapi.json"
    return json.loads(path.read_text()) if path.exists() else None


@cache
def _validator(method, path):
    schema = _specification()["paths"][path][method.lower()]["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator(schema | {"components": _specification()["components"]})


class DiscordApi:
    def fault_response(self, fault):
        if fault is Fault.RATE_LIMIT:
            body = {"message": "You are being rate limited.", "retry_after": self.retry_after, "global": False}
            return reply(body, 429, **{"Retry-After": str(self.retry_after)})
        if fault is Fault.SERVER_ERROR:
            return web.Response(status=502, text="Bad gateway")
        return reply({"message": "Missing Access", "code": 50001}, 403)

    def _rest_routes(self):
        return [web.route(method, f"/api/v10{path}", self._call) for method, path in ROUTES]

    async def _call(self, request):
        route = request.method, request.match_info.route.resource.canonical.removeprefix("/api/v10")
        body, files = None, {}
        if request.content_type == "multipart/form-data":
            form = dict(await request.post())
            body = json.loads(form.pop("payload_json"))
            for file in form.values():
                with file.file as content:
                    files[file.filename] = content.read()
        elif request.can_read_body:
            body = await request.json()
        try:
            authorized = request.headers.get("Authorization") == f"Bot {TOKEN}" and not self.revoked
            require(authorized, 401, 0, "401: Unauthorized")
            if body is not None and _specification():
                problem = next(_validator(*route).iter_errors(body), None)
                require(problem is None, 400, 50035, f"Invalid Form Body: {problem and problem.message[:500]}")
            require(all(len(each) <= 10 << 20 for each in files.values()), 413, 40005, "Request entity too large")
            if route == ("GET", MESSAGES):
                await self.changes.until(lambda: self._channel_of(request) not in self.stalled)
            return getattr(self, ROUTES[route])(request, body | {"files": files} if files else body)
        except DiscordError as error:
            status, code, message = error.args
            if code in (50035, 50006):
                self.violations.append(f"{route}: {message}")
            return reply({"message": message, "code": code}, status)

    def _channel_of(self, request):
        channel_id = request.match_info["channel_id"]
        require(channel_id in self._channels, 404, 10003, "Unknown Channel")
        return self._channels[channel_id]

    def _checked_view(self, body):
        content, rows = body.get("content") or "", body.get("components") or []
        buttons = [button for row in rows for button in row["components"]]
        ids = [button["custom_id"] for button in buttons]
        require(content.strip() or rows or body.get("files"), 400, 50006, "Cannot send an empty message")
        for within_limit, what in [
            (len(content) <= 2000, "content"),
            (len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows), "rows"),
            (all(1 <= len(button["label"]) <= 80 for button in buttons), "label"),
            (len(set(ids)) == len(ids) and all(1 <= len(each) <= 100 for each in ids), "custom_id"),
            (len(body.get("nonce", "")) <= 25, "nonce"),
        ]:
            require(within_limit, 400, 50035, f"Invalid Form Body: {what}")
        files = {name: content.decode() for name, content in body.get("files", {}).items()}
        return replace(view_of(body, self.names), attachments=files)

    def _me(self, request, body):
        return reply(BOT_USER)

    def _guilds(self, request, body):
        return reply([{"id": GUILD, "name": "Stand-in", "permissions": str(self.permissions)}] * self.installed)

    def _application(self, request, body):
        application = {"id": APPLICATION, "name": "Sayso", "description": "", "icon": None, "verify_key": ""}
        settings = {"flags": CONTENT_INTENT_FLAG * self.content_intent, "interactions_endpoint_url": self.endpoint_url}
        return reply(application | settings | {"bot_public": False, "bot_require_code_grant": False, "owner": BOT_USER})

    def _session_limit(self, request, body):
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return reply({"url": self.socket_url, "shards": 1, "session_start_limit": limit})

    def _list_commands(self, request, body):
        return reply(self._registered)

    def _set_commands(self, request, body):
        require(all(re.fullmatch(r"[a-z0-9_-]{1,32}", each["name"]) for each in body), 400, 50035, "a command's name")
        self.syncs += 1
        self._registered = [each | {"id": self.new_id("command"), "type": 1} for each in body]
        self.commands = {each["name"]: each["description"] for each in body}
        self.changes.notify()
        return reply(self._registered)

    def _open_direct(self, request, body):
        user = self._users.get(str(body["recipient_id"]))
        require(user, 400, 50033, "Invalid Recipient(s)")
        return reply(self.channel_payload(self.direct(user)))

    def _get_channel(self, request, body):
        return reply(self.channel_payload(self._channel_of(request)))

    def _edit_channel(self, request, body):
        if body.get("archived") is False:
            self.archived.discard(self._channel_of(request))
        return self._get_channel(request, body)

    def _typing(self, request, body):
        self.record_typing(self._channel_of(request))
        return web.Response(status=204)

    def _list_messages(self, request, body):
        listed, limit = self._history[self._channel_of(request)], int(request.query.get("limit", 50))
        require(1 <= limit <= 100, 400, 50035, "Invalid Form Body: limit")
        if after := request.query.get("after"):
            listed = [each for each in listed if int(each["id"]) > int(after)][:limit]
        for message in listed[-limit:]:
            if action := self._said.get(message["id"]):
                self.record_acknowledgement(action)
        return reply([self.as_the_bot_sees(each, self.content_intent) for each in reversed(listed[-limit:])])

    def _create_message(self, request, body):
        conversation, view = self._channel_of(request), self._checked_view(body)

        def perform():
            if body.get("enforce_nonce") and body.get("nonce") in self.nonces:
                return reply(self.nonces[body["nonce"]])
            self.archived.discard(conversation)
            fields = {"content": body.get("content", ""), "components": body.get("components", [])}
            payload = self.nonces[body.get("nonce")] = self.add_message(conversation, BOT_USER, fields)
            self.record_post(conversation, payload["id"], view)
            self.dispatch("MESSAGE_CREATE", payload)
            return reply(payload)

        return self.serve(request, "send", conversation, view, perform)

    def _edit_message(self, request, body):
        conversation = self._channel_of(request)
        message = self.find_message(conversation.chat, request.match_info["message_id"])
        require(message and message.conversation is conversation, 404, 10008, "Unknown Message")
        require(conversation not in self.archived, 400, 50083, "Thread is archived")
        # What is left out stays, except that mentions are parsed afresh.
        view = self._checked_view(message.raw | {"allowed_mentions": None} | body)

        def perform():
            payload = self._payloads[message.id]
            payload.update({name: body[name] for name in ("content", "components") if name in body})
            self.record_edit(message, view)
            return reply(payload)

        return self.serve(request, "edit", conversation, view, perform)

    def _start_thread(self, request, body):
        parent, message_id = self._channel_of(request), request.match_info["message_id"]
        require(self.permissions & CREATE_THREADS, 403, 50013, "Missing Permissions")
        require(message_id in self._payloads, 404, 10008, "Unknown Message")
        require(message_id not in self._channels, 400, 160004, "A thread has already been created for this message")
        require(1 <= len(body["name"]) <= 100, 400, 50035, "Invalid Form Body: name")
        return reply(self.channel_payload(self.thread(parent, message_id)), 201)

    def _defer(self, request, body):
        interaction = self._interactions.get(request.match_info["interaction_token"])
        require(interaction and time.monotonic() < interaction.deadline, 404, 10062, "Unknown interaction")
        require(not interaction.deferred, 400, 40060, "Interaction has already been acknowledged.")
        is_click = interaction.action.event[1]["type"] == 3
        require(body["type"] == (6 if is_click else 5), 400, 50035, "not the deferral for this kind of interaction")
        require(is_click or body["data"]["flags"] & EPHEMERAL, 400, 50035, "everyone would see the answer")
        interaction.deferred, interaction.thinking = True, not is_click
        if is_click:
            self.record_answer(interaction.action, "")
        self.record_acknowledgement(interaction.action)
        return web.Response(status=204)

    def _deferred_interaction(self, request):
        interaction = self._interactions.get(request.match_info["webhook_token"])
        require(interaction, 401, 50027, "Invalid Webhook Token")
        require(interaction.deferred and request.match_info["webhook_id"] == APPLICATION, 404, 10015, "Unknown Webhook")
        return interaction

    def _follow_up(self, request, body):
        require(body.get("flags", 0) & EPHEMERAL, 400, 50035, "everyone would see the answer")
        return self._show_privately(self._deferred_interaction(request), body)

    def _settle_original(self, request, body):
        interaction = self._deferred_interaction(request)
        require(interaction.action.event[1]["type"] == 2, 400, 50035, "a click's original is the card itself")
        require(interaction.thinking, 404, 10008, "Unknown Message")
        interaction.thinking = body is not None
        return self._show_privately(interaction, body)

    def _show_privately(self, interaction, body):
        view = self._checked_view(body) if body else None
        require(not (view and (view.pinged or view.unfurled)), 400, 50035, "a private answer pings or unfurls")
        self.record_answer(interaction.action, view.text if view else "")
        return reply({"id": self.new_id("message")}) if view else web.Response(status=204)
