"""What Discord last said of a server's ranked players."""

from collections.abc import Iterable

from pydantic_core import to_json

from bot.store.sqlite.database import Connection

GONE = "(SELECT player_id FROM members WHERE server_id = :server AND name IS NULL)"
"""SQL for the players who are known to have left `:server`."""


async def checked_since(db: Connection, server_id: int, discord_ids: Iterable[int], since: float) -> set[int]:
    sql = """SELECT discord_id FROM players JOIN members ON player_id = id
        WHERE discord_id IN (SELECT value FROM json_each(?)) AND server_id = ? AND checked_at > ?
        AND name IS NOT NULL"""
    rows = await db.execute_fetchall(sql, (to_json(list(discord_ids)).decode(), server_id, since))
    return {discord_id for (discord_id,) in rows}


async def put(db: Connection, server_id: int, discord_id: int, name: str | None, now: float) -> None:
    """Note a member's name, or None for one who has left, if they have ever had a seat in the server."""
    await db.execute_fetchall(
        """INSERT OR REPLACE INTO members SELECT :server, id, :name, :now FROM players
        WHERE discord_id = :user AND EXISTS (SELECT 1 FROM results JOIN games ON games.id = game_id
            WHERE player_id = players.id AND server_id = :server)""",
        {"server": server_id, "user": discord_id, "name": name, "now": now},
    )


async def forget(db: Connection, server_id: int, player_ids: Iterable[int]) -> None:
    rows = [(server_id, player_id) for player_id in player_ids]
    await db.executemany("DELETE FROM members WHERE server_id = ? AND player_id = ?", rows)
