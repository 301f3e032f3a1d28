"""Airport positions set up by hand, played with loaded dice."""

from collections import Counter

import pytest

from games.airport.actions import ROLL
from games.airport.board import TRACK
from games.airport.game import AIRPORT
from games.chance import Chance
from games.model import CashChanged, IllegalAction, Turn
from games.table import Table

RED, BLUE, GREEN, GOLD = range(4)
NAMES = ["Red", "Blue", "Green", "Gold"]


class LoadedDice(Chance):
    def __init__(self, *faces):
        super().__init__(b"airport")
        self.faces = list(faces)

    def die(self):
        return self.faces.pop(0) if self.faces else super().die()


class Position(Table):
    def __init__(self, state, dice):
        super().__init__(AIRPORT, state, dice, len(state.airlines))
        self.dice = dice
        self.decisions = [self._open(ask) for ask in AIRPORT.asks(state)]
        self.red, self.blue = state.airlines[:2]
        self.routes = state.routes

    @property
    def asked(self):
        return next(((d.seat, d.kind) for d in self.decisions if d.blocks), None)

    @property
    def legal(self):
        return self.choices(self.blocking(self.state.current))

    def play(self, action):
        return self.apply(self.state.current, action)

    def load_dice(self, *totals):
        for total in totals:
            self.dice.faces += [total // 2, total - total // 2]

    def roll(self, total):
        self.load_dice(total)
        return self.play(ROLL)

    def land_on(self, name):
        """Step two squares, onto the last square of this name."""
        index = max(index for index, square in enumerate(TRACK) if square.name == name)
        self.state.airlines[self.state.current].square = (index - 2) % len(TRACK)
        return self.roll(2)

    def idle_turn(self):
        """A turn that changes nothing."""
        return self.land_on("Purchase Options")

    def draw(self, card):
        self.state.deck.undrawn = [card]
        return self.land_on("Airport Card")

    def refuses(self, action, because, seat=None):
        before = self.dump()
        with pytest.raises(IllegalAction, match=because):
            self.apply(self.state.current if seat is None else seat, action)
        assert self.dump() == before

    def ranks(self):
        return [standing.rank for standing in AIRPORT.standings(self.state)]


def opening(players=2, length="classic", throws=None, house_rules=(), **options):
    """A new game. Red starts unless `throws` say otherwise."""
    dice = LoadedDice(*(throws or [6, 6] + [1, 1] * (players - 1)))
    return Position(
        AIRPORT.start(
            AIRPORT.setup(players, length, options=options, house_rules=dict(house_rules)), Turn(dice)
        ),
        dice,
    )


def airport(routes=None, players=2, length="classic", rounds=300, house_rules=(), **red):
    """Red's first turn, with only these jets on the board and `red` set on Red's airline."""
    game = opening(players, length, house_rules=house_rules, rounds=rounds)
    game.state.phase, game.state.round = "turn", 1
    game.state.routes.update(routes or {})
    for airline in game.state.airlines:
        airline.to_place = 0
    for field, value in red.items():
        setattr(game.red, field, value)
    return Position(game.state, game.dice)


def income(step):
    """Each seat's change of cash."""
    changes = Counter()
    for event in step.events:
        if isinstance(event, CashChanged):
            changes[event.seat] += event.amount
    return dict(changes)
