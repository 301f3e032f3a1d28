"""A tournament, as it is stored."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.model import Column
from bot.model.session import Config

TournamentFormat = Literal["swiss", "knockout", "league"]
TournamentStatus = Literal["signup", "running", "over", "cancelled"]
OPEN: tuple[TournamentStatus, ...] = ("signup", "running")
Exit = Literal["withdrawn", "removed", "banned", "vanished"]


class Entrant(BaseModel):
    """A user's place in a tournament. It has no `discord_id` once they have been erased."""

    name: Annotated[str, Column] = ""
    username: Annotated[str, Column] = ""
    player_id: Annotated[int | None, Column] = None
    discord_id: Annotated[int | None, Column] = None

    seed: int = 0
    """From 1, the best. It is 0 until the start, and for a newcomer who waits for a league's next season."""
    division: int | None = None
    """From 0, the top."""
    left: Exit | None = None


class TableResult(BaseModel):
    """How a table finished. Ranks are by seat, and the other lists hold entrants."""

    ranks: list[int]
    forfeited: list[int] = []
    played: list[int] = []
    """Those who played at least one turn themselves."""
    played_out: bool = False
    """Captains finished it when the round ended."""


class TournamentTable(BaseModel):
    """Entrants who meet in one session, by seat. With a single entrant it is a bye, and has no session."""

    round: int
    number: int
    """From 1 in each round."""
    entrants: list[int]
    deal: int = 0
    """Which of a round's games it is for its players. Only a league has more than one."""
    session_id: int | None = None
    result: TableResult | None = None
    void: bool = False

    @property
    def settled(self) -> bool:
        return self.void or self.result is not None or len(self.entrants) < 2


class Tournament(BaseModel):
    """A Swiss, a knockout, or one season of a league."""

    id: Annotated[int, Column] = 0
    server_id: Annotated[int, Column]
    name: Annotated[str, Column]
    status: Annotated[TournamentStatus, Column] = "signup"

    channel_id: int
    game_id: str
    format: TournamentFormat
    config: Config
    table_size: int
    rounds: int
    """The most that there can be. In a league, the games that each entrant plays at once."""
    round_length: int
    secret: str = Field(repr=False)
    """What the shared deals of a simultaneous game are made from."""
    season: int = 1

    starts_at: float
    round_ends: list[float]
    credited: float
    """Outages up to this time have been added to the dates."""
    round: int = 0
    """The one in play, from 1."""
    opens_at: float = 0
    """When more of the round's tables may be opened."""
    tables_behind: bool = False
    """The sessions have yet to be told of a change, such as new dates or an entrant who left."""
    entrants: dict[int, Entrant] = {}
    """By a number that is theirs in this tournament."""
    tables: list[TournamentTable] = []

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def round_ends_at(self) -> float:
        return self.round_ends[max(self.round, 1) - 1]

    def tables_in(self, round_number: int) -> list[TournamentTable]:
        return [table for table in self.tables if table.round == round_number]

    def number_of(self, discord_id: int) -> int | None:
        return next((n for n, entrant in self.entrants.items() if entrant.discord_id == discord_id), None)


class Listing(NamedTuple):
    """Enough of a tournament to find it by."""

    id: int
    name: str
    status: TournamentStatus


class Title(NamedTuple):
    """A tournament that a player won."""

    name: str
    game_id: str
    format: TournamentFormat
    season: int
