"""Keeping to a rate while allowing short bursts."""

from adapters.chat.protocol import Pace


class Bucket:
    def __init__(self, pace: Pace) -> None:
        self._interval = 1 / pace.per_second
        self._allowance = (pace.burst - 1) * self._interval
        self.full_at = 0.0

    @property
    def ready_at(self) -> float:
        return self.full_at - self._allowance

    def take(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self._interval
