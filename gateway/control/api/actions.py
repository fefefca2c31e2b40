"""The routes of an agent: submit an action, collect its verdict, report or withdraw."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any, Final

from aiohttp import web
from aiohttp.typedefs import Handler

from adapters.chat.protocol import Pace
from gateway.control.access import Rejected, bearer, refused, runtime_of
from gateway.control.api.body import Fields, read_body
from gateway.control.tokens import Kind
from gateway.journal.rows import Token
from gateway.journal.transaction import storable
from gateway.lending import loans
from gateway.lending.site import Site
from gateway.lending.submission import Submission, forecast
from gateway.pacing import Bucket
from gateway.surfaces import surface_called
from gateway.tools.inputs import LARGEST_SHOWN, MOST_SHOWN
from gateway.tools.tool import Outcome
from governance.card import CLAIM_LABELS
from governance.gate.actions import MAX_TEXT

LONGEST_WAIT: Final = 60.0
LONGEST_CLAIM: Final = 4000
MOST_FILES: Final = 100
MOST_LINKS: Final = 1000
MOST_AT_ONCE: Final = 128
"""Requests of one token, long polls included."""
SITE_FIELDS: Final = ("agent", "host", "cwd", "home", "files", "links", "reports", "host_prompts", "keeps_variables")


class Actions:
    def __init__(self) -> None:
        self._under_way: Counter[str] = Counter()
        self._buckets: dict[tuple[str, int], Bucket] = {}
        self._asking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def routes(self) -> list[web.RouteDef]:
        handlers = {"": self._submit, "/{id}/collect": _collect, "/{id}/report": _report, "/{id}/withdraw": _withdraw}
        return [web.post(f"/v1/actions{path}", self._for_agents(handler)) for path, handler in handlers.items()]

    def _for_agents(self, handler: Callable[[web.Request, Token], Awaitable[dict[str, Any]]]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            token = await bearer(request, (Kind.AGENT,))
            self._under_way[token.id] += 1
            try:
                if self._under_way[token.id] > MOST_AT_ONCE:
                    raise loans.TooMany(f"This token already has {MOST_AT_ONCE} requests under way.")
                return web.json_response(await handler(request, token))
            except loans.TooMany as error:
                raise await refused(request, 429, str(error), token) from None
            except loans.UnknownAction as error:
                raise Rejected(404, str(error)) from None
            except loans.Conflict as error:
                raise Rejected(409, str(error)) from None
            finally:
                self._under_way[token.id] -= 1

        return handle

    async def _submit(self, request: web.Request, token: Token) -> dict[str, Any]:
        runtime = runtime_of(request)
        self._keep_pace(token, runtime.settings.limits.messages_per_minute)
        body = await read_body(request, "idempotency_key", "tool", "arguments", "reason", "session", "site")
        submission = _submission(body, token)
        surface = await runtime.journal.read(surface_called, runtime.settings, token.channel)
        if not surface.serves(token.owner):
            raise await refused(request, 403, "This token's owner is not among its channel's users.", token)
        asks, inputs = await forecast(runtime, surface, submission)
        if len(inputs) > MOST_FILES:
            raise Rejected(400, f"It takes code or input from more than {MOST_FILES} files.")
        if not submission.site.files.keys() >= set(inputs):
            shown = [path for path in inputs if submission.site.may_show(path, runtime.context)][:MOST_SHOWN]
            return {"verdict": "needs_files", "files": [{"path": path, "text": path in shown} for path in inputs]}
        # One card at a time, so that a burst cannot slip past the count of those that wait.
        async with self._asking[token.id] if asks else nullcontext():
            action_id = await runtime.journal.write(loans.submit, runtime.settings, token, submission, asks=asks)
            return (await loans.collect(runtime, token, action_id, 0))._asdict()

    def _keep_pace(self, token: Token, per_minute: int) -> None:
        bucket = self._buckets.setdefault((token.id, per_minute), Bucket(Pace(per_minute / 60, per_minute)))
        if bucket.ready_at > (now := time.monotonic()):
            raise loans.TooMany(f"This token has submitted over {per_minute} actions in a minute.")
        bucket.take(now)


async def _collect(request: web.Request, token: Token) -> dict[str, Any]:
    body = await read_body(request, "wait", "files")
    wait = body.number("wait", LONGEST_WAIT, 0)
    digests = {path: file.get("sha256") for path, file in _files(body).items()} if "files" in body else None
    return (await loans.collect(runtime_of(request), token, _id(request), wait, digests))._asdict()


async def _report(request: web.Request, token: Token) -> dict[str, Any]:
    runtime, body = runtime_of(request), await read_body(request, "ok", "summary")
    ok = body.flag("ok")
    outcome = Outcome(ok, body.line("summary", 200, "") or ("done" if ok else "failed"))
    await runtime.journal.write(loans.report, runtime.settings, token, _id(request), outcome)
    return {"ok": True}


async def _withdraw(request: web.Request, token: Token) -> dict[str, Any]:
    runtime = runtime_of(request)
    await runtime.journal.write(loans.withdraw, runtime.settings, token, _id(request))
    return {"ok": True}


def _id(request: web.Request) -> str:
    return storable(request.match_info["id"])


def _submission(body: Fields, token: Token) -> Submission:
    key, tool, given = body.line("idempotency_key", 200), body.line("tool", 100), body.fields("arguments")
    arguments = {name: given.scalar(name, LONGEST_CLAIM if name in CLAIM_LABELS else MAX_TEXT) for name in given}
    arguments["reason"] = body.text("reason", LONGEST_CLAIM)
    site = body.fields("site", SITE_FIELDS)
    links, agent = site.fields("links", most=MOST_LINKS), site.line("agent", 60, "")
    described = Site(
        # The token's name, which an operator chose, keeps one agent from passing for another.
        agent=f"{agent} ({token.name})" if agent else token.name,
        host=site.line("host", 255),
        cwd=site.path("cwd"),
        user_home=site.path("home"),
        files=_files(site),
        reports=site.flag("reports", True),
        host_prompts=site.flag("host_prompts", False),
        links={path: links.path(path) for path in links},
        keeps_variables=site.flag("keeps_variables", False),
    )
    return Submission(key, tool, arguments, described, body.text("session", 200, ""))


def _files(holder: Fields) -> dict[str, dict[str, str]]:
    given, files = holder.fields("files"), {}
    for path in given:
        file = given.fields(path, ("sha256", "text"))
        files[path] = {name: file.text(name, LARGEST_SHOWN, "") for name in file}
        if files[path] and not re.fullmatch("[0-9a-f]{64}", files[path].get("sha256", "")):
            raise file.wrong("sha256", "must be 64 lower-case hex digits")
    return files
