"""The log and the export as text, a piece at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from gateway.audit.log import Action
from gateway.journal.reading import iso
from governance.visible import visible

CSV_COLUMNS: Final = (
    "time",
    "channel",
    "level",
    "requester",
    "tool",
    "command",
    "effect",
    "categories",
    "verdict",
    "rule",
    "outcome",
    "result",
    "approvers",
    "granted_by",
    "denied_by",
    "note",
    "proposal_id",
    "session_id",
    "seq",
)
# A formula, or an id or a command that would be taken for a number or a date.
_NOT_TAKEN_AS_TEXT: Final = re.compile(r"\s*[=+\-@＝＋－＠]|[\d.,:/-]+(e[+-]?\d+)?$", re.IGNORECASE)


def as_row(action: Action) -> dict[str, Any]:
    row = dict(zip(Action._fields, action, strict=True), time=iso(action.at))
    del row["last_seq"]
    return row


def json_lines(objects: Iterable[Any]) -> Iterator[str]:
    return (json.dumps(item) + "\n" for item in objects)


def json_array(actions: Iterable[Action]) -> Iterator[str]:
    yield "["
    for number, action in enumerate(actions):
        yield (",\n" if number else "") + json.dumps(as_row(action))
    yield "]\n"


def csv_lines(actions: Iterable[Action]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_ALL)
    yield ",".join(CSV_COLUMNS) + "\r\n"
    for row in map(as_row, actions):
        writer.writerow([_cell(row[column]) for column in CSV_COLUMNS])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def shown(text: str) -> str:
    """As `visible`, and quick for the usual text."""
    return text if text.isascii() and text.isprintable() else visible(text)


def _cell(value: Any) -> Any:
    text = ", ".join(value) if isinstance(value, list) else value
    if not isinstance(text, str):
        return text
    return f"'{shown(text)}" if _NOT_TAKEN_AS_TEXT.match(text) else shown(text)
