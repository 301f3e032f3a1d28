"""A session as one seat sees it: what presenters and commands work from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Generic, TypeVar

from bot.model.session import Session
from bot.referee.access import NotPlaying
from bot.referee.view import Position, SessionView
from cogs.ui import pictures, text
from cogs.ui.controls import Picture
from games import table
from games.contract import Game
from games.model import Action, Decision, NotYourTurn, Seat, State
from games.orders import CAPTAIN

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class SeatView(Generic[S]):
    game: Game[S]
    session: Session
    seat: Seat
    state: S
    decisions: Sequence[Decision]
    """Everyone's."""
    acts: int
    public: bool = False
    """This is for the channel's post, so `state` is the public's."""

    @classmethod
    def of(cls, view: SessionView) -> "SeatView[S]":
        state, decisions, acts = view.position
        if view.seat is None:
            raise NotPlaying
        return cls(view.game, view.session, view.seat, state, decisions, acts[view.seat])

    @cached_property
    def names(self) -> list[str]:
        """Each seat's name for message text: escaped and bold."""
        return text.names(self.session)

    @cached_property
    def labels(self) -> list[str]:
        """Each seat's name for buttons, menus and autocomplete."""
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

    def suggested(self, decision: Decision) -> Action:
        """Return the captain's answer, for the blue button. It is the same each time that it is shown."""
        return self.game.pilots[CAPTAIN](self.state, decision, self.choices(decision), Random(decision.id))

    @cached_property
    def legal(self) -> list[Action]:
        """All that the seat may do now, offers apart."""
        if self.state.over or not self.game.in_play(self.state, self.seat):
            return []
        asked = [action for decision in self.own for action in self.choices(decision)]
        return list(dict.fromkeys([*asked, *self.game.anytime(self.state, self.seat)]))

    def board(self) -> Picture:
        """Return a picture of the position as this seat sees it."""
        return pictures.board(self.session, Position(self.state, list(self.decisions), []), self.seat)
