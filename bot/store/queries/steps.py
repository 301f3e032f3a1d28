"""Each session's log: a row in `steps` for each step, or one in `packed_logs` once it is over and packed."""

import asyncio
from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json

from bot.model.log import LogEntry
from bot.store.queries import packing
from bot.store.sqlite.database import Connection, one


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
    if not rows and (packed := await _packed(db, session_id)):
        return await asyncio.to_thread(packing.unpack, packed, after, upto, views)
    return [LogEntry(*row) for row in rows]


async def select(db: Connection, session_id: int, *fields: str) -> list[tuple[Any, ...]]:
    """Return some fields of each step, in order. This is quicker than `read`."""
    sql = f"SELECT {', '.join(fields)} FROM steps WHERE game_id = ? ORDER BY number"
    rows = await db.execute_fetchall(sql, (session_id,))
    if not rows and (packed := await _packed(db, session_id)):
        found = packing.fields(packed, upto=max(fields, key=packing.FIELDS.index))
        return list(zip(*(found[field] for field in fields), strict=True))
    return [tuple(row) for row in rows]


async def scores(db: Connection, session_id: int) -> list[tuple[int, list[int | None]]]:
    return [
        (turn, from_json(found)) for turn, found in await select(db, session_id, "turn", "scores") if found
    ]


async def to_pack(db: Connection, session_id: int) -> tuple[bytes, list[LogEntry]] | None:
    """Return a session's snapshot and log, unless it has none or they are packed already."""
    sql = "SELECT snapshot FROM games WHERE id = ? AND id NOT IN (SELECT game_id FROM packed_logs)"
    row = await one(db, sql, (session_id,))
    entries = await read(db, session_id, views=True) if row else []
    return (row["snapshot"], entries) if row and entries else None


async def replace_with_packed(db: Connection, session_id: int, packed: bytes) -> None:
    """Store a packed log in place of a session's steps and snapshot, unless the session has been erased."""
    await db.execute_fetchall(
        "INSERT OR IGNORE INTO packed_logs SELECT id, ? FROM games WHERE id = ?", (packed, session_id)
    )
    await cut(db, session_id, 0)
    # Setting the id has SQLite take the row out and put it back, and only then does it merge emptied pages.
    sql = "UPDATE games SET id = id, snapshot = NULL WHERE id = ? AND snapshot = ?"
    await db.execute_fetchall(sql, (session_id, packing.snapshot_in(packed)))


async def packed_snapshot(db: Connection, session_id: int) -> bytes | None:
    packed = await _packed(db, session_id)
    return packed and packing.snapshot_in(packed)


async def last_finished_before(db: Connection, session_id: int) -> int | None:
    """Return the finished session with the next lower id."""
    sql = "SELECT id FROM games WHERE id < ? AND status = 'over' ORDER BY id DESC LIMIT 1"
    row = await one(db, sql, (session_id,))
    return row["id"] if row else None


async def _packed(db: Connection, session_id: int) -> bytes | None:
    """Look for a packed log after the rows and not before, so that one packed in between is not missed."""
    row = await one(db, "SELECT log FROM packed_logs WHERE game_id = ?", (session_id,))
    return row["log"] if row else None
