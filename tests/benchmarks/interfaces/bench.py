"""A running gateway with a journal and an allowlist of a given size, and a stopwatch."""

import asyncio
import json
import resource
import shutil
import statistics
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from gateway import shell_user
from gateway.configuration import load
from gateway.home import Home
from gateway.journal.opening import open_store
from gateway.trust import patrol
from tests.benchmarks import audit
from tests.benchmarks.rig import QuickTelegram, rigged
from tests.stage import id_of

RUNS = 3
REQUESTS = 15
LONG_ENOUGH = 0.9
"""Seconds of samples, after which no more are taken."""
READ = "kubectl get pods -n shop"
POLICY = """\
allowed_actions:
  RUN_COMMAND: {constraints: {blocked_patterns: [git push]}}
  DELETE_HOST_FILE: {}
"""
_SESSIONS = """
INSERT INTO sessions SELECT session_id, MIN(at), 'Why is checkout slow?', 'slack', channel, session_id, 0, '', channel,
MAX(at), 0 FROM events WHERE session_id IS NOT NULL GROUP BY session_id
"""
_PROPOSALS = """
INSERT INTO proposals SELECT e.proposal_id, e.session_id, '', p.state, e.at, e.at, e.at, p.body
FROM events e, proposals p WHERE e.kind = 'proposed' AND e.proposal_id != p.id ON CONFLICT DO NOTHING
"""


class Size(NamedTuple):
    journal: Home
    entries: int
    by_cpu: bool


class Bench:
    def __init__(self, bot, size):
        self.bot, self.stage, self.folder = bot, bot.stage, bot.stage.workspace.parent
        self.url = f"http://127.0.0.1:{bot.stage.config['control']['port']}"
        self.clock = self._cpu_seconds if size.by_cpu else time.perf_counter
        self.policy = self.folder / "policy.yaml"
        self.policy.write_text(POLICY)

    async def once(self, work):
        began = self.clock()
        await work
        return self.clock() - began

    async def timed(self, sample, count=RUNS, prepare=None):
        """`sample` is given what `prepare` returns, which is not timed."""
        times = []
        while len(times) <= count and sum(times[1:]) < LONG_ENOUGH:
            times.append(await self.once(sample(*([await prepare()] if prepare else []))))
        return statistics.median(times[1:])

    async def sayso(self, *arguments, expected=0, **options):
        status, output = await self.stage.sayso(*map(str, arguments), **options)
        assert status == expected, f"sayso {arguments} exited {status}: {output}"
        return output

    async def token(self, kind, *options):
        made = await self.sayso("token", "create", kind, "--kind", kind, "--owner", "ana", "--json", *options)
        return json.loads(made)["token"]

    async def card(self):
        """The id of a new proposal, once its delivery is on record."""
        card, _ = await self.bot.ask(self.bot.chat.thread(self.stage.channel))
        await asyncio.sleep(0.05)
        return id_of(card)

    def oldest_session(self):
        return self.stage.query("SELECT id FROM sessions ORDER BY started_at LIMIT 1")[0][0]

    def _cpu_seconds(self):
        """Of the commands that have ended, and of the gateway."""
        threads = Path(f"/proc/{self.bot.process.pid}/task").glob("*/schedstat") if self.bot.process else ()
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime + sum(int(file.read_text().split()[0]) for file in threads) / 1e9


def prepare(home, events):
    if not home.database.exists():
        audit.build(home, events)
    settings = load(home).settings
    with closing(open_store(home, settings)) as store:
        with store.transaction() as tx:
            if not tx.value("SELECT 1 FROM sessions LIMIT 1"):
                tx.execute(_SESSIONS)
            found = patrol.inspect(tx, whole=False)
        patrol.enforce(store, settings, found)  # as a gateway would have done while the journal grew


@asynccontextmanager
async def running(size, platform=QuickTelegram):
    """Once it has done what it does after a start."""
    async with rigged(platform=platform) as bot:
        stage, bench = bot.stage, Bench(bot, size)
        shutil.copy(size.journal.database, stage.home.database)
        shutil.copy(size.journal.chain_key, stage.home.chain_key)
        stage.transact(lambda tx: tx.set_note("upkeep"))  # or the daily check would start in the middle
        patterns = [f"systemctl reload app{n}{'-*' if n % 2 else ''}" for n in range(size.entries)]
        others = {name: {"id": f"slack:{name}", "trust": at} for name, at in audit.CHANNELS.items() if name != "ops"}
        stage.configure(
            people={"ana": [stage.ana.account, shell_user.account()]},
            channels=others,
            command_allowlist=[{"pattern": pattern, "owner": "ana"} for pattern in patterns],
            cron=[{"name": "watch", "schedule": "0 0 1 1 *", "prompt": "Check the errors."}],
        )
        stage.home.env_file.chmod(0o600)
        await bot.start()
        await bot.chat.wait_until_listening()
        await bench.sayso("approvals", "deny", await bench.card())
        stage.query(_PROPOSALS)  # a row like that one for each proposal on record
        with closing(open_store(stage.home, load(stage.home).settings)) as store:
            store.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the first write to be timed would do it
        await bot.settle()
        yield bench
