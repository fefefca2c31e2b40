"""Inviting a person, and staying with them until they have decided their first card."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Final, TypeVar

import click

from gateway import enrolment, locks, logs, platforms, shell_user
from gateway.cli.signals import unless_signalled
from gateway.home import Home
from gateway.journal import proposals
from gateway.journal.database import GATEWAY
from gateway.journal.opening import open_store
from gateway.journal.store import Store
from gateway.journal.transaction import Transaction
from gateway.runtime import Runtime
from gateway.service import serving
from gateway.sessions import UNFINISHED
from governance.card import summary
from governance.settings import Settings
from governance.visible import visible
from governance.wording import duration

T = TypeVar("T")

POLL_INTERVAL: Final = 0.1


async def invite(home: Home, settings: Settings, names: Sequence[str], *, wait: bool) -> None:
    with closing(open_store(home, settings)) as store:
        with store.transaction() as tx:
            code = enrolment.invite(tx, home, shell_user.account())
        click.echo()
        for name in names:
            click.echo(await _directions(home, settings, name, code))
        click.echo(f"It works once, for {duration(enrolment.LIFETIME)}. Whoever uses it can approve commands here.\n")
        if not wait:
            return
        if not locks.claim(home, GATEWAY):
            click.echo("The running gateway will answer. If its tokens or its profile differ from these, restart it.")
            await _follow(store, home)
            return
        runtime = Runtime(home)
        logs.set_up(store.redactor.mask, logging.WARNING)
        async with serving(runtime, {name: platforms.open_chat(name, runtime.tokens, settings) for name in names}):
            await _follow(store, home)


async def _directions(home: Home, settings: Settings, name: str, code: str) -> str:
    if name != "telegram":
        return (
            f"In {name.title()}, send the bot this direct message:\n\n    {click.style(f'start {code}', bold=True)}\n"
        )
    from adapters.chat.telegram import TelegramChat

    chat = TelegramChat(home.tokens()["TELEGRAM_BOT_TOKEN"], settings.platform(name).base_url)
    try:
        link = f"https://t.me/{visible(await chat.username())}?start={code}"
    finally:
        await chat.close()
    return f"Open this link on your phone, and press Start:\n\n    {click.style(link, bold=True)}\n"


async def _follow(store: Store, home: Home) -> None:
    click.echo(await unless_signalled(_story(store, home), signal.SIGINT, signal.SIGTERM) or "")


async def _story(store: Store, home: Home) -> str:
    # Not before, as only now does a signal end it cleanly.
    click.echo("Waiting. Ctrl-C stops waiting, and `sayso gateway` takes it from there.")
    offer = await _poll(store, lambda tx: _taken_or_over(tx, home))
    if not offer.person:
        return "Nobody used the invitation in time. Run this again for a new one."
    click.echo(f"Enrolled {visible(offer.person)}. A test card is on its way: press Approve.")
    return await _poll(store, lambda tx: _ending(tx, offer.turn_id))


def _taken_or_over(tx: Transaction, home: Home) -> enrolment.Invitation | None:
    offer = enrolment.invitation(tx, home)
    return offer if offer and (offer.person or time.time() >= offer.expires_at) else None


def _ending(tx: Transaction, turn_id: str) -> str | None:
    if tx.value(f"SELECT 1 FROM turns WHERE id = ? AND {UNFINISHED}", turn_id):
        return None
    cards = proposals.select(tx, "turn_id = ? ORDER BY created_at", turn_id)
    return visible(summary(cards[-1])) if cards else "Under this config the test needed no card. The chat says why."


async def _poll(store: Store, look: Callable[[Transaction], T | None]) -> T:
    while True:
        with store.transaction(write=False) as tx:
            if (found := look(tx)) is not None:
                return found
        await asyncio.sleep(POLL_INTERVAL)
