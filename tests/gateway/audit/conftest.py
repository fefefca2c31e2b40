import json
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from gateway.cli.group import sayso as command_line
from gateway.configuration import load
from gateway.journal.opening import open_store
from gateway.journal.retention import DAY
from governance.errors import SaysoError
from tests.standins.postgres import postgres, postgres_server  # noqa: F401


class Sayso:
    """The command line, in this process, so that it is quick and follows the test's clock."""

    def __init__(self, home):
        self.home = home

    def __call__(self, *arguments):
        result = CliRunner().invoke(command_line, list(map(str, arguments)), env={"SAYSO_HOME": str(self.home.root)})
        if isinstance(result.exception, SaysoError):
            return 1, str(result.exception)
        if result.exception and not isinstance(result.exception, SystemExit):
            raise result.exception
        return min(result.exit_code, 1), result.output

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json")[1])

    def level(self, channel="ops"):
        return self.json("trust", "report", channel)[0]["level"]

    def edit_database(self, *statements):
        """As someone who can write the file, and has no key."""
        with closing(open_store(self.home, load(self.home).settings)) as store, store.transaction() as tx:
            for statement in statements:
                tx.execute(statement)


@pytest.fixture
def journal_database(request):
    """SQLite, unless the test is marked `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return None
    pytest.importorskip("procrastinate", reason="needs the `postgres` extra")
    return request.getfixturevalue("postgres")


@pytest.fixture
def sayso(stage):
    return Sayso(stage.home)


@pytest.fixture
def pass_days(stage, monkeypatch):
    def step(days):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + days * DAY)

    return step


@pytest.fixture
def decide(stage):
    """Have the agent propose a command in `ops`, and someone click."""

    async def decide(command, label="Approve", by=None, where=None):
        card = await stage.propose(command, where=where)
        await stage.click(by or stage.bo, card, label)
        return card

    return decide
