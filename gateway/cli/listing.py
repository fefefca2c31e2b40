"""Printing rows as a table for a person, or as JSON for a program."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeAlias

import click

from governance.visible import visible_line

Row: TypeAlias = Mapping[str, Any]
Column: TypeAlias = str | Callable[[Row], Any]
"""A key of the row, or a function of the row."""

NARROWEST_LAST_COLUMN: Final = 24

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_listing(rows: Sequence[Row], columns: Mapping[str, Column], *, as_json: bool, empty: str) -> None:
    """JSON has each row whole. A table has `columns`, by heading; a terminal cuts the last one to its width."""
    if as_json:
        print_json(list(rows))
    elif not rows:
        click.echo(empty)
    else:
        cells = [[_cell(row, column) for column in columns.values()] for row in rows]
        heading, *lines = _aligned([[title.upper() for title in columns], *cells])
        click.echo("\n".join([click.style(heading, bold=True), *lines]))


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


def local_time(at: float | None) -> str:
    return "" if at is None else time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))


def _cell(row: Row, column: Column) -> str:
    value = row[column] if isinstance(column, str) else column(row)
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    return "-" if value is None or value == "" else visible_line(str(value))


def _aligned(table: list[list[str]]) -> list[str]:
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)][:-1]
    room = max(shutil.get_terminal_size().columns - sum(widths) - 2 * len(widths), NARROWEST_LAST_COLUMN)
    lines = []
    for *cells, last in table:
        shown = set_cell_size(last, room - 1) + "…" if sys.stdout.isatty() and cell_len(last) > room else last
        lines.append("  ".join([*map(set_cell_size, cells, widths), shown]))
    return lines
