"""The quirks of MySQL's syntax, held against a real server and client."""

from tests.governance.effects.languages import sql_cases as cases


def test_text_that_hides_a_drop_really_drops(mariadb):
    for sql in cases.MYSQL["SQL DROP"]:
        survived = []
        for mode in ("", "NO_BACKSLASH_ESCAPES"):
            mariadb.sql("CREATE OR REPLACE TABLE users (canary int)")
            mariadb.client("--force", f"--init-command=SET sql_mode = '{mode}'", "shop", stdin=sql)
            survived.append(mariadb.client("shop", "-e", "SELECT canary FROM users").returncode == 0)
        assert not all(survived), sql
