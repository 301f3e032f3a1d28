"""Removes every trace of a table's deleted rows from the file, without holding up other writes.

`secure_delete` zeroes a deleted row and a freed page, but not the copies left behind when rows moved between
pages. So the rows are copied to a spare table, which triggers keep in step, the two change places, and the
old one's pages are freed. Each transaction handles one batch, however long the table is.
"""

from collections.abc import Iterable

from bot.store.sqlite.database import Database, one

ROWS_AT_ONCE = 1000
_EVENTS = ("INSERT", "UPDATE", "DELETE")


async def scrub(database: Database, tables: Iterable[str]) -> None:
    """Write these tables afresh, and empty the journal. Only one call may run at a time."""
    for table in tables:
        sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        key = [name for (name,) in await database.history_reader.execute_fetchall(sql, (table,))]
        # A scrub that was cut short has left its spare.
        await _drop_spare(database, table, key)
        await _make_spare(database, table, key)
        await _fill_spare(database, table, key)
        await _swap(database, table)
        await _drop_spare(database, table, key)
    await database.empty_journal()


async def _make_spare(database: Database, table: str, key: list[str]) -> None:
    def row(version: str) -> str:
        return " AND ".join(f"{column} = {version}.{column}" for column in key)

    remove_old = f"DELETE FROM {table}_spare WHERE {row('old')};"
    copy_new = (
        f"DELETE FROM {table}_spare WHERE {row('new')};"
        f" INSERT INTO {table}_spare SELECT * FROM {table} WHERE {row('new')};"
    )
    sql = "SELECT sql FROM sqlite_schema WHERE name = ?"
    ((created,),) = await database.history_reader.execute_fetchall(sql, (table,))
    triggers = [
        f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN {body} END"
        for event, body in zip(_EVENTS, (copy_new, remove_old + copy_new, remove_old), strict=True)
    ]
    await database.change_schema(f"CREATE TABLE {table}_spare {created[created.index('(') :]}", *triggers)


async def _fill_spare(database: Database, table: str, key: list[str]) -> None:
    columns, after = ", ".join(key), "true"
    last: tuple[object, ...] = ()
    while True:
        batch = f"FROM {table} WHERE {after} ORDER BY {columns}"
        async with database.transaction() as db:
            await db.execute_fetchall(
                f"INSERT OR IGNORE INTO {table}_spare SELECT * {batch} LIMIT {ROWS_AT_ONCE}", last
            )
            end = await one(db, f"SELECT {columns} {batch} LIMIT 1 OFFSET {ROWS_AT_ONCE - 1}", last)
        if end is None:
            return
        after, last = f"({columns}) > ({', '.join('?' * len(key))})", tuple(end)


async def _swap(database: Database, table: str) -> None:
    """Have the table and its spare change places.

    An index made by `CREATE INDEX` is built again here in one go, so a long table uses `UNIQUE` instead.
    """
    sql = "SELECT name, sql FROM sqlite_schema WHERE tbl_name = ? AND type = 'index' AND sql IS NOT NULL"
    indexes = await database.history_reader.execute_fetchall(sql, (table,))
    await database.change_schema(
        *_drop_triggers(table),
        # No id that AUTOINCREMENT has given out may be given again.
        f"DELETE FROM sqlite_sequence WHERE name = '{table}_spare'",
        f"INSERT INTO sqlite_sequence SELECT '{table}_spare', seq FROM sqlite_sequence"
        f" WHERE name = '{table}'",
        f"ALTER TABLE {table} RENAME TO {table}_old",
        f"ALTER TABLE {table}_spare RENAME TO {table}",
        f"ALTER TABLE {table}_old RENAME TO {table}_spare",
        *(f"DROP INDEX {name}; {created}" for name, created in indexes),
    )


async def _drop_spare(database: Database, table: str, key: list[str]) -> None:
    spare, columns = f"{table}_spare", ", ".join(key)
    if not await one(database.history_reader, "SELECT 1 FROM sqlite_schema WHERE name = ?", (spare,)):
        return
    more = True
    while more:
        async with database.transaction() as db:
            batch = f"SELECT {columns} FROM {spare} ORDER BY {columns} LIMIT {ROWS_AT_ONCE}"
            async with db.execute(f"DELETE FROM {spare} WHERE ({columns}) IN ({batch})") as deleted:
                more = deleted.rowcount == ROWS_AT_ONCE
    await database.change_schema(*_drop_triggers(table), f"DROP TABLE {spare}")


def _drop_triggers(table: str) -> list[str]:
    return [f"DROP TRIGGER IF EXISTS temp.{table}_{event}" for event in _EVENTS]
