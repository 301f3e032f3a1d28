"""Posts that are waiting to be delivered."""

import logging
import sqlite3
from collections.abc import Sequence

from pydantic import ValidationError

from bot.store.database import Connection, one
from bot.store.posts import Attempt, Note, Parcel, Post

log = logging.getLogger(__name__)


async def add(db: Connection, game_id: int | None, now: float, posts: Sequence[tuple[int, Post]]) -> None:
    """Queue (lane, post) pairs, except those that would only repeat what is waiting."""
    rows = [(lane, game_id, now, _dump(post)) for lane, post in posts if not await _repeats(db, lane, post)]
    await db.executemany("INSERT INTO outbox (lane, game_id, created_at, post) VALUES (?, ?, ?, ?)", rows)


async def _repeats(db: Connection, lane: int, post: Post) -> bool:
    if post.kind == "status":
        # A status is written on delivery, but the lane's first parcel may have been written already.
        return any(parcel.post.kind == "status" for parcel in (await waiting(db, lane))[1:])
    if post.kind != "turn" or post.told or post.notes or post.announces:
        return False
    boards = [parcel.post for parcel in await waiting(db, lane) if parcel.post.kind == "turn"]
    return bool(boards) and (boards[-1].decisions, boards[-1].acts) == (post.decisions, post.acts)


async def first(db: Connection, lane: int) -> Parcel | None:
    row = await one(db, "SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", (lane,))
    return _parcel(row) if row else None


async def waiting(db: Connection, lane: int) -> list[Parcel]:
    rows = await db.execute_fetchall("SELECT * FROM outbox WHERE lane = ? ORDER BY id", (lane,))
    return [_parcel(row) for row in rows]


async def lanes(db: Connection) -> list[int]:
    """The lane with the newest post comes first: its players are the likeliest to be waiting."""
    rows = await db.execute_fetchall("SELECT lane FROM outbox GROUP BY lane ORDER BY max(id) DESC")
    return [lane for (lane,) in rows]


async def rewrite(db: Connection, parcel: Parcel) -> None:
    sql = "UPDATE outbox SET created_at = ?, post = ? WHERE id = ?"
    await db.execute_fetchall(sql, (parcel.created_at, _dump(parcel.post), parcel.id))


async def note_attempt(db: Connection, parcel_id: int, attempt: Attempt | None) -> None:
    sql = "UPDATE outbox SET tried_at = ?, fingerprint = ? WHERE id = ?"
    await db.execute_fetchall(sql, (*(attempt or (None, None)), parcel_id))


async def remove(db: Connection, parcel_id: int) -> None:
    await db.execute_fetchall("DELETE FROM outbox WHERE id = ?", (parcel_id,))


def _dump(post: Post) -> str:
    return post.model_dump_json(exclude_defaults=True)


def _parcel(row: sqlite3.Row) -> Parcel:
    try:
        post = Post.model_validate_json(row["post"])
    except ValidationError:
        log.warning("A post in lane %d is unreadable", row["lane"])
        note = Note(text="One of my posts could not be read back. `/game board` shows where things stand.")
        post = Post(kind="notice", notes=[note])
    attempt = Attempt(row["tried_at"], row["fingerprint"]) if row["fingerprint"] else None
    return Parcel(row["id"], row["lane"], row["game_id"], row["created_at"], post, attempt)
