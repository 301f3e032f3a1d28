"""The pages of `/rules` for Jumbo Jet."""

from collections.abc import Mapping

from games.formatting import format_number, listed
from games.jumbojet.board import (
    BASE_FEES,
    CHANCE_CARDS,
    CITIES,
    CITIES_OF,
    FUEL,
    MOST_RIGHTS,
    RUNWAY_FEE,
    jumbos,
)
from games.jumbojet.house_rules import JumboRules
from games.jumbojet.rounds import LAST_ROUND
from games.language import lazy, tr

CREDIT = lazy(
    "Jumbo Jet is published by Jumbo (2004). The rules follow its manual; the board, the "
    "cards and the quick ending are our reconstruction."
)


_TRADING = lazy("""\
You may sell a right at any time, and play does not wait:
- **To the bank**, for half its schedule's payment.
- **To a player**, at any price you agree, or for one of theirs. Either side can make the offer.
- **By auction.** Each rival seals one bid, from the bank's price up, or passes. The best bidder who still \
has the money wins, and a tie goes to whoever plays soonest after the seller. With no bid you keep the \
right. You can run one auction at a time. In debt you may still trade, and auction each right once; the \
game waits for the bids.""")
_BANK_ONLY = lazy(
    "You may sell a right to the bank at any time, for half its schedule's payment. Nobody else buys."
)


def _pages(terms: Mapping[str, object]) -> dict[str, str]:
    return {
        tr("How to play"): tr(
            """\
You run an airline with {starting_cash} Jumbos (J) and a flight schedule. Your plane flies out from \
Amsterdam to the \
city on the schedule and home again, and finds the way by itself.

**Roll** two dice to fly. A double rolls again. Fuel stops, chance cards and your rivals' cities cost money \
on the way.

Each time you land, choose:
💰 **Take the payment** on the schedule, or
🔑 **Keep the landing rights** to its destination. Rivals who stop there then pay you, and the more cities \
you hold on a continent, the more each one charges.

If you cannot pay a bill, you must sell rights. If that is not enough, you are bankrupt.

In a quick game the richest airline wins once someone has flown {flights} flights. Over days, the dice \
roll themselves and the game stops only for your choices; **Plan ahead** settles the next one early.""",
            **terms,
        ),
        # Translators: {tailwind} and {landing} are whole sentences.
        tr("Flying"): tr(
            """\
A plane visits the cities on its schedule in order and comes home, going east or west as is shorter. \
Flying over a city counts as reaching it. Only the space on which a roll ends has an effect.

❓ **Red**: draw a chance card, from {worst_card} to {best_card}.
⛽ **Fuel**: pay {fuel}, as marked, times your roll.
☁️ **Clouds**: lose the rest of this turn, a double included, and all of your next.
🎲 **Dice**: a tailwind. Roll one die and deal with that space. Your turn then ends, even after a double. \
{tailwind}
🔵 **Blue**, the arrows and Amsterdam: nothing happens.
🏙️ **City**: pay the fee if a rival holds its rights.

**Landing.** You land on reaching the landing runway. {landing} The schedule is free if you stopped on a \
blue space of that runway, and {runway_fee} if you stopped on a white one or ran on past the end.""",
            **terms,
        ),
        tr("Landing rights"): tr(
            """\
A city's fee is its continent's figure times the number of cities that its owner holds there.
{fees}

You may hold {most_rights} rights. Then you can sell one to the bank and keep the new one in a single move. \
You cannot keep a World Trip, or a city whose rights someone holds: those flights just pay.""",
            **terms,
        ),
        tr("Selling and debts"): tr(
            """\
{selling}

**Debts.** If you cannot pay, choose what to sell. If the bank's prices for all your rights cannot cover \
the bill, you are bankrupt at once, and your creditor takes your last Jumbos. Having no \
cash left is not bankruptcy.""",
            **terms,
        ),
        tr("Winning"): tr(
            """\
- **Quick**: once someone has landed {flights} flights, the round is played out. A bankruptcy ends it sooner.
- **Short**: the first bankruptcy ends the game.
- **Classic**: the last airline flying wins.

In quick and short games the highest **worth** wins: your cash, each of your rights at the fee it charges, \
and the payment on your current schedule. A tie is a shared win. No game goes past round {last_round}, and \
worth decides that too.""",
            **terms,
        ),
    }


def _fees() -> str:
    return "\n".join(
        f"- **{continent}** {jumbos(fee)}: "
        + ", ".join(str(CITIES[city].name) for city in CITIES_OF[continent])
        for continent, fee in BASE_FEES.items()
    )


def pages(rules: JumboRules) -> dict[str, str]:
    cards = [card.amount for card in CHANCE_CARDS.values()]
    terms = {
        "starting_cash": format_number(rules.starting_cash),
        "flights": rules.flights,
        "runway_fee": jumbos(RUNWAY_FEE),
        "worst_card": jumbos(min(cards), signed=True),
        "best_card": jumbos(max(cards), signed=True),
        "fuel": listed(map(jumbos, sorted(set(FUEL.values()))), "or"),
        "fees": _fees(),
        "most_rights": MOST_RIGHTS,
        "last_round": LAST_ROUND,
        "tailwind": tr("Another dice space gives another tailwind.") if rules.repeat_tailwinds else "",
        "landing": tr("Take a new schedule, then keep or cash the flight.")
        if rules.schedule_first
        else tr("Keep or cash the flight, then take a new schedule."),
        "selling": _TRADING if rules.trading else _BANK_ONLY,
    }
    return _pages(terms)
