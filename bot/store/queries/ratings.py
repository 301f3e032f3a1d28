"""Ratings, and the results that they are worked out from."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic_core import to_json

from bot.model.session import Part
from bot.store.sqlite.database import Connection, one

OVERALL = ALL_TIME = ""
NAME = """coalesce((
    SELECT name FROM seats JOIN games AS seated ON seated.id = seats.game_id
    WHERE seats.player_id = {player} AND seated.server_id = :server ORDER BY seats.game_id DESC LIMIT 1
), 'Anonymous')"""
"""SQL for what a player last went by in `:server`. A nickname from another server never shows."""

_BOARD = "server_id = :server AND kind = :kind AND season = :season"
_ORDER = "points DESC, wins DESC, player_id"
# Counting along the index is far quicker than a window function, which would rank the whole server.
_LINE = f"""1 + (SELECT count(*) FROM ratings WHERE {_BOARD} AND points > line.points),
    player_id, {NAME.format(player="line.player_id")}, points, games, wins"""


class Board(NamedTuple):
    kind: str = OVERALL
    season: str = ALL_TIME


class Rating(NamedTuple):
    mu: float
    sigma: float
    games: int
    wins: int
    points: int


class Placing(NamedTuple):
    player_id: int | None
    part: Part
    rank: int


class RatedSession(NamedTuple):
    """A game that counts, with its people in finishing order."""

    session_id: int
    kind: str
    ended_at: float
    people: Sequence[Placing]


class Change(NamedTuple):
    session_id: int
    player_id: int
    before: int
    after: int
    overall: int


class Row(NamedTuple):
    """A line of a leaderboard. Equal points share a rank; `place` counts lines from 0."""

    place: int
    rank: int
    player_id: int
    name: str
    points: int
    games: int
    wins: int


Ratings = dict[tuple[Board, int], Rating]


async def contests(db: Connection, server_id: int, since: float = 0) -> list[RatedSession]:
    """In the order that they ended. Casual and voided games, and those with no result, are left out."""
    rows = await db.execute_fetchall(
        """SELECT id, kind, ended_at, player_id, part, rank FROM games JOIN results ON game_id = id
        WHERE server_id = ? AND ended_at >= ? AND mode = 'table' AND part != 'computer'
            AND NOT json_extract(config, '$.casual') AND id NOT IN voided
        ORDER BY ended_at, id, rank, seat""",
        (server_id, since),
    )
    games = groupby(rows, key=lambda row: tuple(row[:3]))
    return [
        RatedSession(id_, kind, at, [Placing(*row[3:]) for row in people])
        for (id_, kind, at), people in games
    ]


async def of_players(db: Connection, server_id: int, season: str, players: Iterable[int]) -> Ratings:
    """Their ratings for all time and for one season."""
    rows = await db.execute_fetchall(
        "SELECT kind, season, player_id, mu, sigma, games, wins, points FROM ratings"
        " INDEXED BY ratings_by_player"
        " WHERE player_id IN (SELECT value FROM json_each(?)) AND server_id = ? AND season IN ('', ?)",
        (to_json(list(players)).decode(), server_id, season),
    )
    return {(Board(*row[:2]), row[2]): Rating(*row[3:]) for row in rows}


async def save(
    db: Connection, server_id: int, ratings: Mapping[tuple[Board, int], Rating], changes: Sequence[Change]
) -> None:
    await db.executemany("INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?)", changes)
    rows = [(server_id, *board, player, *rating) for (board, player), rating in ratings.items()]
    await db.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def clear(db: Connection, server_id: int) -> None:
    await db.execute_fetchall("DELETE FROM ratings WHERE server_id = ?", (server_id,))
    await db.execute_fetchall(
        "DELETE FROM rating_changes WHERE game_id IN (SELECT id FROM games WHERE server_id = ?)", (server_id,)
    )


async def is_void(db: Connection, session_id: int) -> bool:
    return await one(db, "SELECT 1 FROM voided WHERE game_id = ?", (session_id,)) is not None


async def void(db: Connection, session_id: int) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO voided VALUES (?)", (session_id,))


async def size(db: Connection, server_id: int, board: Board) -> int:
    sql = "SELECT count(*) FROM ratings WHERE server_id = ? AND kind = ? AND season = ?"
    ((count,),) = await db.execute_fetchall(sql, (server_id, *board))
    return int(count)


async def rows(db: Connection, server_id: int, board: Board, places: range) -> list[Row]:
    """Some lines of a leaderboard."""
    sql = f"""SELECT {_LINE} FROM (
        SELECT * FROM ratings WHERE {_BOARD} ORDER BY {_ORDER} LIMIT :count OFFSET :start) AS line
        ORDER BY {_ORDER}"""
    values = {"server": server_id, "start": places.start, "count": len(places), **board._asdict()}
    return [
        Row(place, *row) for place, row in enumerate(await db.execute_fetchall(sql, values), places.start)
    ]


async def row_of(db: Connection, server_id: int, board: Board, discord_id: int) -> Row | None:
    """One person's line, wherever it is."""
    sql = f"""SELECT (
            SELECT count(*) FROM ratings WHERE {_BOARD} AND points >= line.points
            AND (points, wins, -player_id) > (line.points, line.wins, -line.player_id)), {_LINE}
        FROM ratings AS line
        WHERE {_BOARD} AND player_id = (SELECT id FROM players WHERE discord_id = :person)"""
    row = await one(db, sql, {"server": server_id, "person": discord_id, **board._asdict()})
    return Row(*row) if row else None


async def seasons(db: Connection, server_id: int, kind: str) -> list[str]:
    """Those in which a game was rated, the latest first."""
    sql = """SELECT DISTINCT season FROM ratings
        WHERE server_id = ? AND kind = ? AND season != '' ORDER BY season DESC"""
    return [season for (season,) in await db.execute_fetchall(sql, (server_id, kind))]
