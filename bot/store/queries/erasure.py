"""Reads out, and removes, all that is stored about a user or a server."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json

from bot.model.clocks import TimerKind
from bot.store.queries import steps
from bot.store.sqlite.database import Connection

ANONYMOUS = "Anonymous"
NAMED_TABLES = ("players", "seat_names", "entrants", "invites", "avoids", "members")
"""The only tables that hold users' Discord ids and names."""

_ABOUT = {
    "seats": """SELECT game_id AS game, kind, mode, status, CAST(server_id AS TEXT) AS server, seat,
        name, airline, details, created_at, ended_at
        FROM seats JOIN seat_names USING (game_id, seat) JOIN games ON id = game_id WHERE player_id = ?""",
    "results": "SELECT game_id AS game, part, rank, score, text, stats FROM results WHERE player_id = ?",
    "ratings": """SELECT CAST(server_id AS TEXT) AS server, kind, season, mu, sigma, games, wins, points
        FROM ratings WHERE player_id = ?""",
    "rating_changes": """SELECT game_id AS game, before, after, overall
        FROM rating_changes WHERE player_id = ?""",
    "avoided": """SELECT CAST(discord_id AS TEXT) AS discord_id, name
        FROM avoids JOIN players ON id = avoided_id WHERE player_id = ?""",
    "subscriptions": """SELECT CAST(server_id AS TEXT) AS server, topic, CAST(channel_id AS TEXT) AS channel
        FROM subscriptions WHERE player_id = ?""",
    "tournaments": """SELECT tournaments.name AS tournament, CAST(server_id AS TEXT) AS server, status,
        entrants.name, champion,
        coalesce(json_extract(state, '$.entrants."' || number || '"'), '{}') AS details
        FROM entrants JOIN tournaments ON id = tournament_id WHERE player_id = ?""",
    "invitations": "SELECT game_id AS game, name FROM invites WHERE player_id = ?",
    "names": "SELECT CAST(server_id AS TEXT) AS server, name, checked_at FROM members WHERE player_id = ?",
    "reliability": "SELECT CAST(server_id AS TEXT) AS server, recent FROM reliability WHERE player_id = ?",
    "moderation": """SELECT CAST(server_id AS TEXT) AS server, at, measure, game_id AS game, seconds,
        iif(moderator_id = ?1, 'moderator', 'player') AS part
        FROM moderation_log WHERE ?1 IN (moderator_id, player_id)""",
    "news": "SELECT game_id AS game, item FROM news WHERE player_id = ?",
}
_JSON = ("details", "stats", "item")


async def about(db: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for part, sql in _ABOUT.items():
        rows = [dict(row) for row in await db.execute_fetchall(sql, (player,))]
        found[part] = [{k: from_json(v) if k in _JSON else v for k, v in row.items()} for row in rows]
    return found | {"moves": [move async for move in _moves(db, player)]}


async def counts(db: Connection, player: int) -> dict[str, int]:
    found = {}
    for part, sql in _ABOUT.items():
        ((found[part],),) = await db.execute_fetchall(f"SELECT count(*) FROM ({sql})", (player,))
    return found | {"moves": sum([1 async for _ in _moves(db, player)])}


async def _moves(db: Connection, player: int) -> AsyncIterator[dict[str, Any]]:
    # A substitute's moves begin where those of the seat's last former player end.
    sql = """SELECT game_id, seat, (
            SELECT coalesce(max(json_extract(value, '$[2]')), 0)
            FROM games, json_each(iif(json_valid(progress), progress, '{}'), '$.former')
            WHERE games.id = seats.game_id AND json_extract(value, '$[0]') = seats.seat)
        FROM seats WHERE player_id = ?"""
    for session_id, own, after in await db.execute_fetchall(sql, (player,)):
        logged = await steps.select(db, session_id, "number", "seat", "agent", "at", "took", "action")
        for number, seat, agent, at, took, action in logged:
            if seat == own and agent == "person" and number > after:
                yield {
                    "game": session_id,
                    "step": number,
                    "at": at,
                    "took": took,
                    "action": from_json(action),
                }


async def open_sessions(db: Connection, player: int) -> list[int]:
    """Return the open sessions in which a player has a seat or an invitation."""
    sql = """SELECT id FROM games WHERE status != 'over' AND id IN (
        SELECT game_id FROM seats WHERE player_id = :player
        UNION SELECT game_id FROM invites WHERE player_id = :player)"""
    return [session_id for (session_id,) in await db.execute_fetchall(sql, {"player": player})]


async def sessions_of(db: Connection, player: int, ended_before: float | None = None) -> list[int]:
    """Return the sessions in which a player has a seat or a result: all, or those ended before a time."""
    sql = """SELECT id FROM games WHERE (:before IS NULL OR ended_at < :before) AND id IN (
        SELECT game_id FROM seats WHERE player_id = :player
        UNION SELECT game_id FROM results WHERE player_id = :player)"""
    return [id_ for (id_,) in await db.execute_fetchall(sql, {"player": player, "before": ended_before})]


async def erase_from_sessions(db: Connection, player: int, session_ids: Sequence[int]) -> None:
    """Delete those that are deals. In the rest, results stay under a stand-in, for rebuilding ratings."""
    listed = "(SELECT value FROM json_each(:sessions))"
    values = {"player": player, "sessions": to_json(session_ids).decode(), "anonymous": ANONYMOUS}
    await _delete_sessions(db, f"mode != 'table' AND id IN {listed}", values)
    theirs = f"player_id = :player AND game_id IN {listed}"
    servers = f"""SELECT DISTINCT server_id FROM results JOIN games ON id = game_id
        WHERE {theirs} AND server_id NOT IN (SELECT server_id FROM stand_ins WHERE player_id = :player)"""
    # One stand-in for each server, so that nothing links the person's games in one to those in another.
    for (server,) in await db.execute_fetchall(servers, values):
        ((new,),) = await db.execute_fetchall("INSERT INTO players DEFAULT VALUES RETURNING id")
        await db.execute_fetchall("INSERT INTO stand_ins VALUES (?, ?, ?)", (player, server, new))
    stand_in = """(SELECT stand_in_id FROM games JOIN stand_ins USING (server_id)
        WHERE games.id = game_id AND stand_ins.player_id = :player)"""
    for sql in (
        f"UPDATE results SET player_id = {stand_in} WHERE {theirs}",
        f"UPDATE rating_changes SET player_id = {stand_in} WHERE {theirs}",
        f"""UPDATE seat_names SET name = :anonymous, airline = NULL
            WHERE (game_id, seat) IN (SELECT game_id, seat FROM seats WHERE {theirs})""",
        f"UPDATE seats SET player_id = NULL WHERE {theirs}",
    ):
        await db.execute_fetchall(sql, values)


async def erase_player(db: Connection, player: int) -> None:
    """Delete a player, and all of theirs that `erase_from_sessions` has not been given yet."""
    await erase_from_sessions(db, player, await sessions_of(db, player))
    for server, stand_in in await db.execute_fetchall(
        "SELECT server_id, stand_in_id FROM stand_ins WHERE player_id = ?", (player,)
    ):
        own = "server_id = :server AND player_id = :player"
        for sql in (
            f"UPDATE OR REPLACE ratings INDEXED BY ratings_by_player SET player_id = :stand_in WHERE {own}",
            f"""UPDATE OR REPLACE rivalries SET rival_id = :stand_in WHERE server_id = :server
                AND player_id IN (SELECT rival_id FROM rivalries WHERE {own}) AND rival_id = :player""",
            f"DELETE FROM rivalries WHERE {own}",
        ):
            await db.execute_fetchall(sql, {"server": server, "player": player, "stand_in": stand_in})
    sql = "UPDATE entrants SET player_id = NULL, name = ? WHERE player_id = ?"
    await db.execute_fetchall(sql, (ANONYMOUS, player))
    await db.execute_fetchall("DELETE FROM outbox WHERE lane = ?", (-player,))
    await db.execute_fetchall("DELETE FROM players WHERE id = ?", (player,))


async def erase_finished_sessions(db: Connection, server_id: int, most: int) -> bool:
    """Delete one batch of a server's finished sessions; return whether any were left."""
    sql = """DELETE FROM games WHERE id IN (
        SELECT id FROM games WHERE server_id = ? AND status = 'over' LIMIT ?) RETURNING id"""
    return bool(await db.execute_fetchall(sql, (server_id, most)))


async def erase_server(db: Connection, server_id: int) -> None:
    """Delete a server, and the players known only there, unless they have preferences of their own."""
    await _delete_sessions(db, "server_id = :server", {"server": server_id})
    await db.execute_fetchall("DELETE FROM servers WHERE id = ?", (server_id,))
    await db.execute_fetchall(
        """DELETE FROM players WHERE preferences = '{}'
        AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
        AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = players.id)
        AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = players.id)
        AND id NOT IN (
            SELECT coalesce(player_id, 0) FROM bans UNION SELECT coalesce(player_id, 0) FROM moderation_log
            UNION SELECT coalesce(moderator_id, 0) FROM moderation_log)
        AND id NOT IN (SELECT player_id FROM subscriptions)
        AND id NOT IN (SELECT player_id FROM avoids UNION SELECT avoided_id FROM avoids)
        AND id NOT IN (SELECT player_id FROM invites)"""
    )


async def servers_without_timer(db: Connection, kind: TimerKind) -> list[int]:
    sql = "SELECT id FROM servers WHERE id NOT IN (SELECT ref FROM timers WHERE kind = ?)"
    return [server for (server,) in await db.execute_fetchall(sql, (kind,))]


async def _delete_sessions(db: Connection, where: str, values: Mapping[str, object]) -> None:
    games = f"SELECT id FROM games WHERE {where}"
    await db.execute_fetchall(f"DELETE FROM timers WHERE kind = 'game' AND ref IN ({games})", values)
    await db.execute_fetchall(f"DELETE FROM games WHERE {where}", values)
