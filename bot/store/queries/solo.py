"""Daily deals, everyone's try at them, streaks and best scores."""

import sqlite3
from datetime import date

from bot.model.actors import User
from bot.model.history import Best, DailyDeal, Try
from bot.store.queries import people
from bot.store.queries.members import GONE
from bot.store.sqlite.database import Connection, one

_TRIES = """
SELECT games.id AS game_id, discord_id, coalesce(members.name, seat_names.name) AS name, day,
    games.status != 'over' AS playing, games.ended_at,
    username, CASE WHEN games.ended_at < closes_at THEN results.score END AS score
FROM daily_deals
JOIN daily_tries ON deal_id = daily_deals.id
JOIN players ON players.id = daily_tries.player_id
JOIN games ON games.id = daily_tries.game_id
JOIN seat_names ON seat_names.game_id = games.id
LEFT JOIN results ON results.game_id = games.id
LEFT JOIN members ON members.server_id = games.server_id AND members.player_id = players.id
"""


async def latest_deal(
    db: Connection, server_id: int, game_id: str, before: date = date.max
) -> DailyDeal | None:
    sql = "SELECT * FROM daily_deals WHERE server_id = ? AND kind = ? AND day < ? ORDER BY day DESC LIMIT 1"
    return _deal(await one(db, sql, (server_id, game_id, before.isoformat())))


async def deals_between(
    db: Connection, server_id: int, game_id: str, first: date, last: date
) -> list[DailyDeal]:
    sql = "SELECT * FROM daily_deals WHERE server_id = ? AND kind = ? AND day BETWEEN ? AND ? ORDER BY day"
    rows = await db.execute_fetchall(sql, (server_id, game_id, first.isoformat(), last.isoformat()))
    return [deal for row in rows if (deal := _deal(row))]


async def deal_of(db: Connection, session_id: int) -> DailyDeal | None:
    """Return the daily deal that a session is a try at."""
    sql = "SELECT daily_deals.* FROM daily_tries JOIN daily_deals ON id = deal_id WHERE game_id = ?"
    return _deal(await one(db, sql, (session_id,)))


async def add_deal(
    db: Connection, server_id: int, game_id: str, day: date, closes_at: float, seed: bytes
) -> DailyDeal:
    await people.add_server(db, server_id)
    ((deal_id,),) = await db.execute_fetchall(
        "INSERT INTO daily_deals (server_id, kind, day, closes_at, seed) VALUES (?, ?, ?, ?, ?) RETURNING id",
        (server_id, game_id, day.isoformat(), closes_at, seed),
    )
    return DailyDeal(deal_id, day, closes_at, seed)


async def add_try(db: Connection, deal_id: int, session_id: int, player_id: int | None) -> None:
    await db.execute_fetchall("INSERT INTO daily_tries VALUES (?, ?, ?)", (session_id, deal_id, player_id))


async def try_of(db: Connection, deal_id: int, discord_id: int) -> int | None:
    """Return the id of the session that is this user's try."""
    sql = (
        "SELECT game_id FROM daily_tries JOIN players ON id = player_id WHERE deal_id = ? AND discord_id = ?"
    )
    row = await one(db, sql, (deal_id, discord_id))
    return row["game_id"] if row else None


async def unfinished_tries(db: Connection, deal_id: int) -> list[int]:
    sql = "SELECT id FROM daily_tries JOIN games ON id = game_id WHERE deal_id = ? AND status != 'over'"
    return [row["id"] for row in await db.execute_fetchall(sql, (deal_id,))]


async def tries(db: Connection, deal_id: int) -> list[Try]:
    """Return the tries: the best first, the earlier of equals first, and those without a score last."""
    sql = f"""
    SELECT game_id, discord_id, name, playing, score,
        CASE WHEN score IS NOT NULL THEN rank() OVER (ORDER BY score DESC) END, username
    FROM ({_TRIES} WHERE deal_id = ?) ORDER BY score DESC, playing DESC, ended_at, game_id"""
    rows = await db.execute_fetchall(sql, (deal_id,))
    return [Try(game, id_, name, bool(playing), *result) for game, id_, name, playing, *result in rows]


async def days_tried(
    db: Connection, server_id: int, game_id: str, discord_id: int | None = None
) -> list[tuple[User, date, bool]]:
    """Return each try that scored or was given up, oldest first, as (user, day, scored)."""
    whose = "" if discord_id is None else "AND discord_id = :user"
    sql = f"""SELECT discord_id, name, username, day, score IS NOT NULL FROM (
        {_TRIES} WHERE daily_deals.server_id = :server AND daily_deals.kind = :kind {whose}
            AND games.ended_at < closes_at AND players.id NOT IN {GONE}) ORDER BY day"""
    rows = await db.execute_fetchall(sql, {"server": server_id, "kind": game_id, "user": discord_id})
    return [
        (User(id_, name, username=username), date.fromisoformat(day), bool(scored))
        for id_, name, username, day, scored in rows
    ]


async def open_deals_tried(db: Connection, player_id: int, now: float) -> list[DailyDeal]:
    sql = """SELECT daily_deals.* FROM daily_tries JOIN daily_deals ON id = deal_id
        WHERE player_id = ? AND closes_at > ?"""
    return [deal for row in await db.execute_fetchall(sql, (player_id, now)) if (deal := _deal(row))]


async def spend_try(db: Connection, deal_id: int, mark: str) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO spent_tries VALUES (?, ?)", (deal_id, mark))


async def is_spent(db: Connection, deal_id: int, mark: str) -> bool:
    return (
        await one(db, "SELECT 1 FROM spent_tries WHERE deal_id = ? AND mark = ?", (deal_id, mark)) is not None
    )


async def forget_spent(db: Connection, deal_id: int) -> None:
    await db.execute_fetchall("DELETE FROM spent_tries WHERE deal_id = ?", (deal_id,))


async def bests(db: Connection, server_id: int, game_id: str, discord_id: int | None = None) -> list[Best]:
    """Return everyone's best scores, or one user's. Only a result with statistics can be a record."""
    whose = "" if discord_id is None else "AND discord_id = :user"
    sql = f"""
    SELECT discord_id, name, score, ended_at, rank() OVER (ORDER BY score DESC), username FROM (
        SELECT discord_id, coalesce(members.name, seat_names.name) AS name, username, score, ended_at,
            row_number() OVER (PARTITION BY discord_id ORDER BY score DESC, ended_at) AS place
        FROM games
        JOIN results ON results.game_id = games.id
        JOIN players ON players.id = results.player_id
        JOIN seat_names ON seat_names.game_id = games.id AND seat_names.seat = results.seat
        LEFT JOIN members ON members.server_id = games.server_id AND members.player_id = players.id
        WHERE games.server_id = :server AND kind = :kind AND score IS NOT NULL AND stats != '{{}}'
            AND games.id NOT IN voided AND players.id NOT IN {GONE} {whose})
    WHERE place = 1 ORDER BY score DESC, ended_at"""
    rows = await db.execute_fetchall(sql, {"server": server_id, "kind": game_id, "user": discord_id})
    return [Best(*row) for row in rows]


async def played(db: Connection, server_id: int, game_id: str, discord_id: int) -> int:
    """Count the sessions of a game that a user saw to their end."""
    sql = """
    SELECT count(*) FROM players JOIN results ON player_id = players.id JOIN games ON games.id = game_id
    WHERE discord_id = ? AND server_id = ? AND kind = ?"""
    ((count,),) = await db.execute_fetchall(sql, (discord_id, server_id, game_id))
    return int(count)


async def last_finished(db: Connection, server_id: int, game_id: str, discord_id: int) -> int | None:
    """Return the last session of a game that a user saw to its end."""
    sql = """
    SELECT games.id FROM players JOIN results ON player_id = players.id JOIN games ON games.id = game_id
    WHERE discord_id = ? AND server_id = ? AND kind = ? ORDER BY ended_at DESC, games.id DESC LIMIT 1"""
    row = await one(db, sql, (discord_id, server_id, game_id))
    return row["id"] if row else None


def _deal(row: sqlite3.Row | None) -> DailyDeal | None:
    return (
        DailyDeal(row["id"], date.fromisoformat(row["day"]), row["closes_at"], row["seed"]) if row else None
    )
