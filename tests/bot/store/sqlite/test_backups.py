import asyncio
import os
import shutil
import struct
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import StoreError
from bot.store.sqlite import backups
from bot.store.sqlite.file import sibling
from tests.bot.store.sqlite.files import SPOILED, made, note, notes, opened, scribble_on_meta, sql


@pytest.fixture
async def path(tmp_path):
    return await made(tmp_path / "games.db", "early")


@pytest.fixture
def copy(path, tmp_path):
    return backups.back_up(path, tmp_path / "copies" / "copy.db")


def aged(path, days):
    made_at = datetime.now(UTC) - timedelta(days=days)
    backup = sibling(path, ".backups") / f"{made_at:%Y-%m-%dT%H%M%SZ}-before-upgrade.db"
    backup.parent.mkdir(exist_ok=True)
    backup.touch()
    return backup


async def test_a_backup_of_a_running_bot_has_every_saved_move_and_no_half_of_one(path, tmp_path):
    async with opened(path) as db:
        await note(db, "saved")
        async with db.transaction() as writer:
            await writer.execute("INSERT INTO meta VALUES ('unsaved', 1)")
            copy = backups.back_up(path, tmp_path / "copies" / "copy.db")
    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o777 == 0o600
    assert notes(copy) == ["early", "saved"]


def test_a_backups_name_is_synced_to_the_disk_after_the_rename(path, tmp_path, monkeypatch):
    target, synced = tmp_path / "new" / "copy.db", []

    def fsync(file):
        synced.append((os.fstat(file if isinstance(file, int) else file.fileno()).st_ino, target.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    backups.back_up(path, target)
    file, folder, parent = (entry.stat().st_ino for entry in (target, target.parent, tmp_path))
    assert synced == [(file, False), (folder, True), (parent, True)]


async def test_a_backup_replaces_a_file_only_when_told_to(path, copy):
    await made(path, "late")
    with pytest.raises(StoreError, match="already exists"):
        backups.back_up(path, copy)
    assert notes(copy) == ["early"]
    assert notes(backups.back_up(path, copy, replace=True)) == ["early", "late"]


@pytest.mark.parametrize("ending", ["", "-wal", ".lock"])
def test_a_backup_never_replaces_the_live_database(path, ending):
    with pytest.raises(StoreError, match="live database"):
        backups.back_up(path, sibling(path, ending), replace=True)


def test_a_damaged_database_never_replaces_a_sound_backup(path, copy):
    scribble_on_meta(path)
    with pytest.raises(StoreError, match=r"games\.db is damaged"):
        backups.back_up(path, copy, replace=True)
    assert notes(copy) == ["early"]


def test_a_database_that_has_seen_outages_is_not_taken_for_damaged(path, tmp_path):
    sql(path, "INSERT INTO outages (began, ended) VALUES (1.5, 2.5), (3.5, 4.5)")
    copy = backups.back_up(path, tmp_path / "copy.db")
    assert sql(copy, "SELECT began, ended FROM outages") == [(1.5, 2.5), (3.5, 4.5)]


def test_an_index_that_has_lost_a_row_is_damage(path, tmp_path):
    sql(path, "INSERT INTO timers VALUES ('game', 1, 1234.5678)")
    # The first copy of the value is the table's, and the second the index's.
    path.write_bytes(path.read_bytes().replace(struct.pack(">d", 1234.5678), struct.pack(">d", 1.5), 1))
    with pytest.raises(StoreError, match="is damaged"):
        backups.back_up(path, tmp_path / "copy.db")


async def test_a_restore_after_a_crash_can_itself_be_undone(path, copy, tmp_path):
    crashed = tmp_path / "crashed.db"
    async with opened(path) as db:
        await note(db, "only in the journal")
        for ending in ("", "-wal"):
            shutil.copy(sibling(path, ending), sibling(crashed, ending))
    kept = backups.restore(crashed, copy)
    assert notes(await made(crashed)) == ["early"]
    backups.restore(crashed, kept)
    assert notes(await made(crashed)) == ["early", "only in the journal"]


@pytest.mark.parametrize("cause", SPOILED)
async def test_a_restore_mends_a_spoiled_database_and_keeps_its_bytes(path, copy, cause):
    SPOILED[cause](path)
    spoiled = path.read_bytes()
    assert backups.restore(path, copy).read_bytes() == spoiled
    assert notes(await made(path)) == ["early"]


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        *SPOILED.items(),
        ("is damaged", scribble_on_meta),
        ("is empty", lambda copy: copy.write_bytes(b"")),
        ("no backup file", lambda copy: copy.unlink()),
    ],
)
def test_a_spoiled_backup_is_not_restored(path, copy, cause, spoil):
    spoil(copy)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        backups.restore(path, copy)
    assert path.read_bytes() == before


async def test_a_restore_waits_for_the_bot_to_be_stopped(path, copy):
    async with opened(path):
        with pytest.raises(StoreError, match="Stop it first"):
            backups.restore(path, copy)


async def test_automatic_backups_expire_after_30_days_and_the_hosts_own_do_not(path):
    young, old = aged(path, 29), aged(path, 30)
    own = backups.back_up(path, old.with_name("2020-01-01.db"))
    await made(path)
    assert sorted(old.parent.iterdir()) == [own, young]


async def test_automatic_backups_expire_without_a_restart(path, monkeypatch):
    monkeypatch.setattr(backups, "EXPIRY_INTERVAL", timedelta(milliseconds=1))
    sweeping = asyncio.create_task(backups.expire_regularly(path))
    async with asyncio.timeout(10):
        for days in (31, 32):
            old = aged(path, days)
            while old.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.005)
    assert not sweeping.done()
    sweeping.cancel()
