"""Timers, and the bot's outages."""

from bot.model.clocks import Timer, TimerKind
from bot.store.queries import meta
from bot.store.sqlite.database import Connection, one


async def put(db: Connection, kind: TimerKind, ref: int, due: float | None) -> None:
    """Set the one timer of this kind for `ref`, or clear it."""
    if due is None:
        await db.execute_fetchall("DELETE FROM timers WHERE kind = ? AND ref = ?", (kind, ref))
    else:
        await db.execute_fetchall("INSERT OR REPLACE INTO timers VALUES (?, ?, ?)", (kind, ref, due))


async def is_set(db: Connection, kind: TimerKind, ref: int) -> bool:
    return await one(db, "SELECT 1 FROM timers WHERE kind = ? AND ref = ?", (kind, ref)) is not None


async def postpone(db: Connection, timer: Timer, due: float) -> None:
    """Move a timer, unless it has been set again since it was read."""
    await db.execute_fetchall(
        "UPDATE timers SET due = ? WHERE kind = ? AND ref = ? AND due = ?", (due, *timer)
    )


async def earliest(db: Connection, count: int) -> list[Timer]:
    rows = await db.execute_fetchall("SELECT kind, ref, due FROM timers ORDER BY due LIMIT ?", (count,))
    return [Timer(*row) for row in rows]


async def alive_at(db: Connection) -> float | None:
    moment: float | None = await meta.get(db, "alive_at")
    return moment


async def mark_alive(db: Connection, now: float) -> None:
    await meta.put(db, "alive_at", now)


async def add_outage(db: Connection, began: float, ended: float) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO outages VALUES (?, ?)", (began, ended))


async def outages(db: Connection, ended_after: float) -> list[tuple[float, float]]:
    sql = "SELECT began, ended FROM outages WHERE ended > ? ORDER BY ended"
    return [(began, ended) for began, ended in await db.execute_fetchall(sql, (ended_after,))]


async def due_between(db: Connection, kind: TimerKind, after: float, until: float) -> list[int]:
    """Return the refs of the timers of one kind that fall due in a stretch of time."""
    sql = "SELECT ref FROM timers WHERE due > ? AND due <= ? AND +kind = ?"
    return [ref for (ref,) in await db.execute_fetchall(sql, (after, until, kind))]
