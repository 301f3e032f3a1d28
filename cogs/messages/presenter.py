"""What a game provides to be played in Discord, apart from its slash commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Generic, TypeVar

from bot.model.session import Session
from bot.referee.view import Position, SessionView
from bot.service.app import Service
from cogs.ui import text
from cogs.ui.controls import Button, Message, Picture, Question
from games import table
from games.contract import Game
from games.model import Action, Decision, NotYourTurn, Refusal, Seat, State
from games.orders import Plan
from images.registry import PAINTERS
from images.scene import Scene

S = TypeVar("S", bound=State)


class Retired(Refusal):
    def __init__(self) -> None:
        super().__init__("That control no longer applies. `/game board` brings back the current ones.")


@dataclass(frozen=True)
class SeatView(Generic[S]):
    """A game from one seat."""

    game: Game[S]
    session: Session
    seat: Seat
    state: S
    decisions: Sequence[Decision]
    """Everyone's."""
    acts: int
    public: bool = False
    """This is for the channel's post, so `view` is the public's."""

    @classmethod
    def of(cls, glance: SessionView) -> "SeatView[S]":
        view, decisions, acts = glance.position
        if glance.seat is None:
            raise Refusal("You are not playing in this game. `/game new` opens one of your own.")
        return cls(glance.game, glance.session, glance.seat, view, decisions, acts[glance.seat])

    @cached_property
    def names(self) -> list[str]:
        """For message text: escaped and bold."""
        return text.names(self.session)

    @cached_property
    def labels(self) -> list[str]:
        """For buttons, menus and autocomplete."""
        return text.labels(self.session)

    @property
    def own(self) -> list[Decision]:
        """This seat's open decisions, the blocking one first."""
        return sorted((d for d in self.decisions if d.seat == self.seat), key=lambda d: not d.blocks)

    @property
    def on_turn(self) -> bool:
        return any(decision.blocks for decision in self.own)

    @property
    def decision(self) -> Decision:
        """The seat's blocking decision. A page that needs it is refused when there is none."""
        if not self.on_turn:
            raise NotYourTurn
        return self.own[0]

    def choices(self, decision: Decision) -> Sequence[Action]:
        return table.choices(self.game, self.state, decision)

    @cached_property
    def legal(self) -> list[Action]:
        """All that the seat may do now, offers apart."""
        if self.state.over or not self.game.in_play(self.state, self.seat):
            return []
        asked = [action for decision in self.own for action in self.choices(decision)]
        return list(dict.fromkeys([*asked, *self.game.anytime(self.state, self.seat)]))

    def board(self) -> Picture:
        """The position, as this seat sees it."""
        return board(self.session, Position(self.state, list(self.decisions), []), self.seat)


def board(session: Session, position: Position, viewer: Seat | None = None) -> Picture:
    ranks = session.progress.ranks if not position.decisions else None
    scene = Scene(position.state, text.labels(session), position.decisions, viewer, ranks)
    painter = PAINTERS[session.game_id]
    return Picture(partial(painter.paint, scene), painter.describe(scene))


class Presenter(ABC, Generic[S]):
    """Offers, Undo, orders and whose turn it is are added for it. Any method may raise `Refusal`."""

    rules: Mapping[str, str]
    """The pages of `/rules` by title, each within 1,800 characters. The first is enough to start playing."""
    credit: str
    """Who made the game, and what is ours."""
    result_buttons: Sequence[Button] = ()
    """Buttons of the game's own for the post that gives its result."""

    @abstractmethod
    def decide(self, seat_view: SeatView[S], decision: Decision) -> Message:
        """The prompt and controls for one decision, offers apart.

        For a blocking decision they also go on the channel's post, with `cockpit.public` set. There the text
        follows "your turn to ...", should stay under 400 characters, and the picture is ignored.
        """

    def rest(self, seat_view: SeatView[S]) -> Message:
        """The private panel of a seat with nothing to decide: any-time actions and plans, or the end."""
        return Message()

    async def result_note(self, service: Service, seat_view: SeatView[S]) -> str:
        """More for the `rest` panel of a game that was played to its end, where it takes a query to write."""
        return ""

    def page(self, seat_view: SeatView[S], name: str) -> Message:
        raise Retired

    def question(self, seat_view: SeatView[S], name: str) -> Question:
        raise Retired

    def submit(self, seat_view: SeatView[S], name: str, typed: str) -> Action | Plan:
        raise Retired

    def changes(self, seat_view: SeatView[S], then: S) -> list[str]:
        """For a recap: how the seat has fared since the view `then`, apart from its cash and standing."""
        return []

    def appraise(self, seat_view: SeatView[S], ware: str, buyer: Seat | None) -> str:
        """A few plain words on what a ware is worth, to `buyer` if given, for the offer menus."""
        return ""
