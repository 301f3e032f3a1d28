"""Each session's log."""

from collections.abc import Sequence

from pydantic_core import from_json

from bot.model.log import LogEntry
from bot.store.sqlite.database import Connection


async def append(db: Connection, session_id: int, entries: Sequence[LogEntry]) -> None:
    rows = [(session_id, *entry) for entry in entries]
    await db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def cut(db: Connection, session_id: int, length: int) -> None:
    await db.execute_fetchall("DELETE FROM steps WHERE game_id = ? AND number > ?", (session_id, length))


async def read(
    db: Connection, session_id: int, *, after: int = 0, upto: int | None = None, views: bool = False
) -> list[LogEntry]:
    rows = await db.execute_fetchall(
        "SELECT number, seat, agent, turn, at, took, action, events, draws, scores, iif(?, view, NULL)"
        " FROM steps WHERE game_id = ? AND number > ? AND number <= coalesce(?, number) ORDER BY number",
        (views, session_id, after, upto),
    )
    return [LogEntry(*row) for row in rows]


async def scores(db: Connection, session_id: int) -> list[tuple[int, list[int | None]]]:
    sql = "SELECT turn, scores FROM steps WHERE game_id = ? AND scores IS NOT NULL ORDER BY number"
    return [(turn, from_json(found)) for turn, found in await db.execute_fetchall(sql, (session_id,))]
