"""The journal on PostgreSQL: its fence, its key and its password."""

import subprocess
import sys
from contextlib import closing
from urllib.parse import quote

import pytest

pytest.importorskip("procrastinate", reason="needs the `postgres` extra")

from gateway.configuration import load
from gateway.journal import postgres as database_module
from gateway.journal import queue
from gateway.journal.database import JournalError, Sidelined
from gateway.journal.opening import open_store, reach
from tests.standins.postgres import NEEDS_A_PASSWORD

PASSWORD = "tr0ub4dor@and/three"


@pytest.fixture
def store(stage):
    stage.configure()
    with closing(open_store(stage.home, load(stage.home).settings)) as store:
        yield store


@pytest.fixture
def guarded_url(postgres):
    """Without its password, for a role that owns the database and has no other rights."""
    role = NEEDS_A_PASSWORD
    if not postgres.sql(f"SELECT 1 FROM pg_roles WHERE rolname = '{role}'"):
        postgres.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    postgres.sql(f"ALTER DATABASE {postgres.database} OWNER TO {role}")
    return f"postgresql://{role}@{postgres.host}:{postgres.port}/{postgres.database}"


def test_a_replica_that_was_struck_off_writes_nothing(store, postgres):
    store.database.member = int(postgres.sql(queue.REGISTER))
    with store.transaction() as tx:
        tx.set_note("early")
    postgres.sql("SELECT procrastinate_prune_stalled_workers_v1(0)")
    with pytest.raises(Sidelined), store.transaction() as tx:
        tx.set_note("late")
    assert postgres.sql("SELECT key FROM notes WHERE key IN ('early', 'late')") == "early"


def test_a_commit_that_is_heard_of_after_the_takeover_is_not_acted_on(store, postgres, monkeypatch):
    monkeypatch.setattr(database_module, "SLOW_COMMIT", 0)
    store.database.member = int(postgres.sql(queue.REGISTER))
    with pytest.raises(Sidelined), store.transaction():
        postgres.sql("SELECT procrastinate_prune_stalled_workers_v1(0)")


def test_a_job_is_queued_with_its_cause_or_not_at_all_and_only_turns_are_locked(store, postgres):
    with pytest.raises(ZeroDivisionError), store.transaction() as tx:
        tx.wake("advance", "undone")
        raise ZeroDivisionError
    with store.transaction() as tx:
        tx.wake("advance", "turn")
        tx.wake("clock", "card", at=tx.now + 60)
    jobs = postgres.sql("SELECT task_name, lock, scheduled_at > now() FROM procrastinate_jobs ORDER BY id")
    assert jobs.splitlines() == ["advance|advance:turn|", "clock||t"]


async def test_a_turn_that_is_to_wake_later_can_be_woken_now_and_still_wakes_then(stage):
    command, runs = stage.counted()
    await stage.start()
    card = await stage.run(command)
    turn = stage.proposals[0].turn_id
    stage.transact(lambda tx: tx.wake("advance", turn, at=tx.now + 3600))
    await stage.click(stage.bo, card, "Approve")
    assert runs() == 1

    numbered = int(stage.postgres.sql("SELECT last_value FROM procrastinate_jobs_id_seq"))
    stage.postgres.sql("UPDATE procrastinate_jobs SET scheduled_at = now() WHERE task_name = 'advance'")
    await stage.quiet()
    assert stage.query("SELECT last_value FROM procrastinate_jobs_id_seq") == [(numbered + 1,)]


@pytest.mark.parametrize(("key", "complaint"), [("ab" * 32, "is not the key"), (None, "cannot be read")])
async def test_a_replica_with_another_key_or_none_does_not_start(fleet, key, complaint):
    replica = fleet.add("first")
    replica.home.chain_key.write_text(key) if key else replica.home.chain_key.unlink()
    status, output = await replica.sayso("gateway")
    assert (status, complaint in output, "Traceback" in output) == (1, True, False)
    assert fleet.rows("SELECT COUNT(*) FROM chain") == [(0,)]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://nobody:tr0ub4dor@{server}/nothing",
        "postgresql://{server}/nothing?password=tr0ub4dor",
        "postgresql://nobody:x@tr0ub4dor@{server}/nothing",
        "postgresql://nobody:tr0ub4dor/x@{server}/nothing",
        "postgresql://nobody:tr0ub4dor%zz@{server}/nothing",
        "postgresql://nobody:tr0ub4dor x@{server}/nothing",
        "nobody:tr0ub4dor@{server}/nothing",
    ],
)
def test_no_error_shows_the_password(stage, postgres, url):
    with pytest.raises(JournalError) as caught:
        reach(stage.home, url.format(server=f"{postgres.host}:{postgres.port}"))
    assert "tr0ub4dor" not in str(caught.value)
    assert caught.value.__cause__ is None and caught.value.__suppress_context__


def test_the_variables_that_point_commands_at_production_do_not_steer_the_journal(stage, guarded_url, monkeypatch):
    theirs = {"PGHOSTADDR": "127.0.0.9", "PGTARGETSESSIONATTRS": "standby", "PGDATABASE": "postgres"}
    for name, value in (theirs | {"PGPASSWORD": PASSWORD}).items():
        monkeypatch.setenv(name, value)
    with pytest.raises(JournalError, match="no password supplied"):
        reach(stage.home, guarded_url)
    monkeypatch.setenv("SAYSO_JOURNAL_PASSWORD", PASSWORD)
    reach(stage.home, guarded_url).close()
    with pytest.raises(JournalError, match=f'database "{NEEDS_A_PASSWORD}" does not exist'):
        reach(stage.home, guarded_url.rpartition("/")[0])


@pytest.mark.parametrize("place", ["environment", "address"])
async def test_the_password_reaches_the_server_and_no_command_log_or_record(stage, guarded_url, monkeypatch, place):
    if place == "address":
        guarded_url = guarded_url.replace("@", f":{quote(PASSWORD, safe='')}@")
    else:
        monkeypatch.setenv("SAYSO_JOURNAL_PASSWORD", PASSWORD)
    (stage.workspace / "notes").write_text(f"it is {PASSWORD}\n")
    await stage.start(journal={"url": guarded_url})
    await stage.click(stage.bo, await stage.run("env > .environment; cat notes"), "Approve")
    assert "it is " in stage.ops.text
    kept = [(stage.workspace / ".environment").read_text(), stage.ops.text, repr(stage.query("SELECT * FROM messages"))]
    assert "tr0ub4dor" not in "".join(kept)


def test_sqlite_imports_nothing_of_the_extra(tmp_path):
    program = f"""
import asyncio, pathlib, sys
from gateway import daemon, home, runtime, service
async def serve():
    async with service.serving(runtime.Runtime(home.Home(pathlib.Path({str(tmp_path / "home")!r}))), {{}}):
        await asyncio.sleep(0.05)
asyncio.run(serve())
print([name for name in sys.modules if name.startswith(("psycopg", "procrastinate"))])
"""
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.yaml").write_text(f"terminal: {{cwd: {tmp_path / 'workspace'}}}")
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
