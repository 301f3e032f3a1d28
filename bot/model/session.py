"""A stored game and its people. Fields marked `Column` have a column of their own; the rest are kept as JSON.

A JSON field that is added later needs a default, and no migration.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from games.autoplay import Pace
from games.model import Decision, Seat
from games.table import Agent

Column = Field(exclude=True)

Status = Literal["lobby", "playing", "paused", "over"]
Mode = Literal["table", "solo", "daily"]
Ending = Literal["played", "claimed", "agreed", "moderated", "silence", "cancelled", "expired"]
"""Only `played` and `claimed` have results."""
Departure = Literal["resigned", "removed", "gone"]
Part = Literal["played", "left", "substitute", "computer"]
Topic = Literal["end", "pause", "live", "async"]
Notify = Literal["channel", "dm", "digest", "none"]
AwayMode = Literal["clock", "captain"]

DEFAULT_DEADLINES: dict[Pace, int] = {"async": 24 * 3600, "live": 180}


STORED_NAMES = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class User(NamedTuple):
    discord_id: int
    name: str
    moderator: bool = False


class Away(BaseModel):
    began: float
    until: float
    mode: AwayMode


class Preferences(BaseModel):
    notify: Notify = "channel"
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and to, in minutes after local midnight."""
    digest_at: int = 9 * 60
    """Minutes after local midnight."""
    away: Away | None = None
    """The latest absence, which may be over."""
    holidays: list[tuple[float, float]] = []
    """The earlier absences that stopped the clock, for as long as they count against the allowance."""

    def away_at(self, now: float) -> Away | None:
        return self.away if self.away and now < self.away.until else None


class ServerSettings(BaseModel):
    channels: list[int] = []
    """Where games may be opened; empty for anywhere."""
    threads: bool = True
    pace: Pace = "async"
    deadline: int | None = None
    """For games at the server's default pace."""
    zone: str = "UTC"
    every_board: bool = False


class Config(BaseModel):
    """What the lobby chose."""

    length: str
    pace: Pace = "async"
    deadline: int | None = None
    options: dict[str, int] = {}
    thread: bool = True
    invite_only: bool = False
    casual: bool = False
    every_board: bool = False

    @property
    def allowance(self) -> int:
        """Seconds for one decision."""
        return self.deadline or DEFAULT_DEADLINES[self.pace]


class SeatRecord(BaseModel):
    """Who has a seat: a person, a computer pilot, or nobody once a person has been erased."""

    name: Annotated[str, Column]
    airline: Annotated[str | None, Column] = None
    player_id: Annotated[int | None, Column] = None
    discord_id: Annotated[int | None, Column] = None
    preferences: Annotated[Preferences, Column] = Preferences()

    pilot: str | None = None
    choice: str | None = None
    host: bool = False
    orders: dict[str, Any] = {}
    last_step: int = 0
    """The log entry of the person's last answer."""
    misses: int = 0
    """Deadlines missed in a row."""
    covered: bool = False
    """The captain keeps the seat until its player returns."""
    away_told: float | None = None
    """The end of the absence that the table was last told of."""
    left: Departure | None = None
    left_step: int = 0
    substitute: bool = False
    name_locked: bool = False

    @property
    def shown(self) -> str:
        return self.airline or self.name

    @property
    def playing(self) -> bool:
        """A person who has not left, though they may be absent."""
        return self.discord_id is not None and not self.left


class Calendar(BaseModel):
    """The times that do not count against one wait."""

    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    away: tuple[float, float] | None = None


class Clock(BaseModel):
    """The clock on a decision that a person must make."""

    decision: Decision
    since: float
    credited: float
    """Stoppages up to this time have been added to the deadline."""
    calendar: Calendar
    deadline: float
    remind_at: float | None
    ping_at: float | None = None
    """When a ping that was held back is due."""
    fresh: bool = False
    """It was handed over by someone else, and its player has not acted since."""
    nudged: bool = False
    """It was in a digest that could not be delivered, and so had its ping in the channel."""


class StepSummary(NamedTuple):
    """A step that no post has told yet."""

    number: int
    seat: Seat
    by: Agent
    action: str
    events: str


class Vote(BaseModel):
    model_config = STORED_NAMES

    opened_at: float
    agreed: Annotated[list[Seat], Field(alias="ayes")] = []
    out: list[Seat] = []
    """Seats with no more stake in the game, whose agreement is not needed."""


class Former(NamedTuple):
    """Someone whose seat went to a substitute."""

    seat: Seat
    player_id: int | None
    step: int
    substitute: bool


class Progress(BaseModel):
    """The referee's notes on a game."""

    model_config = STORED_NAMES

    clocks: Annotated[list[Clock], Field(alias="waits")] = []
    unposted: Annotated[list[StepSummary], Field(alias="untold")] = []
    undo: tuple[Seat, int] | None = None
    """Who may go back to the checkpoint, and the length of the log then."""
    undo_clocks: Annotated[list[Clock], Field(alias="undo_waits")] = []
    """The clocks that were running on them then."""
    carry_on: bool = False
    """Automatic play stopped at its limit."""
    time_at: float | None = None
    time_credited: float = 0
    """Stoppages up to this time have been added to `time_at`."""
    grace: Annotated[float, Column] = 0
    """Seconds of outage since the lobby opened or the pause began. Worked out on loading."""
    paused_at: float | None = None
    silent: bool = False
    """The pause is because nobody answers."""
    votes: Annotated[dict[Topic, Vote], Field(alias="ballots")] = {}
    former: list[Former] = []
    ranks: list[int] | None = None


class Session(BaseModel):
    """One game, without its secrets."""

    id: int = 0
    server_id: int
    game_id: str
    mode: Mode = "table"
    status: Status = "lobby"
    ending: Ending | None = None
    channel_id: int | None = None
    """Where it is played."""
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
    unposted_since: float | None = None
    """When the oldest post that is still in the outbox was written."""

    def seat_of(self, discord_id: int | None) -> Seat | None:
        held = (n for n, seat in enumerate(self.seats) if seat.discord_id == discord_id)
        return None if discord_id is None else next(held, None)

    def clock_for(self, decision_id: int) -> Clock | None:
        return next((wait for wait in self.progress.clocks if wait.decision.id == decision_id), None)


@dataclass
class Secrets:
    """A game's secrets. They go no further than the service."""

    seed: bytes = field(repr=False)
    snapshot: bytes | None = field(default=None, repr=False)
    checkpoint: bytes | None = field(default=None, repr=False)


class LogEntry(NamedTuple):
    """A stored step. Its text is JSON. One that ends a turn has `scores`, and a compressed `view`."""

    number: int
    seat: Seat
    agent: Agent
    turn: int
    at: float
    took: float | None
    """Seconds that a person took to answer a turn handed to them."""
    action: str | None
    events: str
    draws: str
    scores: str | None
    view: bytes | None


class Result(NamedTuple):
    """One person's, or computer's, share in a finished game. A substituted seat has two."""

    seat: Seat
    player_id: int | None
    part: Part
    rank: int
    score: int | None
    text: str
    stats: dict[str, int]
