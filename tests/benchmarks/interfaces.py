"""Every interface of a real gateway, with little behind it and with ten times the usual.

    python -m tests.benchmarks.interfaces [--only chats control commands] [--journal FOLDER]

Small is 1,000 events and 10 allowlist entries. Large is a million events and 1,000 entries. That journal takes a
while to build: with --journal it is kept, and used again. `max_per_second` is 1000, and the stand-ins answer at once.
Those of Slack and Discord also check each request, and that time is included. Figures are medians, after one sample to
warm up. The audit commands that read all of the journal are in audit.py.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import sys
import tempfile
import time
import uuid
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from gateway import shell_user
from gateway.home import Home
from tests.benchmarks import audit
from tests.benchmarks.rig import SCRATCH, QuickTelegram, heading, medians, ms, rigged, row
from tests.stage import id_of
from tests.standins.discord import DiscordStandIn
from tests.standins.slack import SlackStandIn

TURNS = 9
REQUESTS = 15
RUNS = 5
READ = "kubectl get pods -n shop"
PAGES = ("", "pending", "audit", "audit?text=nowhere&days=all", "chain", "governance", "policy", "pulse")
COMMANDS = (
    *("--help", "--version", "config check", "doctor", "tools", "governance list", "policy show", "cron list"),
    *("approvals list", "sessions list", "audit log -n 50", "approvals suggest", "trust report", "token list"),
    "dashboard --no-open",
)
_SESSIONS = """
INSERT INTO sessions SELECT session_id, MIN(at), 'Why is checkout slow?', 'slack', 'C1', session_id, 0, '', channel,
MAX(at), 0 FROM events WHERE session_id IS NOT NULL GROUP BY session_id
"""


@asynccontextmanager
async def running(journal, entries, platform=QuickTelegram):
    """Once it has done what it does after a start."""
    async with rigged(platform=platform) as bot:
        stage = bot.stage
        shutil.copy(journal.database, stage.home.database)
        shutil.copy(journal.chain_key, stage.home.chain_key)
        stage.query(_SESSIONS)
        patterns = [f"systemctl reload app{n}{'-*' if n % 2 else ''}" for n in range(entries)]
        stage.configure(command_allowlist=[{"pattern": pattern, "owner": "ana"} for pattern in patterns])
        stage.home.env_file.chmod(0o600)
        await bot.start()
        await bot.chat.wait_until_listening()
        await bot.settle()
        yield bot


async def timed(sample, count, prepare=None):
    """`sample` is given what `prepare` returns, which is not timed."""
    times = []
    for _ in range(count + 1):
        given = [await prepare()] if prepare else []
        began = time.perf_counter()
        await sample(*given)
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


async def output_of(stage, *arguments, expected=0, **options):
    status, output = await stage.sayso(*arguments, **options)
    assert status == expected, f"sayso {' '.join(arguments)} exited {status}: {output}"
    return output


async def token_for(stage, kind, *options):
    made = await output_of(stage, "token", "create", kind, "--kind", kind, "--owner", "ana", "--json", *options)
    return json.loads(made)["token"]


async def chats(size):
    for platform in (QuickTelegram, SlackStandIn, DiscordStandIn):
        async with running(*size, platform) as bot:
            turn = medians([await bot.turn(bot.stage.direct) for _ in range(TURNS + 1)][1:])
        name = platform.name.title()
        yield f"{name}: message to card", turn.card
        yield f"{name}: approve to effect", turn.effect
        yield f"{name}: approve to final reply", turn.reply


async def control(size):
    async with running(*size) as bot:
        url, cookies = f"http://127.0.0.1:{bot.stage.config['control']['port']}", aiohttp.CookieJar(unsafe=True)
        agent = await token_for(bot.stage, "agent", "--channel", "ops")
        async with aiohttp.ClientSession(url, cookie_jar=cookies, raise_for_status=True) as http:
            for part in (api(bot, http, agent), pages(bot, http), clients(bot.stage, url, agent)):
                async for result in part:
                    yield result


async def api(bot, http, agent):
    operator, site = await token_for(bot.stage, "operator"), {"host": "ci", "cwd": "/srv", "home": "/home/ci"}

    async def call(path, token, body=None):
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        async with http.request(method, path, json=body, headers=headers) as response:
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
        before = len(bot.stage.channel.messages)
        status = await submit("systemctl restart nginx")
        return status["id"], id_of(await bot.chat.wait_for_card(bot.stage.channel, after=before))

    async def proposed():
        ids = await propose()
        await asyncio.sleep(0.05)  # until its delivery is on record
        return ids

    async def approve(ids):
        await call(f"/v1/proposals/{ids[1]}/approve", operator, {})
        status = await call(f"/v1/actions/{ids[0]}/collect", agent, {"wait": 5})
        assert status["verdict"] == "allow", status

    yield "API: a read, allowed and reported", await timed(read, REQUESTS)
    yield "API: approve to the agent's yes", await timed(approve, RUNS, proposed)
    yield "API: submit to card", await timed(propose, RUNS)
    for path in ("/healthz", "/v1/proposals", "/v1/proposals?state=all", "/metrics"):
        yield f"API: `{path}`", await timed(lambda path=path: call(path, operator), REQUESTS)


async def pages(bot, http):
    code = (await output_of(bot.stage, "dashboard", "--no-open")).partition("#")[2].split()[0]
    (await http.post("/dashboard/sign-in", data={"code": code}, headers={"X-Sayso-Key": ""})).release()
    ((session,),) = bot.stage.query("SELECT id FROM sessions ORDER BY started_at LIMIT 1")

    async def show(page):
        async with http.get(f"/dashboard/{page}") as response:
            await response.read()

    for page in (*PAGES, f"session?id={session}"):
        await bot.settle()
        name = page.replace(session, "…")
        yield f"Page `/{name}`, first view", await timed_once(show(page))
        yield f"Page `/{name}`", await timed(lambda page=page: show(page), RUNS)


async def timed_once(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def clients(stage, url, token):
    env = {"SAYSO_URL": url, "SAYSO_TOKEN": token}
    event = json.dumps({"tool_name": "Bash", "tool_input": {"command": READ}, "cwd": str(stage.workspace)})

    async def python():
        await (await asyncio.create_subprocess_exec(sys.executable, "-c", "", env=stage.environment)).wait()

    async def hook():
        assert not (denial := await output_of(stage, "hook", "claude", input=event, env=env)), denial

    yield "A bare Python start", await timed(python, REQUESTS)
    yield "`sayso hook claude`, for a read", await timed(hook, REQUESTS)
    yield "`sayso exec -- true`", await timed(lambda: output_of(stage, "exec", "--", "true", env=env), RUNS)


async def commands(size):
    async with running(*size) as bot:
        stage = bot.stage

        async def card():
            return id_of((await bot.ask(bot.chat.thread(stage.channel)))[0])

        stage.configure(people={"ana": [stage.ana.account, shell_user.account()]})
        await card()
        ((session,),) = stage.query("SELECT id FROM sessions ORDER BY started_at LIMIT 1")
        yield "`sayso check`, for a read", await timed(lambda: output_of(stage, "check", READ), RUNS)
        sql = 'psql -c "DELETE FROM orders"'
        yield "`sayso check`, for SQL", await timed(lambda: output_of(stage, "check", sql, expected=2), RUNS)
        for command in (*COMMANDS, f"sessions show {session}"):
            seconds = await timed(lambda command=command: output_of(stage, *command.split()), RUNS)
            yield f"`sayso {command.replace(session, 'ID')}`", seconds
        for vote in ("approve", "deny"):
            seconds = await timed(lambda proposal, vote=vote: output_of(stage, "approvals", vote, proposal), RUNS, card)
            yield f"`sayso approvals {vote} ID`", seconds


PARTS = {"chats": chats, "control": control, "commands": commands}


async def run(parts, small, large):
    heading("Interface", "Small", "Large", "Growth")
    for part in parts:
        before = {name: seconds async for name, seconds in PARTS[part](small)}
        async for name, seconds in PARTS[part](large):
            row(name, ms(before[name]), ms(seconds), f"{seconds / before[name]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--journal", type=Path)
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        small, large = Home(Path(scratch, "small")), Home((options.journal or Path(scratch, "large")).absolute())
        audit.build(small, 1000)
        if not large.database.exists():
            audit.build(large, options.events)
        asyncio.run(run(options.only, (small, 10), (large, 1000)))


if __name__ == "__main__":
    main()
