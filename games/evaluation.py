"""What the ace needs to know about one game: who is likely to win a position, and what is worth trying.

Each seat's position is summed up in a few features. Their weighted sum is the seat's strength, and the
chances of winning are a calibrated softmax of the strengths. `python -m scripts.fit_ace` fits both.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.resources import files
from math import exp, log1p
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

from games.model import Action, Decision, Seat, Standing, State

S = TypeVar("S", bound=State)

Option = tuple[Action, ...]
"""Actions that a seat would take one after another, such as borrowing, ordering jets and rolling."""

Features = Sequence[float]


class Fitted(NamedTuple):
    weights: Sequence[float]
    scale: float = 1
    caution: float = 1e-6
    """How fast a lead stops counting as it grows, since dice can undo even a long one."""
    upset: float = 0
    """The share of games that anyone still in them may win, whatever the position."""

    def chances(self, rows: Sequence[Features | None]) -> list[float]:
        weights, scale, caution, upset = self
        strengths = [None if row is None else sum(map(mul, row, weights)) for row in rows]
        top = max([strength for strength in strengths if strength is not None])
        odds = [
            0.0 if own is None else exp(-scale * log1p(caution * (top - own)) / caution) for own in strengths
        ]
        total, level = sum(odds), upset / sum(row is not None for row in rows)
        return [(1 - upset) * share / total + level if share else 0 for share in odds]


class Figure(NamedTuple):
    """Something about a seat's position that a hint can give as its reason."""

    id: str
    measure: Callable[[Any, Seat], float]
    notable: float
    """The least difference worth mentioning; negative where less is better."""


class Evaluation(ABC, Generic[S]):
    feature_names: Sequence[str]
    samples: int
    """How many futures the ace plays out for each option on its shortlist."""
    quick_samples = 0
    """The same where many decisions are weighed at once, as in a review. With none, it only glances."""
    horizon = 1
    """For how many turns a future is played before it is evaluated."""
    shortlist = 3
    rivalry = True
    """One seat's win is the others' loss, so the chances add up to one."""
    throws: Sequence[Action] = ()
    """The actions that do nothing but throw the dice."""
    figures: Sequence[Figure] = ()
    """The most telling first."""

    @cached_property
    def fitted(self) -> Fitted:
        package = type(self).__module__.rpartition(".")[0]
        stored = json.loads((files(package) / "weights.json").read_text("utf-8"))
        weights = stored.pop("weights")
        return Fitted([weights[name] for name in self.feature_names], **stored)

    @abstractmethod
    def features(self, view: S) -> Sequence[Features | None]:
        """Return each seat's features in a running game, or None for a seat that cannot win."""

    def chances(self, view: S) -> list[float]:
        """Return each seat's chance of winning a running game."""
        return self.fitted.chances(self.features(view))

    def results(self, standings: Sequence[Standing]) -> list[float]:
        """Return each seat's share of the win in a finished game."""
        won = [standing.rank == 1 for standing in standings]
        return [winner / sum(won) for winner in won]

    def work_out(self, view: S, seat: Seat, options: Sequence[Option]) -> list[tuple[Option, float]]:
        """Return the options and their chances, best first, if these can be had without sampling."""
        return []

    def average_score(self, view: S, seat: Seat, option: Option) -> float:
        """Return the final score to be expected after an option, in a game that has `work_out`."""
        raise NotImplementedError

    def needs_futures(self, view: S, seat: Seat) -> bool:
        """Return whether the coming dice matter to the seat's choice in ways that the features miss."""
        return True

    def options(self, view: S, decision: Decision, choices: Sequence[Action]) -> list[Option]:
        """Return the answers that are worth weighing."""
        return [(choice,) for choice in choices]

    def trades(self, view: S, decision: Decision) -> list[Action]:
        """Return the offers and auctions that are worth weighing before a throw."""
        return []

    def reveal(self, view: S, seat: Seat) -> None:
        """Change a copy of the seat's view so that it can be played on without the secrets it lacks."""
