"""An adapter that listens to its stand-in, as the gateway would."""

import asyncio
import contextlib
import itertools

from adapters.chat.protocol import Post, RetryLater
from governance.document import Button, paragraph
from tests.standins.server import Changes

COMMANDS = {"approve": "Approve a proposal", "run": "Run a command", "status": "Show what is going on"}
BUTTONS = (Button("Approve", "once:k3f9", "yes"), Button("Deny", "deny:k3f9", "danger"))
_keys = itertools.count(1)


class Listener:
    def __init__(self, standin):
        self.standin = standin
        self.adapter = standin.adapter()
        self.arrivals = []
        self.journal_open = asyncio.Event()
        """Clear it to keep `receive` from returning."""
        self.journal_open.set()
        self._changes = Changes()
        self._ready = False
        self._taken = 0
        self._task = None

    async def start(self, since=None):
        self._task = asyncio.create_task(self._serve(since))
        self._task.add_done_callback(lambda task: self._changes.notify())
        await self._expect(lambda: self._ready, "the adapter is not ready")
        await self.standin.wait_until_listening()
        return self

    async def stop(self):
        if self._task:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task
        await self.adapter.close()

    async def next(self):
        """The next arrival, leaving out repeats as the journal would."""
        await self._expect(lambda: len(self._distinct()) > self._taken, "nothing more has arrived")
        self._taken += 1
        return self._distinct()[self._taken - 1]

    async def take(self, count):
        return [await self.next() for _ in range(count)]

    async def wait_for_arrivals(self, count):
        await self._expect(lambda: len(self.arrivals) >= count, f"fewer than {count} have arrived")

    async def post(self, conversation, *blocks, buttons=()):
        """Send a message, and return it as people see it."""
        post = Post(tuple(paragraph(block) if isinstance(block, str) else block for block in blocks), buttons)
        message_id = await self.adapter.send(conversation.place, post, key=f"key-{next(_keys)}", retry=False)
        return next(message for message in conversation.messages if message.id == message_id)

    def _distinct(self):
        return list({getattr(arrival, "key", arrival): arrival for arrival in self.arrivals}.values())

    async def _expect(self, condition, problem):
        def explain():
            return f"{problem}: {self.arrivals}. Violations: {self.standin.violations}"

        await self._changes.expect(lambda: condition() or (self._task.done() and self._task.result()), explain)

    async def _serve(self, since):
        while True:
            with contextlib.suppress(RetryLater):
                await self.adapter.listen(self._receive, commands=COMMANDS, since=since, on_ready=self._on_ready)
            await asyncio.sleep(0.02)

    def _on_ready(self):
        self._ready = True
        self._changes.notify()

    async def _receive(self, arrivals):
        self.arrivals += arrivals
        self._changes.notify()
        await self.journal_open.wait()
