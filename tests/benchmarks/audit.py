"""The audit commands on a large journal: `python -m tests.benchmarks.audit [--events N] [--home FOLDER]`.

The journal spans 89 days in four channels. Each request makes four reads, every second one also asks for a change,
and the transcript comes on top of the events, as in real use. With --home it is kept, and used again.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import yaml

from gateway.configuration import load
from gateway.home import Home
from gateway.journal.events import Kind, record
from gateway.journal.opening import open_store
from gateway.journal.retention import DAY
from gateway.journal.rows import Line
from gateway.journal.transaction import new_id

CHANNELS = {"ops": "L2", "deploys": "L3", "databases": "L2", "staging": "L3"}
PEOPLE = ("ana", "bo", "cy")
EVENTS_PER_REQUEST = 16.5
MEBIBYTES = 150
TARGETS = {
    "audit log --since 7d": 1,
    "audit verify": 15,
    "approvals suggest": 3,
    "trust report": 3,
    "audit export": None,
    "audit prune": None,
}
OUTPUT = "[exit 0]\n" + "web-7d4b9c6f5-x2k8p   1/1   Running   0   3d\n" * 6


class Writer:
    def __init__(self, tx, chance, session):
        self.tx, self.chance, self.turn = tx, chance, new_id()
        self.session, self.channel = session
        self.level, self.person = CHANNELS[self.channel], chance.choice(PEOPLE)

    def event(self, kind, **detail):
        detail = {"channel": self.channel, "session_id": self.session, "actor": self.person} | detail
        record(self.tx, kind, self.level, **detail)

    def message(self, role, content, tool=None):
        self.tx.append(
            Line(0, self.tx.now, self.level, self.session, self.turn, role, tool, content, None, None, 0, None)
        )

    def request(self, asks):
        task = "Why is the checkout service slow since this morning's deploy?"
        self.event(Kind.TURN, turn=self.turn, type="agent", trigger="slack", task=task)
        self.message("user", task)
        for _ in range(4):
            self.call(f"kubectl logs web-{self.chance.randrange(10**5)} -n shop --tail=200", "read", [])
        if asks:
            number = self.chance.randrange(10**4)
            self.call(
                *self.chance.choice(
                    [
                        (f"git push origin feature/task-{number}", "change", ["git push"]),
                        (
                            f"kubectl scale deploy/app{number % 40} --replicas={number % 9}",
                            "change",
                            ["scale a workload"],
                        ),
                        (f"kubectl rollout restart deploy/app{number % 40}", "change", ["roll out a workload"]),
                        (f"kubectl delete pod web-{number}", "destroy", ["delete Kubernetes objects"]),
                    ]
                ),
                proposal=new_id()[:8],
            )
        self.message("assistant", "The new pods wait on the database's connection pool. " * 4)
        if self.chance.random() < 0.05:
            self.event(Kind.FEEDBACK, rating="correct", turn=self.turn, comment="")

    def call(self, command, effect, categories, proposal=None):
        call = {"call_id": new_id(), "proposal_id": proposal, "tool": "terminal", "rule": "ask" if proposal else "read"}
        self.event(
            Kind.ATTEMPT,
            **call,
            effect=effect,
            subject=command,
            verdict="ask" if proposal else "allow",
            why="It changes something." if proposal else "It only reads.",
            categories=categories,
            review=None,
            claims={"reason": "To see what the pod was doing."},
            editors=[],
            location="bastion:/srv/workspace",
            agent="Sayso",
            profile=None,
            turn=self.turn,
        )
        self.message("assistant", f"{command}\n[allow by rule read: read]", "terminal")
        decision = {"approvers": [self.chance.choice(PEOPLE)]} if proposal else {}
        card = {"proposal_id": proposal, "effect": effect}
        if proposal:
            denied = effect == "destroy" and self.chance.random() < 0.02
            state = "denied" if denied else "approved"
            self.event(Kind.PROPOSED, **card, calls=[call["call_id"]], quorum=1, approvers=PEOPLE, deadline=self.tx.now)
            self.event(Kind.VOTE, **card, via="slack:C1", vote="deny" if denied else "approve", scope="once")
            self.event(Kind.SETTLED, **card, state=state, waited=21.5, scope="once", note="", **decision)
            if denied:
                self.event(Kind.FINISHED, **call, outcome=state, approvers=[])
                return
        self.event(Kind.STARTED, **call, effect=effect, clearance="approved" if proposal else "unasked", **decision)
        self.event(Kind.FINISHED, **call, outcome="succeeded", result="exit 0", elapsed=0.2134, **decision)
        self.message("tool", OUTPUT, "terminal")
        if proposal:
            self.event(Kind.CLOSED, **card, state="succeeded", waited=22.0, scope="once", note="", **decision)


def build(home, events):
    home.create()
    channels = {name: {"id": f"slack:C{n:09}", "trust": level} for n, (name, level) in enumerate(CHANNELS.items())}
    people = {name: [f"slack:U{n:09}"] for n, name in enumerate(PEOPLE)}
    home.config.write_text(yaml.safe_dump({"people": people, "channels": channels}))
    chance, requests, began = random.Random(1), int(events / EVENTS_PER_REQUEST) + 1, time.time() - 89 * DAY
    with closing(open_store(home, load(home).settings)) as store:
        for first in range(0, requests, 3000):
            with store.transaction() as tx:
                for number in range(first, min(first + 3000, requests)):
                    if number % 3 == 0:
                        session = (new_id()[:12], chance.choice(list(CHANNELS)))
                    tx.now = began + 89 * DAY * number / requests
                    Writer(tx, chance, session).request(asks=number % 2 == 0)
            print(f"\rBuilding the journal… {first / requests:.0%}", end="", file=sys.stderr)
    print(file=sys.stderr)


def measure(home, command):
    """Wall seconds, CPU seconds and peak MiB."""
    began, environment = time.monotonic(), os.environ | {"SAYSO_HOME": str(home.root)}
    process = subprocess.Popen(
        [sys.executable, "-m", "gateway", *command.split()], env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Home((options.home or Path(scratch)).absolute())
        if not home.database.exists():
            build(home, options.events)
        with closing(open_store(home, load(home).settings)) as store, store.transaction() as tx:
            events, messages = (tx.value(f"SELECT COUNT(*) FROM {table}") for table in ("events", "messages"))
            tx.execute("DELETE FROM notes")  # so that `verify` looks at every run again
        print(f"{events:,} events and {messages:,} messages, in {home.database.stat().st_size / 2**20:,.0f} MiB")
        print(f"{'':22}{'wall s':>8}{'CPU s':>8}{'MiB':>6}  target")
        for command, seconds in TARGETS.items():
            wall, cpu, peak = measure(home, command)
            met = seconds and cpu < seconds and peak < MEBIBYTES
            target = f"{seconds} s, {MEBIBYTES} MiB: {'met' if met else 'MISSED'}" if seconds else ""
            print(f"{command:22}{wall:8.2f}{cpu:8.2f}{peak:6.0f}  {target}", flush=True)


if __name__ == "__main__":
    main()
