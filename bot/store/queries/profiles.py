"""Running totals of each player's results in a server, so that a profile reads no history.

All of them can be worked out again from `results` and `rating_changes`.
"""

from collections.abc import Sequence

from pydantic_core import from_json

from bot.model.history import Rivalry, Tally
from bot.model.ratings import RatingChange
from bot.store.queries.ratings import NAME
from bot.store.sqlite.database import Connection, one

_MINE = "results AS mine JOIN games ON games.id = mine.game_id"
_COUNTED = "mine.player_id IS NOT NULL AND games.id NOT IN voided AND {which}"
# Someone who lost one seat and took over another has two results, and the worse one counts.
_TALLIES = f"""
INSERT INTO tallies SELECT player_id, server_id, kind, count(*), sum(won) FROM (
    SELECT player_id, server_id, kind, min(rank = 1 AND part != 'left') AS won
    FROM {_MINE} WHERE {_COUNTED} AND mode = 'table' GROUP BY game_id, player_id)
GROUP BY 1, 2, 3
ON CONFLICT DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins"""
_RIVALRIES = f"""
INSERT INTO rivalries SELECT server_id, own.player_id, theirs.player_id,
    sum(own.rank < theirs.rank), sum(own.rank = theirs.rank), sum(own.rank > theirs.rank)
FROM (SELECT server_id, game_id, player_id, max(rank) AS rank
    FROM {_MINE} WHERE {_COUNTED} GROUP BY game_id, player_id) AS own
JOIN results AS theirs ON theirs.game_id = own.game_id AND theirs.player_id != own.player_id
WHERE theirs.part != 'substitute' OR NOT EXISTS (
    SELECT 1 FROM results WHERE game_id = own.game_id AND player_id = theirs.player_id AND rank > theirs.rank)
GROUP BY 1, 2, 3
ON CONFLICT DO UPDATE
SET ahead = ahead + excluded.ahead, level = level + excluded.level, behind = behind + excluded.behind"""
_EXTREMES = f"""
INSERT INTO extremes SELECT player_id, server_id, kind, key, min(value), max(value)
FROM {_MINE}, json_each(stats) WHERE {_COUNTED} GROUP BY 1, 2, 3, 4
ON CONFLICT DO UPDATE SET least = min(least, excluded.least), most = max(most, excluded.most)"""
_TOTALS = {"tallies": _TALLIES, "rivalries": _RIVALRIES, "extremes": _EXTREMES}


async def count_session(db: Connection, session_id: int) -> None:
    """Add a session's results to the totals, in the transaction that stores them."""
    for sql in _TOTALS.values():
        await db.execute_fetchall(sql.format(which="mine.game_id = ?"), (session_id,))


async def recount_players(db: Connection, server_id: int, session_id: int) -> None:
    """Work out afresh the totals of a session's players, as when it has been voided."""
    theirs = "player_id IN (SELECT player_id FROM results WHERE game_id = :session)"
    values = {"server": server_id, "session": session_id}
    for table, sql in _TOTALS.items():
        await db.execute_fetchall(f"DELETE FROM {table} WHERE {theirs} AND server_id = :server", values)
        await db.execute_fetchall(sql.format(which=f"mine.{theirs} AND +server_id = :server"), values)


async def extend_rating_histories(db: Connection, server_id: int, changes: Sequence[RatingChange]) -> None:
    await db.executemany(
        "INSERT INTO rating_histories VALUES (?1, ?2, json_array(?3))"
        " ON CONFLICT DO UPDATE SET points = json_insert(points, '$[#]', ?3)",
        [(change.player_id, server_id, change.overall) for change in changes],
    )


async def clear_rating_histories(db: Connection, server_id: int) -> None:
    await db.execute_fetchall("DELETE FROM rating_histories WHERE server_id = ?", (server_id,))


async def tallies(db: Connection, server_id: int, player: int) -> list[Tally]:
    """Count the sessions played in a channel that reached a result, rated or not."""
    sql = "SELECT kind, games, wins FROM tallies WHERE player_id = ? AND server_id = ? ORDER BY 2 DESC, 1"
    return [Tally(*row) for row in await db.execute_fetchall(sql, (player, server_id))]


async def rivalries(db: Connection, server_id: int, player: int, most: int) -> list[Rivalry]:
    sql = f"""SELECT {NAME.format(player="rival_id")}, ahead, level, behind FROM (
        SELECT * FROM rivalries WHERE server_id = :server AND player_id = :player
        ORDER BY ahead + level + behind DESC, rival_id LIMIT :most)"""
    rows = await db.execute_fetchall(sql, {"server": server_id, "player": player, "most": most})
    return [Rivalry(*row) for row in rows]


async def extremes(db: Connection, server_id: int, player: int) -> dict[tuple[str, str], tuple[int, int]]:
    """Return the least and the most that a player has made of each statistic, by game id and its own."""
    sql = "SELECT kind, statistic, least, most FROM extremes WHERE player_id = ? AND server_id = ?"
    rows = await db.execute_fetchall(sql, (player, server_id))
    return {(game_id, statistic): (least, most) for game_id, statistic, least, most in rows}


async def rating_history(db: Connection, server_id: int, player: int) -> list[int]:
    """Return overall points after each rated session."""
    sql = "SELECT points FROM rating_histories WHERE player_id = ? AND server_id = ?"
    row = await one(db, sql, (player, server_id))
    return list(from_json(row["points"])) if row else []
