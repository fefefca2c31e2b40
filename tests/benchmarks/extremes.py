"""A real gateway under outsize work, and what that does to another chat: `python -m tests.benchmarks.extremes`.

`max_per_second` is 1000, and the stand-ins answer at once.
"""

import asyncio
import statistics
import time

from tests.benchmarks.rig import REPLY, heading, medians, ms, rigged, row

TURNS = 7
MESSAGES = 2000
REMARK = "The checkout service has been slow since this morning's deploy, and the pool looks full. "
FLOOD = "yes 'GET /checkout 200 12ms' | head -c 1000000000"
STAGE = " | grep -v word"


async def usual_turn(bot):
    return medians([await bot.turn(bot.stage.direct) for _ in range(TURNS)])


async def chatter(bot, where):
    """The seconds to a plain answer."""
    before, began = len(where.messages), time.perf_counter()
    await bot.chat.say(bot.person, where, REMARK)
    return (await bot.chat.wait_for_message(where, REPLY, after=before)).posted_at - began


async def beside(bot, command, wait):
    """The seconds until `wait` has what the command should bring, and those of the answers in another chat."""
    where, answers, began = bot.chat.thread(bot.stage.channel), [], time.perf_counter()
    await bot.chat.say(bot.person, where, f"/run {command}")
    outcome = asyncio.create_task(wait(where))
    while not outcome.done():
        answers.append(await chatter(bot, bot.stage.direct))
        await asyncio.sleep(0.05)
    return outcome.result().posted_at - began, answers


async def shell_seconds(script):
    began = time.perf_counter()
    await (await asyncio.create_subprocess_shell(script)).wait()
    return time.perf_counter() - began


async def run():
    async with rigged() as bot:
        await bot.start()
        await bot.turn(bot.stage.direct)
        heading("Measure", "Usual", "Outsize")
        short, answer = (
            await usual_turn(bot),
            statistics.median([await chatter(bot, bot.stage.direct) for _ in range(TURNS)]),
        )

        peak = bot.status("VmHWM")
        seconds, answers = await beside(bot, FLOOD, lambda where: bot.chat.wait_for_message(where, "GET", timeout=120))
        row(
            "Printing 1 GB: into `cat`, and to the reply",
            ms(await shell_seconds(f"{FLOOD} | cat >/dev/null")),
            ms(seconds),
        )
        row("… peak memory", f"{peak / 1024:.0f} MiB", f"{bot.status('VmHWM') / 1024:.0f} MiB")
        row("… another chat's slowest answer meanwhile", ms(answer), ms(max(answers)))

        def pipeline(size):
            return f"cat notes{STAGE * (size // len(STAGE))} | tee .kept"

        small, large = [await beside(bot, pipeline(size), bot.chat.wait_for_card) for size in (100, 100_000)]
        row("A pipeline of 100 B, and of 100 KB, to its card", ms(small[0]), ms(large[0]))
        row("… another chat's slowest answer meanwhile", ms(answer), ms(max(large[1])))

        for _ in range(MESSAGES // 2):
            await chatter(bot, bot.stage.direct)
        long = await usual_turn(bot)
        row(f"A short conversation, and one of {MESSAGES:,} messages: message to card", ms(short.card), ms(long.card))
        row("… approve to effect", ms(short.effect), ms(long.effect))
        row("… approve to final reply", ms(short.reply), ms(long.reply))


if __name__ == "__main__":
    asyncio.run(run())
