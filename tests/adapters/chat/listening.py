"""An adapter that listens to a stand-in for the length of a test."""

import asyncio
from contextlib import asynccontextmanager

COMMANDS = {"approve": "Approve a proposal", "run": "Run a command", "status": "Show the status"}


class Inbox:
    def __init__(self, standin):
        self.standin = standin
        self.arrivals = {}
        self.sessions = 0
        self.task = None

    async def receive(self, batch):
        self.arrivals.update({arrival.key: arrival for arrival in batch})
        self.standin.changes.notify()

    def ready(self):
        self.sessions += 1
        self.standin.changes.notify()

    async def get(self, count):
        """All that has arrived, each thing once, when there are at least `count`."""
        await self.standin.wait_for(lambda: len(self.arrivals) >= count or self.task.done(), f"{count} arrivals")
        if self.task.done():
            self.task.result()
        return list(self.arrivals.values())


@asynccontextmanager
async def listening(standin, chat, *, since=None, commands=COMMANDS):
    inbox = Inbox(standin)
    inbox.task = asyncio.create_task(chat.listen(inbox.receive, commands=commands, since=since, on_ready=inbox.ready))
    inbox.task.add_done_callback(lambda _: standin.changes.notify())
    try:
        await standin.wait_for(lambda: inbox.sessions or inbox.task.done(), "the adapter to be ready")
        await inbox.get(0)
        yield inbox
    finally:
        inbox.task.cancel()
        await asyncio.gather(inbox.task, return_exceptions=True)
        await standin.wait_for(lambda: not standin.listening, "the adapter to hang up")
