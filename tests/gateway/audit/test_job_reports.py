"""A job's files last as long as its records."""

import pytest

from gateway.configuration import load
from gateway.trust import upkeep


@pytest.fixture
async def kept(stage):
    """Runs a job at L2 and one at L3. Returns a function that lists the jobs whose file is still there."""
    job = {"schedule": "0 0 1 1 *", "prompt": "Check the errors."}
    stage.model.respond_with(lambda request: "All is well.")
    await stage.start(
        channels={"ops": {"trust": "L3"}}, cron=[job | {"name": "brief"}, job | {"name": "long", "deliver": "ops"}]
    )
    for name in ("brief", "long"):
        assert (await stage.sayso("cron", "run", name))[0] == 0
    await stage.quiet()
    await stage.stop()
    stage.configure(channels={"ops": {"trust": "L2"}}, cron=[])
    return lambda: sorted(file.parent.name for file in stage.home.cron_output.glob("*/*Z-L?.md"))


async def test_prune_goes_by_the_level_of_the_run_and_leaves_other_files(stage, sayso, kept, pass_days):
    (own := stage.home.cron_output / "brief" / "2020-01-01 notes.md").touch()
    pass_days(89)
    sayso("audit", "prune")
    pass_days(2)
    assert "job reports (1)" in sayso("audit", "prune", "--dry-run")[1] and kept() == ["brief", "long"]
    assert "job reports (1)" in sayso("audit", "prune")[1] and kept() == ["long"]
    pass_days(275)
    sayso("audit", "prune")
    assert kept() == [] and own.exists()


async def test_a_gateway_prunes_its_own_even_if_another_replica_pruned_the_journal(stage, kept, pass_days):
    pass_days(91)
    stage.transact(lambda tx: tx.set_note("upkeep"))
    upkeep.attend(stage.home, load(stage.home).settings)
    assert kept() == ["long"]
