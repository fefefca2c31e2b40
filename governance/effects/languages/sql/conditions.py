"""Whether a WHERE really limits the rows, or is only there for show."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from governance.effects.languages.sql.dialects import MYSQL, Dialect
from governance.effects.languages.sql.tokens import NUMBER, QUOTED_NAME, STRING, Tokens, at, find, flatten, source
from governance.effects.languages.vocabulary import vocabulary

AFTER_WHERE: Final = frozenset({"returning", "order", "limit", "group", "settings", "union"})

_COMPARISONS: Final = vocabulary("= == <> != < > <= >= <=> is in like ilike glob between ~ regexp rlike")
_OPPOSITES: Final = {"<>": "=", "!=": "=", ">=": "<", "<=": ">"}
_NOT_COLUMNS: Final = _COMPARISONS | vocabulary(
    """true false null unknown not and or any all some as case when then else end distinct from escape interval array
    isnull notnull current_date current_time current_timestamp localtime localtimestamp current_user session_user second
    minute hour day week month year"""
)
_ROW_KEYS: Final = frozenset({"id", "rowid", "ctid"})
_MATCH_ANYTHING: Final = frozenset({"", "^", ".", ".*", "^.*", "^.*$", ".+"})
_LONGEST_COMPARED: Final = 200
"""Characters in a branch. Comparing longer ones at every level of nesting would not take linear time."""


class Conditions(NamedTuple):
    text: str
    dialect: Dialect
    table: frozenset[str] = frozenset()
    """The name and alias of the table whose rows are at stake."""

    def narrow(self, tokens: Tokens, negated: bool = False) -> bool:
        """False if the condition is seen to hold for every row, or does not depend on the row."""
        either = ("or", "xor", "||") if self.dialect.pipes_mean_or else ("or",)
        for joints, is_or in ((either, True), (("and", "&&") if self.dialect is MYSQL else ("and",), False)):
            if len(parts := list(_operands(tokens, joints))) > 1:
                if is_or == negated:
                    return any(self.narrow(part, negated) for part in parts)
                return all(self.narrow(part, negated) for part in parts) and not self._cover_all(parts)
        start = 0
        while at(tokens, start).key in ("not", "!"):
            start, negated = start + 1, not negated
        tokens = tokens[start:]
        if len(tokens) == 1 and tokens[0].key == "(":
            inner = tokens[0].inner
            return self._subquery_narrows(inner) if _is_query(inner) else self.narrow(inner, negated)
        return self._comparison_narrows(tokens, negated)

    def _comparison_narrows(self, tokens: Tokens, negated: bool) -> bool:
        if at(tokens, 0).key == "exists":
            return self._subquery_narrows(at(tokens, 1).inner)
        middle = find(tokens, _COMPARISONS)
        operator, left, right = at(tokens, middle).key, tokens[:middle], tokens[middle + 1 :]
        ours, theirs = self._columns(left), self._columns(right)
        if ours == theirs:
            return not negated and self._plainly_false(tokens)
        if at(left, len(left) - 1).key == "not" or (operator == "is" and at(right, 0).key == "not"):
            negated = not negated
        if not negated and len(right) == 1 and right[0].key == STRING:
            if operator in ("like", "ilike", "glob"):
                return set(right[0].name) != ({"*"} if operator == "glob" else {"%"})
            if operator in ("~", "regexp", "rlike"):
                return right[0].name not in _MATCH_ANYTHING
        if operator == "in" and not negated and _is_query(query := at(right, 0).inner):
            after_from = query[find(query, ("from",)) + 1 :]
            clauses = find(after_from, ("where", "limit", "fetch", "join", "having", "except", "intersect"))
            if clauses == len(after_from):
                return not any(token.name in self.table for token in after_from)
            return after_from[clauses].key != "where" or self._subquery_narrows(query)
        if len(ours) == 1 and ours <= _ROW_KEYS and not theirs:
            return not self._any_key(operator, right, negated)
        return True

    def _any_key(self, operator: str, right: Tokens, negated: bool) -> bool:
        """The usual ways round a safe-updates mode, such as `id > 0` and `id IS NOT NULL`."""
        value = source(self.text, right).lower().replace(" ", "")
        if operator == "is":
            return negated and value.endswith("null")
        if negated:
            return False
        below_every_key = value in ("0", "''") or value.startswith("-")
        return not operator or (operator in (">", ">=", "<>", "!=") and below_every_key) or operator + value == ">=1"

    def _plainly_false(self, tokens: Tokens) -> bool:
        return source(self.text, tokens).lower().replace(" ", "") in ("false", "0", "1=0", "0=1", "1=2")

    def _subquery_narrows(self, query: Tokens) -> bool:
        where = find(query, ("where",))
        if find(query, ("limit", "fetch")) < len(query) and find(query, ("from",)) < len(query):
            return True
        # Inside a subquery a bare name may belong to another table, so `t.id = id` says something.
        return self._replace(table=frozenset()).narrow(query[where + 1 : find(query, AFTER_WHERE, where)])

    def _columns(self, tokens: Tokens) -> set[str]:
        found: set[str] = set()
        for index, token in enumerate(tokens):
            before, after = at(tokens, index - 1).key, at(tokens, index + 1).key
            if token.inner:
                if not _is_query(token.inner):
                    found |= self._columns(token.inner)
            elif token.name and token.key != STRING and token.key not in _NOT_COLUMNS and token.key[0] != "@":
                is_type = before in ("::", "as") or (after == STRING and token.key != QUOTED_NAME)
                if not is_type and after not in ("(", "."):
                    owner = at(tokens, index - 2).name if before == "." else ""
                    found.add(token.name if not owner or owner in self.table else f"{owner}.{token.name}")
        return found

    def _cover_all(self, branches: list[Tokens]) -> bool:
        """Whether one branch is the opposite of another, as in `a IS NULL OR a IS NOT NULL`."""
        seen: dict[tuple[str, ...], bool] = {}
        for branch in branches:
            if not branch or branch[-1].end - branch[0].start > _LONGEST_COMPARED:
                continue
            shape, positive = [], True
            for token in flatten(branch):
                positive ^= token.key == "not" or token.key in _OPPOSITES
                if token.key in (NUMBER, STRING):
                    shape.append(self.text[token.start : token.end])
                elif token.key not in ("not", "("):
                    shape.append(token.name or _OPPOSITES.get(token.key, token.key))
            if seen.setdefault(tuple(shape), positive) != positive:
                return True
        return False


def _is_query(tokens: Tokens) -> bool:
    return at(tokens, 0).key in ("select", "with")


def _operands(tokens: Tokens, joints: tuple[str, ...]) -> Iterator[Tokens]:
    """Split at AND or OR, but not inside CASE … END, nor at the AND of BETWEEN."""
    start, cases, in_between = 0, 0, False
    for index, token in enumerate(tokens):
        if at(tokens, index - 1).key == ".":
            continue
        if token.key == "case":
            cases += 1
        elif cases:
            cases -= token.key == "end"
        elif token.key == "between" or (in_between and token.key == "and"):
            in_between = token.key == "between"
        elif token.key in joints:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]
