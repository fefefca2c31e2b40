"""The dashboard in headless Chromium."""

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.stage import eventually, id_of

POLICY = "allowed_actions:\n  RUN_COMMAND:\n    constraints: {blocked_patterns: [uptime]}\n"
BUTTONS = "[...document.querySelectorAll('[name=id]')].map((field) => field.value)"


async def test_a_person_signs_in_approves_a_card_filters_the_audit_and_applies_a_policy(stage, dashboard, browser):
    await dashboard.start()
    await stage.say(stage.ana, stage.ops, "/run uptime")
    _, printed = await stage.sayso("dashboard", "--for", "bo", "--admin")
    await browser.open(next(line for line in printed.splitlines() if line.startswith("http")))
    await browser.sees("Listening", "#health")
    assert await browser.evaluate("location.href") == dashboard.url

    await browser.click(".side a[href=pending]")
    await browser.sees("Nothing is waiting")
    command, runs = stage.counted()
    card = await stage.propose(command)
    await browser.sees(command, "#card")
    await browser.sees(" left", "#card time")
    await browser.click("#press-once")
    await browser.sees("Approved by bo. Succeeded", "#standing")
    assert runs() == 1
    await eventually(lambda: "Approved by bo" in card.text)

    await browser.click(".side a[href=audit]")
    await browser.sees("uptime", ".log")
    await browser.click("[name=person] [value=bo]")
    await browser.click("#filter")
    await browser.until("location.search.includes('person=bo') && document.querySelectorAll('.log .what').length == 1")
    await browser.sees(command, ".log")
    await browser.click("#verify")
    await browser.sees("The chain is whole")

    await browser.click(".side a[href=policy]")
    await browser.type("#policy", POLICY.replace("constraints", "constrains"))
    await browser.click("#apply")
    await browser.sees("Line 3", "#result")
    await browser.type("#policy", POLICY)
    await browser.click("#replay")
    await browser.sees("1 of 2 calls", "#result")
    await browser.click("#apply")
    await browser.sees("In force", "#policy-state")
    await browser.type("#command", "uptime\n")
    await browser.sees("Deny.", "#explanation")
    assert stage.home.policy.read_text() == POLICY
    assert "Blocked" in await stage.say(stage.ana, stage.ops, "/run uptime")

    await browser.click(".viewer button")
    await browser.sees("Sign in to Sayso")
    assert await browser.complaints() == []


async def test_an_update_never_brings_another_cards_buttons_and_a_phone_shows_the_whole_card(stage, dashboard, browser):
    await dashboard.start()
    hostile = f"touch '.<img src=x onerror=alert(1)>' .{'long' * 200} .the-end"
    first = await stage.propose(hostile)
    second = await stage.propose("touch .second", where=stage.chat.thread(stage.channel))
    await browser.emulate(360, 700)
    await browser.open(dashboard.link("bo"))
    await browser.sees("Overview", "h1")
    for page in ("", "audit", "governance", "policy", "pending"):
        await browser.open(dashboard.url + page)
        assert await browser.evaluate("document.body.scrollWidth <= document.body.clientWidth"), page
    await browser.sees(hostile, "#card")
    assert set(await browser.evaluate(BUTTONS)) == {id_of(first)}

    await stage.click(stage.ana, first, "Deny")
    await browser.sees("Denied by ana", "#standing")
    assert await browser.evaluate(BUTTONS) == []
    assert await browser.evaluate("document.querySelector('main img')") is None

    await browser.click("#next")
    await browser.sees("touch .second", "#card")
    await browser.until("!document.querySelector('#press-deny').disabled")
    await browser.type("#reason", "not today\n")
    await browser.sees("Denied by bo: not today", "#standing")
    await eventually(lambda: "not today" in second.text)
    assert await browser.complaints() == []


async def test_it_works_behind_a_proxy_that_adds_a_path_and_the_proxy_sees_no_link(stage, dashboard, browser):
    logged = []

    async def forward(request):
        logged.append(f"{request.url} {request.headers.get('Referer')}")
        target = dashboard.url.removesuffix("/dashboard/") + request.raw_path.removeprefix("/sayso")
        headers = {name: value for name, value in request.headers.items() if name != "Host"}
        sent = aiohttp.request(
            request.method, target, headers=headers, data=await request.read(), allow_redirects=False
        )
        async with sent as answer:
            return web.Response(status=answer.status, headers=answer.headers, body=await answer.read())

    app = web.Application()
    app.router.add_route("*", "/sayso/{rest:.*}", forward)
    async with TestServer(app) as proxy:
        public = f"http://localhost:{proxy.port}/sayso"
        await dashboard.start(control={"public_url": public})
        await stage.propose("touch .x")
        code = dashboard.code("bo")
        await browser.open(f"{public}/dashboard/sign-in#{code}")
        await browser.click(".side a[href=pending]")
        await browser.click("#press-once")
        await browser.sees("Approved by bo", "#standing")
        assert [cookie["path"] for cookie in await browser.call("/cookie", "GET")] == ["/sayso/dashboard"]
        await browser.open(f"{public}/dashboard/sign-in#{code}")
        await browser.sees("used already")
        await browser.open(f"{public}/")
        await browser.sees("Overview", "h1")
    assert code not in "".join(logged)
