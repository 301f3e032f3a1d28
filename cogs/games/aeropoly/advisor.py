"""The ace's advice on Aeropoly, in words."""

from cogs.messages.presenter import Advisor
from games.aeropoly import actions
from games.aeropoly.navigation import landing
from games.aeropoly.state import AeropolyState
from games.aeropoly.wording import place
from games.formatting import format_fraction, format_money
from games.hints import Reason
from games.language import lazy, tr
from games.model import Action, Names, Seat

_PLAIN = {
    "roll": lazy("Roll."),
    "wild": lazy("Play a wild card."),
    "wait": lazy("Accept the delay."),
    "go_back": lazy("Go back."),
    "pay_fine": lazy("Pay the fine."),
    "jail_card": lazy("Use your Get out of Jail card."),
    "buy_throw": lazy("Buy a roll."),
    "hold": lazy("Hold, and play neither die."),
    "carry_on": lazy("Carry on without buying a roll."),
    "end_turn": lazy("End your turn."),
}


class AeropolyAdvisor(Advisor[AeropolyState]):
    def instruct(self, view: AeropolyState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case actions.PlayDie():
                # Translators: {die} is the number on a die, and {place} a space of the board.
                return tr(
                    "Play the {die}, to {place}.",
                    die=action.die,
                    place=place(landing(view, seat, action.die).space),
                )
            case actions.Spare():
                return tr("Decline to eat the pair that the {die} leads to.", die=action.die)
            case actions.DrawChance():
                return tr("Draw a Blue card.") if action.deck == "blue" else tr("Draw a Yellow card.")
        return str(_PLAIN[action.type])

    def explain(self, reason: Reason) -> str:
        best, other = format_fraction(reason.after_best), format_fraction(reason.after_other)
        if reason.figure == "cash":
            best, other = format_money(round(reason.after_best)), format_money(round(reason.after_other))
        return {
            "turns": tr(
                "It leaves you about {best} turns from home, rather than {other}.", best=best, other=other
            ),
            "rivals_turns": tr(
                "It leaves your rivals about {best} turns from home, rather than {other}.",
                best=best,
                other=other,
            ),
            "hunters": tr("It takes you out of reach of a plane that could eat yours."),
            "cash": tr(
                "It leaves you about {best} rather than {other}, for fees or a later roll.",
                best=best,
                other=other,
            ),
            "cards": tr("It keeps a card for a turn when it will save more."),
        }[reason.figure]
