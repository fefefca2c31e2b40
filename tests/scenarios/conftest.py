import os
import time

import pytest

from tests.standins.platforms import PLATFORMS, standin_for
from tests.standins.postgres import postgres, postgres_server  # noqa: F401


@pytest.fixture(params=PLATFORMS)
def platform(request):
    """Every scenario runs on every platform, unless it is marked `any_platform`."""
    return request.param


@pytest.fixture(params=["sqlite", "postgres"])
def journal_database(request):
    """Every scenario runs on both, unless it is marked `sqlite_only`."""
    if request.param == "sqlite":
        return None
    pytest.importorskip("procrastinate", reason="needs the `postgres` extra")
    return request.getfixturevalue("postgres")


def pytest_collection_modifyitems(items):
    """PostgreSQL gets one platform, or all of them with SAYSO_TEST_EVERYTHING=1."""

    def is_spare(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return given.get("journal_database") == "postgres" and given.get("platform", "telegram") != "telegram"

    if not os.environ.get("SAYSO_TEST_EVERYTHING"):
        items[:] = [item for item in items if not is_spare(item)]


@pytest.fixture
def pass_time(stage, monkeypatch):
    """Step this process's wall clock forward, and wait for what falls due."""

    async def step(seconds, *, wait=True):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)
        if stage.postgres:  # the server's clock cannot be stepped
            sooner = "UPDATE procrastinate_jobs SET scheduled_at = scheduled_at - ? * interval '1 second'"
            stage.transact(lambda tx: tx.execute(sooner, seconds))
        if stage.service:
            stage.service.runtime.journal.signal_all()
        if stage.service and wait:
            await stage.quiet()

    return step


@pytest.fixture
async def other(stage, platform):
    """A second platform, where `other.ana` and `other.bo` are the same people, and `other.security` is a channel."""
    async with standin_for(PLATFORMS[PLATFORMS.index(platform) - 1]) as other:
        other.ana, other.bo, other.security = other.user("ana"), other.user("bo"), other.group()
        stage.tokens |= other.env
        for user in (other.ana, other.bo):
            stage.config["people"][user.name].append(user.account)
        stage.config["platforms"][other.name] = {**other.config, "max_per_second": 1000}
        stage.config["channels"]["security"] = {"id": other.security.channel_id, "trust": "L2"}
        yield other
        await stage.stop()
    assert other.violations == []
