"""The requests that the Messages API refuses."""

import itertools
import re

MODELS = [
    f"claude-{name}"
    for name in ("haiku-4-5", "haiku-4-5-20251001", "haiku-5-5", "sonnet-4-6", "sonnet-5-6", "opus-4-8", "opus-5-6")
]
_FIELDS = {
    *("model", "max_tokens", "messages", "system", "tools", "tool_choice", "cache_control", "stream", "thinking"),
    *("metadata", "output_config", "stop_sequences", "service_tier", "container", "diagnostics", "inference_geo"),
}
_BLOCK_FIELDS = {
    "text": {"text", "citations"},
    "tool_use": {"id", "name", "input", "caller"},
    "tool_result": {"tool_use_id", "content", "is_error"},
    "thinking": {"thinking", "signature"},
    "redacted_thinking": {"data"},
}


class Refusal(Exception):
    def __init__(self, message, status=400, *, fault=True):
        super().__init__(message)
        self.status = status
        self.fault = fault
        """Whether only a faulty client could earn it."""


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def text_of(content):
    return "\n".join(block["text"] for block in blocks_of(content) if block["type"] == "text")


def check_request(body):
    if extra := body.keys() - _FIELDS:
        raise Refusal(f"{min(extra)}: Extra inputs are not permitted")
    if not isinstance(body.get("max_tokens"), int) or not 0 < body["max_tokens"] <= 64_000:
        raise Refusal("max_tokens: must be from 1 to 64000")
    _check_tools(body.get("tools", []))
    messages = body.get("messages")
    if not messages:
        raise Refusal("messages: at least one message is required")
    for index, message in enumerate(messages):
        _check_message(f"messages.{index}", message)
    if messages[-1]["role"] != "user":
        raise Refusal("The conversation must end with a user message.")
    _check_results(messages)
    blocks = (block for message in messages for block in blocks_of(message["content"]))
    parts = (body, *body.get("tools", []), *blocks_of(body.get("system", [])), *blocks)
    if sum("cache_control" in part for part in parts) > 4:
        raise Refusal("A maximum of 4 blocks with cache_control may be provided.")


def _check_tools(tools):
    if len({tool["name"] for tool in tools}) < len(tools):
        raise Refusal("tools: Tool names must be unique.")
    for tool in tools:
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", tool["name"]):
            raise Refusal(f"tools: the name {tool['name']!r} does not match the pattern")
        if tool.get("input_schema", {}).get("type") != "object":
            raise Refusal(f"tools: the input_schema of {tool['name']} must have the type 'object'")


def _check_message(where, message):
    if message.keys() != {"role", "content"} or message["role"] not in ("user", "assistant"):
        raise Refusal(f"{where}: a message has `content`, and the `role` user or assistant")
    if not message["content"]:
        raise Refusal(f"{where}: all messages must have non-empty content")
    for block in blocks_of(message["content"]):
        kind = block.get("type")
        if kind not in _BLOCK_FIELDS or block.keys() - _BLOCK_FIELDS[kind] - {"type", "cache_control"}:
            raise Refusal(f"{where}: unknown type or field in {block}")
        if kind != "text" and (kind == "tool_result") != (message["role"] == "user"):
            raise Refusal(f"{where}: a {message['role']} message cannot hold `{kind}`")
        if kind == "text" and not block["text"].strip():
            raise Refusal(f"{where}: text content blocks must contain non-whitespace text")
        if block.get("is_error") and not block.get("content"):
            raise Refusal(f"{where}: content cannot be empty if `is_error` is true")
    if block["type"] == "thinking":
        raise Refusal(f"{where}: The final block in an assistant message cannot be `thinking`.")


def _check_results(messages):
    """Successive messages of one role count as one."""
    open_calls, seen = [], set()
    for role, turn in itertools.groupby(messages, key=lambda message: message["role"]):
        blocks = [block for message in turn for block in blocks_of(message["content"])]
        if role == "assistant":
            open_calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
            if seen.intersection(open_calls):
                raise Refusal("`tool_use` ids must be unique")
            seen.update(open_calls)
            continue
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        if missing := set(open_calls) - set(results):
            raise Refusal(f"`tool_use` ids were found without `tool_result` blocks immediately after: {min(missing)}")
        if len(results) != len(open_calls):
            raise Refusal(f"each `tool_result` must answer one `tool_use` of the previous message: {results}")
        if any(block["type"] != "tool_result" for block in blocks[: len(results)]):
            raise Refusal("`tool_result` blocks must come first in their message")
