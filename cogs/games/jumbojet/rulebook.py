"""The pages of `/rules` for Jumbo Jet."""

from games.jumbojet.board import BASE_FEES, CITIES, CITIES_OF, jumbos

CREDIT = (
    "Jumbo Jet is published by Jumbo (2004). The rules follow its manual; the board, the cards and the quick "
    "ending are our reconstruction."
)

_FEES = "\n".join(
    f"- **{continent}** {jumbos(fee)}: {', '.join(CITIES[city].name for city in CITIES_OF[continent])}"
    for continent, fee in BASE_FEES.items()
)

PAGES = {
    "How to play": """\
You run an airline with 250,000 Jumbos (J) and a flight schedule. Your plane flies out from Amsterdam to the \
city on the schedule and home again, and finds the way by itself.

**Roll** two dice to fly. A double rolls again. Fuel stops, chance cards and your rivals' cities cost money \
on the way.

Each time you land, choose:
💰 **Take the payment** on the schedule, or
🔑 **Keep the landing rights** to its destination. Rivals who stop there then pay you, and the more cities \
you hold on a continent, the more each one charges.

If you cannot pay a bill, you must sell rights. If that is not enough, you are bankrupt.

In a quick game the richest airline wins once someone has flown five flights. Over days, the dice roll \
themselves and the game stops only for your choices; **Plan ahead** settles the next one early.""",
    "Flying": """\
A plane visits the cities on its schedule in order and comes home, going east or west as is shorter. \
Flying over a city counts as reaching it. Only the space on which a roll ends has an effect.

❓ **Red**: draw a chance card, from −30,000 J to +25,000 J.
⛽ **Fuel**: pay 6,000, 7,000 or 8,000 J, as marked, times your roll.
☁️ **Clouds**: lose the rest of this turn, a double included, and all of your next.
🎲 **Dice**: a tailwind. Roll one die and deal with that space. Your turn then ends, even after a double.
🔵 **Blue**, the arrows and Amsterdam: nothing happens.
🏙️ **City**: pay the fee if a rival holds its rights.

**Landing.** You land on reaching the landing runway. Keep or cash the flight, then take a new schedule. It \
is free if you stopped on a blue space of that runway, and 10,000 J if you stopped on a white one or ran on \
past the end.""",
    "Landing rights": f"""\
A city's fee is its continent's figure times the number of cities that its owner holds there.
{_FEES}

You may hold eight rights. With eight, you can sell one to the bank and keep the new one in a single move. \
You cannot keep a World Trip, or a city whose rights someone holds: those flights just pay.""",
    "Selling and debts": """\
You may sell a right at any time, and play does not wait:
- **To the bank**, for half its schedule's payment.
- **To a player**, at any price you agree, or for one of theirs. Either side can make the offer.
- **By auction.** Each rival seals one bid, from the bank's price up, or passes. The best bidder who still \
has the money wins, and a tie goes to whoever plays soonest after the seller. With no bid you keep the \
right. You can run one auction at a time.

**Debts.** If you cannot pay, choose what to sell. You may still trade, and auction each right once; the \
game waits for the bids. If the bank's prices for all your rights cannot cover the bill, you are bankrupt at \
once, and your creditor takes your last Jumbos. Having no cash left is not bankruptcy.""",
    "Winning": """\
- **Quick**: once someone lands a fifth flight, the round is played out. A bankruptcy ends it sooner. \
The lobby can set another number of flights.
- **Short**: the first bankruptcy ends the game.
- **Classic**: the last airline flying wins.

In quick and short games the highest **worth** wins: your cash, each of your rights at the fee it charges, \
and the payment on your current schedule. A tie is a shared win. No game goes past round 500, and worth \
decides that too.""",
}
