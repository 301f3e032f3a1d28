import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.errors import StoreError
from bot.store.sqlite import backups, database, file
from tests.bot.store.sqlite.files import SPOILED, made, note, notes, opened, scribble_on_meta, sql

NOBODY = 65534


@pytest.fixture
async def path(tmp_path):
    return await made(tmp_path / "new folder #1?" / "games.db", "kept")


@pytest.fixture
def release(monkeypatch):
    """Makes this a later release, with more migrations."""

    def add(*scripts):
        scripts = [*file.migrations(), *scripts]
        for module in (database, file):
            monkeypatch.setattr(module, "migrations", lambda: scripts)

    return add


@contextmanager
def unprivileged():
    """Root may write to anything."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


def test_the_first_start_makes_a_private_file_and_no_backup(path):
    assert sorted(entry.name for entry in path.parent.iterdir()) == ["games.db", "games.db.lock"]
    assert path.stat().st_mode & 0o777 == 0o600
    assert sql(path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("cause", SPOILED)
async def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_was(path, cause):
    SPOILED[cause](path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        await made(path)
    assert path.read_bytes() == before
    assert not file.in_use(path)


async def test_a_path_that_is_a_folder_or_leads_through_a_file_is_refused(path):
    with pytest.raises(StoreError, match="is a folder"):
        await made(path.parent)
    with pytest.raises(StoreError, match="a file, not a folder"):
        await made(path / "games.db")


async def test_a_second_bot_is_refused_under_any_name_and_the_first_carries_on(path, tmp_path):
    (link := tmp_path / "link.db").symlink_to(path)
    async with opened(path) as db:
        with pytest.raises(StoreError, match="Another Hold Short is using"):
            await made(link)
        await note(db, "later")
    assert notes(path) == ["kept", "later"]


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
async def test_a_read_only_file_or_folder_is_refused_until_it_is_mended(file_mode, folder_mode):
    # Pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        path = await made(Path(folder) / "games.db", "kept")
        file.sibling(path, ".lock").unlink()
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with unprivileged(), pytest.raises(StoreError, match="is read-only"):
            await made(path)
        path.chmod(0o600)
        path.parent.chmod(0o700)
        assert notes(await made(path, "later")) == ["kept", "later"]


async def test_a_full_disk_refuses_the_whole_move_and_play_resumes_once_there_is_room(path):
    async def move():
        async with db.transaction() as writer:
            await writer.execute("INSERT INTO meta VALUES ('small', 1)")
            await writer.execute("INSERT INTO meta VALUES ('large', zeroblob(1000000))")

    async def allow(pages):
        async with db.transaction() as writer:
            await writer.execute_fetchall(f"PRAGMA max_page_count={pages}")

    async with opened(path) as db:
        await allow(1)
        with pytest.raises(StoreError, match="is full"):
            await move()
        assert notes(path) == ["kept"]
        await allow(10_000)
        await move()
    assert notes(path) == ["kept", "large", "small"]


async def test_damage_that_a_move_runs_into_is_named(path):
    scribble_on_meta(path)
    async with opened(path) as db:
        with pytest.raises(StoreError, match="is damaged"):
            await note(db, "later")


async def test_an_error_in_our_own_sql_is_not_blamed_on_the_disk(path):
    async with opened(path) as db:
        with pytest.raises(sqlite3.IntegrityError):
            await note(db, None)


async def test_an_upgrade_first_backs_up_the_old_database_once(path, release):
    old = sql(path, "PRAGMA user_version")
    release("UPDATE meta SET key = 'renamed' -- with no semicolon")
    await made(path)
    await made(path)
    (backup,) = file.sibling(path, ".backups").iterdir()
    assert (notes(backup), sql(backup, "PRAGMA user_version")) == (["kept"], old)
    assert notes(path) == ["renamed"]


@pytest.mark.parametrize("script", ["DROP TABLE missing;", "INSERT INTO invites VALUES (404, 404, NULL);"])
async def test_an_upgrade_that_fails_changes_nothing(path, release, script):
    old = sql(path, "PRAGMA user_version")
    release("DELETE FROM meta;", script)
    with pytest.raises(sqlite3.Error):
        await made(path)
    assert (notes(path), sql(path, "PRAGMA user_version")) == (["kept"], old)
    assert not list(file.sibling(path, ".backups").iterdir())


async def test_an_upgrade_clears_away_the_half_made_backup_of_one_that_was_killed(path, release):
    (folder := file.sibling(path, ".backups")).mkdir()
    (folder / "2999-01-01T000000Z-before-upgrade.db.x1.partial").write_bytes(b"half")
    release("DELETE FROM meta;")
    await made(path)
    (backup,) = folder.iterdir()
    assert notes(backup) == ["kept"]
    backups.restore(path, backup)
    assert notes(path) == ["kept"]


async def test_there_is_no_upgrade_without_a_backup(path, release):
    file.sibling(path, ".backups").write_text("in the way")
    release("DELETE FROM meta;")
    with pytest.raises(StoreError, match="a file, not a folder"):
        await made(path)
    assert notes(path) == ["kept"]


async def put(db, key):
    await db.execute_fetchall("INSERT INTO meta VALUES (?, 1)", (key,))


async def keys(store):
    return [key for (key,) in await store.reader.execute_fetchall("SELECT key FROM meta ORDER BY key")]


@pytest.fixture
async def store(tmp_path):
    store = database.Database(tmp_path / "written.db")
    await store.open()
    yield store
    await store.close()


async def write(store, *keys):
    async with store.transaction() as db:
        for key in keys:
            await put(db, key)


async def test_a_write_is_all_or_nothing(store):
    with pytest.raises(sqlite3.IntegrityError):
        await write(store, "half", "half")
    await write(store, "whole")
    assert await keys(store) == ["whole"]


async def test_a_write_never_lands_inside_a_transaction_that_is_then_rolled_back(store):
    async def abandon():
        async with store.transaction() as db:
            await put(db, "abandoned")
            await asyncio.sleep(0.01)
            raise LookupError

    before, after = write(store, "before"), write(store, "meanwhile")
    results = await asyncio.gather(before, abandon(), after, return_exceptions=True)
    assert isinstance(results[1], LookupError)
    assert await keys(store) == ["before", "meanwhile"]


def test_a_program_that_never_closes_the_database_still_exits(path):
    program = (
        "import asyncio, pathlib, sys; from bot.store.sqlite.database import Database;"
        "db = Database(pathlib.Path(sys.argv[1])); asyncio.run(db.open())"
    )
    root = Path(__file__).parents[4]
    assert (
        subprocess.run([sys.executable, "-c", program, path], cwd=root, timeout=30, check=False).returncode
        == 0
    )


def writing(key):
    async def write(db):
        await db.execute_fetchall("INSERT INTO meta VALUES (?, '1')", (key,))

    return write


async def test_one_failure_among_writes_that_run_together_undoes_even_the_slowest(path):
    async def slowest(db):
        for key in "bcd":
            await writing(key)(db)

    async with opened(path) as store:
        with pytest.raises(sqlite3.IntegrityError):
            async with store.transaction() as db:
                await database.together(writing("a")(db), writing("a")(db), slowest(db))
        await store.write_shared(writing("z"))
    assert notes(path) == ["kept", "z"]


async def test_a_shared_write_is_committed_when_it_returns_even_if_another_has_been_cancelled(path):
    async with opened(path) as store:
        async with store.transaction():
            first, second = (asyncio.create_task(store.write_shared(writing(key))) for key in "ab")
            await asyncio.sleep(0)
            first.cancel()
        await second
        assert "b" in notes(path)


async def test_writes_that_share_a_commit_all_hear_of_its_failure(path):
    async with opened(path) as store:
        writes = (store.write_shared(writing(key)) for key in "aab")
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [sqlite3.IntegrityError] * 3
    assert notes(path) == ["kept"]
