"""What a painter is given, and what it must provide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from games.contract import Game
from games.model import Decision, Seat, State
from images.kit.theme import LIVERIES, Livery

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Scene(Generic[S]):
    view: S
    names: Sequence[str]
    """As people typed them: any length, any script, with emoji."""
    decisions: Sequence[Decision] = ()
    viewer: Seat | None = None
    """Whose private picture this is; None for the public one."""
    ranks: Sequence[int] | None = None
    """The final order, by seat. It overrules the view's own, since a game can be resigned or called off."""
    usernames: Sequence[str] = ()
    """By seat: what is drawn in place of a name that no font here can draw."""
    liveries: Sequence[Livery] = LIVERIES
    """By seat."""

    @property
    def to_move(self) -> list[Seat]:
        return [decision.seat for decision in self.decisions if decision.blocks]

    def final_ranks(self, game: Game[S]) -> list[int]:
        """Each seat's final rank; empty while the game runs."""
        if self.ranks is None and self.view.over:
            return [standing.rank for standing in game.standings(self.view)]
        return list(self.ranks or ())

    def leader(self, game: Game[S]) -> Seat | None:
        """The seat that is alone in first place, if there is one and it has rivals."""
        ranks = list(self.ranks or (standing.rank for standing in game.standings(self.view)))
        return ranks.index(1) if len(ranks) > 1 and ranks.count(1) == 1 else None


class Painter(Protocol[S]):
    def paint(self, scene: Scene[S]) -> bytes:
        """A 1600x1200 PNG. Safe to call from several threads at once."""

    def describe(self, scene: Scene[S]) -> str:
        """The position in plain words, for alt text and for posts that cannot carry a picture."""
