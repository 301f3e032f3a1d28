"""Delivered posts that are edited when play outdates them."""

from bot.model.posts import Post, ShownPost
from bot.store.sqlite.database import Connection


async def of(db: Connection, session_id: int) -> list[ShownPost]:
    sql = "SELECT channel_id, message_id, post FROM shown_posts WHERE game_id = ? ORDER BY message_id"
    rows = await db.execute_fetchall(sql, (session_id,))
    return [ShownPost(channel, message, Post.model_validate_json(post)) for channel, message, post in rows]


async def add(db: Connection, session_id: int, shown: ShownPost) -> None:
    """Keep a post that asks for something. A board replaces the last board, and an ending replaces all."""
    post = shown.post
    asks = (post.kind == "turn" and post.acts) or (post.kind == "notice" and post.announces)
    if asks:
        # An index allows a session only one board.
        stored = post.model_dump_json(exclude_defaults=True)
        row = (session_id, shown.message_id, shown.channel_id, post.kind, stored)
        await db.execute_fetchall("INSERT OR REPLACE INTO shown_posts VALUES (?, ?, ?, ?, ?)", row)
    elif post.kind == "turn":
        sql = "DELETE FROM shown_posts WHERE game_id = ? AND kind = 'turn'"
        await db.execute_fetchall(sql, (session_id,))
    elif post.kind == "over":
        await db.execute_fetchall("DELETE FROM shown_posts WHERE game_id = ?", (session_id,))


async def remove(db: Connection, session_id: int, message_id: int) -> None:
    sql = "DELETE FROM shown_posts WHERE game_id = ? AND message_id = ?"
    await db.execute_fetchall(sql, (session_id, message_id))
