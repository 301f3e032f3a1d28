"""Stored data that cannot be read is parked, and never saved over."""

import sqlite3

import pytest

from bot.errors import UnreadableSession
from bot.model.actors import Place
from bot.referee.access import NotPlaying
from bot.store.queries import sessions
from games.model import Refusal
from tests.bot.driver import A, B, D

DAMAGE = [
    ("games", "config", "{"),
    ("games", "progress", "[]"),
    ("games", "rules_version", 99),
    ("games", "snapshot", "cut short"),
    ("seats", "details", "7"),
]


async def read(driver, table, column):
    return [
        row[0] for row in await driver.service.db.reader.execute_fetchall(f"SELECT {column} FROM {table}")
    ]


async def write(driver, table, column, values):
    async with driver.service.db.transaction() as db:
        key = "seat" if table == "seats" else "id - 1"
        await db.executemany(f"UPDATE {table} SET {column} = ?2 WHERE {key} = ?1", list(enumerate(values)))


@pytest.mark.parametrize(("table", "column", "damage"), DAMAGE)
async def test_a_damaged_game_is_parked_and_goes_on_unharmed_once_mended(
    driver, errors, table, column, damage
):
    await driver.start(2)
    sound = await read(driver, table, column)
    await write(driver, table, column, [damage] * len(sound))
    driver.blocked = True
    await driver.until(24 * 5)
    assert "parked" in errors.take()[0]
    with pytest.raises(UnreadableSession):
        await driver.service.sessions.resign(driver.id, A)
    assert set(await read(driver, table, column)) == {damage}

    await write(driver, table, column, sound)
    assert (await driver.waiting())[0][1] >= 24 * 5
    assert not any(seat.misses for seat in (await driver.session()).seats)


async def test_an_unreadable_game_is_left_out_of_lists_and_a_player_can_close_it(driver, errors):
    await driver.start(2)
    await write(driver, "games", "config", ["{"])
    assert await driver.service.finder.in_server(1) == []
    assert "unreadable" in errors.take()[0]
    with pytest.raises(NotPlaying):
        await driver.service.sessions.end(driver.id, D)
    await driver.service.sessions.end(driver.id, B)
    assert (await read(driver, "games", "status"), await read(driver, "games", "config")) == (["over"], ["{"])
    await driver.open()


async def test_only_a_second_game_in_a_channel_is_reported_as_that(driver):
    await driver.start(2)
    with pytest.raises(Refusal, match="already a game here"):
        await driver.service.opening.lobby(Place(1, 1), "hubs", B)
    session, secrets = await sessions.load(driver.service.db.reader, driver.id)
    session.steps = None
    with pytest.raises(sqlite3.IntegrityError):
        async with driver.service.db.transaction() as db:
            await sessions.save(db, session, secrets)


async def test_a_session_that_changed_since_it_was_loaded_is_not_saved_over(driver):
    await driver.start(2)
    stale = await sessions.load(driver.service.db.reader, driver.id)
    await driver.roll(A)
    with pytest.raises(sessions.Conflict):
        async with driver.service.db.transaction() as db:
            await sessions.save(db, *stale)
    assert (await driver.waiting())[0][0] == "B"
