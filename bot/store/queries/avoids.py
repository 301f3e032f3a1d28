"""Whom each player is never to be matched with."""

from bot.store.sqlite.database import Connection

_PAIRS = """avoids JOIN players AS owner ON owner.id = player_id
    JOIN players AS avoided ON avoided.id = avoided_id"""


async def of_user(db: Connection, discord_id: int) -> dict[int, str]:
    """Return the names on a user's list, by Discord id."""
    sql = f"SELECT avoided.discord_id, name FROM {_PAIRS} WHERE owner.discord_id = ? ORDER BY name"
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, (discord_id,))}


async def avoiding(db: Connection, discord_id: int) -> set[int]:
    """Return the Discord ids of those whose list a user is on."""
    sql = f"SELECT owner.discord_id FROM {_PAIRS} WHERE avoided.discord_id = ?"
    return {id_ for (id_,) in await db.execute_fetchall(sql, (discord_id,))}


async def add(db: Connection, player_id: int, avoided_id: int, name: str) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO avoids VALUES (?, ?, ?)", (player_id, avoided_id, name))


async def remove(db: Connection, discord_id: int, avoided_discord_id: int) -> None:
    player = "(SELECT id FROM players WHERE discord_id = ?)"
    sql = f"DELETE FROM avoids WHERE player_id = {player} AND avoided_id = {player}"
    await db.execute_fetchall(sql, (discord_id, avoided_discord_id))
