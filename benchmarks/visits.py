"""Users who look in on a session and answer what the bot shows them, with no Discord and no database."""

from random import Random
from typing import Any, Literal

import cogs.extension  # noqa: F401 (it registers the presenters)
from bot.model.actors import User
from bot.model.seats import SeatRecord
from bot.model.session import Config, Secrets, Session
from bot.referee import lobby, moves, orders, pilots
from bot.referee.change import Change
from bot.referee.view import SessionView, view_of
from cogs.messages import panel
from cogs.messages.presenter import PRESENTERS
from cogs.ui.controls import Button, Entry, Message, Page
from cogs.ui.seat_view import SeatView
from games.autoplay import fly
from games.chance import derive_seed
from games.model import Action, Decision, Seat
from games.orders import CAPTAIN, Plan

Habit = Literal["blue", "own turn", "by hand"]
"""`blue` presses the blue button on every visit, and `own turn` only when the game is waiting for them.
`by hand` plays each decision as the captain would, with no plans or starting orders."""


class VisitedSession:
    def __init__(self, game_id: str, length: str, players: int, habit: Habit, seed: object) -> None:
        self.users = [User(seat + 1, f"Player {seat + 1}") for seat in range(players)]
        seats = [SeatRecord(name=user.name, discord_id=user.discord_id) for user in self.users]
        session = Session(
            server_id=1, game_id=game_id, created_at=0, config=Config(length=length), seats=seats
        )
        self.change, self.habit = Change(session, Secrets(derive_seed(seed)), 0), habit
        self._taps = 0
        if habit == "by hand":
            for user in self.users:
                orders.use_starting_orders(self.change, user, wanted=False)
        lobby.deal(self.change)
        self._carry_on()

    @property
    def over(self) -> bool:
        return bool(self.change.table.state.over)

    def visit(self, seat: Seat) -> int:
        """Answer all that waits for a seat, and then any question about what is ahead. Return the taps."""
        self._taps, planned = 0, False
        while not self.over:
            if decision := self._waiting(seat):
                planned = self._answer(seat, decision)
            elif not planned and self._is_asked_ahead(seat):
                # The panel opens by itself after an action, and otherwise takes a tap.
                self._taps = max(self._taps, 1)
                view = self._view(seat)
                seat_view: SeatView[Any] = SeatView.of(view)
                planned = self._press(seat_view, panel.current(view, seat_view))
            else:
                break
        return self._taps

    def _is_asked_ahead(self, seat: Seat) -> bool:
        looks = self.habit == "blue" or (self.habit == "own turn" and self._taps > 0)
        return looks and panel.asks_ahead(self._view(seat))

    def _answer(self, seat: Seat, decision: Decision) -> bool:
        """Answer from the channel's post, and return whether that left a plan."""
        change, table = self.change, self.change.table
        if self.habit == "by hand":
            self._taps += 1
            return self._act(seat, fly(table, decision, CAPTAIN, Random(decision.id)))
        seen = change.session.seen_by(None)
        post = SeatView(change.game, seen, seat, table.view(), table.decisions, table.acts[seat], public=True)
        return self._press(SeatView.of(self._view(seat)), PRESENTERS[change.game.id].decide(post, decision))

    def _press(self, seat_view: SeatView[Any], message: Message) -> bool:
        """Press a message's one blue button, and return whether that left a plan."""
        (chosen,) = (c.target for c in message.controls if isinstance(c, Button) and c.style == "primary")
        self._taps += 1
        if isinstance(chosen, Page):
            return self._press(seat_view, panel.page(seat_view, chosen.name))
        if isinstance(chosen, Entry):
            plan = PRESENTERS[seat_view.game.id].submit(seat_view, chosen.name, chosen.text)
            assert isinstance(plan, Plan)
            moves.leave_plan(self.change, self.users[seat_view.seat], plan)
            self._carry_on()
            return True
        assert isinstance(chosen, Action)
        return self._act(seat_view.seat, chosen)

    def _act(self, seat: Seat, action: Action) -> bool:
        moves.act(self.change, self.users[seat], action)
        self._carry_on()
        return False

    def _carry_on(self) -> None:
        while self.change.progress.carry_on:
            pilots.play_on(self.change)

    def _view(self, seat: Seat) -> SessionView:
        self.change.pack()
        return view_of(self.change, self.users[seat].discord_id)

    def _waiting(self, seat: Seat) -> Decision | None:
        return next((d for d in self.change.table.decisions if d.seat == seat and not d.held), None)
