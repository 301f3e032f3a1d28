"""Which of each player's latest decisions were made in time."""

from bot.model.reliability import WINDOW, Reliability
from bot.store.sqlite.database import Connection, one


async def add(db: Connection, server_id: int, player_id: int, *, in_time: bool) -> None:
    await db.execute_fetchall(
        "INSERT INTO reliability VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET recent = substr(recent || excluded.recent, ?)",
        (player_id, server_id, "1" if in_time else "0", -WINDOW),
    )


async def of_user(db: Connection, server_id: int, discord_id: int) -> Reliability:
    sql = (
        "SELECT recent FROM reliability JOIN players ON id = player_id WHERE server_id = ? AND discord_id = ?"
    )
    row = await one(db, sql, (server_id, discord_id))
    return Reliability(row["recent"].count("1"), len(row["recent"])) if row else Reliability()
