"""The calls and locks inside a statement."""

from collections.abc import Iterator
from typing import Final

from governance.effects.languages.sql import functions, verdicts
from governance.effects.languages.sql.dialects import MYSQL, POSTGRES, SQLITE, Dialect
from governance.effects.languages.sql.tokens import STRING, Tokens, at
from governance.effects.languages.sql.verdicts import Verdict

_CLAUSE_WORDS: Final = frozenset({"into", "for", "lock", "parallel"})
_LOCKS: Final = frozenset({"update", "share", "no", "key"})
# In SQLite these can be named as tables, with no bracket.
_ACTING_TABLES: Final = frozenset({"pragma_optimize", "fsdir", "zipfile"})


def actions(tokens: Tokens, dialect: Dialect, *, strict: bool) -> Iterator[Verdict]:
    """What these tokens do besides reading, outside brackets. Unless `strict`, only known actions count."""
    for index, token in enumerate(tokens):
        if token.key == "(":
            if index and (name := tokens[index - 1].name):
                if name in functions.ACTING:
                    yield functions.ACTING[name]
                elif strict and not _harmless_bracket(tokens, index, dialect):
                    yield verdicts.FUNCTION.because(f"The gate does not know what {name}() does.")
        elif token.name in functions.ACTING and at(tokens, index + 1).key != "(":
            # PostgreSQL reads `(pid).f` as `f(pid)`, and MariaDB `s.nextval` as `nextval(s)`.
            if at(tokens, index - 1).key == "." or (dialect is SQLITE and token.name in _ACTING_TABLES):
                yield functions.ACTING[token.name]
        elif token.key == "value" and (at(tokens, index - 1).key, at(tokens, index + 1).key) == ("next", "for"):
            yield verdicts.SEQUENCE


def clauses(query: Tokens, dialect: Dialect) -> Iterator[Verdict]:
    """The clauses that make a query more than a read."""
    for index, token in enumerate(query):
        if token.key not in _CLAUSE_WORDS:
            continue
        following = at(query, index + 1).key
        if token.key == "into":
            if following in ("outfile", "dumpfile"):
                yield verdicts.WRITE_FILE
            elif dialect is not MYSQL or not following.startswith("@"):
                yield verdicts.CREATE.because("SELECT INTO creates a table.")
        elif (token.key == "for" and following in _LOCKS) or (token.key, following) == ("lock", "in"):
            yield verdicts.LOCK
        elif (token.key, following) == ("parallel", "with"):
            yield verdicts.UNCLEAR.because("PARALLEL WITH runs a second statement.")


def _harmless_bracket(tokens: Tokens, index: int, dialect: Dialect) -> bool:
    callee, before = tokens[index - 1], at(tokens, index - 2)
    if before.key == ".":
        schema = at(tokens, index - 3).name or "?"
        qualified = at(tokens, index - 4).key == "."
        return not qualified and functions.only_reads(callee.name, schema, dialect)
    if callee.key != callee.name:
        # Quoted, `"coalesce"(…)` or `"NOW"()` is somebody's own function.
        return before.key == "as" or (callee.key == STRING and dialect is POSTGRES)
    if before.key in ("as", "ordinality") or functions.only_reads(callee.name, "", dialect):
        return True
    if callee.key == "operator":
        return dialect is POSTGRES and at(tokens[index].inner, 0).key == "pg_catalog"
    # An alias that names its columns: `generate_series(1, 3) g(i)`.
    is_alias = before.key == "(" and at(tokens, index - 3).key not in ("on", "operator", "top")
    return is_alias and all(token.name or token.key == "," for token in tokens[index].inner)
