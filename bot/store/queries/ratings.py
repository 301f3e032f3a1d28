"""Ratings, and the results that they are worked out from."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pydantic_core import to_json

from bot.model.ratings import (
    Champions,
    LeaderboardRow,
    Placing,
    RatedSession,
    Rating,
    RatingChange,
    Ratings,
    Scope,
)
from bot.store.queries.erasure import ANONYMOUS
from bot.store.queries.members import GONE
from bot.store.sqlite.database import Connection, one

NAME = f"""coalesce((SELECT name FROM members WHERE server_id = :server AND members.player_id = {{player}}), (
    SELECT name FROM seats JOIN seat_names USING (game_id, seat)
    JOIN games AS seated ON seated.id = seats.game_id
    WHERE seats.player_id = {{player}} AND seated.server_id = :server ORDER BY seats.game_id DESC LIMIT 1
), '{ANONYMOUS}')"""
"""SQL for what a player last went by in `:server`. A nickname from another server never shows."""

_SCOPE = f"server_id = :server AND kind = :game_id AND season = :season AND player_id NOT IN {GONE}"
_ORDER = "points DESC, wins DESC, player_id"
# Counting along the index is far quicker than a window function, which would rank the whole server.
_ROW = f"""1 + (SELECT count(*) FROM ratings WHERE {_SCOPE} AND points > line.points),
    player_id, {NAME.format(player="line.player_id")}, points, games, wins,
    (SELECT username FROM players WHERE id = line.player_id),
    (SELECT discord_id FROM players WHERE id = line.player_id)"""


async def rated_sessions(db: Connection, server_id: int, since: float = 0) -> list[RatedSession]:
    """Return sessions in the order that they ended, without casual, voided and unfinished ones."""
    rows = await db.execute_fetchall(
        """SELECT id, kind, ended_at, player_id, part, rank FROM games JOIN results ON game_id = id
        WHERE server_id = ? AND ended_at >= ? AND mode = 'table' AND part != 'computer'
            AND NOT json_extract(config, '$.casual') AND id NOT IN voided
        ORDER BY ended_at, id, rank, seat""",
        (server_id, since),
    )
    games = groupby(rows, key=lambda row: tuple(row[:3]))
    return [
        RatedSession(id_, game_id, at, [Placing(*row[3:]) for row in placings])
        for (id_, game_id, at), placings in games
    ]


async def of_players(db: Connection, server_id: int, season: str, players: Iterable[int]) -> Ratings:
    """Return the players' ratings for all time and for one season."""
    rows = await db.execute_fetchall(
        "SELECT kind, season, player_id, mu, sigma, games, wins, points FROM ratings"
        " INDEXED BY ratings_by_player"
        " WHERE player_id IN (SELECT value FROM json_each(?)) AND server_id = ? AND season IN ('', ?)",
        (to_json(list(players)).decode(), server_id, season),
    )
    return {(Scope(*row[:2]), row[2]): Rating(*row[3:]) for row in rows}


async def save(db: Connection, server_id: int, ratings: Ratings, changes: Sequence[RatingChange]) -> None:
    await db.executemany("INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?)", changes)
    rows = [(server_id, *scope, player, *rating) for (scope, player), rating in ratings.items()]
    await db.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def clear(db: Connection, server_id: int) -> None:
    await db.execute_fetchall("DELETE FROM ratings WHERE server_id = ?", (server_id,))
    await db.execute_fetchall(
        "DELETE FROM rating_changes WHERE game_id IN (SELECT id FROM games WHERE server_id = ?)", (server_id,)
    )


async def changes_in(db: Connection, session_id: int) -> list[RatingChange]:
    rows = await db.execute_fetchall("SELECT * FROM rating_changes WHERE game_id = ?", (session_id,))
    return [RatingChange(*row) for row in rows]


async def is_void(db: Connection, session_id: int) -> bool:
    return await one(db, "SELECT 1 FROM voided WHERE game_id = ?", (session_id,)) is not None


async def void(db: Connection, session_id: int) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO voided VALUES (?)", (session_id,))


async def size(db: Connection, server_id: int, scope: Scope) -> int:
    sql = f"SELECT count(*) FROM ratings WHERE {_SCOPE}"
    ((count,),) = await db.execute_fetchall(sql, {"server": server_id, **scope._asdict()})
    return int(count)


async def rows(db: Connection, server_id: int, scope: Scope, places: range) -> list[LeaderboardRow]:
    sql = f"""SELECT {_ROW} FROM (
        SELECT * FROM ratings WHERE {_SCOPE} ORDER BY {_ORDER} LIMIT :count OFFSET :start) AS line
        ORDER BY {_ORDER}"""
    values = {"server": server_id, "start": places.start, "count": len(places), **scope._asdict()}
    return [
        LeaderboardRow(place, *row)
        for place, row in enumerate(await db.execute_fetchall(sql, values), places.start)
    ]


async def row_of(db: Connection, server_id: int, scope: Scope, discord_id: int) -> LeaderboardRow | None:
    """Return one user's row, wherever it is on the leaderboard."""
    sql = f"""SELECT (
            SELECT count(*) FROM ratings WHERE {_SCOPE} AND points >= line.points
            AND (points, wins, -player_id) > (line.points, line.wins, -line.player_id)), {_ROW}
        FROM ratings AS line
        WHERE {_SCOPE} AND player_id = (SELECT id FROM players WHERE discord_id = :user)"""
    row = await one(db, sql, {"server": server_id, "user": discord_id, **scope._asdict()})
    return LeaderboardRow(*row) if row else None


async def champions(db: Connection, server_id: int, scope: Scope) -> Champions:
    """Return all who share the most points, whether or not they are still members."""
    where = "server_id = :server AND kind = :game_id AND season = :season"
    sql = f"""SELECT {NAME.format(player="line.player_id")}, points FROM ratings AS line
        WHERE {where} AND points = (SELECT max(points) FROM ratings WHERE {where}) ORDER BY {_ORDER}"""
    found = list(await db.execute_fetchall(sql, {"server": server_id, **scope._asdict()}))
    return Champions([name for name, _ in found], found[0]["points"] if found else 0)


async def seasons(db: Connection, server_id: int, game_id: str) -> list[str]:
    """Return the seasons in which a session was rated, the latest first."""
    sql = """SELECT DISTINCT season FROM ratings
        WHERE server_id = ? AND kind = ? AND season != '' ORDER BY season DESC"""
    return [season for (season,) in await db.execute_fetchall(sql, (server_id, game_id))]
