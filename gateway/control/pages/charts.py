"""The geometry of bar charts. Widths are percentages, so a chart fits any screen and its text keeps its size."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Final, NamedTuple

from gateway.control.pages.activity import Summary

TOP, BASE = 10, 170
MOST_LABELS: Final = 7
_WAITS: Final = {"<10s": 10, "<30s": 30, "<1m": 60, "<2m": 120, "<5m": 300, "5m+": float("inf")}
_VERDICT_WORDS: Final = {"allow": "allowed", "ask": "asked", "deny": "blocked"}


class Slice(NamedTuple):
    series: str
    y: float
    height: float


class Bar(NamedTuple):
    label: str
    description: str
    middle: float
    slices: list[Slice]


class Chart(NamedTuple):
    bars: list[Bar]
    width: float
    """Of a bar."""
    ticks: list[tuple[int, float]]
    """Each value with its height."""


def verdicts(summary: Summary, *, hourly: bool) -> Chart:
    columns, every = [], -(-len(summary.periods) // MOST_LABELS)
    for index, (start, counts) in enumerate(summary.periods):
        name = f"{start:%H:%M}" if hourly else f"{start:%a}" if every == 1 else f"{start:%b} {start.day}"
        said = ", ".join(f"{counts[verdict]:,} {word}" for verdict, word in _VERDICT_WORDS.items())
        columns.append((name if index % every == every // 2 else "", f"{name}: {said}", counts))
    return _stacked(columns)


def waits(summary: Summary) -> Chart:
    below = [0, *(bisect_left(summary.waits, limit) for limit in _WAITS.values())]
    columns = [
        (label, f"{label}: {upto - before:,} decided", {"decided": upto - before})
        for label, (before, upto) in zip(_WAITS, pairwise(below), strict=True)
    ]
    return _stacked([*columns, ("never", f"{summary.expired:,} expired", {"expired": summary.expired})])


def _stacked(columns: Sequence[tuple[str, str, Mapping[str, int]]]) -> Chart:
    tallest = max(sum(counts.values()) for _, _, counts in columns)
    step = next(size for power in count() for digit in (1, 2, 5) if 4 * (size := digit * 10**power) >= tallest)
    top = step * max(-(-tallest // step), 1)
    unit, pitch, bars = (BASE - TOP) / top, 100 / len(columns), []
    for index, (label, description, counts) in enumerate(columns):
        y, slices = float(BASE), []
        for series, number in counts.items():
            if number:
                height = max(number * unit, 2)  # one blocked call among thousands must still show
                y -= height
                slices.append(Slice(series, round(y, 1), round(height, 1)))
        bars.append(Bar(label, description, round(pitch * (index + 0.5), 2), slices))
    ticks = [(value, round(BASE - value * unit, 1)) for value in range(0, top + 1, step)]
    return Chart(bars, round(pitch * 0.62, 2), ticks)
