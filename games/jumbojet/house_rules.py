"""Jumbo Jet's switches and figures, and the house rules that change them."""

from games.formatting import JUMBOS
from games.house_rules import HouseRules, Number, Switch
from games.language import lazy
from games.model import Frozen


class JumboRules(Frozen):
    """What one game is played under. Sums are in Jumbos, and the defaults are the standard rules."""

    schedule_first: bool = False
    """The next schedule is drawn on landing, and so is seen during keep-or-cash."""
    repeat_tailwinds: bool = False
    """A tailwind that ends on a dice space gives another."""
    flights: int = 5
    """How many end a quick game."""
    starting_cash: int = 250_000
    trading: bool = True


STANDARD = JumboRules()

HOUSE_RULES = HouseRules(
    Switch(
        id="schedule_first",
        label=lazy("The next schedule"),
        on=lazy("drawn before keep-or-cash"),
        off=lazy("drawn after keep-or-cash"),
        standard=STANDARD.schedule_first,
        printed=True,
        why=lazy("Someone who settles keep-or-cash ahead then knows as much as someone who waits to land."),
    ),
    Switch(
        id="repeat_tailwinds",
        label=lazy("A tailwind onto a dice space"),
        on=lazy("gives another"),
        off=lazy("ends the turn"),
        standard=STANDARD.repeat_tailwinds,
        printed=True,
        why=lazy("The manual says both to act on the space and that the turn is over."),
    ),
    Number(id="flights", label=lazy("Flights in a quick game"), standard=STANDARD.flights, least=3, most=10),
    Number(
        id="starting_cash",
        label=lazy("Starting cash"),
        standard=STANDARD.starting_cash,
        least=50_000,
        most=1_000_000,
        step=50_000,
        currency=JUMBOS,
    ),
    Switch(
        id="trading",
        label=lazy("Trades and auctions"),
        on=lazy("on"),
        off=lazy("off, so only the bank buys"),
        standard=STANDARD.trading,
    ),
    printed_length="classic",
)
