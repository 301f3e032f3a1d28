"""Posts that are waiting to be delivered."""

import logging
import sqlite3
from collections.abc import Sequence

from pydantic import ValidationError

from bot.model.posts import Attempt, Note, Post, QueuedPost
from bot.store.sqlite.database import Connection, one

log = logging.getLogger(__name__)


async def add(db: Connection, session_id: int | None, now: float, posts: Sequence[tuple[int, Post]]) -> None:
    """Queue (lane, post) pairs, except those that would only repeat what is waiting."""
    rows = [
        (queue, session_id, now, _dump(post)) for queue, post in posts if not await _repeats(db, queue, post)
    ]
    await db.executemany("INSERT INTO outbox (lane, game_id, created_at, post) VALUES (?, ?, ?, ?)", rows)


async def _repeats(db: Connection, queue: int, post: Post) -> bool:
    if post.kind == "status":
        # A status is written on delivery, but the lane's first parcel may have been written already.
        return any(queued.post.kind == "status" for queued in (await waiting(db, queue))[1:])
    if post.kind != "turn" or post.steps or post.notes or post.announces:
        return False
    boards = [queued.post for queued in await waiting(db, queue) if queued.post.kind == "turn"]
    return bool(boards) and (boards[-1].decisions, boards[-1].acts) == (post.decisions, post.acts)


async def first(db: Connection, queue: int) -> QueuedPost | None:
    row = await one(db, "SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", (queue,))
    return _parcel(row) if row else None


async def waiting(db: Connection, queue: int) -> list[QueuedPost]:
    rows = await db.execute_fetchall("SELECT * FROM outbox WHERE lane = ? ORDER BY id", (queue,))
    return [_parcel(row) for row in rows]


async def queues(db: Connection) -> list[int]:
    """The lane with the newest post comes first: its players are the likeliest to be waiting."""
    rows = await db.execute_fetchall("SELECT lane FROM outbox GROUP BY lane ORDER BY max(id) DESC")
    return [queue for (queue,) in rows]


async def rewrite(db: Connection, queued: QueuedPost) -> None:
    sql = "UPDATE outbox SET created_at = ?, post = ? WHERE id = ?"
    await db.execute_fetchall(sql, (queued.created_at, _dump(queued.post), queued.id))


async def note_attempt(db: Connection, post_id: int, attempt: Attempt | None) -> None:
    sql = "UPDATE outbox SET tried_at = ?, fingerprint = ? WHERE id = ?"
    await db.execute_fetchall(sql, (*(attempt or (None, None)), post_id))


async def remove(db: Connection, post_id: int) -> None:
    await db.execute_fetchall("DELETE FROM outbox WHERE id = ?", (post_id,))


def _dump(post: Post) -> str:
    return post.model_dump_json(exclude_defaults=True)


def _parcel(row: sqlite3.Row) -> QueuedPost:
    try:
        post = Post.model_validate_json(row["post"])
    except ValidationError:
        log.warning("A post in lane %d is unreadable", row["lane"])
        note = Note(text="One of my posts could not be read back. `/game board` shows where things stand.")
        post = Post(kind="notice", notes=[note])
    attempt = Attempt(row["tried_at"], row["fingerprint"]) if row["fingerprint"] else None
    return QueuedPost(row["id"], row["lane"], row["game_id"], row["created_at"], post, attempt)
