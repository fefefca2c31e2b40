import os

import pytest

from gateway.home import TOKEN_VARIABLES


@pytest.fixture(autouse=True)
def no_real_accounts(monkeypatch):
    """A developer's own tokens, home and proxy must never be used by a test."""
    proxies = [name for name in os.environ if name.lower().endswith("_proxy")]
    for name in (*TOKEN_VARIABLES, *proxies, "SAYSO_HOME", "SAYSO_URL", "SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def platform():
    return "telegram"


@pytest.fixture
def journal_database():
    """None for SQLite."""


@pytest.fixture
async def stage(platform, journal_database, tmp_path):
    from tests.stage import Stage
    from tests.standins.messages import MessagesStandIn
    from tests.standins.platforms import standin_for

    async with standin_for(platform) as chat, MessagesStandIn() as model:
        stage = Stage(tmp_path, chat, model, journal_database)
        try:
            yield stage
        finally:
            await stage.stop()
        assert chat.violations == []
        assert model.violations == []
