"""`holdshort backup`, `restore` and `health`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import HostError
from bot.settings import Settings
from bot.store.sqlite import backups
from bot.store.sqlite.file import in_use, last_heartbeat
from games.formatting import format_duration

MAX_SILENCE_SECONDS = 90
"""The bot is unhealthy after three missed heartbeats."""


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The copy to write, or a folder to put it in.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to one checked file. The bot can keep running."""
    db = Settings().db
    print(f"Backed up {db} to {backups.back_up(db, file.expanduser(), force)}.")


def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")]) -> None:
    """Replace the database with a backup. Stop the bot first."""
    db = Settings().db
    kept = backups.restore(db, file.expanduser())
    print(f"Restored {db} from {file}.")
    if kept:
        print(f"The database it replaced is kept for {backups.KEPT_FOR.days} days: {kept}")


def health() -> None:
    """Exit with 0 if the bot is connected to Discord and can save moves, and otherwise with 1."""
    db = Settings().db
    if not db.exists():
        raise HostError(f"Unhealthy: there is no database at {db}. Start the bot, or check HOLDSHORT_DB.")
    beat = last_heartbeat(db)
    if not in_use(db):
        raise HostError(f"Unhealthy: no bot is running on {db}.")
    if beat is None:
        raise HostError("Unhealthy: the bot is running, but has not reached Discord yet.")
    silence = max(time.time() - beat, 0)
    if silence > MAX_SILENCE_SECONDS:
        raise HostError(
            f"Unhealthy: no heartbeat for {format_duration(silence)}. "
            "The bot cannot reach Discord or cannot write to its database: see its log."
        )
    print(f"Healthy: the last heartbeat was {format_duration(silence)} ago.")
