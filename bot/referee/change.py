"""One unit of work on a session, done in memory. The runner then stores all of it in one transaction."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.model.log import LogEntry
from bot.model.moderation import Intervention, Measure
from bot.model.seats import Result
from bot.model.session import Progress, Secrets, Session
from bot.referee.access import NotStarted
from bot.referee.draft import Draft
from games.chance import derive_seed
from games.contract import Game
from games.model import Event, Seat
from games.orders import Orders
from games.table import Table

_NO_ORDERS = Orders().model_dump(mode="json")


@dataclass
class LogChange:
    """What a change does to its session's log."""

    cut_to: int | None = None
    entries: list[LogEntry] = field(default_factory=list)
    turn: int = 0
    """Turns completed as of the last entry."""
    own_events: list[Event] = field(default_factory=list)
    """What the user who is present has caused, up to the end of the turn."""


class Change:
    def __init__(self, session: Session, secrets: Secrets, now: float) -> None:
        self.session = session
        self.secrets = secrets
        self.now = now
        self.present: Seat | None = None
        """The seat of the user who is here now, and so needs no ping."""
        self.log = LogChange()
        self.draft = Draft(session)
        self.results: list[Result] = []
        self.interventions: list[Intervention] = []
        self.timeliness: list[tuple[int, bool]] = []
        """Players' ids, each with whether a decision of theirs was made in time."""
        self.loaded_table: Table[Any] | None = None
        self._orders: dict[Seat, Orders] = {}

    @property
    def game(self) -> Game[Any]:
        return self.session.game

    @property
    def progress(self) -> Progress:
        return self.session.progress

    @property
    def table(self) -> Table[Any]:
        return self.loaded_table or self.load_table()

    def load_table(self) -> Table[Any]:
        """Load the table unless that has been done. Only a change with a table can post a board."""
        if self.loaded_table:
            return self.loaded_table
        if self.secrets.snapshot is None:
            raise NotStarted
        try:
            return self.use(Table.load(self.game, self.secrets.snapshot, self.secrets.seed))
        except Exception as error:
            raise UnreadableSession(self.session.id) from error

    def use(self, table: Table[Any]) -> Table[Any]:
        self.loaded_table, self.log.turn = table, table.state.turn
        table.sealed = bool(self.session.tournament and self.session.tournament.sealed)
        return table

    @cached_property
    def rng(self) -> Random:
        """The pilots' generator. Its seed is a hash, so their choices say nothing about the dice."""
        return Random(derive_seed("pilots", self.secrets.seed.hex(), self.session.steps))

    def orders(self, seat: Seat) -> Orders:
        """Return the seat's orders, to read or change."""
        if seat not in self._orders:
            self._orders[seat] = self.session.orders_of(seat)
        return self._orders[seat]

    def clear_orders(self, seat: Seat) -> None:
        self._orders[seat] = Orders()

    def log_intervention(
        self, measure: Measure, moderator: User, seat: Seat | None = None, seconds: int | None = None
    ) -> None:
        """Add to the server's moderation log."""
        seated = None if seat is None else self.session.seats[seat]
        player = User(seated.discord_id, seated.name) if seated and seated.discord_id else None
        self.interventions.append(
            Intervention(self.now, measure, moderator, player, self.session.id, seconds)
        )

    def pack(self) -> None:
        """Put the table and the orders back into what is stored."""
        if self.loaded_table:
            self.secrets.snapshot = self.loaded_table.dump()
        for seat, orders in self._orders.items():
            stored = orders.model_dump(mode="json")
            self.session.seats[seat].orders = {} if stored == _NO_ORDERS else stored
