"""Posts that are waiting to be delivered."""

from collections.abc import Sequence

from bot.store.database import Connection, one
from bot.store.records import Parcel, Post


async def add(db: Connection, game_id: int | None, now: float, posts: Sequence[tuple[int, Post]]) -> None:
    """Queue (lane, post) pairs."""
    rows = [(lane, game_id, now, post.model_dump_json(exclude_defaults=True)) for lane, post in posts]
    await db.executemany("INSERT INTO outbox (lane, game_id, created_at, post) VALUES (?, ?, ?, ?)", rows)


async def first(db: Connection, lane: int) -> Parcel | None:
    row = await one(db, "SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", (lane,))
    if row is None:
        return None
    return Parcel(row["id"], lane, row["game_id"], row["created_at"], Post.model_validate_json(row["post"]))


async def lanes(db: Connection) -> list[int]:
    return [lane for (lane,) in await db.execute_fetchall("SELECT DISTINCT lane FROM outbox")]


async def remove(db: Connection, parcel_id: int) -> None:
    await db.execute_fetchall("DELETE FROM outbox WHERE id = ?", (parcel_id,))
