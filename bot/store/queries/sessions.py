"""Games and their seats."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import from_json, to_json

from bot.model.session import Config, Preferences, Progress, Result, SeatRecord, Secrets, Session
from bot.store.queries import people
from bot.store.sqlite.database import Connection, one

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

# One statement, so that a game and its seats come from one moment.
_SELECT = """
SELECT games.*,
    (SELECT json_group_array(json_array(seat, name, airline, player_id, discord_id, preferences, details))
     FROM seats LEFT JOIN players ON players.id = player_id WHERE game_id = games.id) AS seats,
    (SELECT json_group_array(discord_id)
     FROM invites JOIN players ON players.id = player_id WHERE game_id = games.id) AS invited,
    (SELECT min(created_at) FROM outbox WHERE lane = games.id) AS unposted_since
FROM games
"""
_OPEN = "status IN ('lobby', 'playing', 'paused')"
_CHANGING = (
    "status",
    "ending",
    "channel_id",
    "home_id",
    "message_id",
    "started_at",
    "ended_at",
    "steps",
)


class Conflict(Exception):
    """The game changed between loading and saving."""


class ChannelTaken(Exception):
    """The channel already has a game."""


async def load(db: Connection, session_id: int) -> tuple[Session, Secrets] | None:
    row = await one(db, f"{_SELECT} WHERE id = ?", (session_id,))
    return (_session(row), Secrets(row["seed"], row["snapshot"], row["checkpoint"])) if row else None


async def open_in_server(db: Connection, server_id: int) -> list[Session]:
    sql = f"{_SELECT} WHERE server_id = ? AND {_OPEN} AND mode = 'table' ORDER BY id"
    return [_session(row) for row in await db.execute_fetchall(sql, (server_id,))]


async def open_for(db: Connection, discord_id: int) -> list[Session]:
    """The unfinished games, deals included, in which a person has a seat."""
    # The small index says which of their games are open, without reading each one that they ever played.
    sql = f"""{_SELECT} WHERE id IN (
        SELECT game_id FROM players JOIN seats ON player_id = players.id
        CROSS JOIN games INDEXED BY games_open ON games.id = game_id
        WHERE discord_id = ? AND status != 'over') ORDER BY id"""
    return [_session(row) for row in await db.execute_fetchall(sql, (discord_id,))]


async def open_in_channel(db: Connection, channel_id: int) -> int | None:
    sql = "SELECT id FROM games WHERE channel_id = ? AND status != 'over' AND mode = 'table'"
    row = await one(db, sql, (channel_id,))
    return row["id"] if row else None


async def count_open(db: Connection, server_id: int, player_id: int | None) -> tuple[int, int]:
    """How many open games a server has, and how many of them a person hosts."""
    sql = f"""SELECT count(*), total(EXISTS (
            SELECT 1 FROM seats WHERE game_id = games.id AND player_id = ? AND json_valid(details)
            AND json_extract(details, '$.host') AND json_extract(details, '$.left') IS NULL))
        FROM games WHERE server_id = ? AND {_OPEN} AND mode = 'table'"""
    ((in_server, hosted),) = await db.execute_fetchall(sql, (player_id, server_id))
    return in_server, int(hosted)


async def open_around(db: Connection, server_id: int, channel_id: int) -> list[int]:
    """The games in a channel and in the threads that it opened for them."""
    sql = f"""SELECT id FROM games
        WHERE server_id = ? AND {_OPEN} AND mode = 'table' AND ? IN (channel_id, home_id)"""
    return [session_id for (session_id,) in await db.execute_fetchall(sql, (server_id, channel_id))]


async def last_in_channel(db: Connection, channel_id: int) -> int | None:
    """The latest game to finish there, or else the one that is running."""
    sql = """SELECT id FROM games WHERE channel_id = ? AND mode = 'table' AND steps
        ORDER BY status = 'over' DESC, id DESC LIMIT 1"""
    row = await one(db, sql, (channel_id,))
    return row["id"] if row else None


async def insert(db: Connection, session: Session, secrets: Secrets) -> None:
    """Give a new session its id. `save` then stores the rest."""
    await db.execute_fetchall("INSERT OR IGNORE INTO servers (id) VALUES (?)", (session.server_id,))
    ((session.id,),) = await db.execute_fetchall(
        "INSERT INTO games (server_id, kind, mode, status, created_at, config, progress, seed)"
        " VALUES (?, ?, ?, 'lobby', ?, '', '', ?) RETURNING id",
        (session.server_id, session.game_id, session.mode, session.created_at, secrets.seed),
    )


async def save(db: Connection, session: Session, secrets: Secrets) -> None:
    values: dict[str, Any] = {name: getattr(session, name) for name in _CHANGING}
    values |= {
        "config": session.config.model_dump_json(),
        "progress": session.progress.model_dump_json(exclude_defaults=True),
        "snapshot": secrets.snapshot,
        "checkpoint": secrets.checkpoint,
    }
    sql = (
        f"UPDATE games SET {', '.join(f'{name} = ?' for name in values)}, revision = revision + 1"
        " WHERE id = ? AND revision = ? RETURNING revision"
    )
    try:
        row = await one(db, sql, (*values.values(), session.id, session.revision))
    except sqlite3.IntegrityError as error:
        raise ChannelTaken from error
    if row is None:
        raise Conflict(f"game {session.id} changed under revision {session.revision}")
    session.revision = row["revision"]


SeatRow = tuple[int | None, str, str | None, str]


def seat_rows(session: Session) -> list[SeatRow]:
    return [
        (seat.player_id, seat.name, seat.airline, seat.model_dump_json(exclude_defaults=True))
        for seat in session.seats
    ]


async def save_seats(db: Connection, session: Session, before: Sequence[SeatRow]) -> None:
    """Write the seats that differ from `before`."""
    for seat in session.seats:
        if seat.discord_id is not None and seat.player_id is None:
            seat.player_id = await people.player_id(db, seat.discord_id)
    rows = seat_rows(session)
    if changed := [(session.id, n, *row) for n, row in enumerate(rows) if [row] != before[n : n + 1]]:
        await db.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", changed)
    if len(rows) < len(before):
        await db.execute_fetchall(
            "DELETE FROM seats WHERE game_id = ? AND seat >= ?", (session.id, len(rows))
        )


async def save_invites(db: Connection, session: Session) -> None:
    await db.execute_fetchall("DELETE FROM invites WHERE game_id = ?", (session.id,))
    for discord_id in session.invited:
        player = await people.player_id(db, discord_id)
        await db.execute_fetchall("INSERT INTO invites VALUES (?, ?)", (session.id, player))


async def save_results(db: Connection, session_id: int, results: Sequence[Result]) -> None:
    # A former player may have been erased since they lost their seat.
    await db.executemany(
        "INSERT INTO results VALUES (?, ?, (SELECT id FROM players WHERE id = ?), ?, ?, ?, ?, ?)",
        [(session_id, *result[:-1], to_json(result.stats).decode()) for result in results],
    )


def _session(row: sqlite3.Row) -> Session:
    def read(model: type[M], stored: str, instead: Callable[[], M], **columns: Any) -> M:
        """A damaged part is replaced, so that the game can still be listed, played on or ended."""
        try:
            if columns:
                return model.model_validate({**from_json(stored), **columns})
            return model.model_validate_json(stored)
        except (ValueError, TypeError):
            log.warning("The stored %s of game %d is unreadable, so it is reset", model.__name__, row["id"])
            return instead()

    seats = []
    for _, name, airline, player_id, discord_id, preferences, details in sorted(from_json(row["seats"])):
        own = {"name": name, "airline": airline, "player_id": player_id, "discord_id": discord_id}
        own["preferences"] = read(Preferences, preferences or "{}", Preferences)
        seats.append(read(SeatRecord, details, partial(SeatRecord, **own), **own))
    parsed = {
        "progress": read(Progress, row["progress"], partial(Progress, carry_on=True)),
        "config": read(Config, row["config"], partial(Config, length="", casual=True)),
        "invited": from_json(row["invited"]),
    }
    return Session.model_validate({**dict(row), **parsed, "game_id": row["kind"], "seats": seats})
