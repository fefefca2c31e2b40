import pytest

from tests.standins.postgres import postgres, postgres_server  # noqa: F401


@pytest.fixture(autouse=True)
def the_extra():
    pytest.importorskip("procrastinate", reason="needs the `postgres` extra")


@pytest.fixture
def journal_database(postgres):  # noqa: F811
    return postgres


@pytest.fixture
async def fleet(stage):
    from tests.replicas.fleet import Fleet

    fleet = Fleet(stage)
    try:
        yield fleet
    finally:
        await fleet.stop()
        for log in stage.log.parent.glob("*.log"):
            print(f"--- {log.name}\n{log.read_text()[-6000:]}")
