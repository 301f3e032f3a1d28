"""The ace's advice on Hubs and Spokes, in words."""

from bot.model.actors import User
from bot.service.app import Service
from cogs.games.hubs import coaching
from cogs.messages.presenter import Advisor
from cogs.ui.controls import Message
from cogs.ui.seat_view import SeatView
from games.hints import Reason
from games.hubs.actions import AddSpoke, ChooseHub, Discard
from games.hubs.scoring import WINNING_SCORE
from games.hubs.state import HubsState
from games.model import Action, Names, Seat


class HubsAdvisor(Advisor[HubsState]):
    def instruct(self, view: HubsState, seat: Seat, action: Action, names: Names) -> str:
        if isinstance(action, ChooseHub):
            return f"Make {action.card} a hub."
        if isinstance(action, AddSpoke):
            return f"Add {action.card} to {action.hub}."
        assert isinstance(action, Discard)
        return f"Discard {action.card}."

    def explain(self, reason: Reason) -> str:
        best, other = reason.after_best, reason.after_other
        if round(best, 1) == round(other, 1):
            return f"You can expect to score {best:.1f} either way. A win is {WINNING_SCORE} points."
        if best < other:
            return (
                f"It lowers your average score from {other:.1f} to {best:.1f},"
                f" but reaches the winning {WINNING_SCORE} more often."
            )
        return (
            f"You can then expect to score {best:.1f}, against {other:.1f}. A win is {WINNING_SCORE} points."
        )

    async def coach(self, service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
        return await coaching.section(service, seat_view, user)
