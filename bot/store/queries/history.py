"""One player's past in one server."""

from pydantic_core import from_json

from bot.model.history import Finished, Rivalry, Tally
from bot.store.queries.ratings import NAME
from bot.store.sqlite.database import Connection, one

_MINE = """
FROM results AS mine JOIN games ON games.id = mine.game_id
WHERE mine.player_id = :player AND +server_id = :server AND games.id NOT IN voided"""


async def find_player(db: Connection, discord_id: int) -> int | None:
    row = await one(db, "SELECT id FROM players WHERE discord_id = ?", (discord_id,))
    return row["id"] if row else None


async def tallies(db: Connection, server_id: int, player: int) -> list[Tally]:
    """Count the sessions played in a channel that reached a result, rated or not."""
    # Someone who lost one seat and took over another has two results, and the worse one counts.
    sql = f"""SELECT kind, count(*), sum(won) FROM (
        SELECT kind, min(rank = 1 AND part != 'left') AS won {_MINE} AND mode = 'table' GROUP BY game_id)
        GROUP BY kind ORDER BY 2 DESC, kind"""
    return [Tally(*row) for row in await db.execute_fetchall(sql, {"server": server_id, "player": player})]


async def rivalries(db: Connection, server_id: int, player: int, most: int) -> list[Rivalry]:
    sql = f"""
    SELECT {NAME.format(player="rival")}, ahead, level, behind FROM (
        SELECT theirs.player_id AS rival, sum(own.rank < theirs.rank) AS ahead,
            sum(own.rank = theirs.rank) AS level, sum(own.rank > theirs.rank) AS behind
        FROM (SELECT game_id, max(rank) AS rank {_MINE} GROUP BY game_id) AS own
        JOIN results AS theirs ON theirs.game_id = own.game_id AND theirs.player_id != :player
        WHERE theirs.part != 'substitute' OR NOT EXISTS (
            SELECT 1 FROM results
            WHERE game_id = own.game_id AND player_id = theirs.player_id AND rank > theirs.rank)
        GROUP BY rival ORDER BY count(*) DESC, rival LIMIT :most)"""
    rows = await db.execute_fetchall(sql, {"server": server_id, "player": player, "most": most})
    return [Rivalry(*row) for row in rows]


async def statistics(db: Connection, server_id: int, player: int) -> list[tuple[str, dict[str, int]]]:
    rows = await db.execute_fetchall(f"SELECT kind, stats {_MINE}", {"server": server_id, "player": player})
    return [(game_id, from_json(stats)) for game_id, stats in rows]


async def rating_history(db: Connection, server_id: int, player: int) -> list[int]:
    """Return overall points after each rated session."""
    sql = """SELECT overall FROM rating_changes JOIN games ON id = game_id
        WHERE player_id = ? AND +server_id = ? ORDER BY ended_at, id"""
    return [points for (points,) in await db.execute_fetchall(sql, (player, server_id))]


async def reply_times(db: Connection, server_id: int, player: int, games: int) -> list[float]:
    """Return the seconds taken over each turn in the latest async sessions, or else live ones."""
    sql = """
    SELECT took FROM (
        SELECT game_id, seat FROM seats JOIN games ON id = game_id
        WHERE player_id = ? AND +server_id = ? AND mode = 'table' AND json_extract(config, '$.pace') = ?
            AND json_extract(details, '$.substitute') IS NULL
        ORDER BY game_id DESC LIMIT ?)
    JOIN steps USING (game_id, seat) WHERE took IS NOT NULL"""
    for pace in ("async", "live"):
        if rows := await db.execute_fetchall(sql, (player, server_id, pace, games)):
            return [took for (took,) in rows]
    return []


async def finished_by(db: Connection, server_id: int, discord_id: int, most: int) -> list[Finished]:
    """Return the latest finished sessions, deals included, in which a user had a seat."""
    sql = """SELECT games.id, kind, mode, ended_at, home_id FROM players
        JOIN seats ON player_id = players.id JOIN games ON games.id = game_id
        WHERE discord_id = ? AND +server_id = ? AND +status = 'over' AND steps
        ORDER BY ended_at DESC, games.id DESC LIMIT ?"""
    return [Finished(*row) for row in await db.execute_fetchall(sql, (discord_id, server_id, most))]


async def finished_in(db: Connection, server_id: int, most: int) -> list[Finished]:
    """Return the latest sessions that were played in a server's channels."""
    sql = """SELECT id, kind, mode, ended_at, home_id FROM games
        WHERE server_id = ? AND ended_at IS NOT NULL AND mode = 'table' AND steps
        ORDER BY ended_at DESC, id DESC LIMIT ?"""
    return [Finished(*row) for row in await db.execute_fetchall(sql, (server_id, most))]
