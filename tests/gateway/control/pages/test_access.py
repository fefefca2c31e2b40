"""Who gets in, and which requests are turned away."""

import asyncio
import json
import re
import sys

import pytest

from gateway.shell_user import account
from tests.stage import id_of

PAGES = ("", "pending", "audit", "chain", "export", "session", "governance", "policy", "pulse")


async def test_no_page_shows_anything_before_signing_in(stage, dashboard):
    await dashboard.start()
    card = await stage.propose("touch .private")
    stranger = dashboard.stranger()
    for page in PAGES:
        answer = await stranger.get(page)
        assert (answer.status, ".private" in answer.body, "sayso dashboard" in answer.text) == (401, False, True)
    assert (await stranger.post("pending", id=id_of(card), press="once")).status == 401
    assert stage.proposals[0].state == "pending"
    assert [event["status"] for event in stage.events("access_refused")] == [401]


async def test_a_link_works_once_and_is_kept_nowhere(stage, dashboard, caplog):
    caplog.set_level("DEBUG")
    await dashboard.start()
    code = dashboard.code("bo")
    answers = await asyncio.gather(*(dashboard.stranger().post("sign-in", code=code) for _ in range(3)))
    assert sorted(answer.status for answer in answers) == [200, 401, 401]
    assert [(event["actor"], event["change"]) for event in stage.events("token")] == [
        (account(), "made a sign-in link"),
        ("bo", "signed in"),
    ]
    assert code not in repr([stage.query(f"SELECT * FROM {table}") for table in ("events", "tokens")])
    assert code not in caplog.text


async def test_links_and_sign_ins_end(stage, dashboard):
    await dashboard.start()
    code, shell, bo = dashboard.code(), await dashboard.sign_in(), await dashboard.sign_in("bo")
    stage.transact(lambda tx: tx.execute("UPDATE tokens SET expires_at = 1 WHERE owner = ?", account()))
    assert (await dashboard.stranger().post("sign-in", code=code)).status == 401
    assert [(await visitor.get("pulse")).status for visitor in (shell, bo)] == [401, 200]

    del stage.config["people"]["bo"]
    stage.configure()
    assert (await bo.get("pulse")).status == 401

    ana, cy = await dashboard.sign_in("ana"), await dashboard.sign_in("cy")
    await ana.post("sign-out")
    assert [(await visitor.get("pulse")).status for visitor in (ana, cy)] == [401, 200]
    assert await stage.sayso("dashboard", "--sign-out-all") == (0, "Everyone is signed out.\n")
    assert (await cy.get("pulse")).status == 401


async def test_a_link_is_no_cookie_and_a_cookie_is_no_link(stage, dashboard):
    await dashboard.start()
    bo, stranger = await dashboard.sign_in("bo"), dashboard.stranger()
    (cookie,) = bo.session.cookie_jar
    assert (await stranger.post("sign-in", code=cookie.value)).status == 401
    stranger.session.cookie_jar.update_cookies({cookie.key: dashboard.code("bo")})
    assert (await stranger.get("pulse")).status == 401


async def test_a_change_needs_the_pages_own_origin_and_key(stage, dashboard):
    await dashboard.start()
    card, bo = await stage.propose("touch .x"), await dashboard.sign_in("bo")
    key = {"X-Sayso-Key": bo.key}
    for headers in (
        {},
        {"X-Sayso-Key": (await dashboard.sign_in("cy")).key},
        key | {"Origin": "https://elsewhere.example"},
        key | {"Origin": "http://127.0.0.1:3000"},
        key | {"Origin": "null"},
        key | {"Sec-Fetch-Site": "same-site"},
    ):
        assert (await bo.press(id_of(card), "once", headers=headers)).status == 403, headers
    assert (await bo.press(id_of(card), "once", headers=key | {"Host": "elsewhere.example"})).status == 421
    assert (stage.proposals[0].state, len(stage.events("access_refused"))) == ("pending", 7)
    assert bo.key not in (await bo.get("pending")).body


async def test_pages_have_a_strict_policy_and_nothing_inline_or_from_elsewhere(stage, dashboard):
    await dashboard.start()
    await stage.propose("touch .x")
    visitor = await dashboard.sign_in()
    for page in ("", "pending", "audit", "governance", "policy", "sign-in", "nowhere"):
        answer = await visitor.get(page)
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert not re.search(r"<style|<script(?![^>]*src=)| (style|on\w+)=|(src|href|action)=\"(/|\w+:)", answer.body)


async def test_behind_a_proxy_the_link_is_public_and_the_cookie_is_secure(stage, dashboard):
    await dashboard.start(control={"public_url": "https://ops.example/sayso/"})
    status, printed = await stage.sayso("dashboard")
    code = re.search(r"^https://ops\.example/sayso/dashboard/sign-in#(\w+)$", printed, re.MULTILINE)[1]
    forwarded = {"X-Sayso-Key": "none", "Origin": "https://ops.example"}
    answer = await dashboard.stranger().post("sign-in", forwarded, code=code)
    assert (status, answer.status, list(json.loads(answer.body))) == (0, 200, ["key"])
    assert answer.headers["Set-Cookie"].endswith("HttpOnly; SameSite=Lax; Secure")


async def test_a_link_for_an_unknown_person_is_refused(stage):
    stage.configure()
    status, printed = await stage.sayso("dashboard", "--for", "anna")
    assert status == 1 and "ana" in printed.replace("anna", "") and "http" not in printed


@pytest.mark.parametrize("module", ["gateway.daemon", "gateway.control.server"])
async def test_the_pages_load_only_when_asked_for(module):
    loaded = f"import sys, {module}; sys.exit(any(m in sys.modules for m in ('jinja2', 'gateway.control.pages')))"
    assert await (await asyncio.create_subprocess_exec(sys.executable, "-c", loaded)).wait() == 0
