"""The pages of `/rules` for Aeropoly."""

from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, SECTORS, Colour, Space
from games.aeropoly.house_rules import AeropolyRules
from games.aeropoly.turns import LAST_ROUND
from games.aeropoly.wording import instruction, summary
from games.formatting import format_money, listed

CREDIT = "Aeropoly is by Lucy Mencia. Her rules come with no board, so the board and some rulings are ours."

_START = """\
Race your aircraft once around America. **The first back to Go wins.**

**Your turn**
1. **Roll.** You get two dice, a Yellow card and a Blue card. Often the cards ground you.
2. If they don't, **fly one die**, never the sum. Each button says where it leads.
3. Doubles give you one more roll.

**Your aircraft** may land only at airports of its classes with a long enough runway: the ones lit on the \
board. Anywhere else it flies on to the next space that will have it.

**Eating.** {eating}

You start with {starting_cash} and get {corner_money} at each corner. Watch for the bills and \
Go to Jail in the south."""

_FLYING = """\
**Entering.** In a *classic* game you roll one die each turn until a 1 puts you on Go. A *quick* game \
starts everyone there.
**Classes.** A is red, B yellow, C green, D gold, E (grass) blue, and military fields are fringed. The \
runway must cover both your take-off and your landing distance.
**Flying on.** Count every space. If you cannot land there, you go on to the next where you can, even a bill \
or Go to Jail. {moving}
**Full.** An airport holds two planes. Other spaces are safe and hold any number.
**Eating.** The E-170, the 777 and Air Force One are heavies, and the rest singles. An eaten plane keeps its \
cash and cards, owes no turns, and starts again.
**Doubles.** After your move you get a second roll, without cards. There is no third roll.
**Buying a roll.** Once a turn, {throw_price} buys two more dice with no cards. {buying} You are asked \
only when it could win; `/aeropoly buy` or `/orders` gets you one at other times.
**Finishing.** Reach or pass Go. The rest rank by distance, then cash. No game goes past round \
{last_round}."""

_DRAWING = """\
Yellow is applied first, then Blue.
**Missed turns.** "One" is this turn's move. Two cards add up. An extra turn pays off a missed one.
**Going back** takes the place of your move. If the space named is closed to you or holds the other kind, \
keep going back. The space where you stop has no effect.
**Wild cards** are kept face up. From your next turn on, one cancels the missed turns of a card that you \
have just drawn. It is no help against jail, bills or going back. {wilds}
**Chance.** Draw from either deck. A delay starts with your next turn, and so does a ramp check's missed turn.
**Trading.** {trading} There are no loans or gifts, and play never waits for an offer."""

_MONEY = """\
{corners}
**Bills.** {bills}.
**If you cannot pay**, the FAA empties your wallet and counts each card you hold as {card_value}. \
{unpaid} If only one plane remains, it wins.
**Military fields** charge {servicing}. Without it you miss your next turn.

**Jail** takes you from Go to Jail, a card or an unpaid bill, and cancels missed and extra turns. To leave:
- hand over a jail card or {jail_fine}, and keep your turn; or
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


_EATING = {
    "always": "Land a heavy among singles, or a single among heavies, and they start again while you take an "
    "extra turn.",
    "pairs": "Land a heavy on two singles, or a single on two heavies, and you may eat them: they start "
    "again while you take an extra turn. If you decline, or there is only one, the airport is full.",
    "off": "Nobody is eaten. An airport that holds a plane of the other kind is full.",
}


def _terms(rules: AeropolyRules) -> dict[str, str]:
    """Return the sums and sentences that depend on the rules."""
    sums = ("starting_cash", "corner_money", "throw_price", "card_value", "jail_fine")
    terms = {name: format_money(getattr(rules, name)) for name in sums}
    moving = ["You may hold instead of moving." if rules.may_hold else "You must move if you can."]
    if rules.must_land:
        moving.append("A die that cannot land may not be played while the other can.")
    bills = sorted((space for space in BOARD if space.kind == "fee"), key=lambda space: space.fee)
    prices = listed(map(format_money, rules.usual_card_prices), "or")
    return terms | {
        "eating": _EATING[rules.eating],
        "moving": " ".join(moving),
        "buying": "You may buy at any point of your turn, even one that you miss."
        if rules.buy_any_time
        else "It comes after your last move.",
        "wilds": "One can also cancel a single turn that you still owe." if rules.late_wilds else "",
        "trading": f"Wild and jail cards sell for any multiple of {terms['card_value']}, or swap one for one."
        if rules.any_card_price
        else f"Wild and jail cards sell for {prices}, or swap one for one.",
        "corners": f"**Corners** pay {terms['corner_money']} whenever you cross one going forward."
        if rules.repeat_corners
        else f"**Corners** pay {terms['corner_money']}, each once per flight from Go.",
        "unpaid": "If you are still short, it costs you the plane."
        if rules.seize_at_once
        else "If you are still short, that means jail once, and after that it costs you the plane.",
        "bills": ", ".join(f"{space.name} {format_money(space.fee)}" for space in bills),
        "servicing": format_money(next(space.fee for space in BOARD if space.airspace == "M")),
        "last_round": str(LAST_ROUND),
    }


def pages(rules: AeropolyRules) -> dict[str, str]:
    terms = _terms(rules)
    return {
        "How to play": _START.format(**terms),
        "Flying and landing": _FLYING.format(**terms),
        "Playing the cards": _DRAWING.format(**terms),
        "Money and jail": _MONEY.format(**terms),
        "The aircraft": _fleet(),
        "The two decks": f"{_deck('yellow')}\n{_deck('blue')}",
        "The board": _board(),
    }
