"""What each feed has said, who subscribes to what, and which servers have been welcomed."""

import sqlite3
from datetime import date

from bot.model.feed import FeedState, Interest, Subscription
from bot.model.preferences import Preferences
from bot.store.queries import people
from bot.store.sqlite.database import Connection, one

_SUBSCRIPTIONS = """SELECT subscriptions.id, server_id, channel_id, player_id, discord_id, preferences
    FROM subscriptions JOIN players ON players.id = player_id"""


async def state(db: Connection, server_id: int) -> FeedState | None:
    row = await one(db, "SELECT * FROM feeds WHERE server_id = ?", (server_id,))
    return FeedState(row["called_at"], date.fromisoformat(row["day"]), row["season"]) if row else None


async def save_state(db: Connection, server_id: int, said: FeedState) -> None:
    values = (server_id, said.called_at, said.day.isoformat(), said.season)
    await db.execute_fetchall("INSERT OR REPLACE INTO feeds VALUES (?, ?, ?, ?)", values)


async def mark_welcomed(db: Connection, server_id: int) -> bool:
    """Note that a server has had its welcome; return False if it had already."""
    await people.add_server(db, server_id)
    sql = "UPDATE servers SET welcomed = 1 WHERE id = ? AND NOT welcomed RETURNING id"
    return bool(await db.execute_fetchall(sql, (server_id,)))


async def subscribe(db: Connection, server_id: int, topic: Interest, player_id: int, channel_id: int) -> None:
    await people.add_server(db, server_id)
    sql = "INSERT OR IGNORE INTO subscriptions (server_id, topic, player_id, channel_id) VALUES (?, ?, ?, ?)"
    await db.execute_fetchall(sql, (server_id, topic, player_id, channel_id))


async def unsubscribe(db: Connection, subscription_id: int) -> None:
    await db.execute_fetchall("DELETE FROM subscriptions WHERE id = ?", (subscription_id,))


async def subscription(db: Connection, subscription_id: int) -> Subscription | None:
    row = await one(db, f"{_SUBSCRIPTIONS} WHERE subscriptions.id = ?", (subscription_id,))
    return _subscription(row) if row else None


async def subscription_of(
    db: Connection, server_id: int, topic: Interest, discord_id: int
) -> Subscription | None:
    sql = f"{_SUBSCRIPTIONS} WHERE server_id = ? AND topic = ? AND discord_id = ?"
    row = await one(db, sql, (server_id, topic, discord_id))
    return _subscription(row) if row else None


async def subscriptions(db: Connection, server_id: int, topic: Interest) -> list[Subscription]:
    sql = f"{_SUBSCRIPTIONS} WHERE server_id = ? AND topic = ?"
    return [_subscription(row) for row in await db.execute_fetchall(sql, (server_id, topic))]


def _subscription(row: sqlite3.Row) -> Subscription:
    return Subscription._make([*row[:-1], Preferences.model_validate_json(row["preferences"])])
