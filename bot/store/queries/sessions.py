"""Sessions and their seats. The `games` table holds sessions, and its `kind` is the game's id."""

import logging
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from bot.errors import UnreadableSession
from bot.model.posts import EDITS, Post
from bot.model.preferences import Preferences
from bot.model.seats import Result, SeatRecord
from bot.model.session import Config, Progress, Secrets, Session
from bot.store.queries import outbox, people, steps
from bot.store.sqlite.database import Connection, one
from games.registry import rules_for
from games.table import NewerRules

log = logging.getLogger(__name__)


_EDITS = ", ".join(f"'{outbox.stored_form(Post(kind=kind))}'" for kind in EDITS)
# One statement, so that a session and its seats come from one moment.
_SELECT = f"""
SELECT games.*,
    (SELECT json_group_array(json_array(
        seat, name, airline, player_id, discord_id, username, preferences, details))
     FROM seats JOIN seat_names USING (game_id, seat) LEFT JOIN players ON players.id = player_id
     WHERE game_id = games.id) AS seats,
    (SELECT json_group_object(CAST(discord_id AS TEXT), name)
     FROM invites JOIN players ON players.id = player_id WHERE game_id = games.id) AS invited,
    (SELECT min(created_at) FROM outbox
     WHERE lane = games.id AND post NOT IN ({_EDITS})) AS unposted_since
FROM games
"""
_OPEN = "status IN ('lobby', 'playing', 'paused')"
_COLUMNS = ("status", "ending", "channel_id", "home_id", "message_id", "started_at", "ended_at", "steps")


class Conflict(Exception):
    """The session changed between loading and saving."""


class ChannelTaken(Exception):
    """The channel already has an open session."""


async def load(db: Connection, session_id: int) -> tuple[Session, Secrets] | None:
    row = await one(db, f"{_SELECT} WHERE id = ?", (session_id,))
    if row is None:
        return None
    snapshot = row["snapshot"]
    if snapshot is None and row["status"] == "over":
        snapshot = await steps.packed_snapshot(db, session_id)
    return _session(row), Secrets(row["seed"], snapshot, row["checkpoint"])


async def open_in_server(db: Connection, server_id: int) -> list[Session]:
    sql = f"{_SELECT} WHERE server_id = ? AND {_OPEN} AND mode = 'table' ORDER BY id"
    return _readable(await db.execute_fetchall(sql, (server_id,)))


async def lobbies_in_server(db: Connection, server_id: int) -> list[Session]:
    sql = f"{_SELECT} WHERE server_id = ? AND status = 'lobby' AND mode = 'table' ORDER BY id"
    return _readable(await db.execute_fetchall(sql, (server_id,)))


async def count_lobbies(db: Connection, server_id: int, channel_id: int | None) -> int:
    sql = "SELECT count(*) FROM games WHERE server_id = ? AND status = 'lobby' AND home_id = ?"
    ((count,),) = await db.execute_fetchall(sql, (server_id, channel_id))
    return int(count)


async def last_game(db: Connection, server_id: int, discord_id: int) -> str | None:
    """Return the id of the game that a user last began at a table in a server."""
    sql = """SELECT kind FROM players JOIN seats ON player_id = players.id
        CROSS JOIN games ON games.id = game_id
        WHERE discord_id = ? AND server_id = ? AND mode = 'table' AND steps ORDER BY game_id DESC LIMIT 1"""
    row = await one(db, sql, (discord_id, server_id))
    return row["kind"] if row else None


async def open_for(db: Connection, discord_id: int) -> list[Session]:
    """Return the open sessions, deals included, in which a user has a seat."""
    # The small index says which of their games are open, without reading each one that they ever played.
    sql = f"""{_SELECT} WHERE id IN (
        SELECT game_id FROM players JOIN seats ON player_id = players.id
        CROSS JOIN games INDEXED BY games_open ON games.id = game_id
        WHERE discord_id = ? AND status != 'over') ORDER BY id"""
    return _readable(await db.execute_fetchall(sql, (discord_id,)))


async def open_in_channel(db: Connection, channel_id: int) -> int | None:
    sql = "SELECT id FROM games WHERE channel_id = ? AND status != 'over' AND mode = 'table'"
    row = await one(db, sql, (channel_id,))
    return row["id"] if row else None


async def count_open(db: Connection, server_id: int, player_id: int | None) -> tuple[int, int]:
    """Count a server's open sessions, and those of them that a player hosts."""
    sql = f"""SELECT count(*), total(EXISTS (
            SELECT 1 FROM seats WHERE game_id = games.id AND player_id = ? AND json_valid(details)
            AND json_extract(details, '$.host') AND json_extract(details, '$.left') IS NULL))
        FROM games WHERE server_id = ? AND {_OPEN} AND mode = 'table'"""
    ((in_server, hosted),) = await db.execute_fetchall(sql, (player_id, server_id))
    return in_server, int(hosted)


async def open_places(db: Connection, server_id: int | None) -> list[tuple[int, int, int]]:
    """Return the id, server and channel of each open session that has a channel, in one server or all."""
    sql = "SELECT id, server_id, channel_id FROM games WHERE mode = 'table' AND channel_id IS NOT NULL AND"
    if server_id is None:
        rows = await db.execute_fetchall(f"{sql} status != 'over'")
    else:
        rows = await db.execute_fetchall(f"{sql} server_id = ? AND {_OPEN}", (server_id,))
    return [(session_id, server, channel) for session_id, server, channel in rows]


async def last_in_channel(db: Connection, channel_id: int) -> int | None:
    """Return the last session to finish in a channel, or else the one that is running."""
    sql = """SELECT id FROM games WHERE channel_id = ? AND mode = 'table' AND steps
        ORDER BY status = 'over' DESC, id DESC LIMIT 1"""
    row = await one(db, sql, (channel_id,))
    return row["id"] if row else None


async def is_seated(db: Connection, session_id: int, discord_id: int) -> bool:
    sql = "SELECT 1 FROM seats JOIN players ON id = player_id WHERE game_id = ? AND discord_id = ?"
    return await one(db, sql, (session_id, discord_id)) is not None


async def close_unread(db: Connection, session_id: int, now: float) -> None:
    """End a session without a result, leaving its unreadable parts as they are."""
    sql = f"UPDATE games SET status = 'over', ending = 'moderated', ended_at = ? WHERE id = ? AND {_OPEN}"
    await db.execute_fetchall(sql, (now, session_id))


async def add(db: Connection, session: Session, seed: bytes) -> None:
    """Give a new session its id, and a row for `save` to fill."""
    await people.add_server(db, session.server_id)
    ((session.id,),) = await db.execute_fetchall(
        "INSERT INTO games (server_id, kind, mode, status, created_at, config, progress, seed)"
        " VALUES (?, ?, ?, 'lobby', ?, '', '', ?) RETURNING id",
        (session.server_id, session.game_id, session.mode, session.created_at, seed),
    )


async def save(db: Connection, session: Session, secrets: Secrets) -> None:
    """Store a session, without its seats."""
    values: dict[str, Any] = {name: getattr(session, name) for name in _COLUMNS}
    values |= {
        "rules_version": session.rules_version,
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
        if "games.channel_id" in str(error):  # SQLite names the broken index only in its message.
            raise ChannelTaken from error
        raise
    if row is None:
        raise Conflict(f"game {session.id} changed under revision {session.revision}")
    session.revision = row["revision"]


class SeatRow(NamedTuple):
    player_id: int | None
    details: str
    names: tuple[str, str | None]


def seat_rows(session: Session) -> list[SeatRow]:
    return [
        SeatRow(seat.player_id, seat.model_dump_json(exclude_defaults=True), (seat.name, seat.airline))
        for seat in session.seats
    ]


async def save_seats(db: Connection, session: Session, before: Sequence[SeatRow]) -> None:
    """Write the seats that differ from `before`."""
    for seat in session.seats:
        if seat.discord_id is not None and seat.player_id is None:
            seat.player_id = await people.player_id(db, seat.discord_id)
            if seat.username:
                await people.save_username(db, seat.discord_id, seat.username)
    rows = seat_rows(session)
    changed = [(number, row) for number, row in enumerate(rows) if row not in before[number : number + 1]]
    if changed:
        details = [(session.id, number, row.player_id, row.details) for number, row in changed]
        await db.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", details)
    for number, row in changed:
        if number >= len(before) or row.names != before[number].names:
            sql = "INSERT OR REPLACE INTO seat_names VALUES (?, ?, ?, ?)"
            await db.execute_fetchall(sql, (session.id, number, *row.names))
    if len(rows) < len(before):
        for table in ("seats", "seat_names"):
            sql = f"DELETE FROM {table} WHERE game_id = ? AND seat >= ?"
            await db.execute_fetchall(sql, (session.id, len(rows)))


async def save_invites(db: Connection, session: Session) -> None:
    await db.execute_fetchall("DELETE FROM invites WHERE game_id = ?", (session.id,))
    for discord_id in session.invited:
        player = await people.player_id(db, discord_id)
        name = session.guest_names.get(discord_id)
        await db.execute_fetchall("INSERT INTO invites VALUES (?, ?, ?)", (session.id, player, name))


async def save_results(db: Connection, session_id: int, results: Sequence[Result]) -> None:
    # A former player may have been erased since they lost their seat.
    await db.executemany(
        "INSERT INTO results VALUES (?, ?, (SELECT id FROM players WHERE id = ?), ?, ?, ?, ?, ?)",
        [(session_id, *result[:-1], to_json(result.stats).decode()) for result in results],
    )


def _session(row: sqlite3.Row) -> Session:
    try:
        guests = from_json(row["invited"])
        parsed = {
            "game_id": row["kind"],
            "seats": [_seat(*columns) for _, *columns in sorted(from_json(row["seats"]))],
            "progress": Progress.model_validate_json(row["progress"]),
            "config": Config.model_validate_json(row["config"]),
            "invited": list(guests),
            "guest_names": guests,
        }
        rules_for(row["kind"], row["rules_version"])
        return Session.model_validate(dict(row) | parsed)
    except (ValueError, TypeError, NewerRules) as error:
        raise UnreadableSession(row["id"]) from error


def _seat(
    name: str,
    airline: str | None,
    player_id: int | None,
    discord_id: int | None,
    username: str | None,
    chosen: str,
    details: str,
) -> SeatRecord:
    try:
        preferences = Preferences.model_validate_json(chosen or "{}")
    except ValueError:
        # Saving a session never writes preferences, so they are not lost.
        log.error("The preferences of player %s are unreadable, so their games use the defaults", player_id)
        preferences = Preferences()
    columns = {"name": name, "airline": airline, "player_id": player_id, "discord_id": discord_id}
    return SeatRecord.model_validate(
        from_json(details) | columns | {"username": username or "", "preferences": preferences}
    )


def _readable(rows: Iterable[sqlite3.Row]) -> list[Session]:
    found = []
    for row in rows:
        try:
            found.append(_session(row))
        except UnreadableSession:
            log.error("Game %d is unreadable, so it is left out of a list", row["id"])
    return found
