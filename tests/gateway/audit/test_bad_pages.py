"""A journal that the disk has spoiled in the middle of a table."""

from contextlib import closing

import pytest

from gateway.configuration import load
from gateway.journal import events
from gateway.journal.database import JournalError
from gateway.journal.opening import open_store

PAGE = 4096


@pytest.fixture
def spoil(stage):
    def fill(tx):
        for number in range(200):
            events.record(tx, events.Kind.STRANGER, "L1", text=f"<{number}>" + "x" * 200)

    def spoil():
        with stage.home.database.open("r+b") as file:
            file.seek(file.read().index(b"<150>") // PAGE * PAGE)
            file.write(b"\xa5" * PAGE)

    stage.configure()
    stage.transact(fill)
    return spoil


async def test_verify_says_so_in_words(sayso, spoil):
    spoil()
    status, output = sayso("audit", "verify")
    assert status == 1 and "state.db cannot be used: database disk image is malformed" in output


async def test_nothing_is_written_once_a_scan_has_met_it(stage, spoil):
    spoil()
    with closing(open_store(stage.home, load(stage.home).settings)) as store:
        with pytest.raises(JournalError), store.transaction(write=False) as tx:
            list(tx.execute("SELECT * FROM events"))
        with pytest.raises(JournalError, match="malformed"), store.transaction() as tx:
            tx.set_note("written")


async def test_it_never_replaces_a_good_backup(sayso, spoil, tmp_path):
    copy = tmp_path / "copy.db"
    assert sayso("backup", copy)[0] == 0
    spoil()
    status, output = sayso("backup", copy, "--force")
    assert status == 1 and "is damaged, so nothing was saved" in output
    assert sayso("audit", "verify", "--db", copy)[0] == 0


async def test_a_value_that_is_not_text_is_called_damage(stage, sayso):
    stage.configure()
    stage.transact(lambda tx: events.record(tx, events.Kind.ATTEMPT, "L2"))
    sayso.edit_database("UPDATE events SET actor = CAST(x'ff' AS TEXT)")
    status, output = sayso("audit", "log")
    assert status == 1 and "A record is damaged" in output
