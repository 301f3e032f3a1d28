"""The pages of `/rules` for Aeropoly."""

from collections.abc import Mapping

from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, SECTORS, Colour, Space
from games.aeropoly.house_rules import AeropolyRules
from games.aeropoly.turns import LAST_ROUND
from games.aeropoly.wording import instruction, summary
from games.formatting import format_money, format_number, listed
from games.language import lazy, tr, trc

CREDIT = lazy(
    "Aeropoly is by Lucy Mencia. Her rules come with no board, so the board and some rulings are ours."
)


def _start(terms: Mapping[str, str]) -> str:
    # Translators: {eating} is one or more whole sentences.
    return tr(
        """\
Race your aircraft once around America. **The first back to Go wins.**

**Your turn**
1. **Roll.** You get two dice, a Yellow card and a Blue card. Often the cards ground you.
2. If they don't, **fly one die**, never the sum. Each button says where it leads.
3. Doubles give you one more roll.

**Your aircraft** may land only at airports of its classes with a long enough runway: the ones lit on the \
board. Anywhere else it flies on to the next space that will have it.

**Eating.** {eating}

You start with {starting_cash} and get {corner_money} at each corner. Watch for the bills and \
Go to Jail in the south.""",
        **terms,
    )


def _flying(terms: Mapping[str, str]) -> str:
    # Translators: {moving} and {buying} are whole sentences.
    return tr(
        """\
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
{last_round}.""",
        **terms,
    )


def _drawing(terms: Mapping[str, str]) -> str:
    # Translators: {wilds} and {trading} are whole sentences.
    return tr(
        """\
Yellow is applied first, then Blue.
**Missed turns.** "One" is this turn's move. Two cards add up. An extra turn pays off a missed one.
**Going back** takes the place of your move. If the space named is closed to you or holds the other kind, \
keep going back. The space where you stop has no effect.
**Wild cards** are kept face up. From your next turn on, one cancels the missed turns of a card that you \
have just drawn. It is no help against jail, bills or going back. {wilds}
**Chance.** Draw from either deck. A delay starts with your next turn, and so does a ramp check's missed turn.
**Trading.** {trading} There are no loans or gifts, and play never waits for an offer.""",
        **terms,
    )


def _money(terms: Mapping[str, str]) -> str:
    # Translators: {corners} and {unpaid} are whole sentences, and {bills} is a list.
    return tr(
        """\
{corners}
**Bills.** {bills}.
**If you cannot pay**, the FAA empties your wallet and counts each card you hold as {card_value}. \
{unpaid} If only one plane remains, it wins.
**Military fields** charge {servicing}. Without it you miss your next turn.

**Jail** takes you from Go to Jail, a card or an unpaid bill, and cancels missed and extra turns. To leave:
- hand over a jail card or {jail_fine}, and keep your turn; or
- try the dice. Doubles fly you out by one die; anything else costs the turn, and then you are free.
Landing on Jail is just visiting.""",
        **terms,
    )


def _deck(colour: Colour) -> str:
    cards = [card for card in CARDS.values() if card.deck == colour]
    lines = [f"- {card.copies} × **{card.title}**: {instruction(card)}" for card in cards]
    name = trc("a deck of cards", "Blue") if colour == "blue" else trc("a deck of cards", "Yellow")
    return "\n".join([f"**{name}**", *lines])


def _space(number: int, space: Space) -> str:
    if space.kind == "airport":
        return f"`{number:2}` {space.code} {space.name} · {space.airspace} · " + tr(
            "{length} ft", length=format_number(space.runway)
        )
    return f"`{number:2}` **{space.name}**" + (f" {format_money(space.fee)}" if space.fee else "")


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
    return "\n".join([*lines, tr("`/aeropoly card` shows each one's White Card.")])


_EATING = {
    "always": lazy(
        "Land a heavy among singles, or a single among heavies, and they start again while you "
        "take an extra turn."
    ),
    "pairs": lazy(
        "Land a heavy on two singles, or a single on two heavies, and you may eat them: they "
        "start again while you take an extra turn. If you decline, or there is only one, the "
        "airport is full."
    ),
    "off": lazy("Nobody is eaten. An airport that holds a plane of the other kind is full."),
}


def _terms(rules: AeropolyRules) -> dict[str, str]:
    """Return the sums and sentences that depend on the rules."""
    sums = ("starting_cash", "corner_money", "throw_price", "card_value", "jail_fine")
    terms = {name: format_money(getattr(rules, name)) for name in sums}
    moving = [tr("You may hold instead of moving.") if rules.may_hold else tr("You must move if you can.")]
    if rules.must_land:
        moving.append(tr("A die that cannot land may not be played while the other can."))
    bills = sorted((space for space in BOARD if space.kind == "fee"), key=lambda space: space.fee)
    prices = listed(map(format_money, rules.usual_card_prices), "or")
    return terms | {
        "eating": _EATING[rules.eating],
        "moving": " ".join(moving),
        "buying": tr("You may buy at any point of your turn, even one that you miss.")
        if rules.buy_any_time
        else tr("It comes after your last move."),
        "wilds": tr("One can also cancel a single turn that you still owe.") if rules.late_wilds else "",
        "trading": tr(
            "Wild and jail cards sell for any multiple of {amount}, or swap one for one.",
            amount=terms["card_value"],
        )
        if rules.any_card_price
        else tr("Wild and jail cards sell for {prices}, or swap one for one.", prices=prices),
        "corners": tr(
            "**Corners** pay {amount} whenever you cross one going forward.", amount=terms["corner_money"]
        )
        if rules.repeat_corners
        else tr("**Corners** pay {amount}, each once per flight from Go.", amount=terms["corner_money"]),
        "unpaid": tr("If you are still short, it costs you the plane.")
        if rules.seize_at_once
        else tr("If you are still short, that means jail once, and after that it costs you the plane."),
        "bills": ", ".join(f"{space.name} {format_money(space.fee)}" for space in bills),
        "servicing": format_money(next(space.fee for space in BOARD if space.airspace == "M")),
        "last_round": str(LAST_ROUND),
    }


def pages(rules: AeropolyRules) -> dict[str, str]:
    terms = _terms(rules)
    return {
        tr("How to play"): _start(terms),
        tr("Flying and landing"): _flying(terms),
        tr("Playing the cards"): _drawing(terms),
        tr("Money and jail"): _money(terms),
        tr("The aircraft"): _fleet(),
        tr("The two decks"): f"{_deck('yellow')}\n{_deck('blue')}",
        tr("The board"): _board(),
    }
