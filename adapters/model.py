"""The language model: what the gateway needs from one, and Anthropic's."""

import asyncio
import functools
import gc
import json
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from adapters.chat.protocol import Check
from governance.errors import SaysoError

if TYPE_CHECKING:
    import httpx2
    from anthropic import APIStatusError, AsyncAnthropic

Wire: TypeAlias = Mapping[str, Any]
"""A message, content block or tool in the format of the Messages API."""

_ALIASES = {"claude-haiku-4": "claude-haiku-4-5"}
_NOT_THE_API = "The answer did not come from a Messages API. Check ANTHROPIC_BASE_URL."
_CACHED = {"type": "ephemeral"}
_LONGEST_RETRY_WAIT = 20
_DIAGNOSIS_DEADLINE = 15
# The API gives these refusals no error code.
_TOO_LONG = re.compile(r"prompt is too long|exceeds? (the )?context (limit|window)", re.IGNORECASE)
_STALE_THINKING = re.compile(r"`(redacted_)?thinking` block")


@dataclass(frozen=True, slots=True)
class Request:
    model: str
    system: str
    tools: Sequence[Wire]
    messages: Sequence[Wire]
    max_tokens: int = 8192
    deadline: float = 300
    """Seconds for the whole call, retries included."""


@dataclass(frozen=True, slots=True)
class ToolUse:
    id: str
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Reply:
    blocks: tuple[Wire, ...]
    """Each as it came, less any that the API would refuse to take back. If none is left, append no message."""
    stop: str
    input_tokens: int
    """Cached ones included."""
    output_tokens: int = 0

    @property
    def text(self) -> str:
        return "\n\n".join(block["text"] for block in self.blocks if block["type"] == "text")

    @property
    def calls(self) -> tuple[ToolUse, ...]:
        uses = (block for block in self.blocks if block["type"] == "tool_use" and self.stop == "tool_use")
        return tuple(ToolUse(use["id"], use["name"], use["input"]) for use in uses)


class ModelError(SaysoError):
    """One line, fit for a chat."""

    def __init__(self, message: str, *, history_refused: bool = False) -> None:
        super().__init__(message)
        self.history_refused = history_refused
        """No retry with these messages can work, but a shorter or fresh history may."""


class Model(Protocol):
    async def reply(self, request: Request) -> Reply:
        """Raises only `ModelError`."""

    async def warm_up(self) -> None:
        """Load what is slow to load now, so that the first reply need not wait for it."""

    async def diagnose(self, model: str) -> list[Check]:
        """Whether the key works, and that model exists."""

    async def close(self) -> None: ...


def model_id(name: str) -> str:
    """The API's id for a name in the config, such as `anthropic/claude-haiku-4.5`."""
    bare = name.strip().removeprefix("anthropic/")
    if bare.startswith("claude-"):
        bare = bare.replace(".", "-")
    return _ALIASES.get(bare, bare)


class AnthropicModel:
    """Costs nothing to create: the SDK, which takes a second to import, loads in a thread when first needed."""

    def __init__(self, api_key: str | None, base_url: str | None = None) -> None:
        self._api_key = (api_key or "").strip()
        self._base_url = base_url or None
        self._client: AsyncAnthropic | None = None
        self._loading = asyncio.Lock()

    async def warm_up(self) -> None:
        async with self._loading:
            if self._client is None and self._api_key:
                self._client = await asyncio.to_thread(_new_client, self._api_key, self._base_url)

    async def reply(self, request: Request) -> Reply:
        async with self._calling(request.model, request.deadline) as client:
            # `messages.create` would walk the whole history in Python, and rebuild the reply as typed objects.
            answer = await client.post("/v1/messages", cast_to=object, content=_encode(request))
            return _decode(answer)

    async def diagnose(self, model: str) -> list[Check]:
        try:
            async with self._calling(model, _DIAGNOSIS_DEADLINE) as client:
                info = await client.models.retrieve(model_id(model))
        except ModelError as error:
            return [Check(False, str(error))]
        if getattr(info, "type", None) != "model":  # the SDK checks no answer
            return [Check(False, _NOT_THE_API)]
        if info.lifecycle == "retired":
            return [Check(False, f"The model {info.id} is retired. Choose another in model.default.")]
        ending = f", but retires on {info.retires_at:%Y-%m-%d}" if info.retires_at else ""
        return [Check(True, f"The API key works, and {info.id} is available{ending}.")]

    async def close(self) -> None:
        if self._client is not None:
            client, self._client = self._client, None
            await client.close()

    @asynccontextmanager
    async def _calling(self, model: str, deadline: float) -> AsyncIterator["AsyncAnthropic"]:
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise ModelError("ANTHROPIC_API_KEY holds a character that no key has. Paste it again.")
        await self.warm_up()
        if self._client is None:
            raise ModelError("The model needs a key: set ANTHROPIC_API_KEY, or run `sayso init`.")
        import anthropic

        try:
            async with asyncio.timeout(deadline):
                yield self._client
        except (TimeoutError, anthropic.APITimeoutError):
            raise ModelError("The model did not answer in time. Try again.") from None
        except anthropic.APIStatusError as error:
            raise _explain(error, model_id(model), self._api_key) from None
        except json.JSONDecodeError:
            raise ModelError(_NOT_THE_API) from None
        except anthropic.AnthropicError:
            host = self._client.base_url.host or "ANTHROPIC_BASE_URL"
            raise ModelError(f"The model cannot be reached at {host}. Try again in a moment.") from None


@functools.cache
def _import_sdk() -> None:
    gc.unfreeze()
    gc.collect()  # what start-up left behind, whose room the SDK can then use
    # The import defines thousands of classes that live for good, and collecting among them takes a fifth of its time.
    gc.disable()
    try:
        import anthropic  # noqa: F401

        gc.freeze()
    finally:
        gc.enable()


def _new_client(api_key: str, base_url: str | None) -> "AsyncAnthropic":
    _import_sdk()
    import anthropic
    import httpx2

    http = anthropic.DefaultAsyncHttpxClient(event_hooks={"response": [_decline_long_wait]})
    try:
        return anthropic.AsyncAnthropic(api_key=api_key, base_url=base_url, http_client=http, open_telemetry=False)
    except httpx2.InvalidURL:
        raise ModelError("ANTHROPIC_BASE_URL is not a valid URL.") from None


async def _decline_long_wait(response: "httpx2.Response") -> None:
    """The SDK sleeps for as long as it is told to. A person would rather hear of the limit."""
    wait = response.headers.get("retry-after", "")
    if wait.isdecimal() and int(wait) > _LONGEST_RETRY_WAIT:
        response.headers["x-should-retry"] = "false"


def _encode(request: Request) -> bytes:
    body: dict[str, object] = {
        "model": model_id(request.model),
        "max_tokens": request.max_tokens,
        "messages": request.messages,
        "cache_control": _CACHED,
    }
    if request.tools:
        body["tools"] = request.tools
    if request.system.strip():
        # A mark of its own lets a new conversation reuse the cached tools and system prompt.
        body["system"] = [{"type": "text", "text": request.system, "cache_control": _CACHED}]
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _decode(answer: Any) -> Reply:
    try:
        stop, usage = answer["stop_reason"], answer["usage"]
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        total = sum(usage.get(name) or 0 for name in inputs)
        return Reply(_replayable(answer["content"], stop), stop, total, usage["output_tokens"])
    except (AttributeError, KeyError, TypeError):
        raise ModelError(_NOT_THE_API) from None


def _replayable(content: Sequence[Wire], stop: str) -> tuple[Wire, ...]:
    """Leaves out blank text, calls that will get no result, and thinking that led to nothing."""
    if stop == "schema_enforcement_failed":
        return ()
    blocks = [
        block
        for block in content
        if (block["type"] != "text" or block["text"].strip()) and (block["type"] != "tool_use" or stop == "tool_use")
    ]
    while blocks and blocks[-1]["type"] in ("thinking", "redacted_thinking"):
        blocks.pop()
    return tuple(blocks)


def _explain(error: "APIStatusError", model: str, api_key: str) -> ModelError:
    status = error.status_code
    detail = " ".join(str(error.api_message or f"HTTP {status}").replace(api_key, "[key]").split())[:300]
    if status == 413 or (status == 400 and _TOO_LONG.search(detail)):
        return ModelError("This conversation is too long for the model.", history_refused=True)
    if status == 400 and _STALE_THINKING.search(detail):
        return ModelError("The model no longer accepts this conversation's history.", history_refused=True)
    if status == 401:
        return ModelError("The model's API key was refused. Check ANTHROPIC_API_KEY.")
    if status == 404:
        return ModelError(f"There is no model called {model}. Check model.default in config.yaml.")
    if status == 429:
        wait = error.response.headers.get("retry-after", "")
        when = f"in {wait} s" if wait.isdecimal() else "later"
        return ModelError(f"The model's rate limit was reached. Try again {when}.")
    if status >= 500:
        return ModelError(f"The model is overloaded or down (HTTP {status}). Try again in a moment.")
    return ModelError(f"The model's API refused the request: {detail}")
