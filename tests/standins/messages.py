"""Anthropic's Messages API on loopback, with scripted replies.

async with MessagesStandIn() as model:
    model.script(terminal("rm -r build"), "Done.")
    model.respond_with(lambda request: "Done." if request.results else terminal(request.text))

A reply is a string, a block, a list of those, an `Answer`, or a `Failure`. The script is used first, then the function.
"""

import asyncio
import hashlib
import inspect
import itertools
import json
from collections import deque
from dataclasses import dataclass

from aiohttp import web

from tests.standins.messages_rules import MODELS, Refusal, blocks_of, check_request, text_of
from tests.standins.server import PATIENCE, Changes, LoopbackServer, hang_up

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


def text(words):
    return {"type": "text", "text": words}


def tool_call(name, /, **arguments):
    return {"type": "tool_use", "name": name, "input": arguments}


def terminal(command, reason="It was asked for.", **arguments):
    return tool_call("terminal", command=command, reason=reason, **arguments)


def thinking(thought=""):
    return {"type": "thinking", "thinking": thought}


@dataclass(frozen=True)
class Answer:
    content: object
    stop: str | None = None
    """By default `tool_use` if there is a call, otherwise `end_turn`."""
    delay: float = 0
    hold: asyncio.Event | None = None
    """The answer waits until this is set."""


@dataclass(frozen=True)
class Failure:
    """An HTTP error, or with no status a dropped connection."""

    status: int | None
    message: str = "Something went wrong."
    retry_after: int | None = None
    """Left out, the client is told to retry at once."""


@dataclass(frozen=True)
class ModelRequest:
    body: dict

    @property
    def model(self):
        return self.body["model"]

    @property
    def system(self):
        return text_of(self.body.get("system", ""))

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def tool_names(self):
        return [tool["name"] for tool in self.body.get("tools", ())]

    @property
    def latest_blocks(self):
        """All that was added since the model last spoke."""
        latest = list(itertools.takewhile(lambda message: message["role"] == "user", reversed(self.messages)))
        return [block for message in reversed(latest) for block in blocks_of(message["content"])]

    @property
    def text(self):
        """What was said since the model last spoke, without tool results."""
        return text_of(self.latest_blocks)

    @property
    def results(self):
        """The text of each tool result since the model last spoke."""
        return [text_of(block.get("content", "")) for block in self.latest_blocks if block["type"] == "tool_result"]

    def __contains__(self, words):
        """Whether they occur anywhere in the request."""
        return json.dumps(words)[1:-1] in json.dumps(self.body)


class MessagesStandIn(LoopbackServer):
    api_key = "sk-ant-api03-loopback-0123456789abcdefghijklmnopqrstuvwxyz"

    def __init__(self, context_tokens=200_000):
        super().__init__()
        self.context_tokens = context_tokens
        """A token here is four bytes of the request."""
        self.models = {name: {"lifecycle": "active"} for name in MODELS}
        self.requests = []
        """Those that were well formed and reached the script."""
        self.refusals = []
        """Every refusal. Those that only a faulty client could earn are also in `violations`."""
        self.changes = Changes()
        self._script = deque()
        self._respond = None
        self._serial = itertools.count(1)

    @property
    def env(self):
        return {"ANTHROPIC_API_KEY": self.api_key, "ANTHROPIC_BASE_URL": self.url}

    def script(self, *replies):
        self._script.extend(replies)

    def respond_with(self, function):
        """`function`, which may be async, turns a `ModelRequest` into a reply."""
        self._respond = function

    def fail(self, status, message="Something went wrong.", *, count=3, retry_after=None):
        """Fail before anything scripted. The SDK makes three tries, so by default one whole call fails."""
        self._script.extendleft([Failure(status, message, retry_after)] * count)

    async def wait_for_requests(self, count=1, timeout=PATIENCE):
        """Request number `count`, from 1."""

        def explain():
            return f"the model has had {len(self.requests)} of {count} requests, and refused {self.refusals}"

        await self.changes.expect(lambda: len(self.requests) >= count, explain, timeout)
        return self.requests[count - 1]

    def routes(self):
        return [web.post("/v1/messages", self._create), web.get("/v1/models/{model}", self._describe)]

    def check(self, body):
        check_request(body)
        _check_signatures(body)

    async def _describe(self, http):
        name = http.match_info["model"]
        try:
            self._admit(http, name)
        except Refusal as refusal:
            return self._refuse(refusal)
        created = "2026-01-01T00:00:00Z"
        model = {"type": "model", "id": name, "display_name": name, "created_at": created, **self.models[name]}
        return web.json_response({**model, "max_input_tokens": self.context_tokens})

    async def _create(self, http):
        raw = await http.read()
        body, tokens = json.loads(raw), len(raw) // 4
        try:
            self._admit(http, body.get("model"))
            self.check(body)
            if tokens > self.context_tokens:
                raise Refusal(f"prompt is too long: {tokens} tokens > {self.context_tokens} maximum", fault=False)
        except Refusal as refusal:
            return self._refuse(refusal)
        request = ModelRequest(body)
        self.requests.append(request)
        self.changes.notify()
        reply = await self._next_reply(request)
        if isinstance(reply, Failure):
            return _error(reply) if reply.status else hang_up(http)
        if reply.delay:
            await asyncio.sleep(reply.delay)
        if reply.hold:
            await reply.hold.wait()
        message = self._message(body, reply, tokens)
        if body.get("stream"):
            events = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in _events(message))
            return web.Response(text=events, content_type="text/event-stream")
        return web.json_response(message)

    def _admit(self, http, model):
        if self.api_key not in (http.headers.get("x-api-key"), http.headers.get("Authorization", "")[len("Bearer ") :]):
            raise Refusal("invalid API key", 401, fault=False)
        if "anthropic-version" not in http.headers:
            raise Refusal("anthropic-version: header is required")
        if model not in self.models:
            raise Refusal(f"model: {model}", 404, fault=False)

    def _refuse(self, refusal):
        self.refusals.append(str(refusal))
        if refusal.fault:
            self.violations.append(str(refusal))
        self.changes.notify()
        return _error(Failure(refusal.status, str(refusal)))

    async def _next_reply(self, request):
        if self._script:
            reply = self._script.popleft()
        elif self._respond:
            reply = self._respond(request)
            reply = await reply if inspect.isawaitable(reply) else reply
        else:
            self.violations.append(f"no reply was scripted for {request.latest_blocks}")
            reply = Failure(400, "No reply was scripted.")
        return reply if isinstance(reply, Answer | Failure) else Answer(reply)

    def _message(self, body, answer, tokens):
        parts = answer.content if isinstance(answer.content, list | tuple) else [answer.content]
        content = [text(part) if isinstance(part, str) else dict(part) for part in parts]
        for block in content:
            if block["type"] == "tool_use":
                block.setdefault("id", f"toolu_{next(self._serial):024}")
            elif block["type"] == "thinking":
                *_, block["signature"] = _prefix_digests(body)
        calls = any(block["type"] == "tool_use" for block in content)
        cached = tokens // 2 if "cache_control" in body else 0
        return {
            "type": "message",
            "id": f"msg_{next(self._serial):024}",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": answer.stop or ("tool_use" if calls else "end_turn"),
            "stop_sequence": None,
            "usage": {
                "input_tokens": tokens - cached,
                "cache_creation_input_tokens": cached // 2,
                "cache_read_input_tokens": cached - cached // 2,
                "output_tokens": len(json.dumps(content)) // 4,
            },
        }


def _error(failure):
    error = {"type": _ERROR_TYPES.get(failure.status, "api_error"), "message": failure.message}
    headers = {"retry-after": str(failure.retry_after)} if failure.retry_after else {"retry-after-ms": "1"}
    return web.json_response({"type": "error", "error": error}, status=failure.status, headers=headers)


def _prefix_digests(body):
    """A digest of all that precedes each message, and then of the whole request. Cache marks do not count."""

    def canonical(blocks):
        unmarked = [{key: value for key, value in block.items() if key != "cache_control"} for block in blocks]
        return json.dumps(unmarked, sort_keys=True).encode()

    digest = hashlib.sha256(canonical([*blocks_of(body.get("system", [])), *body.get("tools", [])]))
    for message in body["messages"]:
        yield digest.hexdigest()
        digest.update(canonical([{"role": message["role"]}, *blocks_of(message["content"])]))
    yield digest.hexdigest()


def _check_signatures(body):
    thoughts = [
        (index, block)
        for index, message in enumerate(body["messages"])
        for block in blocks_of(message["content"])
        if block["type"] == "thinking"
    ]
    digests = list(_prefix_digests(body)) if thoughts else []
    for index, block in thoughts:
        if block.get("signature") != digests[index]:
            problem = "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
            raise Refusal(f"messages.{index}.content.0: {problem}")


def _events(message):
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            empty, deltas = {"input": {}}, [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        else:
            names = [name for name in ("text", "thinking", "signature") if name in block]
            empty, deltas = dict.fromkeys(names, ""), [{"type": f"{name}_delta", name: block[name]} for name in names]
        yield {"type": "content_block_start", "index": index, "content_block": {**block, **empty}}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}
