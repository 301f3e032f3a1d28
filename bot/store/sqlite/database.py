"""The open database: its one writer, its readers and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

import aiosqlite

from bot.store.sqlite import backups
from bot.store.sqlite.file import (
    APPLICATION_ID,
    PRIVATE,
    connect,
    explained,
    locked,
    migrations,
    uri,
    version_of,
)

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

SCRUB_TRIES = 6


class Connection(Protocol):
    """All that the store's functions ask of a connection."""

    async def execute_fetchall(
        self, sql: str, parameters: Iterable[Any] = ..., /
    ) -> Iterable[sqlite3.Row]: ...

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]], /) -> object: ...


class _Immediate:
    """The writer as seen from its own thread, where nothing has to be waited for."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def execute_fetchall(self, sql: str, parameters: Any = ()) -> list[sqlite3.Row]:
        return self._db.execute(sql, parameters).fetchall()

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> object:
        return self._db.executemany(sql, parameters)

    def transact(self, work: Callable[[Connection], Coroutine[Any, Any, T]]) -> T:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            try:
                work(self).send(None)
            except StopIteration as finished:
                return cast(T, finished.value)
            raise RuntimeError("a write waited for something other than the database")


async def one(db: Connection, sql: str, parameters: Iterable[Any] = ()) -> sqlite3.Row | None:
    return next(iter(await db.execute_fetchall(sql, parameters)), None)


class Database:
    """SQLite before 3.51.3 can corrupt a WAL that two connections write or checkpoint at once.

    So one process holds the file, one connection writes, and transactions take turns.
    """

    reader: aiosqlite.Connection
    historian: aiosqlite.Connection
    """A second reader, for queries that go through a long history, so that no move waits behind one."""
    _writer: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def open(self) -> None:
        try:
            self._opened.enter_context(locked(self.path))
            with explained(self.path):
                # Nothing else is running yet, and an upgrade is best not cancelled halfway.
                _prepare(self.path)
                self._writer = await self._connect("rw")
                await self._writer.executescript(
                    "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
                    # Finds a read-only journal now, and not at someone's move.
                    " BEGIN IMMEDIATE; COMMIT;"
                )
                self.reader = await self._connect("ro")
                self.historian = await self._connect("ro")
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        async with self._writing:
            await self._opened.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """All or nothing. A full, failing or damaged disk raises `StoreError`."""
        async with self._writing:
            with explained(self.path, system=False):
                try:
                    await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise

    async def write(
        self,
        work: Callable[Concatenate[Connection, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A transaction in one trip to the writer's thread. `work` runs there, and may await only the store.

        Moves and posts use this, because with a trip for each statement they would queue for the writer.
        """
        # The thread takes calls in order, so these queue there, and need only wait out a `transaction`.
        async with self._writing:
            writer = _Immediate(self._writer._conn)
        with explained(self.path, system=False):
            done = await self._writer._execute(writer.transact, lambda db: work(db, *args, **kwargs))  # type: ignore[no-untyped-call]
        return cast(T, done)

    async def scrub(self, tables: Iterable[str]) -> None:
        """Leave no trace, in the file or its journal, of rows that were deleted from these tables.

        `secure_delete` zeroes a deleted row, but not the copies left behind when rows moved between pages.
        Writing the tables afresh does, and unlike VACUUM it does not rewrite every game ever played.
        """
        rewrite = "".join(
            f"CREATE TEMP TABLE kept AS SELECT * FROM {table}; DELETE FROM {table};"
            f" INSERT INTO {table} SELECT * FROM kept; DROP TABLE kept;"
            for table in tables
        )
        async with self._writing:
            with explained(self.path, system=False):
                try:
                    await self._writer.executescript(
                        f"PRAGMA foreign_keys=OFF; PRAGMA temp_store=MEMORY; BEGIN; {rewrite} COMMIT;"
                    )
                finally:
                    await self._writer.rollback()
                    await self._writer.executescript("PRAGMA foreign_keys=ON")
        # A long read, such as a backup, keeps the journal from being emptied. Moves go in between the tries.
        for _ in range(SCRUB_TRIES):
            async with self._writing:
                ((busy, _, _),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return
        log.warning("The journal is in use, so erased rows stay in it until it is next written over")

    async def _connect(self, mode: str) -> aiosqlite.Connection:
        connecting = aiosqlite.connect(uri(self.path, mode), uri=True, isolation_level=None)
        # A program that exits without closing the bot should exit; every commit is already on the disk.
        connecting._thread.daemon = True
        db = await self._opened.enter_async_context(connecting)
        db.row_factory = sqlite3.Row
        return db


def _prepare(path: Path) -> None:
    """Create or upgrade the file. One that is refused is not written to."""
    if not path.exists():
        path.touch(PRIVATE)
    # SQLite would open a read-only file without complaint, and leave read-only journals beside it.
    path.open("r+b").close()
    backups.expire(path)
    with connect(path, "rw") as db:
        version = version_of(db, path)
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;")
        if version == 0:
            _migrate(db, version)
        elif version < len(migrations()):
            backup = backups.back_up_automatically(path, "upgrade")
            try:
                _migrate(db, version)
            except sqlite3.Error:
                # The database is as it was, and a supervisor's restarts must not fill the disk with copies.
                backup.unlink()
                raise
            log.info("Upgraded the database. The old one is kept for %d days: %s", backups.KEEP.days, backup)


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """One transaction, so that after a failure the old release can still open the file.

    Foreign keys are off, so that a script can rebuild a table, and are checked at the end.
    """
    scripts = migrations()
    with db:
        db.executescript(
            "\n;".join(
                [
                    "BEGIN IMMEDIATE",
                    *scripts[version:],
                    f"PRAGMA application_id={APPLICATION_ID}",
                    f"PRAGMA user_version={len(scripts)}",
                ]
            )
        )
        if broken := db.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError(f"A migration left a row of {broken[0]} with no parent.")
