"""The database file: its lock, its one writer, its reader and its migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

Connection = aiosqlite.Connection


class StoreError(Exception):
    """The database cannot be used. The message tells the host why."""


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is how many it has had."""
    folder = files("bot.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts]


async def one(db: Connection, sql: str, parameters: Iterable[Any] = ()) -> sqlite3.Row | None:
    return next(iter(await db.execute_fetchall(sql, parameters)), None)


class Database:
    """SQLite before 3.51.3 can corrupt a WAL that two connections write or checkpoint at once.

    So one process holds the file, one connection writes, and transactions take turns.
    """

    reader: Connection
    _writer: Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def open(self) -> None:
        try:
            self._lock_file()
            self._writer = await self._connect("rwc")
            await self._writer.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
                " PRAGMA secure_delete=ON;"
            )
            await self._migrate()
            self.reader = await self._connect("ro")
        except BaseException:
            await self._opened.aclose()
            raise

    async def close(self) -> None:
        async with self._writing:
            await self._opened.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    def _lock_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{self.path}.lock", blocking=False, thread_local=False)
        try:
            self._opened.enter_context(lock)
        except Timeout:
            raise StoreError(f"Another Hold Short is using {self.path}. Stop it first.") from None

    async def _connect(self, mode: str) -> Connection:
        uri = f"{self.path.absolute().as_uri()}?mode={mode}"
        db = await self._opened.enter_async_context(aiosqlite.connect(uri, uri=True, isolation_level=None))
        db.row_factory = sqlite3.Row
        return db

    async def _migrate(self) -> None:
        scripts = migrations()
        ((version,),) = await self._writer.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise StoreError(f"{self.path} was written by a newer Hold Short. Upgrade to open it.")
        for number, script in enumerate(scripts[version:], version + 1):
            await self._writer.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
