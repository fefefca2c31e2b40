"""A real PostgreSQL on loopback, in a scratch folder.

Import both fixtures into a test module or conftest: `postgres_server` starts the server, and `postgres` gives each
test an empty database of its own.
"""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import uuid
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pytest

SUPERUSER = "postgres"
NEEDS_A_PASSWORD = "guarded"
"""The one role that is not trusted. A test that wants it creates it."""


@dataclass(frozen=True)
class Postgres:
    port: int
    database: str = "postgres"
    host: str = "127.0.0.1"
    stop: Callable | None = None
    start: Callable | None = None
    """After `stop`, on the same port."""

    @property
    def url(self):
        return f"postgresql://{SUPERUSER}@{self.host}:{self.port}/{self.database}"

    @property
    def env(self):
        """What points libpq programs at this database."""
        return {"PGHOST": self.host, "PGPORT": str(self.port), "PGUSER": SUPERUSER, "PGDATABASE": self.database}

    def psql(self, *arguments, stdin="", env=None):
        environment = {"PATH": os.environ["PATH"], **self.env, **(env or {})}
        command = [str(programs() / "psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", *arguments]
        return subprocess.run(command, input=stdin, env=environment, capture_output=True, text=True, check=False)

    def sql(self, text):
        """Run SQL that must succeed, and return what it prints."""
        result = self.psql(stdin=text)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()


def programs():
    """The folder of the newest server. Debian keeps it off PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    if initdb is None:
        pytest.skip("PostgreSQL is not installed")
    return Path(initdb).resolve().parent


@contextmanager
def running_postgres(*, durable=False):
    """`durable` is for a benchmark: on a disk, and with the server's own settings."""
    binaries = programs()
    # Not under pytest's own temporary folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="sayso-postgres-", dir="/var/tmp" if durable else None) as folder:
        account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

        def run(program, *arguments):
            command = [binaries / program, "-D", f"{folder}/data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, **account)
            assert done.returncode == 0, done.stdout + done.stderr

        run("initdb", "--no-sync", "--auth=trust", f"--username={SUPERUSER}", "--encoding=UTF8", "--locale=C")
        rules = Path(folder, "data/pg_hba.conf")
        rules.write_text(f"host all {NEEDS_A_PASSWORD} all scram-sha-256\n{rules.read_text()}")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = f"-p {port} -h 127.0.0.1 -k {folder}"
        settings += "" if durable else " -c fsync=off -c autovacuum=off -c shared_buffers=16MB"
        start = partial(run, "pg_ctl", "start", "--wait", "--log", f"{folder}/log", "-o", settings)
        start()
        try:
            yield Postgres(port, stop=partial(run, "pg_ctl", "stop", "--wait", "--mode=fast"), start=start)
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")


@pytest.fixture(scope="session")
def postgres_server():
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    name = f"test_{uuid.uuid4().hex}"
    postgres_server.sql(f"CREATE DATABASE {name}")
    yield replace(postgres_server, database=name)
    postgres_server.sql(f"DROP DATABASE {name} WITH (FORCE)")
