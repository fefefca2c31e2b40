"""Every interface of a real gateway, with little behind it and with ten times the usual.

    python -m tests.benchmarks.interfaces [--only chats control commands bulk] [--journal FOLDER] [--cpu]

Small is 1,000 events and 10 allowlist entries. Large is a million events and 1,000 entries. That journal takes a
while to build: with --journal it is kept, and used again. `max_per_second` is 1000, and the stand-ins answer at once.
Those of Slack and Discord also check each request, and that time is included. Figures are medians, after one sample to
warm up. `bulk` is the work that goes through the whole journal, and so should grow with it; each is timed once.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from gateway.home import Home
from tests.benchmarks.interfaces.bench import Size, prepare, running
from tests.benchmarks.interfaces.bulk import bulk
from tests.benchmarks.interfaces.commands import commands, untimed
from tests.benchmarks.interfaces.control import control
from tests.benchmarks.rig import SCRATCH, QuickTelegram, heading, medians, ms, row
from tests.standins.discord import DiscordStandIn
from tests.standins.slack import SlackStandIn

TURNS = 9


async def chats(size):
    for platform in (QuickTelegram, SlackStandIn, DiscordStandIn):
        async with running(size, platform) as bench:
            turn = medians([await bench.bot.turn(bench.stage.direct) for _ in range(TURNS + 1)][1:])
        name = platform.name.title()
        yield f"{name}: message to card", turn.card
        yield f"{name}: approve to effect", turn.effect
        yield f"{name}: approve to final reply", turn.reply


PARTS = {"chats": chats, "control": control, "commands": commands, "bulk": bulk}


async def run(parts, small, large):
    heading("Interface", "Small", "Large", "Growth")
    rows = []
    for part in parts:
        before = {name: seconds async for name, seconds in PARTS[part](small)}
        async for name, seconds in PARTS[part](large):
            row(name, ms(before[name]), ms(seconds), f"{seconds / before[name]:.1f}")
        rows += before
    if set(parts) == set(PARTS) and (missing := untimed(rows)):
        print(f"\nNot timed: {', '.join(missing)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--journal", type=Path)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--cpu", action="store_true", help="On a busy machine: CPU time, except for `chats`.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        small, large = Home(Path(scratch, "small")), Home((options.journal or Path(scratch, "large")).absolute())
        prepare(small, 1000)
        prepare(large, options.events)
        asyncio.run(run(options.only, Size(small, 10, options.cpu), Size(large, 1000, options.cpu)))


if __name__ == "__main__":
    main()
