"""Copies of the database: the host's own, and automatic ones made before an upgrade or a restore."""

import asyncio
import errno
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkstemp

from bot.errors import StoreError
from bot.store.sqlite.file import check_pages, connect, locked, sibling, store_errors, version_of

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
"""Automatic backups may hold people who have since been erased, so the privacy policy bounds their life."""
EXPIRY_INTERVAL = timedelta(hours=1)
LARGEST_CHECKED = 200_000_000
"""Bytes. Checking a larger database before its upgrade would keep the bot offline for too long."""

_STAMP = "%Y-%m-%dT%H%M%SZ"
_AUTOMATIC = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-before-")
_JOURNALS = ("-wal", "-shm", "-journal")


def back_up(db: Path, target: Path, replace: bool = False) -> Path:
    """Copy the database to `target`, or to a dated file if that is a folder. The bot may be running."""
    with store_errors(target):
        if target.is_dir():
            target = target / f"holdshort-{datetime.now(UTC):{_STAMP}}.db"
        if target.resolve() in [sibling(db, ending) for ending in ("", ".lock", *_JOURNALS)]:
            raise StoreError(f"{target} belongs to the live database. Name another file.")
        if target.exists() and not (replace and target.is_file()):
            raise StoreError(f"{target} already exists. Name another file, or add --force to replace it.")
    _check_source(db, "There is no database at {}. Check HOLDSHORT_DB.")
    with _atomic_write(target) as draft:
        _copy(db, draft)
    return target


def restore(db: Path, backup: Path) -> Path | None:
    """Put `backup` in the database's place, and return where the replaced one is kept."""
    if backup.resolve() == db.resolve():
        raise StoreError(f"{backup} is the live database. Name a backup.")
    with locked(db):
        _check_source(backup, "There is no backup file at {}.")
        with _atomic_write(db) as draft:
            _copy(backup, draft)
            # It is often damaged, so SQLite could not copy it.
            kept = _keep_bytes(db, "restore") if db.exists() else None
    return kept


def back_up_for_upgrade(db: Path) -> Path:
    """Copy the closed database as bytes, which is as fast as the disk. The bot is offline meanwhile."""
    for unfinished in sibling(db, ".backups").glob("*-before-upgrade*.partial"):
        unfinished.unlink()
    if db.stat().st_size <= LARGEST_CHECKED:
        _check_source(db, "There is no database at {}.")
    return _keep_bytes(db, "upgrade")


def expire(db: Path, now: datetime | None = None) -> None:
    """Delete the automatic backups that would pass their age limit before the next check."""
    oldest = f"{(now or datetime.now(UTC)) + EXPIRY_INTERVAL - KEPT_FOR:{_STAMP}}"
    # The name has the date, since copying a folder resets its files' times.
    for file in sibling(db, ".backups").glob("*"):
        if (made := _AUTOMATIC.match(file.name)) and made[1] <= oldest:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                log.warning("Cannot delete the expired backup %s: %s", file, error.strerror)


async def expire_regularly(db: Path) -> None:
    while True:
        await asyncio.sleep(EXPIRY_INTERVAL.total_seconds())
        await asyncio.to_thread(expire, db)


def _check_source(source: Path, if_missing: str) -> None:
    with store_errors(source):
        if not source.is_file():
            raise StoreError(if_missing.format(source))
        with connect(source, "ro") as db:
            if not version_of(db, source):
                raise StoreError(f"{source} is empty.")
            check_pages(db, source)


def _copy(source: Path, draft: Path) -> None:
    with connect(source, "ro") as db:
        db.execute("VACUUM INTO ?", [str(draft)])


@contextmanager
def _atomic_write(target: Path) -> Iterator[Path]:
    """Yield an empty private file, and rename it to `target` once it is complete and on the disk."""
    with store_errors(target):
        target = target.resolve()
        new_folders = [folder for folder in target.parents if not folder.exists()]
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, name = mkstemp(".partial", f"{target.name}.", target.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file)
            # SQLite would replay the old file's journal into the new one.
            for ending in _JOURNALS:
                sibling(target, ending).unlink(missing_ok=True)
            draft.replace(target)
            for entry in (target, *new_folders):
                _sync_folder(entry.parent)
        finally:
            draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Put a folder's names on the disk, so that a power cut cannot undo a rename."""
    if os.name != "posix":
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some file systems cannot sync a folder.
            raise
    finally:
        os.close(handle)


def _keep_bytes(db: Path, before: str) -> Path:
    """Copy the database's file, and any journal, to the automatic backups."""
    kept = _automatic_name(db, before)
    with _atomic_write(kept) as draft:
        shutil.copyfile(db, draft)
    if (journal := sibling(db, "-wal")).exists() and journal.stat().st_size:
        with _atomic_write(sibling(kept, "-wal")) as draft:
            shutil.copyfile(journal, draft)
    return kept


def _automatic_name(db: Path, before: str) -> Path:
    stem = f"{datetime.now(UTC):{_STAMP}}-before-{before}"
    name, count = sibling(db, ".backups") / f"{stem}.db", 1
    while name.exists():
        count += 1
        name = name.with_name(f"{stem}-{count}.db")
    return name
