"""Tables, columns and settings that hold credentials."""

from collections.abc import Iterator
from typing import Final

from governance.effects.languages.sql.dialects import CQL, MYSQL, POSTGRES, SQLITE, Dialect
from governance.effects.languages.sql.tokens import STRING, Token, Tokens, at, find, flatten
from governance.effects.languages.sql.verdicts import CREDENTIALS, Verdict
from governance.effects.languages.vocabulary import vocabulary

_MYSQL_ACCOUNT: Final = """user host plugin account_locked password_expired password_last_changed password_lifetime
    ssl_type max_connections max_user_connections super_priv grant_priv file_priv select_priv is_role"""
# Each table with those of its columns that hold no credential.
_TABLES: Final = {
    POSTGRES.name: {
        "pg_authid": """oid rolname rolsuper rolinherit rolcreaterole rolcreatedb rolcanlogin rolreplication
            rolbypassrls rolconnlimit rolvaliduntil""",
        "pg_shadow": "usename usesysid usecreatedb usesuper userepl usebypassrls valuntil",
        "pg_subscription": "oid subdbid subname subowner subenabled subslotname subsynccommit subpublications",
        "pg_user_mapping": "oid umuser umserver",
        "pg_user_mappings": "umid srvid srvname umuser usename",
        "user_mapping_options": "",
        "_pg_user_mappings": "",
    },
    MYSQL.name: {
        "user": _MYSQL_ACCOUNT,
        "global_priv": "user host",
        "password_history": "user host password_timestamp",
        "servers": "server_name host db username port",
        "slave_master_info": "host port user_name master_log_name master_log_pos channel_name",
    },
    CQL.name: {"roles": "role can_login is_superuser member_of"},
}
# These names are common in other schemas too.
_SCHEMA_OF: Final = {"user": "mysql", "servers": "mysql", "roles": "system_auth"}
_COLUMNS: Final = vocabulary(
    """password passwd rolpassword password_hash password_digest hashed_password encrypted_password salted_hash
    authentication_string api_key api_token secret_key client_secret private_key access_token refresh_token
    decrypted_secret"""
)
_SETTINGS: Final = frozenset({"primary_conninfo", "ssl_passphrase_command", "wsrep_sst_auth", "report_password"})
_SHOWN: Final = frozenset({("create", "user"), ("create", "server"), ("fds", "")})
_CLAUSES: Final = frozenset({"", "where", "order", "group", "limit"})
_PLAIN_WORDS: Final = _CLAUSES | vocabulary(
    """select distinct from by asc desc and or not in is null like true false count concat mysql pg_catalog
    system_auth"""
)
_SOUGHT: Final = _SETTINGS | {table for tables in _TABLES.values() for table in tables}


def exposed(statement: Tokens, dialect: Dialect) -> Iterator[Verdict]:
    """What a query may print of credentials."""
    tokens = flatten(statement)
    tables = _TABLES.get(dialect.name, {})
    checked = set()
    for name in _selected_columns(statement, selecting=False):
        yield CREDENTIALS.because(f"It selects the column {name}.")
    for index, token in enumerate(tokens):
        name = token.name.lstrip("@")
        if name not in _SOUGHT:
            continue
        if name in _SETTINGS:
            yield CREDENTIALS.because(f"The setting {name} can hold a password.")
        elif token.key == STRING and dialect not in (MYSQL, SQLITE):
            continue
        elif name in tables and name not in checked and _is_table(tokens, index):
            checked.add(name)
            if not _harmless_columns(statement, tokens, token, tables[name].split()):
                yield CREDENTIALS.because(f"The table {name} holds passwords or their hashes.")


def _selected_columns(tokens: Tokens, *, selecting: bool) -> Iterator[str]:
    """A FROM or WHERE between brackets does not end the list that the brackets stand in."""
    for index, token in enumerate(tokens):
        if token.key in ("select", "returning", "table"):
            selecting = True
        elif token.key == "where" or (token.key == "from" and at(tokens, index - 1).key != "distinct"):
            selecting = False
        elif token.inner:
            yield from _selected_columns(token.inner, selecting=selecting)
        elif selecting and token.name in _COLUMNS and token.key != STRING:
            yield token.name


def shown(statement: Tokens) -> Iterator[Verdict]:
    """What a SHOW may print of credentials."""
    subject = (at(statement, 1).name, at(statement, 2).name)
    if subject in _SHOWN or any(token.name in _SETTINGS for token in statement):
        yield CREDENTIALS.because("What it shows can hold a password or its hash.")


def _is_table(tokens: Tokens, index: int) -> bool:
    if (schema := _SCHEMA_OF.get(tokens[index].name)) is None:
        return True
    before = at(tokens, index - 1).key
    if before == ".":
        return at(tokens, index - 2).name == schema
    # The session may have started in that schema.
    if before == "(" or before == ",":
        clauses = (token.key for token in reversed(tokens[max(0, index - 200) : index]))
        return next((key for key in clauses if key in ("select", "from", "where", "by")), "from") == "from"
    return before in ("from", "join", "straight_join", "table")


def _harmless_columns(statement: Tokens, tokens: Tokens, table: Token, columns: list[str]) -> bool:
    """Only a plain SELECT from that one table counts: an alias or a join could stand for the whole row."""
    after_from = statement[find(statement, ("from",)) + 1 :]
    relation = after_from[: find(after_from, _CLAUSES)]
    if statement[0].key != "select" or not relation or relation[-1] != table:
        return False
    if [token.key for token in relation[1:-1]] != ["."] and len(relation) != 1:
        return False
    for index, token in enumerate(tokens):
        if token.key == "*" and (at(tokens, index - 2).key, at(tokens, index - 1).key) != ("count", "("):
            return False
        is_name = token.name and (token.key != STRING or token.name in _COLUMNS)
        if is_name and token != table and token.name not in columns and token.key not in _PLAIN_WORDS:
            return False
    return sum(token.key in ("select", "from") for token in tokens) == 2
