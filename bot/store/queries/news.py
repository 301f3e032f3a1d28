"""What players are to be told."""

from collections.abc import Iterable

from bot.model.news import UNSEATED, News
from bot.store.sqlite.database import Connection, one


async def put(db: Connection, player_id: int, session_id: int, item: News) -> int:
    """Store an item in place of any on the same topic, and return its id."""
    ((news_id,),) = await db.execute_fetchall(
        "INSERT INTO news (player_id, game_id, topic, item) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET item = excluded.item RETURNING id",
        (player_id, session_id, item.topic, item.model_dump_json(exclude_defaults=True)),
    )
    return int(news_id)


async def get(db: Connection, news_id: int) -> tuple[int, int, News] | None:
    """Return an item with its player's and its session's ids."""
    row = await one(db, "SELECT * FROM news WHERE id = ?", (news_id,))
    return (row["player_id"], row["game_id"], News.model_validate_json(row["item"])) if row else None


async def of_user(db: Connection, discord_id: int) -> list[tuple[int, News]]:
    """Return a user's items with their sessions' ids."""
    sql = "SELECT game_id, item FROM news JOIN players ON players.id = player_id WHERE discord_id = ?"
    rows = await db.execute_fetchall(sql, (discord_id,))
    return [(session_id, News.model_validate_json(item)) for session_id, item in rows]


async def remove(db: Connection, news_id: int) -> None:
    await db.execute_fetchall("DELETE FROM news WHERE id = ?", (news_id,))


async def withdraw(db: Connection, session_id: int, topics: Iterable[str]) -> None:
    rows = [(session_id, topic) for topic in topics]
    await db.executemany("DELETE FROM news WHERE game_id = ? AND topic = ?", rows)


async def withdraw_all(db: Connection, session_id: int) -> None:
    """Forget a session's news, apart from the loss of a seat in its lobby, which outlasts it."""
    await db.execute_fetchall("DELETE FROM news WHERE game_id = ? AND topic != ?", (session_id, UNSEATED))


async def forget_until(db: Connection, player_id: int, moment: float) -> None:
    sql = "DELETE FROM news WHERE player_id = ? AND json_extract(item, '$.at') <= ?"
    await db.execute_fetchall(sql, (player_id, moment))
