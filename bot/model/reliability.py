"""The share of a player's latest decisions in a server that they made in time."""

from typing import NamedTuple

WINDOW = 50
SETTLED = 10
"""With fewer decisions than this, and one miss at most, a player is a newcomer."""


class Reliability(NamedTuple):
    in_time: int = 0
    decisions: int = 0

    @property
    def percent(self) -> int:
        """Rounded down, so that the figure shown is the one that a lobby's level is compared with."""
        return 100 * self.in_time // self.decisions if self.decisions else 100

    @property
    def is_new(self) -> bool:
        return self.decisions < SETTLED and self.decisions - self.in_time <= 1

    def meets(self, level: int | None) -> bool:
        return self.is_new or self.percent >= (level or 0)
