"""One player's past in one server."""

from bot.model.history import Finished
from bot.store.queries import steps
from bot.store.sqlite.database import Connection

LOOKED_BACK = 100
"""How many of a player's latest sessions in a server are searched for ones to time."""


async def reply_times(db: Connection, server_id: int, player: int, games: int) -> list[float]:
    """Return the seconds taken over each turn in the latest async sessions, or else live ones."""
    sql = """
    SELECT game_id, seat FROM (
        SELECT game_id, seat, config, details FROM seats JOIN games ON id = game_id
        WHERE player_id = ? AND +server_id = ? AND mode = 'table' ORDER BY game_id DESC LIMIT ?)
    WHERE json_extract(config, '$.pace') = ? AND json_extract(details, '$.substitute') IS NULL LIMIT ?"""
    times: list[float] = []
    for pace in ("async", "live"):
        for session_id, own in await db.execute_fetchall(sql, (player, server_id, LOOKED_BACK, pace, games)):
            logged = await steps.select(db, session_id, "seat", "took")
            times += [took for seat, took in logged if seat == own and took is not None]
        if times:
            break
    return times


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


async def has_played(db: Connection, discord_id: int, game_id: str) -> bool:
    """Return whether a user has had a seat in a session of this game that started, in any server."""
    sql = """SELECT 1 FROM players JOIN seats ON player_id = players.id CROSS JOIN games ON games.id = game_id
        WHERE discord_id = ? AND kind = ? AND steps LIMIT 1"""
    return bool(await db.execute_fetchall(sql, (discord_id, game_id)))
