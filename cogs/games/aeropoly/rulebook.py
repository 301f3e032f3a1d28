"""The pages of `/rules` for Aeropoly."""

from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, SECTORS, Colour, Space
from games.aeropoly.wording import instruction, summary

CREDIT = "Aeropoly is by Lucy Mencia. Her rules come with no board, so the board and some rulings are ours."

_START = """\
Race your aircraft once around America. **The first back to Go wins.**

**Your turn**
1. **Roll.** You get two dice, a Yellow card and a Blue card. Often the cards ground you.
2. If they don't, **fly one die**, never the sum. Each button says where it leads.
3. Doubles give you one more roll.

**Your aircraft** may land only at airports of its classes with a long enough runway: the ones lit on the \
board. Anywhere else it flies on to the next space that will have it.

**Eating.** Land a heavy among singles, or a single among heavies, and they start again while you take an \
extra turn.

You start with $500 and get $50 at each corner. Watch for the bills and Go to Jail in the south."""

_FLYING = """\
**Entering.** In a *classic* game you roll one die each turn until a 1 puts you on Go. A *quick* game \
starts everyone there.
**Classes.** A is red, B yellow, C green, D gold, E (grass) blue, and military fields are fringed. The \
runway must cover both your take-off and your landing distance.
**Flying on.** Count every space. If you cannot land there, you go on to the next where you can, even a bill \
or Go to Jail. You must move if you can.
**Full.** An airport holds two planes. Other spaces are safe and hold any number.
**Eating.** The E-170, the 777 and Air Force One are heavies, and the rest singles. An eaten plane keeps its \
cash and cards, owes no turns, and starts again.
**Doubles.** After your move you get a second roll, without cards. There is no third roll.
**Buying a roll.** After your last move, once a turn, $500 buys two more dice with no cards. You are asked \
only when it could win; `/aeropoly buy` gets you one at any other time.
**Finishing.** Reach or pass Go. The rest rank by distance, then cash."""

_DRAWING = """\
Yellow is applied first, then Blue.
**Missed turns.** "One" is this turn's move. Two cards add up. An extra turn pays off a missed one.
**Going back** takes the place of your move. If the space named is closed to you or holds the other kind, \
keep going back. The space where you stop has no effect.
**Wild cards** are kept face up. From your next turn on, one cancels the missed turns of a card that you \
have just drawn. It is no help against jail, bills or going back.
**Chance.** Draw from either deck. A delay starts with your next turn, and so does a ramp check's missed turn.
**Trading.** Wild and jail cards sell for $50 or $100, or swap one for one. There are no loans or gifts, and \
play never waits for an offer."""

_MONEY = """\
**Corners** pay $50, each once per flight from Go.
**Bills.** Income Tax $100, Luxury Tax $200, FBO fee $300, Mechanic's fee $400.
**If you cannot pay**, the FAA empties your wallet and counts each card you hold as $50. Still short? That \
means jail once, and after that it costs you the plane. If only one plane remains, it wins.
**Military fields** charge $50. Without it you miss your next turn.

**Jail** takes you from Go to Jail, a card or an unpaid bill, and cancels missed and extra turns. To leave:
- hand over a jail card or $50, and keep your turn; or
- try the dice. Doubles fly you out by one die; anything else costs the turn, and then you are free.
Landing on Jail is just visiting."""


def _deck(colour: Colour) -> str:
    cards = [card for card in CARDS.values() if card.deck == colour]
    lines = [f"- {card.copies} × **{card.title}**: {instruction(card)}" for card in cards]
    return "\n".join([f"**{colour.title()}**", *lines])


def _space(number: int, space: Space) -> str:
    if space.kind == "airport":
        return f"`{number:2}` {space.code} {space.name} · {space.airspace} · {space.runway:,} ft"
    return f"`{number:2}` **{space.name}**" + (f" ${space.fee}" if space.fee else "")


def _board() -> str:
    lines = []
    for number, space in enumerate(BOARD[:FINISH]):
        sector, along = divmod(number, FINISH // len(SECTORS))
        if along == 0:
            lines.append(f"### {SECTORS[sector]}")
        lines.append(_space(number, space))
    return "\n".join(lines)


def _fleet() -> str:
    lines = [f"- **{aircraft.name}**. {summary(aircraft)}" for aircraft in AIRCRAFT.values()]
    return "\n".join([*lines, "`/aeropoly card` shows each one's White Card."])


PAGES = {
    "How to play": _START,
    "Flying and landing": _FLYING,
    "Playing the cards": _DRAWING,
    "Money and jail": _MONEY,
    "The aircraft": _fleet(),
    "The two decks": f"{_deck('yellow')}\n{_deck('blue')}",
    "The board": _board(),
}
