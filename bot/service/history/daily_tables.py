"""The daily deal's weekly and monthly tables, which compare each score with its deal's best possible."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.model.history import Try
from bot.store.queries import solo
from bot.store.sqlite.database import Database
from games.model import ranks
from games.registry import GAMES

Period = Literal["week", "month"]

PERFECT = 25
"""What the best possible score earns. Each point short of it earns one less, and any score earns 1."""


class Standing(NamedTuple):
    rank: int
    discord_id: int
    name: str
    username: str
    points: int
    days: int
    behind: int
    """The distance from the best possible, over all those days."""


class DailyTables:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def best_possible(self, server_id: int, game_id: str, day: date) -> int | None:
        return next((best for best, _ in await self._days(server_id, game_id, day, day)), None)

    async def table(self, server_id: int, game_id: str, period: Period, day: date) -> list[Standing]:
        """Return the table of a day's week or month, up to and including that day."""
        return standings(await self._days(server_id, game_id, first_day(period, day), day))

    async def _days(
        self, server_id: int, game_id: str, first: date, last: date
    ) -> list[tuple[int, list[Try]]]:
        db = self._db.history_reader
        return [
            (await asyncio.to_thread(_best_score, game_id, deal.seed), await solo.tries(db, deal.id))
            for deal in await solo.deals_between(db, server_id, game_id, first, last)
        ]


@lru_cache(maxsize=4096)
def _best_score(game_id: str, seed: bytes) -> int:
    return GAMES[game_id].best_score(seed)


def first_day(period: Period, day: date) -> date:
    return day - timedelta(days=day.weekday()) if period == "week" else day.replace(day=1)


def standings(days: Iterable[tuple[int, list[Try]]]) -> list[Standing]:
    """Rank everyone who scored, given each day's best possible score and its tries."""
    latest: dict[int, Try] = {}
    distances: defaultdict[int, list[int]] = defaultdict(list)
    for best, tries in days:
        for entry in tries:
            if entry.score is not None:
                latest[entry.discord_id] = entry
                distances[entry.discord_id].append(best - entry.score)
    points = {id_: sum(max(1, PERFECT - distance) for distance in own) for id_, own in distances.items()}
    order = sorted(points, key=lambda id_: (-points[id_], id_))
    return [
        Standing(
            rank,
            id_,
            latest[id_].name,
            latest[id_].username,
            points[id_],
            len(distances[id_]),
            sum(distances[id_]),
        )
        for rank, id_ in zip(ranks([(points[id_],) for id_ in order]), order, strict=True)
    ]
