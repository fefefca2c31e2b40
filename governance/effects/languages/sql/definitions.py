"""CREATE and ALTER, some forms of which lose data or run code."""

from collections.abc import Iterator
from typing import Final

from governance.effects.languages.sql import verdicts
from governance.effects.languages.sql.conditions import Conditions
from governance.effects.languages.sql.dialects import CLICKHOUSE, Dialect
from governance.effects.languages.sql.tokens import Tokens, at, find
from governance.effects.languages.sql.verdicts import Verdict

_ACCOUNTS: Final = frozenset({"role", "user", "group", "policy", "default"})
_PARTS_WITHOUT_DATA: Final = frozenset({"constraint", "default", "not", "identity", "expression", "check", "foreign"})
_OWN_DATA: Final = frozenset({"table", "database", "schema"})


def verdicts_of(tokens: Tokens, text: str, dialect: Dialect) -> Iterator[Verdict]:
    replaces = (at(tokens, 1).key, at(tokens, 2).key) == ("or", "replace")
    kind = at(tokens, 3 if replaces else 1).key
    if kind in _ACCOUNTS:
        yield verdicts.PRIVILEGES
    elif tokens[0].key == "create":
        if replaces and kind in _OWN_DATA:
            yield verdicts.DROP.because("Drops what already has that name.")
        elif kind in ("event", "language") or find(tokens, ("soname",)) < len(tokens):
            yield verdicts.PROCEDURE
        else:
            yield verdicts.CREATE
    elif kind == "system":
        setting = at(tokens, 3).name
        yield verdicts.PROGRAM if setting.endswith(("_command", "_libraries", "_library")) else verdicts.SERVER
    else:
        yield from list(_losses(tokens, text, dialect)) or [verdicts.ALTER]


def _losses(tokens: Tokens, text: str, dialect: Dialect) -> Iterator[Verdict]:
    for index, token in enumerate(tokens):
        following = at(tokens, index + 1).key
        if token.key == "drop" and following not in _PARTS_WITHOUT_DATA:
            yield verdicts.DROP
        elif token.key in ("truncate", "discard", "clear") and following in ("partition", "tablespace", "column"):
            yield verdicts.TRUNCATE
    if dialect is CLICKHOUSE and (verb := at(tokens, find(tokens, ("delete", "update"))).key):
        limited, whole = verdicts.OF_ROWS[verb]
        yield limited if Conditions(text, dialect).narrow(tokens[find(tokens, ("where",)) + 1 :]) else whole
