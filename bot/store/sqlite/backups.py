"""Copies of the database: the host's own, and automatic ones made before an upgrade or a restore."""

import asyncio
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkstemp

from bot.store.sqlite.file import StoreError, beside, check_pages, connect, explained, locked, version_of

log = logging.getLogger(__name__)

KEEP = timedelta(days=30)
"""Automatic backups may hold people who have since been erased, so the privacy policy bounds their life."""
SWEEP = timedelta(hours=1)

_STAMP = "%Y-%m-%dT%H%M%SZ"
_AUTOMATIC = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-before-")
_JOURNALS = ("-wal", "-shm", "-journal")


def back_up(db: Path, target: Path, replace: bool = False) -> Path:
    """Write one checked file, as of one instant, whether or not the bot runs. A folder gets a dated file."""
    with explained(target):
        if target.is_dir():
            target = target / f"holdshort-{datetime.now(UTC):{_STAMP}}.db"
        if target.resolve() in [beside(db, ending) for ending in ("", ".lock", *_JOURNALS)]:
            raise StoreError(f"{target} belongs to the live database. Name another file.")
        if target.exists() and not (replace and target.is_file()):
            raise StoreError(f"{target} already exists. Name another file, or add --force to replace it.")
    _check(db, "There is no database at {}. Check HOLDSHORT_DB.")
    with _draft_of(target) as draft:
        _copy(db, draft)
    return target


def restore(db: Path, backup: Path) -> Path | None:
    """Put `backup` in the database's place, and return where the replaced one is kept."""
    if backup.resolve() == db.resolve():
        raise StoreError(f"{backup} is the live database. Name a backup.")
    with locked(db):
        _check(backup, "There is no backup file at {}.")
        with _draft_of(db) as draft:
            _copy(backup, draft)
            kept = _set_aside(db) if db.exists() else None
    return kept


def back_up_automatically(db: Path, before: str) -> Path:
    return back_up(db, _automatic_name(db, before))


def expire(db: Path, now: datetime | None = None) -> None:
    """Delete the automatic backups that would pass their age limit before the next sweep."""
    oldest = f"{(now or datetime.now(UTC)) + SWEEP - KEEP:{_STAMP}}"
    # The name has the date, since copying a folder resets its files' times.
    for file in beside(db, ".backups").glob("*"):
        if (made := _AUTOMATIC.match(file.name)) and made[1] <= oldest:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                log.warning("Cannot delete the expired backup %s: %s", file, error.strerror)


async def keep_expiring(db: Path) -> None:
    while True:
        await asyncio.sleep(SWEEP.total_seconds())
        await asyncio.to_thread(expire, db)


def _check(source: Path, if_missing: str) -> None:
    with explained(source):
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
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty private file that becomes `target` only when it is whole and on the disk."""
    with explained(target):
        target = target.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, name = mkstemp(".partial", f"{target.name}.", target.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file)
            # SQLite would replay the old file's journal into the new one.
            for ending in _JOURNALS:
                beside(target, ending).unlink(missing_ok=True)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _set_aside(db: Path) -> Path:
    """Copied byte for byte, since the file that a restore replaces is often too damaged to read."""
    kept = _automatic_name(db, "restore")
    with _draft_of(kept) as draft:
        shutil.copyfile(db, draft)
    if (journal := beside(db, "-wal")).exists() and journal.stat().st_size:
        with _draft_of(beside(kept, "-wal")) as draft:
            shutil.copyfile(journal, draft)
    return kept


def _automatic_name(db: Path, before: str) -> Path:
    stem = f"{datetime.now(UTC):{_STAMP}}-before-{before}"
    name, count = beside(db, ".backups") / f"{stem}.db", 1
    while name.exists():
        count += 1
        name = name.with_name(f"{stem}-{count}.db")
    return name
