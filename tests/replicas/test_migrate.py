"""`sayso journal migrate`."""

import pytest

from tests.stage import id_of


@pytest.fixture
def journal_database():
    """These start on SQLite."""


def contents(stage):
    tables = ("chain", "events", "messages", "sessions", "turns", "calls", "proposals", "cards", "inbox")
    return {table: sorted(stage.query(f"SELECT * FROM {table}")) for table in tables}


async def test_everything_moves_and_pending_proposals_keep_their_cards_and_deadlines(stage, postgres):
    (command, runs), (brief, brief_runs) = stage.counted(), stage.counted("brief")
    await stage.start(approvals={"timeout": 4}, channels={"ops": {"approvals": {"timeout": 3600}}})
    card = await stage.propose(f"TOKEN=ghp_{'a1B2' * 9}; {command}")
    expiring = await stage.run(brief, where=stage.direct)
    await stage.stop()
    before = contents(stage)

    status, output = await stage.sayso("journal", "migrate", postgres.url)
    assert (status, f"Copied {len(before['chain'])} records" in output) == (0, True), output
    status, output = await stage.sayso("gateway")
    assert (status, "has been moved" in output) == (1, True)

    stage.postgres = postgres
    stage.configure(journal={"url": postgres.url})
    assert contents(stage) == before
    await stage.start()
    await stage.chat.wait_for_edit(expiring, "Expired")
    await stage.click(stage.bo, card, "Approve")
    assert (runs(), brief_runs()) == (1, 0)
    assert "Carrying on." in stage.ops.text
    assert (await stage.sayso("audit", "verify"))[0] == 0


async def test_nothing_moves_from_a_journal_in_use_or_damaged_or_into_a_database_that_holds_anything(stage, postgres):
    async def refusal():
        status, output = await stage.sayso("journal", "migrate", postgres.url)
        assert status == 1
        return output

    await stage.spawn()
    await stage.run("touch .marker")
    assert "Stop the gateway" in await refusal()
    await stage.kill()

    postgres.sql("CREATE TABLE orders (id integer)")
    assert "is not empty" in await refusal()
    postgres.sql("DROP TABLE orders")

    stage.transact(lambda tx: tx.execute("UPDATE events SET actor = 'eve' WHERE kind = 'proposed'"))
    assert "does not verify" in await refusal()
    assert postgres.sql("SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'") == "0"
    assert len(stage.proposals) == 1


async def test_setting_the_address_first_leaves_nothing_behind_and_the_journal_can_still_be_moved(stage, postgres):
    await stage.start()
    card = await stage.run("touch .marker")
    await stage.stop()
    stage.configure(journal={"url": postgres.url})

    status, output = await stage.sayso("approvals", "list")
    assert (status, "sayso journal migrate" in output) == (1, True)
    assert (await stage.sayso("journal", "migrate", postgres.url))[0] == 0
    assert [proposal.id for proposal in stage.proposals] == [id_of(card)]
