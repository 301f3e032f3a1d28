"""What each choice is called on a button or in autocomplete: always with its consequence."""

from games.aeropoly import actions
from games.aeropoly.box import GO
from games.aeropoly.navigation import give_way_space, landing, winning_dice
from games.aeropoly.state import AeropolyState
from games.aeropoly.turns import longest_delay, turns_owed
from games.aeropoly.wording import forecast, place, turns
from games.formatting import listed
from games.model import Action

_PLAIN: dict[Action, str] = {
    actions.USE_JAIL_CARD: "Use your card and roll",
    actions.END_TURN: "End turn",
    actions.HOLD: "Hold here",
    actions.CARRY_ON: "Carry on with my turn",
}


def label(view: AeropolyState, action: Action) -> str:
    match action:
        case actions.PlayDie():
            return forecast(view, view.mover, action.die)
        case actions.Spare():
            return f"Do not eat at {place(landing(view, view.mover, action.die).space)}"
        case actions.Roll():
            return "Roll for doubles" if view.phase == "jail" else "Roll"
        case actions.PlayWild():
            return _wild_label(view)
        case actions.Wait():
            this_turn = 1 if view.move_to_come else 0
            return f"Miss {turns(turns_owed(view, view.delays) + this_turn)}"
        case actions.GoBack():
            if view.plane.space == GO:
                return "Stay on Go, and lose this move"
            return f"Go back to {place(give_way_space(view))}"
        case actions.DrawChance():
            return f"{action.deck.title()} card"
        case actions.BuyThrow():
            return _purchase_label(view)
        case actions.PayFine():
            return f"Pay ${view.rules.jail_fine} and roll"
    return _PLAIN[action]


def _purchase_label(view: AeropolyState) -> str:
    # Where a die may be barred, one that flies on to the finish does not always win.
    dice = [
        die
        for die in winning_dice(view, view.mover)
        if not (view.rules.must_land and landing(view, view.mover, die).passed)
    ]
    wins = "any die wins" if len(dice) == 6 else f"a {listed(map(str, dice), 'or')} wins"
    return f"Buy a roll for ${view.rules.throw_price}" + (f": {wins}" if dice else "")


def _wild_label(view: AeropolyState) -> str:
    if view.owes_turn:
        return "Play a wild card: save one turn"
    rest = tuple(card for card in view.delays if card != longest_delay(view))
    if view.move_to_come and not rest:
        return "Play a wild card and fly"
    return f"Play a wild card: save {turns(turns_owed(view, view.delays) - turns_owed(view, rest))}"
