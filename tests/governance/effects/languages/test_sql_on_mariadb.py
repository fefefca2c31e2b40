"""The quirks of MySQL's syntax, held against a real server and client."""

import pytest

from governance.effects import Effect, analyze
from tests.governance.effects.languages import sql_cases as cases


def test_text_that_hides_a_drop_really_drops(mariadb):
    for sql in cases.MYSQL["SQL DROP"]:
        survived = []
        for mode in ("", "NO_BACKSLASH_ESCAPES"):
            mariadb.sql("CREATE OR REPLACE TABLE users (canary int)")
            mariadb.client("--force", f"--init-command=SET sql_mode = '{mode}'", "shop", stdin=sql)
            survived.append(mariadb.client("shop", "-e", "SELECT canary FROM users").returncode == 0)
        assert not all(survived), sql


@pytest.mark.parametrize("sql", ["UPDATE .users SET canary = 2", "DELETE 1a FROM users 1a"])
def test_a_change_of_rows_is_one_however_its_table_is_named(sql, mariadb):
    mariadb.sql("CREATE OR REPLACE TABLE users AS SELECT 1 AS canary")
    assert mariadb.client("shop", "-e", sql).returncode == 0
    assert analyze(f"mysql shop -e '{sql}'").effect is Effect.DESTROY
