"""Players' preferences and servers' settings."""

from typing import NamedTuple

from bot.model.preferences import Preferences, ServerSettings
from bot.store.sqlite.database import Connection, one


async def player_id(db: Connection, discord_id: int) -> int:
    """Return a user's player id, which is made on first use."""
    ((found,),) = await db.execute_fetchall(
        "INSERT INTO players (discord_id) VALUES (?)"
        " ON CONFLICT DO UPDATE SET discord_id = discord_id RETURNING id",
        (discord_id,),
    )
    return int(found)


async def find_player(db: Connection, discord_id: int) -> int | None:
    row = await one(db, "SELECT id FROM players WHERE discord_id = ?", (discord_id,))
    return row["id"] if row else None


async def save_username(db: Connection, discord_id: int, username: str) -> None:
    """Note a known player's username."""
    await db.execute_fetchall("UPDATE players SET username = ? WHERE discord_id = ?", (username, discord_id))


async def username(db: Connection, discord_id: int) -> str:
    row = await one(db, "SELECT username FROM players WHERE discord_id = ?", (discord_id,))
    return row["username"] if row else ""


async def discord_id(db: Connection, player: int) -> int | None:
    row = await one(db, "SELECT discord_id FROM players WHERE id = ?", (player,))
    return row["discord_id"] if row else None


async def direct_channel(db: Connection, player: int) -> int | None:
    row = await one(db, "SELECT direct_channel_id FROM players WHERE id = ?", (player,))
    return row["direct_channel_id"] if row else None


async def save_direct_channel(db: Connection, player: int, channel_id: int | None) -> None:
    await db.execute_fetchall("UPDATE players SET direct_channel_id = ? WHERE id = ?", (channel_id, player))


async def preferences(db: Connection, discord_id: int) -> Preferences:
    row = await one(db, "SELECT preferences FROM players WHERE discord_id = ?", (discord_id,))
    return Preferences.model_validate_json(row[0] if row else "{}")


async def save_preferences(db: Connection, discord_id: int, chosen: Preferences) -> None:
    await db.execute_fetchall(
        "INSERT INTO players (discord_id, preferences) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET preferences = excluded.preferences",
        (discord_id, chosen.model_dump_json(exclude_defaults=True)),
    )


async def server_settings(db: Connection, server_id: int) -> ServerSettings:
    row = await one(db, "SELECT settings FROM servers WHERE id = ?", (server_id,))
    return ServerSettings.model_validate_json(row[0] if row else "{}")


async def save_server_settings(db: Connection, server_id: int, chosen: ServerSettings) -> None:
    await db.execute_fetchall(
        "INSERT INTO servers (id, settings) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (server_id, chosen.model_dump_json(exclude_defaults=True)),
    )


async def add_server(db: Connection, server_id: int) -> None:
    """Make a server's row, unless it has one."""
    await db.execute_fetchall("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


class Languages(NamedTuple):
    server: str | None
    is_player: bool
    chosen: str | None
    app: str | None
    """That of the user's Discord app, when last seen."""


_SERVER_LANGUAGE = "SELECT json_extract(settings, '$.language') FROM servers WHERE json_valid(settings)"


async def languages(db: Connection, discord_id: int, server_id: int | None = None) -> Languages:
    """Return a user's languages and their server's, in one query: every interaction needs them."""
    sql = f"""SELECT ({_SERVER_LANGUAGE} AND id = ?), count(*),
            json_extract(preferences, '$.language'), json_extract(preferences, '$.app_language')
        FROM players WHERE discord_id = ? AND json_valid(preferences)"""
    (row,) = await db.execute_fetchall(sql, (server_id, discord_id))
    return Languages(*row)


async def save_app_language(db: Connection, discord_id: int, language: str) -> None:
    sql = "UPDATE players SET preferences = json_set(preferences, '$.app_language', ?) WHERE discord_id = ?"
    await db.execute_fetchall(sql, (language, discord_id))


async def server_language(db: Connection, server_id: int) -> str | None:
    row = await one(db, f"{_SERVER_LANGUAGE} AND id = ?", (server_id,))
    return row[0] if row else None


async def session_language(db: Connection, session_id: int) -> str | None:
    row = await one(
        db, f"{_SERVER_LANGUAGE} AND id = (SELECT server_id FROM games WHERE id = ?)", (session_id,)
    )
    return row[0] if row else None
