"""Single values that belong to the bot as a whole."""

from typing import Any

from bot.store.sqlite.database import Connection, one


async def get(db: Connection, key: str) -> Any:
    row = await one(db, "SELECT value FROM meta WHERE key = ?", (key,))
    return row["value"] if row else None


async def put(db: Connection, key: str, value: str | float) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
