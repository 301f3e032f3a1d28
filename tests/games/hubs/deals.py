"""Tables whose cards come in an order that the test chooses."""

from games.chance import Chance
from games.hubs.actions import AddSpoke, ChooseHub, Discard
from games.hubs.cards import CARDS
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.model import Turn
from games.table import Table

EXAMPLE_DISCARDS = "BUF YIP MSY ABQ CUN MEX ANC MCI TPA MCO GRU"
EXAMPLE_ORDER = f"PIT CLE ATL BOS DXB {EXAMPLE_DISCARDS} LGA DCA BWI PVG LAS NRT LHR"
EXAMPLE_PLAYS = (
    f"PIT CLE ATL>PIT BOS>PIT DXB>CLE {' '.join(f'-{card}' for card in EXAMPLE_DISCARDS.split())} "
    "LGA>PIT DCA>PIT BWI>PIT PVG>CLE LAS>CLE NRT>CLE LHR>CLE"
)


class StackedChance(Chance):
    def __init__(self, order):
        super().__init__(b"")
        self.order = order

    def pick(self, stream, sides, counter=None):
        return [card for card in CARDS if card not in self.order[:counter]].index(self.order[counter])


def order(top):
    """These cards, and then the rest of the deck."""
    return [*top.split(), *(card for card in CARDS if card not in top.split())]


def dealt(top, players=1, mode="solo"):
    turn = Turn(StackedChance(order(top)))
    table = Table(GAME, GAME.start(GAME.setup(players, mode=mode), turn), turn.chance, players)
    table._finish(0, "start", None, turn, None)
    return table


def action(word):
    """`PIT` chooses a hub, `ATL>PIT` adds a spoke and `-ATL` discards."""
    if word.startswith("-"):
        return Discard(card=word[1:])
    card, _, hub = word.partition(">")
    return AddSpoke(card=card, hub=hub) if hub else ChooseHub(card=card)


def play(table, words, seat=0):
    return [event for word in words.split() for event in table.apply(seat, action(word)).events]


def example(players=1, mode="solo"):
    """The rule sheet's example, played to its end by seat 0."""
    table = dealt(EXAMPLE_ORDER, players, mode)
    play(table, EXAMPLE_PLAYS)
    return table
