"""How each seat is shown in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from games.contract import Game
from games.model import Seat, State
from images.kit import text
from images.kit.theme import Livery
from images.scene import Scene

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Look:
    name: str
    """As it can be drawn."""
    livery: Livery
    active: bool = False
    """The seat is to act or, once the game is over, has won."""
    leads: bool = False
    rank: int | None = None
    """Its final place, in a game that somebody won."""


def seat_looks(scene: Scene[S], game: Game[S], to_move: Sequence[Seat]) -> list[Look]:
    """Each seat's look in this scene."""
    ranks = scene.final_ranks(game)
    won, leader = winners(ranks), scene.leader(game)
    looks = []
    for seat, typed in enumerate(scene.names):
        livery = scene.liveries[seat]
        name = text.drawable(typed, scene.usernames[seat] if scene.usernames else "", livery.name)
        active = seat in (won if ranks else to_move)
        looks.append(Look(name, livery, active, seat == leader, ranks[seat] if won else None))
    return looks


def winners(ranks: Sequence[int]) -> list[Seat]:
    """The seats ranked first; nobody when all are level, as in a solo deal or a game that was called off."""
    first = [seat for seat, rank in enumerate(ranks) if rank == 1]
    return [] if len(first) == len(ranks) else first


def finishing_order(looks: Sequence[Look]) -> list[Seat]:
    """The seats by final place, or in seat order until there is one."""
    return sorted(range(len(looks)), key=lambda seat: looks[seat].rank or 0)
