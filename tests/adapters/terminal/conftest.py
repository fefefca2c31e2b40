import pytest

from tests.adapters.terminal.support import Host


@pytest.fixture
async def host(tmp_path, monkeypatch):
    host = Host(tmp_path, monkeypatch)
    yield host
    await host.close()
