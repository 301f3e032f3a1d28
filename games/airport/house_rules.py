"""Airport's prices and switches, and the house rules that change them."""

from games.formatting import DOLLARS
from games.house_rules import HouseRules, Number, Switch
from games.language import lazy
from games.model import Frozen


class AirportRules(Frozen):
    """What one game is played under. Sums are in dollars, and the defaults are the standard rules."""

    target: int | None = None
    """None for the length's own."""
    starting_cash: int = 100_000
    loan_limit: int = 100_000
    may_forfeit: bool = False
    """A delivery is a choice even when cash covers it."""
    strikes: bool = True
    buy_out: bool = True

    start_up: int = 10_000
    lease_fee: int = 10_000
    down_payment: int = 10_000
    balance: int = 10_000
    jet_value: int = 10_000
    buy_out_price: int = 30_000
    loan: int = 50_000
    interest: int = 5_000
    union_rate: int = 1_000

    @property
    def most_loans(self) -> int:
        return self.loan_limit // self.loan


STANDARD = AirportRules()

HOUSE_RULES = HouseRules(
    Switch(
        id="may_forfeit",
        label=lazy("A delivery that cash covers"),
        on=lazy("may be forfeited"),
        off=lazy("is paid for"),
        standard=STANDARD.may_forfeit,
        printed=True,
        why=lazy("Hardly anyone gives up a jet that is half paid for, and asking would stop the game."),
    ),
    Number(
        id="target",
        label=lazy("Target"),
        standard=STANDARD.target,
        unset=lazy("set by the length"),
        least=300_000,
        most=2_000_000,
        step=10_000,
        menu_step=100_000,
        currency=DOLLARS,
    ),
    Number(
        id="starting_cash",
        label=lazy("Starting cash"),
        standard=STANDARD.starting_cash,
        least=0,
        most=500_000,
        step=50_000,
        currency=DOLLARS,
    ),
    Number(
        id="loan_limit",
        label=lazy("Loan limit"),
        standard=STANDARD.loan_limit,
        least=0,
        most=500_000,
        step=STANDARD.loan,
        currency=DOLLARS,
    ),
    Switch(id="strikes", label=lazy("Strikes"), on=lazy("on"), off=lazy("off"), standard=STANDARD.strikes),
    Switch(id="buy_out", label=lazy("Buy Out"), on=lazy("on"), off=lazy("off"), standard=STANDARD.buy_out),
    printed_length="classic",
)
