"""What each choice is called on a button or in autocomplete: always with its consequence."""

from games.aeropoly import actions
from games.aeropoly.box import GO
from games.aeropoly.navigation import give_way_space, landing, winning_dice
from games.aeropoly.state import AeropolyState
from games.aeropoly.turns import longest_delay, turns_owed
from games.aeropoly.wording import forecast, place, turns
from games.formatting import format_money, listed
from games.language import lazy, tr
from games.model import Action

_PLAIN: dict[Action, str] = {
    actions.USE_JAIL_CARD: lazy("Use your card and roll"),
    actions.END_TURN: lazy("End turn"),
    actions.HOLD: lazy("Hold here"),
    actions.CARRY_ON: lazy("Carry on with my turn"),
}


def label(view: AeropolyState, action: Action) -> str:
    match action:
        case actions.PlayDie():
            return forecast(view, view.mover, action.die)
        case actions.Spare():
            # Translators: to eat is to capture a plane.
            return tr("Do not eat at {place}", place=place(landing(view, view.mover, action.die).space))
        case actions.Roll():
            return tr("Roll for doubles") if view.phase == "jail" else tr("Roll")
        case actions.PlayWild():
            return _wild_label(view)
        case actions.Wait():
            this_turn = 1 if view.move_to_come else 0
            # Translators: {turns} is "one turn", "two turns" and so on.
            return tr("Miss {turns}", turns=turns(turns_owed(view, view.delays) + this_turn))
        case actions.GoBack():
            if view.plane.space == GO:
                return tr("Stay on Go, and lose this move")
            return tr("Go back to {place}", place=place(give_way_space(view)))
        case actions.DrawChance():
            return tr("Blue card") if action.deck == "blue" else tr("Yellow card")
        case actions.BuyThrow():
            return _purchase_label(view)
        case actions.PayFine():
            return tr("Pay {amount} and roll", amount=format_money(view.rules.jail_fine))
    return str(_PLAIN[action])


def _purchase_label(view: AeropolyState) -> str:
    # Where a die may be barred, one that flies on to the finish does not always win.
    dice = [
        die
        for die in winning_dice(view, view.mover)
        if not (view.rules.must_land and landing(view, view.mover, die).passed)
    ]
    price = format_money(view.rules.throw_price)
    if len(dice) == 6:
        return tr("Buy a roll for {price}: any die wins", price=price)
    if dice:
        # Translators: {numbers} are faces of a die, such as "4 or 5".
        return tr(
            "Buy a roll for {price}: a {numbers} wins", price=price, numbers=listed(map(str, dice), "or")
        )
    return tr("Buy a roll for {price}", price=price)


def _wild_label(view: AeropolyState) -> str:
    if view.owes_turn:
        # Translators: {turns} is "one turn", "two turns" and so on.
        return tr("Play a wild card: save {turns}", turns=turns(1))
    rest = tuple(card for card in view.delays if card != longest_delay(view))
    if view.move_to_come and not rest:
        return tr("Play a wild card and fly")
    return tr(
        "Play a wild card: save {turns}", turns=turns(turns_owed(view, view.delays) - turns_owed(view, rest))
    )
