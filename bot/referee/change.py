"""One change to one game, worked out in memory. `Desk` then stores all of it in one transaction."""

import zlib
from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Any

from pydantic_core import to_json

from bot.model.posts import Note, Post
from bot.model.session import LogEntry, Result, Secrets, Session, StepSummary, User
from bot.referee.time import absences
from games import autoplay
from games.autoplay import Crew
from games.chance import derive_seed
from games.model import Event, Refusal, Seat
from games.orders import CAPTAIN, Orders
from games.registry import GAMES
from games.table import Step, Table, dump_view, visible

TURNS_AT_ONCE = 50
"""Automatic play stops here and a timer carries on, so that one change stays small."""
UNTOLD_STEPS = 400
"""More than a post could tell; the log has the rest."""


class UnreadableSession(Refusal):
    def __init__(self, session_id: int) -> None:
        self.session_id = session_id
        super().__init__(
            "I cannot read this game's saved position. Nothing has been deleted, and the bot's log has the"
            " details. `/game end` closes the game."
        )


class Change:
    def __init__(self, session: Session, secrets: Secrets, now: float) -> None:
        self.session = session
        self.progress = session.progress
        self.game = GAMES[session.game_id]
        self.secrets = secrets
        self.now = now
        self.actor: Seat | None = None
        """The seat of the person who is here now, and so needs no ping."""
        self.own_events: list[Event] = []
        """What that person has caused, up to the end of the turn."""
        self.entries: list[LogEntry] = []
        self.cut_log_to: int | None = None
        self.results: list[Result] = []
        self.posts: list[tuple[int, Post]] = []
        self.notes: list[Note] = []
        self.buttons: list[str] = []
        self.board_due = False
        self.loaded_table: Table[Any] | None = None
        self._turn = 0
        self._board_so_far: Post | None = None
        self._orders: dict[Seat, Orders] = {}

    @property
    def table(self) -> Table[Any]:
        if self.loaded_table is None:
            if self.secrets.snapshot is None:
                raise Refusal("This game has not started. Press **Start** in its lobby.")
            try:
                self.use(Table.load(self.game, self.secrets.snapshot, self.secrets.seed))
            except Exception as error:
                raise UnreadableSession(self.session.id) from error
        assert self.loaded_table is not None
        return self.loaded_table

    def use(self, table: Table[Any]) -> None:
        self.loaded_table, self._turn = table, table.state.turn

    @cached_property
    def rng(self) -> Random:
        """The pilots' generator. Its seed is a hash, so their choices say nothing about the dice."""
        return Random(derive_seed("pilots", self.secrets.seed.hex(), self.session.steps))

    def seat_of(self, user: User) -> Seat:
        """The seat of a person who is still playing in a game that is still open."""
        self.require_open()
        seat = self.session.seat_of(user.discord_id)
        if seat is None:
            raise Refusal("You are not playing in this game. `/game new` opens one of your own.")
        if self.session.seats[seat].left:
            raise Refusal("You have left this game, and the captain flies your seat.")
        return seat

    def require_open(self) -> None:
        if self.session.status == "over":
            raise Refusal("This game is over. `/game new` opens another.")

    def require_running(self) -> None:
        self.require_open()
        if self.session.status == "lobby":
            raise Refusal("This game has not started. Press **Start** in its lobby.")

    def orders(self, seat: Seat) -> Orders:
        """The seat's orders, to read or change."""
        if seat not in self._orders:
            self._orders[seat] = Orders.load(self.session.seats[seat].orders, self.game.plans)
        return self._orders[seat]

    def clear_orders(self, seat: Seat) -> None:
        self._orders[seat] = Orders()

    def people(self) -> list[Seat]:
        """The seats still in play whose people have not left."""
        view = self.table.state
        return [n for n, seat in enumerate(self.session.seats) if seat.playing and self.game.in_play(view, n)]

    def finishers(self) -> list[Seat]:
        """The people with no more moves who may yet beat those in play: a deal played out, not a bankrupt."""
        standings, people = self.game.standings(self.table.view()), self.people()
        last = max((standings[seat].rank for seat in people), default=0)
        return [
            number
            for number, seat in enumerate(self.session.seats)
            if seat.playing and number not in people and standings[number].rank <= last
        ]

    def absent(self, seat: Seat) -> bool:
        """The captain is to fly for this person for now."""
        return self.session.seats[seat].covered or absences.captain_flies(self.session, seat, self.now)

    def crews(self) -> list[Crew]:
        # With everyone absent the captain would finish the game alone, so it waits for them instead.
        watched = self.session.mode == "table" and not all(map(self.absent, self.people()))
        crews = []
        for number, seat in enumerate(self.session.seats):
            if not seat.playing:
                crews.append(Crew(seat.pilot or CAPTAIN))
            elif watched and self.absent(number):
                crews.append(Crew(CAPTAIN, self.orders(number), covering=True))
            else:
                crews.append(Crew(orders=self.orders(number)))
        return crews

    def play_on(self) -> None:
        """Play whatever needs no person."""
        if self.session.status != "playing":
            return
        table, config = self.table, self.session.config
        stop = table.state.turn + TURNS_AT_ONCE
        self.record_all(autoplay.advance(table, self.crews(), config.pace, self.rng, TURNS_AT_ONCE))
        self.progress.carry_on = table.state.turn >= stop and not table.state.over

    def record_all(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.record(step)

    def record(self, step: Step, took: float | None = None) -> None:
        """Log a step that has just been applied to the table."""
        session, game, table = self.session, self.game, self.table
        turned = step.turn > self._turn or step.by == "start" or table.state.over
        self._turn = step.turn
        session.steps += 1
        events = game.event_codec.dump_json(step.events).decode()
        action = step.action.model_dump_json(exclude_none=True) if step.action else None
        view = scores = None
        if turned and game.private:
            # The public sees nothing of such a game, so a replay filters the state for its reader instead.
            view = dump_view(game, table.state)
        elif turned:
            public = table.view()
            view, scores = (
                dump_view(game, public),
                to_json([s.score for s in game.standings(public)]).decode(),
            )
        logged = (action, events, to_json(step.draws).decode(), scores, view and zlib.compress(view))
        self.entries.append(LogEntry(session.steps, step.seat, step.by, step.turn, self.now, took, *logged))
        if self.actor is not None and not self.board_due:
            self.own_events += visible(step.events, self.actor)
        if step.by != "person" or step.final or (self.progress.undo and self.progress.undo[0] != step.seat):
            self.forget_checkpoint()
        if session.mode == "table":
            kind = step.action.type if step.action else ""
            self._tell(StepSummary(session.steps, step.seat, step.by, kind, events), view)

    def _tell(self, step: StepSummary, view: bytes | None) -> None:
        unposted, config = self.progress.unposted, self.session.config
        if board := self._board_so_far:
            # Play has gone on, so that board is not this change's last and needs a post of its own.
            self.post(board)
            del unposted[: len(board.steps)], self.notes[: len(board.notes)]
            self._board_so_far = None
        unposted.append(step)
        del unposted[:-UNTOLD_STEPS]
        if view is None or (self.game.private and step.by != "start"):
            return
        self.board_due = True
        if (config.pace == "live" or config.every_board) and not self.game.private and self.people():
            self._board_so_far = Post(
                kind="turn",
                steps=unposted,
                notes=self.notes,
                view=view.decode(),
                decisions=self.table.decisions,
            )

    def forget_checkpoint(self) -> None:
        self.progress.undo = self.secrets.checkpoint = None
        self.progress.undo_clocks = []

    def note(self, text: str, *, when: float | None = None, button: str | None = None) -> None:
        """Add a remark, and perhaps a button, to this change's post."""
        self.notes.append(Note(text=text, when=when, first=not self.entries and not button))
        if button and button not in self.buttons:
            self.buttons.append(button)

    def post(self, post: Post) -> None:
        if self.session.mode == "table":
            self.posts.append((self.session.id, post))

    def pack(self) -> None:
        """Put the table and the orders back into what is stored."""
        if self.loaded_table:
            self.secrets.snapshot = self.loaded_table.dump()
        for seat, orders in self._orders.items():
            stored = orders.model_dump(mode="json")
            self.session.seats[seat].orders = {} if stored == _NO_ORDERS else stored


_NO_ORDERS = Orders().model_dump(mode="json")


def name(seat: Seat) -> str:
    """Stands for a seat's name in a `Note`."""
    return f"{{{seat}}}"
