"""Each server's bans, and its moderation log."""

from bot.model.actors import User, mark
from bot.model.moderation import LOG_SIZE, Ban, Intervention
from bot.store.queries import people
from bot.store.sqlite.database import Connection

_BANS = """SELECT bans.id, server_id, banned.discord_id, banned.username, moderator.discord_id, until
    FROM bans LEFT JOIN players AS banned ON banned.id = player_id
    LEFT JOIN players AS moderator ON moderator.id = moderator_id"""
_IN_FORCE = "(until IS NULL OR until > ?)"


async def put_ban(db: Connection, server_id: int, user: User, moderator: User, until: float | None) -> int:
    """Store a ban in place of any that the user has, and return its id."""
    await people.add_server(db, server_id)
    players = await _player_id(db, user), await _player_id(db, moderator)
    ((ban_id,),) = await db.execute_fetchall(
        """INSERT INTO bans (server_id, mark, player_id, moderator_id, until) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET player_id = excluded.player_id, moderator_id = excluded.moderator_id,
            until = excluded.until RETURNING id""",
        (server_id, _mark(server_id, user.discord_id), *players, until),
    )
    return int(ban_id)


async def remove_ban(db: Connection, ban_id: int) -> None:
    await db.execute_fetchall("DELETE FROM bans WHERE id = ?", (ban_id,))


async def ban(db: Connection, ban_id: int) -> Ban | None:
    return next(iter(await _bans(db, "bans.id = ?", ban_id)), None)


async def ban_on(db: Connection, server_id: int, discord_id: int, now: float) -> Ban | None:
    """Return the ban that a user is under in a server."""
    where = f"server_id = ? AND mark = ? AND {_IN_FORCE}"
    return next(iter(await _bans(db, where, server_id, _mark(server_id, discord_id), now)), None)


async def bans_in(db: Connection, server_id: int, now: float) -> list[Ban]:
    """Return a server's bans, the latest first."""
    return await _bans(db, f"server_id = ? AND {_IN_FORCE} ORDER BY bans.id DESC", server_id, now)


async def bans_on(db: Connection, discord_id: int, now: float) -> list[Ban]:
    """Return the bans that a user is under in any server, even after an erasure."""
    servers = await db.execute_fetchall("SELECT DISTINCT server_id FROM bans")
    return [found for (server_id,) in servers if (found := await ban_on(db, server_id, discord_id, now))]


async def record(db: Connection, server_id: int, entry: Intervention) -> None:
    """Add to a server's log, and drop what no longer fits."""
    await people.add_server(db, server_id)
    players = await _player_id(db, entry.moderator), await _player_id(db, entry.player)
    await db.execute_fetchall(
        "INSERT INTO moderation_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, entry.at, entry.measure, *players, entry.session_id, entry.seconds, entry.tournament),
    )
    await db.execute_fetchall(
        """DELETE FROM moderation_log WHERE id IN (
            SELECT id FROM moderation_log WHERE server_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (server_id, LOG_SIZE),
    )


async def log(db: Connection, server_id: int) -> list[Intervention]:
    """Return a server's log, the latest first."""
    rows = await db.execute_fetchall(
        """SELECT at, measure, moderator.discord_id, moderator.username, player.discord_id, player.username,
            game_id, seconds, tournament FROM moderation_log
        LEFT JOIN players AS moderator ON moderator.id = moderator_id
        LEFT JOIN players AS player ON player.id = player_id
        WHERE server_id = ? ORDER BY moderation_log.id DESC""",
        (server_id,),
    )
    return [
        Intervention(at, measure, _user(by_id, by_name), _user(of_id, of_name), *details)
        for at, measure, by_id, by_name, of_id, of_name, *details in rows
    ]


async def _bans(db: Connection, where: str, *values: object) -> list[Ban]:
    rows = await db.execute_fetchall(f"{_BANS} WHERE {where}", values)
    return [
        Ban(ban_id, server_id, _user(discord_id, username), moderator_id, until)
        for ban_id, server_id, discord_id, username, moderator_id, until in rows
    ]


async def _player_id(db: Connection, user: User | None) -> int | None:
    if user is None:
        return None
    player_id = await people.player_id(db, user.discord_id)
    if user.username:
        await people.save_username(db, user.discord_id, user.username)
    return player_id


def _user(discord_id: int | None, username: str) -> User | None:
    """Return a user named by their username, which a change of nickname does not hide."""
    return None if discord_id is None else User(discord_id, username or str(discord_id), username=username)


def _mark(server_id: int, discord_id: int) -> str:
    return mark(str(server_id).encode(), discord_id)
