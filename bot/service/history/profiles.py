"""What `/profile` shows."""

from dataclasses import dataclass
from statistics import median

from bot.model.history import Rivalry, Tally
from bot.model.ratings import ALL_TIME, Rating
from bot.model.reliability import Reliability
from bot.model.tournaments import Title
from bot.store.queries import history, people, profiles, ratings, reliability, tournaments
from bot.store.sqlite.database import Database
from games.contract import Statistic
from games.registry import GAMES

RIVALS = 5
GAMES_TIMED = 10


@dataclass(frozen=True)
class Profile:
    tallies: list[Tally]
    ratings: dict[str, Rating]
    """All-time, by game id and under `OVERALL`."""
    history: list[int]
    rivalries: list[Rivalry]
    reply_time: float | None
    """The median, in seconds."""
    reliability: Reliability
    records: list[tuple[str, Statistic, int]]
    """Personal bests, each with its game's id."""
    titles: list[Title]


class Profiles:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, server_id: int, discord_id: int) -> Profile:
        db = self._db.history_reader
        player = await people.find_player(db, discord_id) or 0
        rated = await ratings.of_players(db, server_id, ALL_TIME, [player])
        times = await history.reply_times(db, server_id, player, GAMES_TIMED)
        extremes = await profiles.extremes(db, server_id, player)
        records = []
        for game in GAMES.values():
            for statistic in game.statistics:
                least, most = extremes.get((game.id, statistic.id), (0, 0))
                if best := most if statistic.best == "most" else least:
                    records.append((game.id, statistic, best))
        return Profile(
            tallies=await profiles.tallies(db, server_id, player),
            ratings={scope.game_id: rating for (scope, _), rating in rated.items()},
            history=await profiles.rating_history(db, server_id, player),
            rivalries=await profiles.rivalries(db, server_id, player, RIVALS),
            reply_time=median(times) if times else None,
            reliability=await reliability.of_user(db, server_id, discord_id),
            records=records,
            titles=await tournaments.titles(db, server_id, player),
        )
