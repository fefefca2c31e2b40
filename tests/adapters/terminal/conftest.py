import pytest

from tests.adapters.terminal.support import Host
from tests.standins import netns
from tests.standins.daytona_api import API_KEY, DaytonaApi
from tests.standins.dockerd import IMAGE, dockerd
from tests.standins.postgres import postgres, postgres_server  # noqa: F401
from tests.standins.sshd import sshd


@pytest.fixture
async def host(tmp_path, monkeypatch):
    host = Host(tmp_path, monkeypatch)
    yield host
    await host.close()


@pytest.fixture(scope="session")
def ssh_server(tmp_path_factory):
    with sshd(tmp_path_factory.mktemp("sshd")) as settings:
        yield settings


@pytest.fixture(scope="session")
def docker_engine():
    with dockerd() as address:
        yield address


@pytest.fixture
def local_settings():
    return {}


@pytest.fixture
def ssh_settings(ssh_server, host):
    return {"backend": "ssh", "ssh": {**ssh_server, "cwd": str(host.workspace)}}


@pytest.fixture
def docker_settings(docker_engine, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", docker_engine)
    monkeypatch.delenv("DOCKER_CONTEXT", raising=False)
    return {"backend": "docker", "docker": {"image": IMAGE}}


@pytest.fixture
async def modal_service(host, monkeypatch):
    netns.require_loopback_only()
    from tests.standins.modal_api import TOKEN_ID, TOKEN_SECRET, ModalApi

    host.home.mkdir()
    (host.home / ".env").write_text(f"MODAL_TOKEN_ID={TOKEN_ID}\nMODAL_TOKEN_SECRET={TOKEN_SECRET}\n")
    async with ModalApi().serving() as service:
        monkeypatch.setenv("MODAL_SERVER_URL", service.url)
        yield service
        await host.close()


@pytest.fixture
async def daytona_service(host, monkeypatch):
    netns.require_loopback_only()
    host.home.mkdir()
    (host.home / ".env").write_text(f"DAYTONA_API_KEY={API_KEY}\n")
    async with DaytonaApi().serving() as service:
        monkeypatch.setenv("DAYTONA_V2_API_URL", service.url)
        yield service
        await host.close()


@pytest.fixture
def modal_settings(modal_service):
    return {"backend": "modal"}


@pytest.fixture
def daytona_settings(daytona_service):
    return {"backend": "daytona"}
