"""Tournaments and their entrants."""

from collections.abc import Collection
from typing import Literal

from pydantic_core import from_json, to_json

from bot.model.tournaments import Listing, Title, Tournament
from bot.store.queries import people
from bot.store.sqlite.database import Connection, one

SessionState = Literal["playing", "waiting", "over"]
"""A session that is `waiting` has been played, and ends when its round closes."""

_OPEN = "status IN ('signup', 'running')"
_LISTED = "(SELECT value FROM json_each(?))"
_ENTRANT_COLUMNS = ("name", "username", "player_id", "discord_id")
# One statement, so that a tournament and its entrants come from one moment.
_SELECT = """SELECT tournaments.*, (
    SELECT json_group_array(json_array(number, entrants.name, coalesce(username, ''), player_id, discord_id))
    FROM entrants LEFT JOIN players ON players.id = player_id
    WHERE tournament_id = tournaments.id) AS entrants
FROM tournaments"""


async def load(db: Connection, tournament_id: int) -> Tournament | None:
    row = await one(db, f"{_SELECT} WHERE id = ?", (tournament_id,))
    if row is None:
        return None
    state = from_json(row["state"])
    details = state.get("entrants", {})
    entrants = {
        number: details.get(str(number), {}) | dict(zip(_ENTRANT_COLUMNS, columns, strict=True))
        for number, *columns in sorted(from_json(row["entrants"]))
    }
    return Tournament.model_validate(state | dict(row) | {"entrants": entrants})


async def save(db: Connection, tournament: Tournament, champions: Collection[int] = ()) -> None:
    """Store a tournament, and give a new one its id.

    A name is written only for a player who exists, so saving never brings back someone who was erased.
    """
    state = tournament.model_dump_json(exclude_defaults=True)
    if tournament.id:
        sql = "UPDATE tournaments SET status = ?, state = ? WHERE id = ?"
        await db.execute_fetchall(sql, (tournament.status, state, tournament.id))
    else:
        await people.add_server(db, tournament.server_id)
        ((tournament.id,),) = await db.execute_fetchall(
            "INSERT INTO tournaments (server_id, name, status, state) VALUES (?, ?, ?, ?) RETURNING id",
            (tournament.server_id, tournament.name, tournament.status, state),
        )
    for entrant in tournament.entrants.values():
        if entrant.discord_id is not None and entrant.player_id is None:
            entrant.player_id = await people.player_id(db, entrant.discord_id)
            await people.save_username(db, entrant.discord_id, entrant.username)
    await db.execute_fetchall(
        f"DELETE FROM entrants WHERE tournament_id = ? AND number NOT IN {_LISTED}",
        (tournament.id, _listed(tournament.entrants)),
    )
    await db.executemany(
        """INSERT INTO entrants SELECT ?, ?, id, ?, 0 FROM players WHERE id = ?
        ON CONFLICT DO UPDATE SET player_id = excluded.player_id, name = excluded.name
        WHERE player_id IS NULL""",
        [(tournament.id, n, entrant.name, entrant.player_id) for n, entrant in tournament.entrants.items()],
    )
    if tournament.status == "over":
        sql = f"UPDATE entrants SET champion = number IN {_LISTED} WHERE tournament_id = ?"
        await db.execute_fetchall(sql, (_listed(champions), tournament.id))


async def in_server(db: Connection, server_id: int, most: int) -> list[Listing]:
    """Return a server's open tournaments, then its others, the latest first."""
    sql = (
        f"SELECT id, name, status FROM tournaments WHERE server_id = ? ORDER BY {_OPEN} DESC, id DESC LIMIT ?"
    )
    return [Listing(*row) for row in await db.execute_fetchall(sql, (server_id, most))]


async def open_ids(db: Connection) -> list[int]:
    return [id_ for (id_,) in await db.execute_fetchall(f"SELECT id FROM tournaments WHERE {_OPEN}")]


async def entered_by(db: Connection, discord_id: int, server_id: int | None = None) -> list[int]:
    """Return the open tournaments that a user has entered, in one server or in all."""
    sql = f"""SELECT tournament_id FROM players JOIN entrants ON player_id = players.id
        JOIN tournaments ON tournaments.id = tournament_id
        WHERE discord_id = ? AND {_OPEN} AND server_id = coalesce(?, server_id)"""
    return [id_ for (id_,) in await db.execute_fetchall(sql, (discord_id, server_id))]


async def count_known(db: Connection, player_ids: Collection[int]) -> int:
    """Count those of these players who have not been erased."""
    sql = f"SELECT count(*) FROM players WHERE id IN {_LISTED}"
    ((count,),) = await db.execute_fetchall(sql, (_listed(player_ids),))
    return int(count)


async def session_states(db: Connection, session_ids: Collection[int]) -> dict[int, SessionState]:
    sql = f"""SELECT id, CASE
            WHEN status = 'over' THEN 'over'
            WHEN json_valid(progress) AND json_extract(progress, '$.tournament.waiting') THEN 'waiting'
            ELSE 'playing' END
        FROM games WHERE id IN {_LISTED}"""
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, (_listed(session_ids),))}


async def titles(db: Connection, server_id: int, player_id: int) -> list[Title]:
    """Return what a player has won in a server, the latest first."""
    sql = """SELECT tournaments.name, json_extract(state, '$.game_id'), json_extract(state, '$.format'),
            coalesce(json_extract(state, '$.season'), 1)
        FROM entrants JOIN tournaments ON id = tournament_id
        WHERE player_id = ? AND server_id = ? AND champion ORDER BY id DESC"""
    return [Title(*row) for row in await db.execute_fetchall(sql, (player_id, server_id))]


def _listed(numbers: Collection[int]) -> str:
    return to_json(list(numbers)).decode()
