"""The open database: its one writer, its readers and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

import aiosqlite

from bot.errors import StoreError
from bot.store.sqlite import backups
from bot.store.sqlite.file import APPLICATION_ID, connect, locked, migrations, store_errors, uri, version_of

log = logging.getLogger(__name__)

Connection = aiosqlite.Connection
Write = Callable[[Connection], Awaitable[None]]

CHECKPOINT_WAIT_MS, CHECKPOINT_TRIES = 20, 5
"""Together, long enough for the bot's own short reads to finish. Moves go in between the tries."""
CHECKPOINT_RETRY = 2


async def one(db: Connection, sql: str, parameters: Iterable[Any] = ()) -> sqlite3.Row | None:
    """Return the query's first row, or None if it has none."""
    return next(iter(await db.execute_fetchall(sql, parameters)), None)


async def together(*writes: Awaitable[None]) -> None:
    """Run writes that do not depend on each other, and raise the first error once all have ended.

    Each trip to the writer's thread takes a round of a busy event loop, during which every other move waits.
    """
    for outcome in await asyncio.gather(*writes, return_exceptions=True):
        if outcome:
            raise outcome


class Database:
    """The connections to the database: one that writes, one transaction at a time, and two that read.

    SQLite before 3.51.3 can corrupt a WAL that two connections write or checkpoint at once.
    """

    reader: Connection
    history_reader: Connection
    """A second reader, for queries that go through a long history, so that no move waits behind one."""
    _writer: Connection
    _sharing: asyncio.Task[None]

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()
        self._after_commit: list[Callable[[], object]] = []
        self._shared: list[Write] = []
        self._emptying: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            self._opened.enter_context(locked(self.path))
            with store_errors(self.path):
                # Nothing else is running yet, and an upgrade is best not cancelled halfway.
                _create_or_upgrade(self.path)
                self._writer = await self._connect("rw")
                await self._writer.executescript(
                    "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
                    # Finds a read-only journal now, and not at someone's move.
                    " BEGIN IMMEDIATE; COMMIT;"
                )
                self.reader = await self._connect("ro")
                self.history_reader = await self._connect("ro")
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()
        async with self._writing:
            await self._opened.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Yield the writer, then commit or roll back. A full or damaged disk raises `StoreError`.

        `sqlite3` begins the transaction at the first INSERT, UPDATE or DELETE. Nothing else can write before.
        """
        async with self._writing:
            self._after_commit = []
            with store_errors(self.path, system=False):
                try:
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
            for callback in self._after_commit:
                callback()

    async def write_shared(self, *writes: Write) -> None:
        """Commit small writes along with any others that wait for the writer. If one fails, all do."""
        if not self._shared:
            self._sharing = asyncio.create_task(self._commit_shared(), name="shared commit")
        self._shared += writes
        await asyncio.shield(self._sharing)

    async def _commit_shared(self) -> None:
        async with self.transaction() as db:
            writes, self._shared = self._shared, []
            await together(*(write(db) for write in writes))

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Call a function once the caller's open transaction is committed, and never if it is not."""
        self._after_commit.append(callback)

    async def change_schema(self, *statements: str) -> None:
        """Run statements in one transaction, in which renaming a table changes no reference to it."""
        async with self._writing:
            with store_errors(self.path, system=False):
                try:
                    await self._writer.executescript(
                        "PRAGMA foreign_keys=OFF; PRAGMA legacy_alter_table=ON;"
                        f" BEGIN IMMEDIATE; {'; '.join(statements)}; COMMIT;"
                    )
                finally:
                    await self._writer.rollback()
                    await self._writer.executescript("PRAGMA foreign_keys=ON; PRAGMA legacy_alter_table=OFF")

    async def empty_journal(self) -> None:
        """Empty the journal, which holds old copies of pages: now, or else once no reader needs it."""
        for _ in range(CHECKPOINT_TRIES):
            if await self._try_emptying():
                return
        log.info("The journal is in use, as by a backup. Erased rows leave it once that is over.")
        if self._emptying is None or self._emptying.done():
            self._emptying = asyncio.create_task(self._keep_emptying(), name="empty the journal")

    async def _try_emptying(self) -> bool:
        """Return whether the journal could be emptied. SQLite would wait for readers, holding the writer."""
        async with self._writing:
            with store_errors(self.path, system=False):
                ((usual,),) = await self._writer.execute_fetchall("PRAGMA busy_timeout")
                try:
                    await self._writer.execute_fetchall(f"PRAGMA busy_timeout={CHECKPOINT_WAIT_MS}")
                    ((busy, _, _),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._writer.execute_fetchall(f"PRAGMA busy_timeout={usual}")
        return not busy

    async def _keep_emptying(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(CHECKPOINT_RETRY)
            with suppress(StoreError):
                emptied = await self._try_emptying()

    async def _connect(self, mode: str) -> Connection:
        # aiosqlite's thread is a daemon only if a daemon creates it. A program that exits without closing
        # the bot would otherwise hang, although every commit is already on the disk.
        made: list[Connection] = []
        address = uri(self.path, mode)
        connect_to_file = partial(aiosqlite.connect, address, uri=True, isolation_level="IMMEDIATE")
        maker = Thread(target=lambda: made.append(connect_to_file()), daemon=True)
        maker.start()
        maker.join()
        db = await self._opened.enter_async_context(made[0])
        db.row_factory = sqlite3.Row
        return db


def _create_or_upgrade(path: Path) -> None:
    """Create or upgrade the file. A file that is refused is left unchanged."""
    if not path.exists():
        path.touch(0o600)  # Whoever can read the file can foresee the dice.
    # SQLite would open a read-only file without complaint, and leave read-only journals beside it.
    path.open("r+b").close()
    backups.expire(path)
    with connect(path, "rw") as db:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode=WAL")
    if version == 0:
        _migrate(path, version)
    elif version < len(migrations()):
        backup = backups.back_up_for_upgrade(path)
        try:
            _migrate(path, version)
        except sqlite3.Error:
            # The database is as it was, and a supervisor's restarts must not fill the disk with copies.
            backup.unlink()
            raise
        log.info("Upgraded the database. The old one is kept for %d days: %s", backups.KEPT_FOR.days, backup)


def _migrate(path: Path, version: int) -> None:
    """Run the missing migrations in one transaction, so that a failure leaves the file as it was.

    Foreign keys are off, so that a script can rebuild a table, and are checked at the end.
    """
    scripts = migrations()
    stamp = [f"PRAGMA application_id={APPLICATION_ID}", f"PRAGMA user_version={len(scripts)}"]
    with connect(path, "rw") as db, db:
        db.executescript("PRAGMA synchronous=FULL; PRAGMA secure_delete=ON")
        db.executescript("\n;".join(["BEGIN IMMEDIATE", *scripts[version:], *stamp]))
        # `steps` can be gigabytes long, and a game that went missing would show in `seats` too.
        sql = """SELECT "table" FROM sqlite_schema, pragma_foreign_key_check(name)
            WHERE type = 'table' AND name != 'steps'"""
        if broken := db.execute(sql).fetchone():
            raise sqlite3.IntegrityError(f"A migration left a row of {broken[0]} with no parent.")
