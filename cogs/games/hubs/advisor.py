"""The ace's advice on Hubs and Spokes, in words."""

from bot.model.actors import User
from bot.service.app import Service
from cogs.games.hubs import coaching
from cogs.messages.presenter import Advisor
from cogs.ui.controls import Message
from cogs.ui.seat_view import SeatView
from games.formatting import format_fraction
from games.hints import Reason
from games.hubs.actions import AddSpoke, ChooseHub, Discard
from games.hubs.scoring import WINNING_SCORE
from games.hubs.state import HubsState
from games.language import tr
from games.model import Action, Names, Seat


class HubsAdvisor(Advisor[HubsState]):
    def instruct(self, view: HubsState, seat: Seat, action: Action, names: Names) -> str:
        if isinstance(action, ChooseHub):
            return tr("Make {card} a hub.", card=action.card)
        if isinstance(action, AddSpoke):
            return tr("Add {card} to {hub}.", card=action.card, hub=action.hub)
        assert isinstance(action, Discard)
        return tr("Discard {card}.", card=action.card)

    def explain(self, reason: Reason) -> str:
        best, other = reason.after_best, reason.after_other
        if round(best, 1) == round(other, 1):
            return tr(
                "You can expect to score {best} either way. A win is {winning_score} points.",
                best=format_fraction(best),
                winning_score=WINNING_SCORE,
            )
        if best < other:
            return tr(
                "It lowers your average score from {other} to {best}, but reaches the winning "
                "{winning_score} more often.",
                other=format_fraction(other),
                best=format_fraction(best),
                winning_score=WINNING_SCORE,
            )
        return tr(
            "You can then expect to score {best}, against {other}. A win is {winning_score} points.",
            best=format_fraction(best),
            other=format_fraction(other),
            winning_score=WINNING_SCORE,
        )

    async def coach(self, service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
        return await coaching.section(service, seat_view, user)
