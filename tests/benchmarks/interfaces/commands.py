"""Each command, as a process of its own beside a running gateway."""

import asyncio
import json
import shlex
import statistics
import sys
from functools import partial

import click

from gateway.cli.group import sayso
from gateway.trust import ceilings
from tests.benchmarks.interfaces.bench import READ, REQUESTS, RUNS, running
from tests.benchmarks.rig import REPLY
from tests.lending import call_over_mcp
from tests.stage import eventually

REPEATABLE = (
    *("--help", "--version", "config check", "config edit", "doctor", "init", "init --invite --no-wait", "preset"),
    *("preset L2", "tools", "governance list", "policy show", "cron list", "approvals list", "approvals show ID"),
    *("sessions list", "sessions show SESSION", "audit log -n 50", "audit prune", "trust report ops", "token list"),
    *("dashboard --no-open", "dashboard --sign-out-all", f"check '{READ}'", "exec -- true", "cron run watch"),
)
CYCLES = (
    ("policy set FILE", "policy reload", "policy reset"),
    ("governance disable write_file", "governance enable write_file"),
    ("trust demote ops --reason why", "trust promote ops --override --reason why"),
    ("token create ci --owner ana --channel ops", "token revoke ci"),
    *((f"install {agent}", f"install {agent} --undo") for agent in ("claude", "codex", "gemini", "hermes")),
)
"""Each leaves things as it found them."""
AGENTS_HOMES = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "HERMES_HOME")


async def commands(size):
    async with running(size) as bench:
        env = {"SAYSO_URL": bench.url, "SAYSO_TOKEN": await bench.token("agent", "--channel", "ops")}
        env |= {"VISUAL": "true"} | {name: str(bench.folder / name) for name in AGENTS_HOMES}
        for part in (listed(bench, env), prepared(bench), with_input(bench, env), starts(bench)):
            async for result in part:
                yield result


async def listed(bench, env):
    values = {"ID": await bench.card(), "SESSION": bench.oldest_session(), "FILE": bench.policy}

    def run(command):
        return bench.sayso(*(values.get(word, word) for word in shlex.split(command)), env=env)

    for command in REPEATABLE:
        yield f"`sayso {command}`", await bench.timed(partial(run, command))
    for cycle in CYCLES:
        rounds = [[await bench.once(run(command)) for command in cycle] for _ in range(RUNS)]
        for command, times in zip(cycle, zip(*rounds, strict=True), strict=True):
            yield f"`sayso {command}`", statistics.median(times)


async def prepared(bench):
    async def open_review():
        bench.stage.transact(ceilings.open_review, "ops", "A false alarm.")
        return "ops"

    for vote in ("approve", "deny"):
        seconds = await bench.timed(partial(bench.sayso, "approvals", vote), prepare=bench.card)
        yield f"`sayso approvals {vote} ID`", seconds
    resolve = partial(bench.sayso, "trust", "resolve", "--fix", "how")
    yield "`sayso trust resolve ops --fix how`", await bench.timed(resolve, prepare=open_review)


async def with_input(bench, env):
    stage, sql = bench.stage, 'psql -c "DELETE FROM orders"'
    event = json.dumps({"tool_name": "Bash", "tool_input": {"command": READ}, "cwd": str(stage.workspace)})
    batch = "".join(json.dumps({"command": f"systemctl restart app{n}"}) + "\n" for n in range(1000))

    async def python():
        await (await asyncio.create_subprocess_exec(sys.executable, "-c", "", env=stage.environment)).wait()

    async def hook():
        assert not (denial := await bench.sayso("hook", "claude", input=event, env=env)), denial

    async def chat(line, answer):
        assert answer in (output := await bench.sayso("chat", input=f"{line}\n")), output

    yield "A bare Python start", await bench.timed(python, REQUESTS)
    yield "`sayso hook claude`, for a read", await bench.timed(hook, REQUESTS)
    yield "`sayso check`, for SQL", await bench.timed(partial(bench.sayso, "check", sql, expected=2))
    yield "`sayso check --batch`, 1,000 lines", await bench.timed(partial(bench.sayso, "check", "--batch", input=batch))
    yield "`sayso chat`, for a /run", await bench.timed(partial(chat, "/run expr 6 '*' 7", "42"))
    yield "`sayso chat`, for the model's answer", await bench.timed(partial(chat, "Hello.", REPLY))
    yield "`sayso mcp`, for a read", await bench.timed(partial(mcp, stage, env))


async def mcp(stage, env):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    process = await stage.launch("mcp", env=env, cwd=stage.workspace, **pipes)
    await call_over_mcp(process, "echo hello")
    assert b"[exit 0]" in (answer := await process.stdout.readline()), answer
    process.stdin.close()
    await process.wait()


async def starts(bench):
    bot = bench.bot

    async def start(_):
        before = bot.chat.long_polls
        await bot.start()
        await eventually(lambda: bot.chat.long_polls > before)

    yield "`sayso gateway`, to polling", await bench.timed(start, prepare=bot.stop)


def untimed(rows, group=sayso, path="sayso"):
    """The commands that no row names."""
    missing, context = [], click.Context(group)
    for name in group.list_commands(context):
        if isinstance(command := group.get_command(context, name), click.Group):
            missing += untimed(rows, command, f"{path} {name}")
        elif not any(f"`{path} {name}" in row for row in rows):
            missing.append(f"{path} {name}")
    return missing
