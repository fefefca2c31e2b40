"""The Web API half of the Slack stand-in."""

import json
from functools import cache

from aiohttp import web

from tests.standins.chat import SPECS, Fault, View
from tests.standins.slack_blocks import SlackError, require, view_of

BOT_TOKEN, APP_TOKEN = "xoxb-stand-in", "xapp-stand-in"
BOT_USER, BOT_ID, TEAM = "U0SAYSO", "B0SAYSO", "T0TEAM"
METHODS = {
    "apps.connections.open": ("_open_connection", None),
    "auth.test": ("_auth_test", None),
    "chat.postEphemeral": ("_post_ephemeral", "chat:write"),
    "chat.postMessage": ("_post_message", "chat:write"),
    "chat.update": ("_update", "chat:write"),
    "conversations.history": ("_history", "channels:history"),
    "conversations.replies": ("_history", "channels:history"),
    "files.completeUploadExternal": ("_complete_upload", "files:write"),
    "files.getUploadURLExternal": ("_start_upload", "files:write"),
    "users.info": ("_user_info", "users:read"),
}
NOT_THE_BOTS_FAULT = ("channel_not_found", "invalid_auth", "message_not_found", "missing_scope", "user_not_found")


@cache
def _specified_arguments(method):
    path = SPECS / "slack" / f"{method}.json"
    return json.loads(path.read_text())["args"] if path.exists() else None


def _ok(**fields):
    return web.json_response({"ok": True, **fields})


class SlackApi:
    def fault_response(self, fault):
        if fault is Fault.RATE_LIMIT:
            headers = {"Retry-After": str(self.retry_after)}
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)
        if fault is Fault.SERVER_ERROR:
            return web.Response(status=503, text="<html>Service unavailable</html>", content_type="text/html")
        return web.json_response({"ok": False, "error": "not_in_channel"})

    async def _call(self, request):
        method = request.match_info["method"]
        body = await request.json() if request.content_type == "application/json" else await request.post()
        arguments = {**request.query, **body}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        handler, scope = METHODS.get(method, (None, None))
        try:
            require(handler, "unknown_method")
            require(token == (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN), "invalid_auth")
            require(not self.revoked, "invalid_auth")
            require(scope is None or scope in self.scopes, "missing_scope")
            if (specified := _specified_arguments(method)) is not None:
                required = {name for name, argument in specified.items() if argument.get("required")}
                require(required <= arguments.keys() <= {"token", *specified}, "invalid_arguments", [*arguments])
            response = getattr(self, handler)(request, arguments)
        except SlackError as error:
            code, why = error.args
            if code not in NOT_THE_BOTS_FAULT:
                self.violations.append(f"{method}: {code} {why}")
            response = web.json_response({"ok": False, "error": code, "needed": scope})
        response.headers["x-oauth-scopes"] = ",".join(sorted(self.scopes))
        return response

    def _conversation_at(self, channel, thread_ts):
        root = self.find_conversation(channel)
        require(root, "channel_not_found")
        if not thread_ts:
            return root
        if thread := self.find_conversation(channel, thread_ts):
            return thread
        parent = self.find_message(channel, thread_ts)
        require(parent is None or not parent.conversation.thread, "cannot_reply_to_message", "it is itself a reply")
        return self.thread(root, thread_ts)

    def _auth_test(self, request, arguments):
        return _ok(user="sayso", user_id=BOT_USER, bot_id=BOT_ID, team="Stand-in", team_id=TEAM)

    def _open_connection(self, request, arguments):
        return _ok(url=f"ws://127.0.0.1:{self.port}/link")

    def _user_info(self, request, arguments):
        require(arguments["user"] in self.names, "user_not_found")
        return _ok(user={"id": arguments["user"], "name": self.names[arguments["user"]]})

    def _post_message(self, request, arguments):
        conversation = self._conversation_at(arguments["channel"], arguments.get("thread_ts"))
        view = view_of(arguments, self.names)
        if metadata := arguments.get("metadata"):
            require(metadata.keys() == {"event_type", "event_payload"}, "invalid_metadata_format")

        def perform():
            return _ok(channel=conversation.chat, ts=self.record_post(conversation, self.new_ts(), view).id)

        return self.serve(request, "send", conversation, view, perform)

    def _update(self, request, arguments):
        message = self.find_message(arguments["channel"], arguments["ts"])
        require(message, "message_not_found")
        require(arguments.get("parse") == "none", "invalid_arguments", "the default parse mangles the text")
        old, new = message.raw.get("blocks", []), arguments.get("blocks", [])
        require(len({any(b["type"] == "rich_text" for b in blocks) for blocks in (old, new)}) == 1, "block_mismatch")
        reused = {block.get("block_id") for block in old} & {block.get("block_id") for block in new} - {None}
        require(not reused, "invalid_blocks", "a block_id must change with each edit")
        view = view_of(arguments, self.names)

        def perform():
            self.record_edit(message, view)
            return _ok(channel=arguments["channel"], ts=message.id)

        return self.serve(request, "edit", message.conversation, view, perform)

    def _history(self, request, arguments):
        conversation = self._conversation_at(arguments["channel"], arguments.get("ts"))
        listed = []
        for message in conversation.messages:
            if message.conversation is conversation:
                listed.append({"type": "message", "ts": message.id, "user": BOT_USER, "bot_id": BOT_ID})
                metadata = message.history[0].raw.get("metadata")
                if metadata and arguments.get("include_all_metadata") in ("1", "true"):
                    listed[-1]["metadata"] = metadata
        if not conversation.thread:
            listed.reverse()
        start = int(arguments.get("cursor", 0))
        end = start + min(int(arguments.get("limit", 100)), self.page_size)
        cursor = str(end) if end < len(listed) else ""
        return _ok(messages=listed[start:end], has_more=bool(cursor), response_metadata={"next_cursor": cursor})

    def _post_ephemeral(self, request, arguments):
        """Taken as the answer to that person's latest click there that has none."""
        conversation = self._conversation_at(arguments["channel"], arguments.get("thread_ts"))
        clicks = [
            each for each in self._clicks if (each.user.id, each.conversation) == (arguments["user"], conversation)
        ]
        require(clicks, "user_not_in_channel", "they clicked nothing there")
        self._show_privately(next((each for each in reversed(clicks) if not each.answer), clicks[-1]), arguments)
        return _ok(message_ts=self.new_ts())

    async def _respond(self, request):
        action, body = self._commands_given.get(request.match_info["id"]), await request.json()
        if action is None:
            return web.Response(status=404, text="expired_url")
        if body.get("response_type", "ephemeral") != "ephemeral":
            self.violations.append("an answer was shown to the whole channel")
        self._show_privately(action, body)
        return web.Response(text="ok")

    def _show_privately(self, action, arguments):
        view = view_of({name: arguments[name] for name in ("text", "blocks") if name in arguments}, self.names)
        if view.pinged or view.unfurled:
            self.violations.append(f"a private answer pings or unfurls: {view}")
        self.record_answer(action, view.text)

    def _start_upload(self, request, arguments):
        require(int(arguments["length"]) > 0, "invalid_arguments", "an empty file")
        file_id = f"F{next(self.serial)}"
        self._uploads[file_id] = {"name": arguments["filename"], "length": int(arguments["length"])}
        return _ok(file_id=file_id, upload_url=f"{self.url}/upload/{file_id}")

    async def _upload(self, request):
        self._uploads[request.match_info["id"]]["content"] = await request.read()
        return web.Response(text="OK")

    def _complete_upload(self, request, arguments):
        conversation = self._conversation_at(arguments["channel_id"], arguments.get("thread_ts"))
        files = json.loads(arguments["files"])
        uploads = [self._uploads.pop(file["id"]) for file in files]
        require(all(len(each["content"]) == each["length"] for each in uploads), "invalid_arguments", "wrong length")
        view = View(attachments={each["name"]: each["content"].decode() for each in uploads}, raw=arguments)

        def perform():
            self.record_post(conversation, self.new_ts(), view)
            return _ok(files=files)

        return self.serve(request, "send", conversation, view, perform)
