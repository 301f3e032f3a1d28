"""Aeropoly's buttons and panels."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cogs.games.aeropoly import hangar, rulebook
from cogs.games.aeropoly.advisor import AeropolyAdvisor
from cogs.games.aeropoly.formatting import label
from cogs.games.aeropoly.lesson import LESSON, TIPS
from cogs.messages import layout, trading
from cogs.messages.presenter import Presenter
from cogs.ui.controls import BACK, Button, Control, Entry, Item, Menu, Message, Page
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from cogs.ui.text import mid_sentence
from games.aeropoly import actions
from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, GO
from games.aeropoly.house_rules import AeropolyRules
from games.aeropoly.navigation import give_way_space, landing, playable_dice, winning_odds
from games.aeropoly.orders import BuyNextThrow, Cruise
from games.aeropoly.state import HOLDING_SHORT, AeropolyState
from games.aeropoly.turns import wilds_free_move
from games.aeropoly.wording import detour, forecast, hand, instruction, place, whereabouts, why_back
from games.formatting import format_money, format_percent
from games.house_rules import Changes
from games.language import lazy, tr
from games.model import Action, Decision, Refusal, Seat
from games.orders import Plan
from games.reading import parse_name

AeropolyView = SeatView[AeropolyState]

_DECKS = {"yellow": "🟨", "blue": "🟦"}
_EMOJI = {
    "roll": "🎲",
    "wild": "⭐",
    "wait": "⏳",
    "go_back": "↩️",
    "pay_fine": "💵",
    "jail_card": "🔑",
    "hold": "✋",
}
_CORNER_NAMES = {
    10: (lazy("The first corner"), "first corner"),
    20: (lazy("Halfway"),),
    30: (lazy("The last corner"), "last corner"),
    FINISH: (lazy("The finish"), "finish", "home"),
}
_ADVICE = {
    "jail": lazy("Doubles fly you out. Any other roll frees you, but costs this turn."),
    "chance": lazy("Blue is weather and repairs. Yellow is ATC: more to gain, and it can send you back."),
}


class AeropolyPresenter(Presenter[AeropolyState]):
    credit = rulebook.CREDIT
    advisor = AeropolyAdvisor()
    lesson = LESSON
    tips = TIPS

    def rule_pages(self, house_rules: Changes) -> Mapping[str, str]:
        return rulebook.pages(AeropolyRules.model_validate(house_rules))

    def decide(self, seat_view: AeropolyView, decision: Decision) -> Message:
        view = seat_view.state
        choices = [_button(view, action) for action in seat_view.choices(decision)]
        buttons = layout.suggesting(choices, seat_view.suggested(decision))
        lines = list(_briefing(view))
        if seat_view.public:
            return Message("\n".join(lines), buttons)
        return Message("\n".join([*lines, _status(seat_view)]), [*buttons, *_extras(seat_view)])

    def rest(self, seat_view: AeropolyView) -> Message:
        plane = seat_view.state.planes[seat_view.seat]
        if seat_view.state.over:
            return Message()
        if plane.seized:
            return Message(tr("The FAA has seized your plane."))
        return Message(_status(seat_view), _extras(seat_view))

    def page(self, seat_view: AeropolyView, name: str) -> Message:
        if name != "ahead":
            raise Retired
        view, seat = seat_view.state, seat_view.seat
        plane = view.planes[seat]
        if view.over or plane.seized:
            raise Refusal(tr("Your flight is over."))
        lines = [_status(seat_view)]
        if plane.space == HOLDING_SHORT:
            lines.append(tr("You need a 1 to taxi onto Go."))
        else:
            lines += [tr("As the board stands, your next die would lead to:"), *_outlook(view, seat)]
        goals = [Item(name, Entry("cruise", value)) for name, value in cruise_goals(seat_view)]
        return Message(
            "\n".join(lines), [Menu(tr("Let the captain fly me to…"), goals), BACK], seat_view.board()
        )

    def submit(self, seat_view: AeropolyView, name: str, typed: str) -> Action | Plan:
        if name == "buy":
            return buy(seat_view)
        if name == "cruise":
            return cruise(seat_view, typed)
        raise Retired

    def appraise(self, seat_view: AeropolyView, ware: str, buyer: Seat | None) -> str:
        return (
            tr("Cancels one card's missed turns")
            if ware == "wild"
            else tr("Saves the {jail_fine} fine", jail_fine=format_money(seat_view.state.rules.jail_fine))
        )


def buy(seat_view: AeropolyView) -> Action | Plan:
    """Buy a throw now if one is on sale, or else plan to after the next move."""
    plane = seat_view.state.planes[seat_view.seat]
    if actions.BUY_THROW in seat_view.legal:
        return actions.BUY_THROW
    if plane.cash < seat_view.state.rules.throw_price:
        raise Refusal(
            tr(
                "A roll costs {price}, and you have {cash}.",
                price=format_money(seat_view.state.rules.throw_price),
                cash=format_money(plane.cash),
            )
        )
    if plane.jailed:
        raise Refusal(tr("Get out of jail first: a roll is bought after a move."))
    return BuyNextThrow(eaten=plane.eaten)


def cruise_goals(seat_view: AeropolyView) -> list[tuple[str, str]]:
    """The corners still ahead."""
    space = seat_view.state.planes[seat_view.seat].space
    return [
        # Translators: {corner} is "Halfway" or the like, and a space is a square of the board.
        (tr("{corner}, space {number}", corner=names[0], number=at), str(at))
        for at, names in _CORNER_NAMES.items()
        if at > space
    ]


def cruise(seat_view: AeropolyView, typed: str) -> Cruise:
    here = seat_view.state.planes[seat_view.seat].space
    spellings = {at: [f"space {at}", str(at)] for at in range(1, FINISH + 1)}
    # Of the spaces that share a name, the next one ahead is meant.
    nearest_last = sorted(spellings, key=lambda at: (at > here, -at))
    for name, at in {BOARD[at].name: at for at in nearest_last}.items():
        spellings[at] = [*filter(None, (name, BOARD[at].code)), *spellings[at]]
    for at, names in _CORNER_NAMES.items():
        spellings[at] += [*names, tr("{corner}, space {number}", corner=names[0], number=at)]
    until = parse_name(typed, spellings, tr("a space on the board"))
    if until <= here:
        raise Refusal(
            tr("You have already reached {place}. Name a space that is still ahead.", place=place(until))
        )
    return Cruise(until=until)


def _button(view: AeropolyState, action: Action) -> Button:
    button = Button(label(view, action), action, emoji=_EMOJI.get(action.type))
    match action:
        case actions.PlayDie() if BOARD[landing(view, view.mover, action.die).space].troublesome:
            return replace(button, style="danger")
        case actions.DrawChance():
            return replace(button, emoji=_DECKS[action.deck])
    return button


def _briefing(view: AeropolyState) -> Iterator[str]:
    """What the mover must know to decide."""
    aircraft = view.aircraft(view.mover)
    if view.phase in _ADVICE:
        yield str(_ADVICE[view.phase])
    elif view.phase == "roll" and view.plane.space == HOLDING_SHORT:
        yield tr("You need a 1 to taxi onto Go.")
    elif view.phase == "roll" and not view.plane.turns:
        yield tr(
            "You roll two dice and draw two cards. If the cards allow, you fly one die. First home wins."
        )
    elif view.phase == "die":
        # At async pace the roll plays itself, so this is the first thing that a new player is asked.
        if view.plane.space == GO and not view.plane.eaten:
            yield tr("Fly one die, never the sum. The first around the board wins.")
        yield from (
            # Translators: {why} is a clause that says why the plane cannot land there.
            "-# " + tr("{die}: {why}, so you fly on.", die=die, why=why)
            if die in playable_dice(view)
            # Translators: {why} is a clause that says why the plane cannot land there.
            else "-# " + tr("{die}: {why}, so it cannot be played.", die=die, why=why)
            for die in sorted(set(view.dice))
            if (why := detour(view, view.mover, die))
        )
    elif view.phase in ("buy", "buy_first") and (odds := winning_odds(view)):
        yield tr("A bought roll would win {odds} of the time.", odds=format_percent(odds))
    elif view.owes_turn:
        yield tr("You owe this turn, and a wild card cancels one turn that is owed.")
    for card in map(CARDS.__getitem__, view.delays):
        yield f"{_DECKS[card.deck]} **{card.title}**: {mid_sentence(instruction(card, aircraft))}."
    if view.phase == "air_force_one":
        yield from (
            f"-# {why}" for why in why_back(aircraft, view.delays[0], view.plane.space, give_way_space(view))
        )
    if wilds_free_move(view):
        flights = (forecast(view, view.mover, die) for die in playable_dice(view))
        yield "-# " + tr("If you could fly: {moves}", moves="; ".join(map(str, flights)))


def _outlook(view: AeropolyState, seat: Seat) -> Iterator[str]:
    for die in range(1, 7):
        why = detour(view, seat, die)
        yield f"- {forecast(view, seat, die)}" + (f" *({why})*" if why else "")


def _status(seat_view: AeropolyView) -> str:
    plane = seat_view.state.planes[seat_view.seat]
    facts = (AIRCRAFT[plane.aircraft].short, whereabouts(plane), format_money(plane.cash), hand(plane.cards))
    warning = " · ⚠️ " + tr("one more unpaid bill loses your plane") if plane.defaulted else ""
    return f"-# {' · '.join(str(fact) for fact in facts if fact)}{warning}"


def _extras(seat_view: AeropolyView) -> list[Control]:
    view = seat_view.state
    plane = view.planes[seat_view.seat]
    extras: list[Control] = [
        Button(tr("Look ahead"), Page("ahead"), emoji="🧭", new_row=True),
        hangar.button(plane.aircraft),
    ]
    if any(other.cards for other in view.planes):
        extras.append(trading.TRADE)
    if plane.cash >= view.rules.throw_price and not plane.jailed and actions.BUY_THROW not in seat_view.legal:
        extras.append(Button(tr("Buy a roll after my move"), Entry("buy"), emoji="💵"))
    return extras
