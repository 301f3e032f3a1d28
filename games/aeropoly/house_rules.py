"""Aeropoly's prices and switches, and the house rules that change them."""

from typing import Literal

from games.formatting import DOLLARS, lazy_list, lazy_money
from games.house_rules import Choice, HouseRules, Number, Switch
from games.language import lazy
from games.model import Frozen


class AeropolyRules(Frozen):
    """What one game is played under. Sums are in dollars, and the defaults are the standard rules."""

    eating: Literal["always", "pairs", "off"] = "always"
    must_land: bool = False
    """A die that cannot land may not be played while the other can."""
    may_hold: bool = False
    late_wilds: bool = False
    """A wild card also cancels a missed turn that is still owed."""
    buy_any_time: bool = False
    any_card_price: bool = False
    repeat_corners: bool = False
    alert_for_all: bool = False
    """Air Force One must obey its own card."""
    seize_at_once: bool = False
    starting_cash: int = 500

    corner_money: int = 50
    jail_fine: int = 50
    throw_price: int = 500
    card_value: int = 50
    """What the FAA allows for a kept card, and the step in its price."""

    @property
    def usual_card_prices(self) -> tuple[int, ...]:
        return tuple(self.card_value * steps for steps in ((1, 2, 3, 4) if self.any_card_price else (1, 2)))


STANDARD = AeropolyRules()

HOUSE_RULES = HouseRules(
    Choice(
        id="eating",
        label=lazy("Eating"),
        options={
            "always": lazy("one plane or two, always"),
            "pairs": lazy("only a pair, by choice"),
            "off": lazy("off"),
        },
        standard=STANDARD.eating,
        printed="pairs",
        why=lazy("Pairs are rare at a small table, and impossible with two players."),
    ),
    Switch(
        id="must_land",
        label=lazy("A die that cannot land"),
        on=lazy("is played only if neither can"),
        off=lazy("flies on"),
        standard=STANDARD.must_land,
        printed=True,
        why=lazy("It leaves a choice of die to aircraft that few airports will take."),
    ),
    Switch(
        id="may_hold",
        label=lazy("Moving"),
        on=lazy("the pilot may hold"),
        off=lazy("compulsory"),
        standard=STANDARD.may_hold,
        printed=True,
        why=lazy("If planes may hold, every roll waits for an answer and nobody has to risk a bill."),
    ),
    Switch(
        id="late_wilds",
        label=lazy("Wild cards"),
        on=lazy("also against a turn still owed"),
        off=lazy("when the delay is drawn"),
        standard=STANDARD.late_wilds,
        printed=True,
        why=lazy("A missed turn can then pass without waiting for its player."),
    ),
    Switch(
        id="buy_any_time",
        label=lazy("Buying a roll"),
        on=lazy("at any point of your turn, even a missed one"),
        off=lazy("after your last move"),
        standard=STANDARD.buy_any_time,
        printed=True,
        why=lazy("The game asks once a turn at most."),
    ),
    Switch(
        id="any_card_price",
        label=lazy("Card prices"),
        on=lazy("any multiple of {card_value}", card_value=lazy_money(STANDARD.card_value)),
        off=lazy_list([lazy_money(price) for price in STANDARD.usual_card_prices], "or"),
        standard=STANDARD.any_card_price,
        printed=True,
        why=lazy("A free price can hide a loan, which the book forbids."),
    ),
    Switch(
        id="repeat_corners",
        label=lazy("Corners"),
        on=lazy("pay at every forward crossing"),
        off=lazy("pay once a flight"),
        standard=STANDARD.repeat_corners,
        printed=True,
        why=lazy("Being sent back does not earn money."),
    ),
    Switch(
        id="alert_for_all",
        label=lazy("The Air Force One card"),
        on=lazy("stops every plane"),
        off=lazy("spares Air Force One"),
        standard=STANDARD.alert_for_all,
        printed=True,
        why=lazy("A plane cannot give way to itself."),
    ),
    Switch(
        id="seize_at_once",
        label=lazy("An unpaid bill"),
        on=lazy("loses the plane at once"),
        off=lazy("means jail, and a second loses the plane"),
        standard=STANDARD.seize_at_once,
    ),
    Number(
        id="starting_cash",
        label=lazy("Starting cash"),
        standard=STANDARD.starting_cash,
        least=0,
        most=2_000,
        step=50,
        menu_step=100,
        currency=DOLLARS,
    ),
    printed_length="classic",
)
