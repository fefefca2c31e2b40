"""The API and the pages."""

import asyncio
import json
import re
import uuid
from contextlib import asynccontextmanager
from functools import partial

import aiohttp

from tests.benchmarks.interfaces.bench import POLICY, READ, REQUESTS, running
from tests.stage import id_of

VIEWS = 5
PAGES = (
    *("", "pending", "audit", "audit?text=nowhere&days=all", "chain", "governance", "policy", "pulse"),
    *("sign-in", "static/base.css", "export?days=1"),
)


class Browser:
    """Makes the requests that the pages' script makes."""

    def __init__(self, bench, http):
        self.bench, self.http, self.key = bench, http, ""

    async def link(self):
        return (await self.bench.sayso("dashboard", "--no-open")).partition("#")[2].split()[0]

    async def sign_in(self, code=None):
        self.key = json.loads(await self.post("sign-in", code=code or await self.link()))["key"]

    async def get(self, page):
        async with self.http.get(f"/dashboard/{page}") as response:
            assert response.status == 200, (page, response.status)
            return await response.text()

    async def post(self, page, expected=200, **fields):
        async with self.http.post(f"/dashboard/{page}", data=fields, headers={"X-Sayso-Key": self.key}) as response:
            assert response.status == expected, (page, await response.text())
            return await response.text()

    async def field(self, page, name):
        return re.search(rf'name="{name}" value="([^"]*)"', await self.get(page))[1]


@asynccontextmanager
async def signed_in(bench):
    async with aiohttp.ClientSession(bench.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        await (browser := Browser(bench, http)).sign_in()
        yield browser


async def control(size):
    async with running(size) as bench, signed_in(bench) as browser:
        for part in (api(bench, browser.http), pages(bench, browser), forms(bench, browser)):
            async for result in part:
                yield result


async def api(bench, http):
    agent, operator = await bench.token("agent", "--channel", "ops"), await bench.token("operator")
    site, channel = {"host": "ci", "cwd": "/srv", "home": "/home/ci"}, bench.stage.channel

    async def call(path, token, body=None):
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        async with http.request(method, path, json=body, headers=headers, raise_for_status=True) as response:
            text = await response.text()
        return text if body is None else json.loads(text)

    async def submit(command):
        action = {"tool": "terminal", "arguments": {"command": command}, "reason": "To deploy.", "site": site}
        status = await call("/v1/actions", agent, {"idempotency_key": uuid.uuid4().hex, **action})
        while status["verdict"] == "judging":
            status = await call(f"/v1/actions/{status['id']}/collect", agent, {"wait": 5})
        return status

    async def read():
        status = await submit(READ)
        assert status["verdict"] == "allow", status
        await call(f"/v1/actions/{status['id']}/report", agent, {"ok": True})

    async def propose():
        before = len(channel.messages)
        status = await submit(f"systemctl restart app{before}")
        return status["id"], id_of(await bench.bot.chat.wait_for_card(channel, after=before))

    async def proposed():
        ids = await propose()
        await asyncio.sleep(0.05)  # until its delivery is on record
        return ids

    async def vote(way, verdict, ids):
        await call(f"/v1/proposals/{ids[1]}/{way}", operator, {})
        status = await call(f"/v1/actions/{ids[0]}/collect", agent, {"wait": 5})
        assert status["verdict"] == verdict, status

    async def withdraw(ids):
        await call(f"/v1/actions/{ids[0]}/withdraw", agent, {})

    yield "API: a read, allowed and reported", await bench.timed(read, REQUESTS)
    yield "API: approve to the agent's yes", await bench.timed(partial(vote, "approve", "allow"), VIEWS, proposed)
    yield "API: deny to the agent's no", await bench.timed(partial(vote, "deny", "deny"), VIEWS, proposed)
    yield "API: withdraw", await bench.timed(withdraw, VIEWS, proposed)
    yield "API: submit to card", await bench.timed(propose, VIEWS)
    _, id = await proposed()
    listings = ("/v1/proposals", "/v1/proposals?state=all", f"/v1/proposals/{id}")
    for path in ("/healthz", *listings, "/metrics", "/openapi.json"):
        yield f"API: `{path.replace(id, 'ID')}`", await bench.timed(partial(call, path, operator), REQUESTS)


async def pages(bench, browser):
    session = bench.oldest_session()
    for page in (*PAGES, f"session?id={session}"):
        await bench.bot.settle()
        name = page.replace(session, "…")
        yield f"Page `/{name}`, first view", await bench.once(browser.get(page))
        yield f"Page `/{name}`", await bench.timed(partial(browser.get, page), VIEWS)


async def forms(bench, browser):
    """A change of the rules includes the 30 ms for which a reload lets a saved file settle."""
    post = browser.post

    async def card():
        id = await bench.card()
        while "Impact" not in await browser.get(f"pending?id={id}"):  # a card that has changed must be read again
            await asyncio.sleep(0.02)
        return {"id": id, "shown": await browser.field(f"pending?id={id}", "shown")}

    async def press(button, fields):
        await post("pending", press=button, **fields)

    async def toggle(governed, _=None):
        await post("governance", tool="write_file", governed=governed)

    async def save(step, version):
        await post("policy", do=step, text=POLICY, version=version)

    async def after(step):
        await save(step, await browser.field("policy", "version"))
        return await browser.field("policy", "version")

    samples = {
        "`/pending`: Approve": (partial(press, "once"), card),
        "`/pending`: Deny": (partial(press, "deny"), card),
        "`/explain`": (partial(post, "explain", command=READ), None),
        "`/governance`": (partial(toggle, "yes"), partial(toggle, "no")),
        "`/policy`: Validate": (partial(save, "validate", ""), None),
        "`/policy`: Apply": (partial(save, "apply"), partial(after, "remove")),
        "`/policy`: Remove": (partial(save, "remove"), partial(after, "apply")),
        "`/sign-in`": (browser.sign_in, browser.link),
        "`/sign-out`": (lambda _: post("sign-out", expected=401), browser.sign_in),
    }
    for name, (sample, prepare) in samples.items():
        yield f"Form {name}", await bench.timed(sample, prepare=prepare)
