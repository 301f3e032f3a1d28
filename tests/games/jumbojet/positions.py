"""Jumbo Jet positions set up by hand, and dice that fall as a test says."""

from games.chance import Chance, derive_seed
from games.jumbojet.actions import Roll
from games.jumbojet.board import GROUND, SCHEDULES
from games.jumbojet.game import JUMBO_JET
from games.model import Turn
from games.table import Table

RED, BLUE, YELLOW, GREEN = range(4)
L1, L2, L3, L4, L5, L6, T1, T2, T3, T4 = range(56, 66)
NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "Orange"]
EIGHT = ["PER", "MEL", "SYD", "AKL", "SCL", "BUE", "RIO", "DEL"]


class LoadedDice(Chance):
    def __init__(self):
        super().__init__(derive_seed("jumbojet"))
        self.coming = []

    def die(self):
        return self.coming.pop(0) if self.coming else super().die()


def jumbo(players=3, length="classic", rights=None, cash=None, house_rules=(), **options):
    """Red to throw, with every airline on a World Trip or a stopover flight that no test needs."""
    chance = LoadedDice()
    state = JUMBO_JET.start(
        JUMBO_JET.setup(players, length, options=options, house_rules=dict(house_rules)), Turn(chance)
    )
    state.first = state.mover = RED
    state.schedules.undrawn = list(SCHEDULES)
    table = Table(JUMBO_JET, state, chance, players)
    for seat, airline in enumerate(state.airlines):
        airline.schedule = take(
            table, ["TYO-BUE", "SIN-LAX", "RIO-DEL", "SCL-JNB", "LIS-DXB", "ATH-CHI"][seat]
        )
        airline.cash = (cash or {}).get(seat, airline.cash)
        for card in (rights or {}).get(seat, ()):
            airline.rights[SCHEDULES[card].destination] = take(table, card)
    table.decisions = [table._open(ask) for ask in JUMBO_JET.asks(state)]
    return table


def take(table, card):
    table.state.schedules.undrawn.remove(card)
    return card


def place(table, space, schedule=None, homeward=False, seat=None):
    """Put a plane on a space, the first time its schedule passes it or else the last."""
    airline = table.state.airlines[table.state.mover if seat is None else seat]
    if schedule:
        table.state.schedules.undrawn.append(airline.schedule)
        airline.schedule = take(table, schedule)
    path = SCHEDULES[airline.schedule].path
    airline.step = len(path) - 1 - path[::-1].index(space) if homeward else path.index(space)


def stack(deck, *cards):
    """Make these the next cards drawn."""
    rest = [card for card in (*deck.undrawn, *deck.underneath) if card not in cards]
    deck.undrawn, deck.underneath = [], [*cards, *rest]


def throw(table, *dice):
    table._chance.coming = list(dice)
    step = table.apply(table.state.mover, Roll())
    assert not table._chance.coming, "the rules rolled fewer dice than the test gave"
    return step.events


def stop_on(table, space, dice=(1, 2)):
    """The mover's throw ends on this space of the loop."""
    airline = table.state.airlines[table.state.mover]
    airline.step = SCHEDULES[airline.schedule].path.index(space, len(GROUND) - 1) - sum(dice)
    return throw(table, *dice)


def land(table, schedule, on=L2):
    """The mover comes home from this flight with a throw of 5+6, and stops on a runway space."""
    place(table, 0, schedule, homeward=True)
    table.state.airlines[table.state.mover].step += on - L1 + 1 - 11
    return throw(table, 5, 6)


def quiet_turn(table):
    place(table, T1)
    return throw(table, 1, 2)


def cash(table):
    return [airline.cash for airline in table.state.airlines]


def asked(table):
    return [(decision.seat, decision.kind) for decision in table.decisions]


def red(table):
    return table.state.airlines[RED]
