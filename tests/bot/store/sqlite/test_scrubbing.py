import asyncio
import re
from random import Random

import pytest

from bot.store.queries.erasure import NAMED_TABLES
from bot.store.sqlite import scrubbing
from tests.bot.store.sqlite.files import opened, sql

PLAYERS = 400
ALL = "SELECT id, discord_id, username FROM players ORDER BY id"


@pytest.fixture
async def db(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "ROWS_AT_ONCE", 40)
    async with opened(tmp_path / "games.db") as db:
        async with db.transaction() as writer:
            rows = [(n, n * 37 % PLAYERS) for n in range(1, PLAYERS + 1)]
            await writer.executemany("INSERT INTO players (id, discord_id) VALUES (?, ?)", rows)
        yield db


def schema(path):
    rows = sql(path, "SELECT name, tbl_name, coalesce(sql, '') FROM sqlite_schema ORDER BY name")
    return [(name, table, re.sub(r'["\s]', "", text)) for name, table, text in rows]


async def test_a_scrub_leaves_the_schema_as_it_was_and_never_gives_out_an_id_again(db):
    before = schema(db.path)
    async with db.transaction() as writer:
        await writer.execute("DELETE FROM players WHERE id = ?", (PLAYERS,))
    await scrubbing.scrub(db, NAMED_TABLES)
    assert schema(db.path) == before
    async with db.transaction() as writer:
        ((new,),) = await writer.execute_fetchall("INSERT INTO players DEFAULT VALUES RETURNING id")
        ((checking,),) = await writer.execute_fetchall("PRAGMA foreign_keys")
    assert (new, checking) == (PLAYERS + 1, 1)


async def test_writes_go_in_between_the_batches_and_none_is_lost(db):
    rng, wanted, writes = Random(1), {row[0]: row for row in sql(db.path, ALL)}, 0
    scrub = asyncio.create_task(scrubbing.scrub(db, ["players"]))
    while not scrub.done():
        writes += 1
        renamed, gone, new = *rng.sample(sorted(wanted), 2), PLAYERS + writes
        async with db.transaction() as writer:
            await writer.execute(
                "INSERT INTO players (discord_id) VALUES (?) ON CONFLICT DO UPDATE SET username = 'new'",
                (wanted[renamed][1],),
            )
            await writer.execute("DELETE FROM players WHERE id = ?", (gone,))
            await writer.execute("INSERT INTO players (id, discord_id) VALUES (?1, ?1)", (new,))
        wanted |= {renamed: (*wanted[renamed][:2], "new"), new: (new, new, "")}
        del wanted[gone]
    await scrub
    assert writes >= 2 * PLAYERS / scrubbing.ROWS_AT_ONCE - 2
    assert sql(db.path, ALL) == sorted(wanted.values())


@pytest.mark.parametrize("transactions", [3, 15], ids=["while copying", "after the swap"])
async def test_a_scrub_that_was_cut_short_loses_nothing_and_the_next_clears_up(db, transactions):
    before = schema(db.path), sql(db.path, ALL)
    scrub = asyncio.create_task(scrubbing.scrub(db, ["players"]))
    while not sql(db.path, "SELECT 1 FROM sqlite_schema WHERE name = 'players_spare'"):  # noqa: ASYNC110
        await asyncio.sleep(0)
    for _ in range(transactions):
        async with db.transaction():
            pass
    assert scrub.cancel()
    await db.close()
    async with opened(db.path) as again:
        assert sql(db.path, ALL) == before[1]
        await scrubbing.scrub(again, ["players"])
    assert (schema(db.path), sql(db.path, ALL)) == before
