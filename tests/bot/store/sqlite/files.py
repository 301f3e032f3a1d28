"""Database files in known states."""

import sqlite3
from contextlib import asynccontextmanager, closing

from bot.store.sqlite.database import Database


@asynccontextmanager
async def opened(path):
    db = Database(path)
    await db.open()
    try:
        yield db
    finally:
        await db.close()


async def note(db, key, value="x"):
    async with db.transaction() as writer:
        await writer.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


async def made(path, *keys):
    async with opened(path) as db:
        for key in keys:
            await note(db, key)
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def notes(path):
    return [key for (key,) in sql(path, "SELECT key FROM meta ORDER BY key")]


def scribble_on_meta(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'meta'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SPOILED = {
    "not a database": lambda path: path.write_bytes(b"Shopping list\n" * 100),
    "is damaged": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "newer Hold Short": lambda path: sql(path, "PRAGMA user_version=999"),
    "another program's database": lambda path: (path.unlink(), sql(path, "CREATE TABLE recipes (name)")),
}
"""What the host should be told, and how to spoil a sound file so."""
