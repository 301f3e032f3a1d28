"""The database file: its lock, its version, and the errors that tell the host why it cannot be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import StoreError

APPLICATION_ID = int.from_bytes(b"HOLD")

_FULL = "The disk that holds {} is full. Free some space; nothing that was saved is lost."
_READ_ONLY = "{} is read-only. The bot's user must be able to write to the file and to its folder."
_DAMAGED = "{} is damaged. `holdshort restore FILE` brings back a sound backup."
_SQLITE_MESSAGES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: "{} is not a database, or is damaged. Check the path, or restore a backup.",
    sqlite3.SQLITE_IOERR: "The disk failed to read or write {}. See whether it is full or faulty.",
    sqlite3.SQLITE_CANTOPEN: "Cannot open {}. The bot's user must be able to write to it and to its folder.",
    sqlite3.SQLITE_BUSY: "Another program has locked {}. Close that program.",
}
_SYSTEM_MESSAGES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
}


class InUse(StoreError):
    """A bot, or a restore, holds the lock."""


def migrations() -> list[str]:
    """Return the migration scripts in order. A database's `user_version` is how many it has run."""
    folder = files(__package__) / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts]


@contextmanager
def store_errors(path: Path, system: bool = True) -> Iterator[None]:
    """Turn disk and file errors into `StoreError`. An error in the bot's own SQL passes unchanged."""
    try:
        yield
    except sqlite3.Error as error:
        if message := _SQLITE_MESSAGES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(message.format(path)) from error
        raise
    except OSError as error:
        if not system:
            raise
        if message := _SYSTEM_MESSAGES.get(error.errno or 0):
            raise StoreError(message.format(path)) from error
        cause = "part of its path is a file, not a folder" if error.errno == errno.EEXIST else error.strerror
        raise StoreError(f"Cannot use {path}: {cause}.") from error


def sibling(path: Path, ending: str) -> Path:
    """Return the database's real path plus `ending`. Links are followed, so two names share one lock."""
    return Path(f"{path.resolve()}{ending}")


def uri(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


def connect(path: Path, mode: str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(uri(path, mode), uri=True, isolation_level=None))


@contextmanager
def locked(path: Path, timeout: float = 0.25) -> Iterator[None]:
    """Hold the database's lock, or raise `InUse`. The timeout outlasts a check by `in_use`."""
    lock = FileLock(sibling(path, ".lock"), timeout=timeout, thread_local=False)
    with store_errors(path):
        if path.is_dir():
            raise StoreError(f"{path} is a folder. HOLDSHORT_DB names a file, such as {path / 'games.db'}.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InUse(f"Another Hold Short is using {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


def in_use(path: Path) -> bool:
    """Return whether a bot or a restore holds the database's lock."""
    # Making the lock file here, perhaps as root, could shut the bot's user out.
    if not sibling(path, ".lock").exists():
        return False
    try:
        with locked(path, timeout=0):
            return False
    except InUse:
        return True


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """Return how many migrations the file has run. Refuse another program's or a later release's file."""
    ((owner, version, objects),) = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StoreError(f"{path} is another program's database, not Hold Short's. Check the path.")
    if version > len(migrations()):
        raise StoreError(f"{path} was written by a newer Hold Short. Upgrade to open it.")
    return int(version)


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    """Raise `StoreError` if the file is damaged. This reads all of it, which is too slow for a start."""
    findings = db.execute("PRAGMA integrity_check(1000000000)")
    # SQLite 3.40 reports NULLs that are not there in a WITHOUT ROWID table whose key is not its first column.
    if any(finding != "ok" and not finding.startswith("NULL value in ") for (finding,) in findings):
        raise StoreError(_DAMAGED.format(path))


def last_heartbeat(path: Path) -> float | None:
    """Return when the bot last recorded that it was connected, if it ever has."""
    with store_errors(path), connect(path, "ro") as db:
        if not version_of(db, path):
            return None
        row = db.execute("SELECT value FROM meta WHERE key = 'alive_at'").fetchone()
    return float(row[0]) if row else None
