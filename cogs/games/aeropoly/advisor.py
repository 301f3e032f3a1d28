"""The ace's advice on Aeropoly, in words."""

from cogs.messages.presenter import Advisor
from games.aeropoly import actions
from games.aeropoly.navigation import landing
from games.aeropoly.state import AeropolyState
from games.aeropoly.wording import place
from games.hints import Reason
from games.model import Action, Names, Seat

_PLAIN = {
    "roll": "Roll.",
    "wild": "Play a wild card.",
    "wait": "Accept the delay.",
    "go_back": "Go back.",
    "pay_fine": "Pay the fine.",
    "jail_card": "Use your Get out of Jail card.",
    "buy_throw": "Buy a roll.",
    "hold": "Hold, and play neither die.",
    "carry_on": "Carry on without buying a roll.",
    "end_turn": "End your turn.",
}
_REASONS = {
    "turns": "It leaves you about {best:.1f} turns from home, rather than {other:.1f}.",
    "rivals_turns": "It leaves your rivals about {best:.1f} turns from home, rather than {other:.1f}.",
    "hunters": "It takes you out of reach of a plane that could eat yours.",
    "cash": "It leaves you about ${best:,.0f} rather than ${other:,.0f}, for fees or a later roll.",
    "cards": "It keeps a card for a turn when it will save more.",
}


class AeropolyAdvisor(Advisor[AeropolyState]):
    def instruct(self, view: AeropolyState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case actions.PlayDie():
                return f"Play the {action.die}, to {place(landing(view, seat, action.die).space)}."
            case actions.Spare():
                return f"Decline to eat the pair that the {action.die} leads to."
            case actions.DrawChance():
                return "Draw a Blue card." if action.deck == "blue" else "Draw a Yellow card."
        return _PLAIN[action.type]

    def explain(self, reason: Reason) -> str:
        return _REASONS[reason.figure].format(best=reason.after_best, other=reason.after_other)
