"""An Aeropoly table whose dice and cards are named by the test."""

from games.aeropoly.actions import ROLL, EndTurn, PlayDie
from games.aeropoly.box import BOARD
from games.aeropoly.game import AEROPOLY
from games.chance import Chance, derive_seed
from games.table import Table

RED, BLUE, YELLOW, GREEN = range(4)
AT = {space.code or space.name: index for index, space in reversed(list(enumerate(BOARD)))}


class Loaded(Chance):
    """Gives the queued dice and cards. With no card queued, a deck gives its "proceed"."""

    def __init__(self, state):
        super().__init__(derive_seed("loaded"))
        self.state, self.dice, self.cards = state, [], {"yellow": [], "blue": []}

    def pick(self, stream, sides, counter=None):
        if stream == "dice":
            return self.dice.pop(0) - 1
        card = (
            self.cards[stream].pop(0) if self.cards[stream] else {"yellow": "filed", "blue": "clear"}[stream]
        )
        return getattr(self.state, stream).undrawn.index(card)


class Rig:
    """Red is to move. Each keyword sets that field of the planes, by seat: `space=[3, 7]`."""

    def __init__(self, *aircraft, length="quick", game=AEROPOLY, house_rules=(), **fields):
        aircraft = aircraft or ("cub", "777")
        setup = AEROPOLY.setup(len(aircraft), length, choices=aircraft, house_rules=dict(house_rules))
        self.state = state = Table.start(game, setup, derive_seed("rig"))[0].state
        for field, values in fields.items():
            for plane, value in zip(state.planes, values, strict=False):
                setattr(plane, field, value)
        self.red, self.blue = state.planes[:2]
        state.first = state.mover = RED
        state.phase = "jail" if self.red.jailed else "roll"
        self.chance = Loaded(state)
        self.table = Table(game, state, self.chance, len(aircraft))
        self.table.decisions = [self.table._open(ask) for ask in AEROPOLY.asks(state)]
        self.events = []

    def load(self, *dice, yellow=None, blue=None):
        self.chance.dice += dice
        self.chance.cards = {"yellow": [yellow] if yellow else [], "blue": [blue] if blue else []}

    def do(self, action, *dice, seat=None, **cards):
        self.load(*dice, **cards)
        self.events += self.table.apply(self.state.mover if seat is None else seat, action).events
        return self

    def roll(self, *dice, **cards):
        return self.do(ROLL, *dice, **cards)

    def move(self, die):
        """A whole plain turn that plays this die and buys no throw."""
        self.roll(die, die % 6 + 1)
        if self.state.phase == "die":
            self.do(PlayDie(die=die))
        return self.finish()

    def finish(self):
        return self.do(EndTurn()) if self.asked[1:] == ("buy",) else self

    @property
    def decision(self):
        return self.table.blocking(self.state.mover)

    @property
    def asked(self):
        return (self.decision.seat, self.decision.kind) if self.decision else ()

    @property
    def choices(self):
        return list(self.table.choices(self.decision))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def story(self):
        return "\n".join(AEROPOLY.narrate(self.events, self.state, ["Red", "Blue", "Yellow", "Green"]))
