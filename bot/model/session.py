"""One game being played, as it is stored."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from bot.model import ALIASED, Column, formats
from bot.model.actors import mark
from bot.model.clocks import Clock
from bot.model.log import StepSummary
from bot.model.rounds import RoundTerms
from bot.model.seats import Former, SeatRecord
from games.autoplay import Pace
from games.contract import Game
from games.model import RuleValue, Seat
from games.orders import Kind, Orders
from games.registry import GAMES, rules_for
from games.time_units import DAY

Status = Literal["lobby", "playing", "paused", "over"]
Mode = Literal["table", "solo", "daily"]
Ending = Literal["played", "claimed", "agreed", "moderated", "silence", "cancelled", "expired"]
"""`played` and `claimed` have results. So does any other after a resignation, which always counts."""
Topic = Literal["end", "pause", "live", "async"]
"""What a vote can decide."""

DEFAULT_DEADLINES: dict[Pace, int] = {"async": DAY, "live": 180}


class Config(BaseModel):
    """What the lobby chose."""

    length: str
    pace: Pace = "async"
    deadline: int | None = None
    options: dict[str, int] = {}
    house_rules: dict[str, RuleValue] = {}
    """Only those that differ from standard."""
    thread: bool = True
    invite_only: bool = False
    casual: bool = False
    reliability: int | None = None
    """The least, in per cent, that a user needs to take a seat. Newcomers need none."""
    seats: int | None = None
    """The table's size; None for the most that the game allows."""
    every_board: bool = False
    flight_plans: bool = False
    """Every turn that a user plays also files their next turns. A game without plans ignores it."""

    @property
    def allowance(self) -> int:
        """Seconds for one decision."""
        return self.deadline or DEFAULT_DEADLINES[self.pace]


class Vote(BaseModel):
    model_config = ALIASED

    opened_at: float
    agreed: Annotated[list[Seat], Field(alias="ayes")] = []
    out: list[Seat] = []
    """Seats with no more stake in the game, whose agreement is not needed."""


class Closing(BaseModel):
    """A moderator's ending, while it can still be taken back."""

    at: float
    was_paused: bool


class Progress(BaseModel):
    """The referee's notes on a session."""

    model_config = ALIASED

    clocks: Annotated[list[Clock], Field(alias="waits")] = []
    unposted: Annotated[list[StepSummary], Field(alias="untold")] = []
    undo: tuple[Seat, int] | None = None
    """Who may go back to the checkpoint, and the length of the log then."""
    undo_actions: list[str] = []
    """The type of each action since then."""
    undo_clocks: Annotated[list[Clock], Field(alias="undo_waits")] = []
    """The clocks that were running on them then."""
    leader: Seat | None = None
    """Who last led alone at the end of a turn."""
    carry_on: bool = False
    """Automatic play stopped at its limit."""
    thinking: bool = False
    """An ace is to decide."""
    board_held: bool = False
    """A turn has ended whose post waits for that ace."""
    time_at: float | None = None
    """When the game's time limit runs out."""
    time_credited: float = 0
    """Stoppages up to this time have been added to `time_at`."""
    grace: Annotated[float, Column] = 0
    """Seconds of outage since the lobby opened or the pause began. Worked out on loading."""
    organiser: str | None = None
    """In a lobby, the `Session.mark` of someone who hosts it without a seat."""
    starts_at: float | None = None
    """When a lobby starts by itself."""
    threadable: bool = False
    """The bot could open a thread where the lobby was opened."""
    paused_at: float | None = None
    silent: bool = False
    """The pause is because nobody answers."""
    moderator_paused: bool = False
    """The pause is a moderator's, which no player can end."""
    voters_pinged: dict[Topic, float] = {}
    """When each question last pinged its voters, unless it was then agreed."""
    votes: Annotated[dict[Topic, Vote], Field(alias="ballots")] = {}
    former: list[Former] = []
    deleted_channel: int | None = None
    closing: Closing | None = None
    barred: list[str] = []
    """The `Session.mark`s of users who were removed from the lobby."""
    recused: list[str] = []
    """The marks of moderators who have banned one of its players, and so may not be substitutes."""
    full_announced: bool = False
    expiry_announced: bool = False
    ranks: list[int] | None = None
    tournament: RoundTerms | None = None
    result_message_id: int | None = None
    void: bool = False


class Session(BaseModel):
    id: int = 0
    server_id: int
    game_id: str
    rules_version: int = 1
    """Settled when it starts."""
    mode: Mode = "table"
    status: Status = "lobby"
    ending: Ending | None = None
    channel_id: int | None = None
    """Where it is played. None for a solo deal, and until the thread that it is to have has been opened."""
    home_id: int | None = None
    """Where it was opened; the lobby's message is there."""
    message_id: int | None = None
    created_at: float
    started_at: float | None = None
    ended_at: float | None = None
    revision: int = 0
    steps: int = 0
    config: Config
    progress: Progress = Progress()
    seats: list[SeatRecord] = []
    invited: list[int] = []
    guest_names: dict[int, str | None] = {}
    """The names of those `invited`."""
    unposted_since: float | None = None
    """When the oldest post that is still in the outbox was written. A status does not count."""

    @property
    def game(self) -> Game[Any]:
        """The rules that it began under; in a lobby, the latest."""
        return GAMES[self.game_id] if self.status == "lobby" else rules_for(self.game_id, self.rules_version)

    @property
    def casual(self) -> bool:
        """Whether it is left out of the ratings: by choice, or for rules neither standard nor printed."""
        return self.config.casual or self.game.house_rules.name_of(self.config.house_rules) is None

    @property
    def kinds(self) -> list[Kind]:
        return self.game.kinds_under(self.config.house_rules)

    @property
    def format(self) -> formats.Format:
        if self.mode != "table":
            return formats.SOLO
        return formats.MATCH if self.game.simultaneous else formats.TURNS

    @property
    def requires_plans(self) -> bool:
        return self.config.flight_plans and self.game.has_flight_plans

    @property
    def channel_deleted(self) -> bool:
        """Whether its channel is known to be gone, so that it waits to be moved."""
        deleted = self.progress.deleted_channel
        return deleted is not None and deleted == self.where

    @property
    def tournament(self) -> RoundTerms | None:
        return self.progress.tournament

    @property
    def finished_by_captains(self) -> bool:
        """Whether captains played out a seat at its round's end. They play no deal that was never begun."""
        terms = self.tournament
        return terms is not None and terms.played_out and (self.format.captain_covers or bool(terms.flown))

    @property
    def allows_hints(self) -> bool:
        """Whether nothing is at stake between people: no rating, daily table or tournament."""
        people = sum(seat.pilot is None for seat in self.seats)
        return self.mode != "daily" and not self.tournament and (self.casual or people == 1)

    @property
    def where(self) -> int | None:
        """The channel in which to find it now: its own, or until it has one, where it was opened."""
        return self.channel_id or self.home_id

    @property
    def capacity(self) -> int:
        return self.config.seats or self.game.players[-1]

    @property
    def hosted(self) -> bool:
        return self.progress.organiser is not None or any(seat.host for seat in self.seats)

    def mark(self, discord_id: int) -> str:
        """Return a token for a user that means nothing outside this session."""
        return mark(f"{self.server_id}/{self.created_at:.3f}".encode(), discord_id)

    def is_playing(self, discord_id: int) -> bool:
        """Return whether a user has a seat that they have not left."""
        seat = self.seat_of(discord_id)
        return seat is not None and self.seats[seat].playing

    def seat_of(self, discord_id: int | None) -> Seat | None:
        held = (n for n, seat in enumerate(self.seats) if seat.discord_id == discord_id)
        return None if discord_id is None else next(held, None)

    def clock_for(self, decision_id: int) -> Clock | None:
        return next((clock for clock in self.progress.clocks if clock.decision.id == decision_id), None)

    def clocks_on(self, seat: Seat | None) -> list[Clock]:
        return [clock for clock in self.progress.clocks if clock.decision.seat == seat]

    def orders_of(self, seat: Seat) -> Orders:
        return Orders.load(self.seats[seat].orders, self.game.plans)

    def seen_by(self, discord_id: int | None) -> Self:
        """Return a copy without other seats' orders and plans, or steps that have not been posted."""
        own = self.seat_of(discord_id)
        seats = [s if n == own else s.model_copy(update={"orders": {}}) for n, s in enumerate(self.seats)]
        progress = self.progress.model_copy(update={"unposted": []})
        return self.model_copy(update={"seats": seats, "progress": progress})


@dataclass
class Secrets:
    """What goes no further than the service."""

    seed: bytes = field(repr=False)
    snapshot: bytes | None = field(default=None, repr=False)
    checkpoint: bytes | None = field(default=None, repr=False)
