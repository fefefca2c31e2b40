"""Keeping one platform listening, whatever the others do."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NoReturn

from adapters.chat.protocol import Arrival, Chat, Incoming, Post
from gateway import locks
from gateway.inbox.receive import begin_hearing, last_heard, receive
from gateway.journal.database import JournalError, Sidelined
from gateway.platforms import TOKENS
from gateway.replicas.crew import Crew
from gateway.runtime import Runtime
from gateway.waker import wind_down
from governance.chat_commands import COMMANDS
from governance.document import paragraph
from governance.errors import SaysoError

LISTENS_EVERYWHERE: Final = frozenset({"slack"})
"""It gives each event to one of its connections. Telegram allows one poller, and Discord would tell them all."""
FIRST_BACKOFF: Final = 0.25
LONGEST_BACKOFF: Final = 15.0
DISCORD_BACKOFF: Final = 120.0
"""Discord resets a token that connects over 1,000 times a day."""
HEALTHY_RUN: Final = 300.0
APOLOGY_INTERVAL: Final = 300.0

log = logging.getLogger(__name__)


class Listener:
    def __init__(self, runtime: Runtime, chat: Chat, crew: Crew) -> None:
        self._runtime, self._chat, self._crew = runtime, chat, crew
        self._apologised: dict[str, float] = {}
        self._takes_turns = runtime.journal.store.database.shared and chat.name in TOKENS.keys() - LISTENS_EVERYWHERE
        self.ready = asyncio.Event()
        self.problem = ""

    async def run(self) -> NoReturn:
        """A replica that cannot reach the platform lets go while it backs off, so that another may try."""
        name = self._chat.name
        backoff, longest = FIRST_BACKOFF, DISCORD_BACKOFF if name == "discord" else LONGEST_BACKOFF
        while True:
            began = time.monotonic()
            try:
                await self._crew.hold(f"listen:{name}", self._listen, exclusive=name not in LISTENS_EVERYWHERE)
                backoff = FIRST_BACKOFF
            except Exception as error:
                self.problem = str(error) or type(error).__name__
                log.error("%s: %s", self._chat.name, self.problem, exc_info=not isinstance(error, SaysoError))
            self.ready.clear()
            backoff = FIRST_BACKOFF if time.monotonic() - began > HEALTHY_RUN else min(backoff * 2, longest)
            await asyncio.sleep(backoff)

    async def is_relieved(self) -> bool:
        """Whether this replica is not listening because another one is."""
        if self.ready.is_set() or not self._takes_turns:
            return False
        return await self._runtime.journal.read(locks.is_served, self._runtime.home, f"hearing:{self._chat.name}")

    async def _listen(self) -> None:
        menu = {name: does for name, (_, does) in COMMANDS.items()}
        journal, name = self._runtime.journal, self._chat.name
        # Only the first start writes, so that people are still heard, and told why, while the journal is locked.
        since = await journal.read(last_heard, name) or await journal.write(begin_hearing, name)
        signs = [asyncio.create_task(self._show_the_others())] if self._takes_turns else []
        try:
            await self._chat.listen(self._receive, commands=menu, since=since, on_ready=self._on_ready)
        finally:
            await wind_down(signs, 0)

    async def _show_the_others(self) -> NoReturn:
        """The lock for listening will not do, as a replica also holds it while it fails to connect."""
        await self.ready.wait()
        while True:
            await self._crew.hold(f"hearing:{self._chat.name}", _wait_for_ever)

    def _on_ready(self) -> None:
        self.problem = ""
        self.ready.set()
        log.info("%s: listening", self._chat.name)

    async def _receive(self, batch: Sequence[Incoming]) -> None:
        try:
            await receive(self._runtime, batch)
        except JournalError as error:
            if not isinstance(error, Sidelined):  # another replica will get it
                await self._apologise(batch, error)
            raise

    async def _apologise(self, batch: Sequence[Incoming], error: JournalError) -> None:
        """The one message that skips the outbox, which is in the journal."""
        now, cause = time.monotonic(), error.__cause__ or "it is unavailable"
        post = Post((paragraph(f"My journal cannot be written ({cause}), so nothing runs or is approved for now."),))
        for item in batch:
            if not isinstance(item, Arrival) or self._runtime.settings.person(item.account) is None:
                continue
            if now >= self._apologised.get(item.place.chat, 0):
                self._apologised[item.place.chat] = now + APOLOGY_INTERVAL
                with suppress(SaysoError):
                    await self._chat.send(item.place, post, key=f"sorry{int(time.time())}", retry=False)


async def _wait_for_ever() -> None:
    await asyncio.Event().wait()
