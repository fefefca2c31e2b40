import asyncio
import html
import re

import aiohttp
import pytest

from gateway.control.pages import signin
from gateway.shell_user import account
from tests.chromium import chromium


class Visitor:
    """Makes the requests that the page's script makes."""

    def __init__(self, dashboard, session):
        self.dashboard, self.session, self.key = dashboard, session, "none"

    async def get(self, page, **query):
        async with self.session.get(self.dashboard.url + page, params=query) as response:
            return await Answer.of(response)

    async def post(self, page, headers=None, **fields):
        headers = {"X-Sayso-Key": self.key} if headers is None else headers
        async with self.session.post(self.dashboard.url + page, data=fields, headers=headers) as response:
            return await Answer.of(response)

    async def until(self, words, page, **query):
        async with asyncio.timeout(30):
            while words not in (answer := await self.get(page, **query)).text:
                await asyncio.sleep(0.1)
        return answer

    async def press(self, proposal_id, action, **fields):
        shown = (await self.get("pending", id=proposal_id)).field("shown")
        return await self.post("pending", id=proposal_id, press=action, shown=shown, **fields)


class Answer:
    @classmethod
    async def of(cls, response):
        answer = cls()
        answer.status, answer.headers, answer.body = response.status, response.headers, await response.text()
        return answer

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.body)).split())

    def field(self, name):
        found = re.search(rf'name="{name}" value="([^"]*)"', self.body)
        return found[1] if found else ""


class Dashboard:
    def __init__(self, stage):
        self.stage, self.sessions = stage, []
        self.url = f"http://127.0.0.1:{stage.config['control']['port']}/dashboard/"

    async def start(self, **sections):
        await self.stage.start(**sections)
        async with asyncio.timeout(30):
            while True:
                try:
                    return await self.stranger().get("sign-in")
                except aiohttp.ClientConnectorError:
                    await asyncio.sleep(0.02)

    def code(self, person=None, admin=False):
        settings = self.stage.service.runtime.settings
        return self.stage.transact(lambda tx: signin.make_link(tx, settings, account(), person, admin=admin))

    def link(self, person=None, admin=False):
        return f"{self.url}sign-in#{self.code(person, admin)}"

    def stranger(self):
        self.sessions.append(aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
        return Visitor(self, self.sessions[-1])

    async def sign_in(self, person=None, admin=False):
        visitor = self.stranger()
        answer = await visitor.post("sign-in", code=self.code(person, admin))
        visitor.key = re.search(r'"key": "(\w+)"', answer.body)[1]
        return visitor


@pytest.fixture
async def dashboard(stage):
    dashboard = Dashboard(stage)
    yield dashboard
    for session in dashboard.sessions:
        await session.close()


@pytest.fixture
async def browser(tmp_path):
    async with chromium(tmp_path / "chromium") as browser:
        yield browser
