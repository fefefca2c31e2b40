"""`sayso gateway`: serving the chat platforms until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from adapters.chat.protocol import Chat
from gateway import configuration, locks, logs, platforms
from gateway.home import Home
from gateway.journal.database import GATEWAY
from gateway.runtime import Runtime
from gateway.service import Service, serving
from gateway.terminals import missing_wall
from governance.errors import SaysoError

SWITCH_INTERVAL: Final = 0.0005
"""While one thread computes, each hop to the journal's waits this long. Python's own 5 ms would add up."""
WARM_UP_PATIENCE: Final = 1.0

log = logging.getLogger(__name__)


async def run(home: Home, *, yolo: bool) -> None:
    if not locks.claim(home, GATEWAY) and not configuration.load(home).settings.journal.url:
        raise SaysoError(f"A gateway is already running for {home.root} (process {locks.holder(home, GATEWAY)}).")
    sys.setswitchinterval(SWITCH_INTERVAL)
    runtime = Runtime(home, yolo=yolo)
    logs.set_up(lambda text: runtime.journal.store.redactor.mask(text))
    told_to_stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, told_to_stop.set)
    _say_what_is_missing(runtime)
    async with serving_everything(runtime) as service:
        gc.freeze()
        gc.enable()
        await service.until(told_to_stop)
        log.info("Stopping. Running commands have %d s to finish, and pending proposals stay pending.", service.grace)


@asynccontextmanager
async def serving_everything(runtime: Runtime) -> AsyncIterator[Service]:
    async with serving(runtime, _open_chats(runtime)) as service:
        service.start(_serve_control_plane(service))
        service.start(_warm_up(service))
        yield service


def _open_chats(runtime: Runtime) -> dict[str, Chat]:
    chats = {}
    for name in platforms.configured(runtime.tokens):
        try:
            chats[name] = platforms.open_chat(name, runtime.tokens, runtime.settings)
        except SaysoError as error:
            log.error("%s is off: %s", name, error)
    return chats


def _say_what_is_missing(runtime: Runtime) -> None:
    if not platforms.configured(runtime.tokens):
        log.warning("No chat platform has a token. Run `sayso init`, or put one in %s.", runtime.home.env_file)
    if "ANTHROPIC_API_KEY" not in runtime.tokens:
        log.warning("ANTHROPIC_API_KEY is not set, so the agent cannot answer. /run works without it.")
    if not runtime.settings.people:
        log.warning("`people` is empty, so nobody is served. A direct message to the bot gets the id to add.")
    if runtime.settings.terminal.backend == "local" and (warning := missing_wall(runtime.terminal, runtime.settings)):
        log.warning("%s", warning)


async def _after_the_platforms(service: Service) -> None:
    """What is slow to load waits until they are listening."""
    with suppress(TimeoutError):
        async with asyncio.timeout(WARM_UP_PATIENCE):
            await asyncio.gather(*(listener.ready.wait() for listener in service.listeners.values()))


async def _serve_control_plane(service: Service) -> None:
    await _after_the_platforms(service)
    from gateway.control.server import serve

    await serve(service)


async def _warm_up(service: Service) -> None:
    await _after_the_platforms(service)
    with suppress(SaysoError):  # the first request reports it
        await service.runtime.model.warm_up()
