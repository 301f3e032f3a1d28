"""Who sits in each seat of a session, and how they finished."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from bot.model import ALIASED, Column
from bot.model.actors import User
from bot.model.preferences import Preferences
from bot.model.reliability import Reliability
from games.model import Seat

Departure = Literal["resigned", "removed", "gone", "banned"]
Part = Literal["played", "left", "substitute", "computer"]


class SeatRecord(BaseModel):
    """A seat held by a user, by a pilot, or by nobody once its user has been erased."""

    model_config = ALIASED

    name: Annotated[str, Column]
    airline: Annotated[str | None, Column] = None
    player_id: Annotated[int | None, Column] = None
    discord_id: Annotated[int | None, Column] = None
    username: Annotated[str, Column] = ""
    preferences: Annotated[Preferences, Column] = Preferences()

    pilot: str | None = None
    choice: str | None = None
    colour: str | None = None
    """Chosen in the lobby, and settled for every seat at the start."""
    host: bool = False
    matched: bool = False
    """The bot chose the user's company, so it keeps out whoever they avoid."""
    orders: dict[str, Any] = {}
    last_step: int = 0
    """The log entry of the user's last answer."""
    misses: int = 0
    """Deadlines missed in a row."""
    untried: bool = False
    """Its user has yet to do anything in the running session."""
    explained: list[str] | None = None
    """In its user's first session of a game, the kinds of decision that their panel has explained."""
    reliability: Reliability | None = None
    """In a lobby, its user's when they sat down."""
    covered: bool = False
    """The captain keeps the seat until its user returns or a substitute takes it."""
    out: bool = False
    """It is `covered` and has no more moves, as after a bankruptcy. It still ranks as abandoned."""
    away_announced: Annotated[float | None, Field(alias="away_told")] = None
    """The end of the absence that the channel was last told of."""
    left: Departure | None = None
    left_step: int = 0
    resigns_at: float | None = None
    """When its user's resignation can no longer be taken back."""
    seen_at: float = 0
    """When its user last did anything in the session."""
    awaited: bool = False
    """The clocks started without its user, who has a long one until they show that they are here."""
    terms: dict[str, Any] | None = None
    """In a lobby, the `Config` that its user agreed to."""
    asked_again: bool = False
    """Its user has been told that the terms have changed."""
    substitute: bool = False
    name_locked: bool = False

    @classmethod
    def of(cls, user: User, **details: Any) -> Self:
        return cls(name=user.name, discord_id=user.discord_id, username=user.username, **details)

    @property
    def shown(self) -> str:
        return self.airline or self.name

    @property
    def vacant(self) -> bool:
        """Whether its user, or a substitute, could take it from the captain."""
        return self.covered and not self.out

    @property
    def playing(self) -> bool:
        """Whether it is held by a user who has not left, though they may be absent."""
        return self.discord_id is not None and not self.left


class Former(NamedTuple):
    """A player whose seat went to a substitute."""

    seat: Seat
    player_id: int | None
    step: int
    substitute: bool
    banned: bool = False


class Result(NamedTuple):
    """One player's or pilot's share in a finished session. A substituted seat has two."""

    seat: Seat
    player_id: int | None
    part: Part
    rank: int
    score: int | None
    text: str
    stats: dict[str, int]
