"""Sayso beside Hermes Agent 0.19.0, as real processes, in a network namespace that has only loopback.

    python -m tests.benchmarks.beside_hermes VENV [--only starts turns waiting]

VENV holds `hermes-agent[messaging,anthropic]==0.19.0`. Each bot gets the same Telegram and model stand-ins, which
answer at once, the same request and the same `rm -r`. They take samples in turn after the same warm-up, with their
default durability. Hermes does not pace what it sends, so Sayso's `max_per_second` is 1000, except in the row that
says otherwise. Sayso's limit on one person's messages is raised, since one person opens every chat.
"""

import argparse
import asyncio
import gc
import itertools
import os
import statistics
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.hermes import Hermes
from tests.benchmarks.rig import READING_TIME, REQUEST, UNPACED, heading, medians, ms, rigged, row, verdict
from tests.standins.netns import move_inside

WARM_UP_TURNS = 3
PACED_TURNS = 5
REFILL_TIME = 5
"""Seconds for Telegram's allowance in one chat to fill again."""
GROUPS = 50
AT_ONCE = 50
ONE_BY_ONE = 20
SILENCE = 15
"""Seconds without a card, after which a bot counts as not answering."""
IDLE_TIME = 10
NEW_CHATS = 9
POOL_THREADS = min(32, os.cpu_count() + 4)
"""The most that asyncio's own pool grows to."""


class Start(NamedTuple):
    polling: float
    card: float
    mebibytes: float


class Load(NamedTuple):
    mebibytes: float
    threads: int
    cpu: float
    new_chat: float | None


async def boot(bot):
    polls, began = bot.chat.long_polls, time.perf_counter()
    await bot.start()
    await bot.chat.wait_for(lambda: bot.chat.long_polls > polls, "the first long poll")
    return began, time.perf_counter() - began


async def start_once(bot):
    began, polling = await boot(bot)
    card, _ = await bot.ask(bot.chat.direct(bot.person))
    await asyncio.sleep(READING_TIME)
    await bot.approve(card)
    await asyncio.sleep(1)
    start = Start(polling, card.posted_at - began, bot.mebibytes)
    await bot.stop()
    return start


async def in_turn(bots, sample, count, warm_up):
    rounds = [[await sample(bot) for bot in bots] for _ in range(warm_up + count)]
    return [medians(samples) for samples in zip(*rounds[warm_up:], strict=True)]


def compare(measure, theirs, ours, target, limit, shown=ms):
    row(measure, shown(theirs), shown(ours), f"{ours / theirs:.2f}", target, verdict(ours <= theirs * limit))


async def starts(hermes, sayso, options):
    theirs, ours = await in_turn((hermes, sayso), start_once, options.starts, warm_up=1)
    compare("Start to polling", theirs.polling, ours.polling, "a third", 1 / 3)
    compare("Start to first card", theirs.card, ours.card, "half", 1 / 2)
    compare("Memory after one turn", theirs.mebibytes, ours.mebibytes, "70%", 0.7, "{:.0f} MiB".format)


async def turns(hermes, sayso, options):
    bots = (hermes, sayso)
    for bot in bots:
        await boot(bot)
    theirs, ours = await in_turn(bots, lambda bot: bot.turn(bot.chat.direct(bot.person)), options.turns, WARM_UP_TURNS)
    compare("Message to card (Hermes waits 180 ms on purpose)", theirs.card, ours.card, "a tenth", 1 / 10)
    compare("Approve to the command's effect", theirs.effect, ours.effect, "half", 1 / 2)
    compare("Approve to final reply", theirs.reply, ours.reply, "a fifth", 1 / 5)
    await hermes.stop()
    sayso.pace(None)
    (paced,) = await in_turn([sayso], lambda bot: bot.turn(bot.stage.direct, REFILL_TIME), PACED_TURNS, warm_up=1)
    compare("The same, with Sayso at Telegram's pace", theirs.reply, paced.reply, "a fifth", 1 / 5)
    sayso.pace(UNPACED)
    await sayso.stop()


async def load_of(bot, group):
    await asyncio.sleep(2)
    mebibytes, threads, cpu = bot.mebibytes, bot.threads, await bot.cpu_percent(IDLE_TIME)
    times = []
    for _ in range(NEW_CHATS):
        try:
            card, seconds = await bot.ask(bot.chat.thread(group), SILENCE)
        except AssertionError:
            return Load(mebibytes, threads, cpu, None)
        times.append(seconds)
        await asyncio.sleep(READING_TIME)
        await bot.approve(card)
        await asyncio.sleep(READING_TIME)
    return Load(mebibytes, threads, cpu, statistics.median(times))


async def fill(bot, groups, chats):
    """Leave a card waiting in each of that many topics, and return in how many one came."""
    topics, waiting = (bot.chat.thread(group) for group in itertools.cycle(groups)), 0
    bot.target.mkdir(exist_ok=True)
    while waiting < chats:
        batch = list(itertools.islice(topics, min(1 if waiting < ONE_BY_ONE else AT_ONCE, chats - waiting)))
        for topic in batch:
            await bot.chat.say(bot.person, topic, REQUEST)
        try:
            for topic in batch:
                await bot.chat.wait_for_card(topic, timeout=SILENCE)
        except AssertionError:
            return waiting + sum(bool(topic.cards) for topic in batch)
        waiting += len(batch)
    return waiting


async def crowd(bot, chats):
    own, *groups = (bot.chat.group() for _ in range(GROUPS + 1))
    bot.serve_groups([own, *groups])
    await boot(bot)
    for _ in range(WARM_UP_TURNS):
        await bot.turn(bot.chat.thread(own))
    idle, began = await load_of(bot, own), time.perf_counter()
    waiting = await fill(bot, groups, chats)
    await bot.settle()
    seconds = time.perf_counter() - began
    gc.freeze()  # or collecting among the stand-in's records would be timed too
    loaded = await load_of(bot, own)
    await bot.stop()
    return waiting, seconds, idle, loaded


async def waiting(hermes, sayso, options):
    (most, _, *theirs), (count, seconds, *ours) = [await crowd(bot, options.chats) for bot in (hermes, sayso)]
    idle, loaded = ours

    def change(measure, field, shown, target, met):
        cells = (" → ".join(shown(getattr(load, field)) for load in loads) for loads in (theirs, ours))
        row(measure, *cells, target, verdict(met))

    def answered(seconds):
        return ms(seconds) if seconds else f"nothing in {SILENCE} s"

    heading("Idle → with chats waiting", "Hermes", "Sayso", "Target", "")
    row("Chats waiting", most, f"{count:,}, opened in {seconds:.0f} s", "10,000", verdict(count >= 10_000))
    change("Memory", "mebibytes", "{:.0f} MiB".format, "20 MiB more", loaded.mebibytes <= idle.mebibytes + 20)
    change("Threads", "threads", str, f"fixed: a pool of {POOL_THREADS}", loaded.threads <= idle.threads + POOL_THREADS)
    change("CPU", "cpu", "{:.1f}%".format, "under 1%", loaded.cpu < 1)
    is_prompt = loaded.new_chat and loaded.new_chat <= 2 * idle.new_chat
    change("A new chat's card", "new_chat", answered, "twice the idle time", is_prompt)


PARTS = {"turns": turns, "starts": starts, "waiting": waiting}


async def run(options):
    if {"turns", "starts"} & set(options.only):
        heading(f"Median of {options.turns} turns or {options.starts} starts", "Hermes", "Sayso", "Ratio", "Target", "")
    for name in filter(options.only.__contains__, PARTS):
        async with rigged(partial(Hermes, options.venv.absolute())) as hermes, rigged() as sayso:
            await PARTS[name](hermes, sayso, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("venv", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--turns", type=int, default=25)
    parser.add_argument("--starts", type=int, default=7)
    parser.add_argument("--chats", type=int, default=10_000)
    options = parser.parse_args()
    if not (options.venv / "bin" / "hermes").exists():
        parser.error(f"{options.venv} has no bin/hermes")
    move_inside()
    asyncio.run(run(options))


if __name__ == "__main__":
    main()
