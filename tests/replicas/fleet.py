"""Replicas of a stage's gateway, each with a home of its own, and a line to the database that can be cut."""

import asyncio
import copy
import shutil
import sys
from contextlib import AsyncExitStack, closing, suppress

import psycopg

from gateway.audit.verify import verify
from gateway.configuration import load
from gateway.home import Home
from gateway.journal.opening import open_store
from tests.stage import eventually, free_port
from tests.standins.messages import terminal

_HOLDER = """
SELECT usename FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database()
AND (classid::bigint << 32 | objid::bigint) = {}
"""


class Fleet:
    """The stage itself runs no gateway, and acts as the people. Each replica logs in under its own name."""

    def __init__(self, stage):
        self.stage, self.replicas = stage, {}

    def add(self, name, *, port=None):
        """A Stage, with a copy of the config as it is now and of the key."""
        stage, database = self.stage, self.stage.postgres
        if not stage.home.chain_key.exists():
            stage.configure()
            stage.query("SELECT 1")
        if not self.rows("SELECT 1 FROM pg_roles WHERE rolname = %s", name):
            database.sql(f"CREATE ROLE {name} SUPERUSER LOGIN")
        replica = self.replicas[name] = copy.copy(stage)
        replica.name, replica.config, replica._running = name, copy.deepcopy(stage.config), AsyncExitStack()
        replica.home, replica.log = Home(stage.home.root.with_name(name)), stage.log.with_name(f"{name}.log")
        replica.home.create()
        shutil.copy(stage.home.chain_key, replica.home.chain_key)
        url = f"postgresql://{name}@{database.host}:{port or database.port}/{database.database}"
        replica.configure(journal={"url": url}, control={"port": free_port()})
        return replica

    async def spawn(self, *names, prelude=""):
        """As real processes, which have joined on return. `prelude` is Python that each runs first."""
        replicas = [self.replicas.get(name) or self.add(name) for name in names]
        for replica in replicas:
            program = f"{prelude}\nfrom gateway.cli.main import main\nmain()"
            with replica.log.open("ab") as log:
                replica.process = await asyncio.create_subprocess_exec(
                    sys.executable, "-c", program, "gateway", env=replica.environment, stdout=log, stderr=log
                )
        await eventually(lambda: set(names) <= set(self.holders("gateway")), f"{names} to join")
        return replicas

    async def stop(self):
        for replica in self.replicas.values():
            await replica.stop()

    def rows(self, sql, *parameters):
        """Without the write lock, which a frozen replica may have."""
        with psycopg.connect(self.stage.postgres.url, autocommit=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def holders(self, lock):
        """Of an advisory lock, given by name or number."""
        key = "hashtextextended(%s, 0)" if isinstance(lock, str) else "%s"
        return [name for (name,) in self.rows(_HOLDER.format(key), lock)]

    @property
    def members(self):
        return {id for (id,) in self.rows("SELECT id FROM procrastinate_workers")}

    def verify(self):
        home = self.stage.home
        with closing(open_store(home, load(home).settings)) as store, store.transaction(write=False) as tx:
            return verify(tx)


class Line:
    """Carries connections to the database. While it is cut, nothing passes and neither end is told."""

    def __init__(self, database):
        self._database, self._whole = database, asyncio.Event()
        self.cut, self.mend = self._whole.clear, self._whole.set

    async def __aenter__(self):
        self.mend()
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self.mend()
        self._server.close()

    async def _connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._database.host, self._database.port)
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with closing(writer), suppress(OSError):
            while (data := await reader.read(65536)) and await self._whole.wait():
                writer.write(data)
            await self._whole.wait()


class Traffic:
    """In each of several chats, someone asks, approves the card, waits for the agent's last word, and asks again."""

    def __init__(self, stage, chats):
        self._stage, self._going = stage, True
        self.ledger = stage.workspace / ".ledger"
        self.ledger.touch()
        self.asked, self.done = [], []

        def agent(request):
            tag = request.text.rpartition("Please do ")[2].strip()
            return "That is over." if request.results else terminal(f"echo {tag} >> {self.ledger}; sleep 0.05")

        stage.model.respond_with(agent)
        self._people = [asyncio.create_task(self._keep_asking()) for _ in range(chats)]

    async def more(self, count):
        goal = len(self.done) + count
        await eventually(lambda: len(self.done) >= goal or any(task.done() for task in self._people), "more turns")

    async def finish(self):
        self._going = False
        await asyncio.gather(*self._people)

    async def _keep_asking(self):
        stage, chat = self._stage, self._stage.chat
        while self._going:
            where, tag = chat.thread(stage.channel), f"job{len(self.asked)}"
            self.asked.append(tag)
            await chat.say(stage.ana, where, f"Please do {tag}")
            await chat.click(stage.bo, await chat.wait_for_card(where), "Approve")
            await chat.wait_for_message(where, "That is over.")
            self.done.append(tag)
