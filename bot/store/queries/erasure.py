"""Reads out, and removes, all that is stored about a user or a server."""

from typing import Any

from pydantic_core import from_json

from bot.model.clocks import TimerKind
from bot.store.sqlite.database import Connection

ANONYMOUS = "Anonymous"
NAMED_TABLES = ("players", "seats", "invites", "members")
"""The only tables that hold users' Discord ids and names."""

_ABOUT = {
    "seats": """SELECT game_id AS game, kind, mode, status, CAST(server_id AS TEXT) AS server, seat,
        name, airline, details, created_at, ended_at
        FROM seats JOIN games ON id = game_id WHERE player_id = ?""",
    # A substitute's moves begin where those of the seat's last former player end.
    "moves": """SELECT game_id AS game, number AS step, at, took, action
        FROM seats JOIN steps USING (game_id, seat) WHERE player_id = ? AND agent = 'person' AND number > (
            SELECT coalesce(max(json_extract(value, '$[2]')), 0)
            FROM games, json_each(iif(json_valid(progress), progress, '{}'), '$.former')
            WHERE games.id = seats.game_id AND json_extract(value, '$[0]') = seats.seat)""",
    "results": "SELECT game_id AS game, part, rank, score, text, stats FROM results WHERE player_id = ?",
    "ratings": """SELECT CAST(server_id AS TEXT) AS server, kind, season, mu, sigma, games, wins, points
        FROM ratings WHERE player_id = ?""",
    "rating_changes": """SELECT game_id AS game, before, after, overall
        FROM rating_changes WHERE player_id = ?""",
    "invitations": "SELECT game_id AS game, name FROM invites WHERE player_id = ?",
    "names": "SELECT CAST(server_id AS TEXT) AS server, name, checked_at FROM members WHERE player_id = ?",
    "reliability": "SELECT CAST(server_id AS TEXT) AS server, recent FROM reliability WHERE player_id = ?",
    "moderation": """SELECT CAST(server_id AS TEXT) AS server, at, measure, game_id AS game, seconds,
        iif(moderator_id = ?1, 'moderator', 'player') AS part
        FROM moderation_log WHERE ?1 IN (moderator_id, player_id)""",
    "news": "SELECT game_id AS game, item FROM news WHERE player_id = ?",
}
_JSON = ("details", "action", "stats", "item")


async def about(db: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for part, sql in _ABOUT.items():
        rows = [dict(row) for row in await db.execute_fetchall(sql, (player,))]
        found[part] = [{k: from_json(v) if k in _JSON else v for k, v in row.items()} for row in rows]
    return found


async def counts(db: Connection, player: int) -> dict[str, int]:
    found = {}
    for part, sql in _ABOUT.items():
        ((found[part],),) = await db.execute_fetchall(f"SELECT count(*) FROM ({sql})", (player,))
    return found


async def open_sessions(db: Connection, player: int) -> list[int]:
    """Return the open sessions in which a player has a seat or an invitation."""
    sql = """SELECT id FROM games WHERE status != 'over' AND id IN (
        SELECT game_id FROM seats WHERE player_id = :player
        UNION SELECT game_id FROM invites WHERE player_id = :player)"""
    return [session_id for (session_id,) in await db.execute_fetchall(sql, {"player": player})]


async def erase_player(db: Connection, player: int) -> None:
    """Delete a player and their deals. Results stay under a stand-in, so that ratings can be rebuilt."""
    await _delete_sessions(
        db, "mode != 'table' AND id IN (SELECT game_id FROM seats WHERE player_id = ?)", player
    )
    await db.execute_fetchall(
        "UPDATE seats SET player_id = NULL, name = ?, airline = NULL WHERE player_id = ?", (ANONYMOUS, player)
    )
    servers = "SELECT DISTINCT server_id FROM results JOIN games ON id = game_id WHERE player_id = ?"
    # One stand-in for each server, so that nothing links the person's games in one to those in another.
    for (server,) in await db.execute_fetchall(servers, (player,)):
        ((stand_in,),) = await db.execute_fetchall("INSERT INTO players DEFAULT VALUES RETURNING id")
        here = "(SELECT server_id FROM games WHERE id = game_id)"
        for table, its_server in (("results", here), ("rating_changes", here), ("ratings", "server_id")):
            sql = f"UPDATE {table} SET player_id = ? WHERE player_id = ? AND {its_server} = ?"
            await db.execute_fetchall(sql, (stand_in, player, server))
    await db.execute_fetchall("DELETE FROM outbox WHERE lane = ?", (-player,))
    await db.execute_fetchall("DELETE FROM players WHERE id = ?", (player,))


async def erase_finished_sessions(db: Connection, server_id: int, most: int) -> bool:
    """Delete one batch of a server's finished sessions; return whether any were left."""
    sql = """DELETE FROM games WHERE id IN (
        SELECT id FROM games WHERE server_id = ? AND status = 'over' LIMIT ?) RETURNING id"""
    return bool(await db.execute_fetchall(sql, (server_id, most)))


async def erase_server(db: Connection, server_id: int) -> None:
    """Delete a server, and the players known only there, unless they have preferences of their own."""
    await _delete_sessions(db, "server_id = ?", server_id)
    await db.execute_fetchall("DELETE FROM servers WHERE id = ?", (server_id,))
    await db.execute_fetchall(
        """DELETE FROM players WHERE preferences = '{}'
        AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
        AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = players.id)
        AND id NOT IN (
            SELECT coalesce(player_id, 0) FROM bans UNION SELECT coalesce(player_id, 0) FROM moderation_log
            UNION SELECT coalesce(moderator_id, 0) FROM moderation_log)
        AND id NOT IN (SELECT player_id FROM invites)"""
    )


async def servers_without_timer(db: Connection, kind: TimerKind) -> list[int]:
    sql = "SELECT id FROM servers WHERE id NOT IN (SELECT ref FROM timers WHERE kind = ?)"
    return [server for (server,) in await db.execute_fetchall(sql, (kind,))]


async def _delete_sessions(db: Connection, where: str, value: int) -> None:
    games = f"SELECT id FROM games WHERE {where}"
    await db.execute_fetchall(f"DELETE FROM timers WHERE kind = 'game' AND ref IN ({games})", (value,))
    await db.execute_fetchall(f"DELETE FROM games WHERE {where}", (value,))
