"""Approvals a second on PostgreSQL with one replica and with two, beside SQLite. python -m tests.benchmarks.replicas

Each turn is a request, a model call, a card, a click, a real command, another model call and a reply.
"""

import argparse
import asyncio
import statistics
import time

from tests.benchmarks.rig import REPLY, REQUEST, heading, ms, rigged, row
from tests.replicas.fleet import Fleet
from tests.standins.postgres import running_postgres


async def measure(database, replicas, chats, seconds):
    """Turns a second, and the median time from a click to the reply."""
    async with rigged() as bot:
        stage, fleet, waits = bot.stage, Fleet(bot.stage), []
        bot.model.command = "touch .marker"
        bot.serve_groups(groups := [stage.chat.group() for _ in range(chats)])
        try:
            if database:
                stage.postgres = database
                stage.configure(journal={"url": database.url})
                await fleet.spawn(*(f"replica{number}" for number in range(replicas)))
            else:
                await bot.start()
            for period in (min(seconds, 4), seconds):  # the first warms up
                waits.clear()
                began = time.perf_counter()
                await asyncio.gather(*(keep_asking(stage, group, began + period, waits) for group in groups))
            return len(waits) / (time.perf_counter() - began), statistics.median(waits)
        finally:
            await fleet.stop()


async def keep_asking(stage, group, until, waits):
    while time.perf_counter() < until:
        where = stage.chat.thread(group)
        await stage.chat.say(stage.ana, where, REQUEST)
        card, clicked_at = await stage.chat.wait_for_card(where), time.perf_counter()
        await stage.chat.click(stage.bo, card, "Approve")
        waits.append((await stage.chat.wait_for_message(where, REPLY)).posted_at - clicked_at)


async def main(chats, seconds):
    heading("Journal", "Replicas", f"Turns a second, {chats} chats at once", "Click to reply, median")
    rate, wait = await measure(None, 1, chats, seconds)
    row("SQLite", 1, f"{rate:.1f}", ms(wait))
    for replicas in (1, 2):
        with running_postgres(durable=True) as database:
            rate, wait = await measure(database, replicas, chats, seconds)
        row("PostgreSQL", replicas, f"{rate:.1f}", ms(wait))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=15)
    asyncio.run(main(**vars(parser.parse_args())))
