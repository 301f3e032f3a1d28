"""What a game provides to be played in Discord, apart from its slash commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from bot.model.actors import User
from bot.service.app import Service
from cogs.ui.controls import Button, Message, Question
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from games.hints import Reason
from games.house_rules import Changes
from games.lessons import Lesson
from games.model import Action, Decision, Names, Seat, Standing, State
from games.orders import Plan

S = TypeVar("S", bound=State)


class Advisor(ABC, Generic[S]):
    """Puts the ace's advice on one game into words."""

    @abstractmethod
    def instruct(self, view: S, seat: Seat, action: Action, names: Names) -> str:
        """Return an action, offers apart, as a sentence that tells the seat to take it."""

    @abstractmethod
    def explain(self, reason: Reason) -> str:
        """Return a sentence that gives one of the evaluation's figures as the reason for a hint."""

    async def coach(self, service: Service, seat_view: SeatView[S], user: User) -> Message:
        """Return what the game adds to a player's review."""
        return Message()


class Presenter(ABC, Generic[S]):
    """Offers, Undo, orders and whose turn it is are added for it. Any method may raise `Refusal`."""

    credit: str
    """Who made the game, and what is ours."""
    lobby_buttons: Sequence[Button] = ()
    """Buttons of the game's own for its lobby."""
    advisor: Advisor[S]
    lesson: Lesson[S]
    tips: Mapping[str, str]
    """By kind of decision, offers apart: what a player's first game says of it. None names a price."""
    ahead_prompt: str = ""
    """What `/turns` and the digest ask of a seat while `asks_ahead` holds."""

    @abstractmethod
    def rule_pages(self, house_rules: Changes) -> Mapping[str, str]:
        """Return the pages of `/rules` by title, each within 1,800 characters. The first is the gist."""

    @abstractmethod
    def decide(self, seat_view: SeatView[S], decision: Decision) -> Message:
        """Return the prompt and controls for one decision, offers apart.

        It has at most two rows of controls and one blue button. A blocking decision's text, first row and
        blue button also go on the channel's post, with `seat_view.public` set. There the text follows
        "your turn to ...", and its last lines are left out if the post is full.
        """

    def rest(self, seat_view: SeatView[S]) -> Message:
        """Return the panel of a seat with nothing to decide: any-time actions and plans, or the end."""
        return Message()

    def asks_ahead(self, seat_view: SeatView[S]) -> bool:
        """Return whether `rest` asks a seat in play for a plan, so that a visit should end on that panel."""
        return False

    async def result_note(self, service: Service, seat_view: SeatView[S]) -> str:
        """Return more for the `rest` panel of a finished session, where that takes a query."""
        return ""

    def page_for_early(self, seat_view: SeatView[S]) -> str | None:
        """Name a page to show, in place of a refusal, to a player who acts before their turn."""
        return None

    def page(self, seat_view: SeatView[S], name: str) -> Message:
        raise Retired

    def question(self, seat_view: SeatView[S], name: str) -> Question:
        raise Retired

    def submit(self, seat_view: SeatView[S], name: str, typed: str) -> Action | Plan:
        raise Retired

    def score(self, state: S, seat: Seat, standing: Standing) -> str:
        """Return a seat's score as briefly as can be, for the standings on a post."""
        return standing.text

    def changes(self, seat_view: SeatView[S], then: S) -> list[str]:
        """Say how the seat has fared since the view `then`, apart from its cash and standing."""
        return []

    def appraise(self, seat_view: SeatView[S], ware: str, buyer: Seat | None) -> str:
        """Say in a few words what a ware is worth, to `buyer` if given, for the offer menus."""
        return ""


PRESENTERS: dict[str, Presenter[Any]] = {}
"""By game id. `cogs.extension` fills it."""
