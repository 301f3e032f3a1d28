"""Each game's log."""

from collections.abc import Sequence

from bot.store.database import Connection
from bot.store.records import LogEntry


async def append(db: Connection, game_id: int, entries: Sequence[LogEntry]) -> None:
    rows = [(game_id, *entry) for entry in entries]
    await db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def cut(db: Connection, game_id: int, length: int) -> None:
    await db.execute_fetchall("DELETE FROM steps WHERE game_id = ? AND number > ?", (game_id, length))


async def read(
    db: Connection, game_id: int, *, after: int = 0, upto: int | None = None, views: bool = False
) -> list[LogEntry]:
    rows = await db.execute_fetchall(
        "SELECT number, seat, agent, turn, at, took, action, events, draws, iif(?, view, NULL) FROM steps"
        " WHERE game_id = ? AND number > ? AND number <= coalesce(?, number) ORDER BY number",
        (views, game_id, after, upto),
    )
    return [LogEntry(*row) for row in rows]
