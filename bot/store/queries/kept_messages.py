"""The messages that the bot keeps current, by server and key."""

from bot.store.sqlite.database import Connection, one


async def get(db: Connection, server_id: int, key: str) -> tuple[int, int] | None:
    """Return the ids of a kept message's channel and of the message."""
    sql = "SELECT channel_id, message_id FROM kept_messages WHERE server_id = ? AND key = ?"
    row = await one(db, sql, (server_id, key))
    return (row["channel_id"], row["message_id"]) if row else None


async def put(db: Connection, server_id: int, key: str, channel_id: int, message_id: int) -> None:
    sql = "INSERT OR REPLACE INTO kept_messages SELECT id, ?, ?, ? FROM servers WHERE id = ?"
    await db.execute_fetchall(sql, (key, channel_id, message_id, server_id))


async def remove(db: Connection, server_id: int, key: str) -> None:
    await db.execute_fetchall("DELETE FROM kept_messages WHERE server_id = ? AND key = ?", (server_id, key))
