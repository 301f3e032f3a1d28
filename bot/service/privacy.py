"""A person's say over their data, and forgetting a server that has removed the bot."""

from collections.abc import Callable
from typing import Any

from bot.service import lobby, seating
from bot.service.desk import Desk
from bot.service.sitting import Sitting, UnreadableGame
from bot.service.timers import Clock, Timers
from bot.store import careers, erasure, people, sessions, timers
from bot.store.database import Database
from bot.store.records import Person, Post

SERVER_TIMER = "server"
SERVER_GRACE = 30 * 24 * 3600
GAMES_AT_ONCE = 20
"""A server's history is erased so many games at a time, so that other servers' moves go in between."""


class Privacy:
    def __init__(self, db: Database, desk: Desk, alarms: Timers, now: Clock) -> None:
        self.is_member: Callable[[int], bool | None] = lambda server_id: None
        """Whether the bot is in a server, or None while that is not known."""
        self._db = db
        self._desk = desk
        self._timers = alarms
        self._now = now
        alarms.handlers[SERVER_TIMER] = self._forget_server

    async def summary(self, discord_id: int) -> dict[str, int] | None:
        """How many rows of each kind there are; None if the person is unknown."""
        player = await careers.find_player(self._db.reader, discord_id)
        return None if player is None else await erasure.counts(self._db.historian, player)

    async def export(self, discord_id: int) -> dict[str, Any]:
        db = self._db.historian
        return {
            "format": "holdshort-person",
            "version": 1,
            "discord_id": str(discord_id),
            "preferences": (await people.preferences(db, discord_id)).model_dump(mode="json"),
            **await erasure.about(db, await careers.find_player(db, discord_id) or 0),
        }

    async def erase(self, person: Person) -> None:
        player = await careers.find_player(self._db.reader, person.discord_id)
        if player is None:
            return
        for session in await sessions.open_for(self._db.reader, person.discord_id):
            if session.mode == "table":
                await self._desk.change(session.id, _vacate, person)
        async with self._db.transaction() as db:
            await erasure.erase_person(db, player)
        await self._db.scrub(erasure.NAMED_TABLES)

    async def left_server(self, server_id: int) -> None:
        await self._set_timer(server_id, self._now() + SERVER_GRACE)

    async def joined_server(self, server_id: int) -> None:
        if await timers.is_set(self._db.reader, SERVER_TIMER, server_id):
            await self._set_timer(server_id, None)

    async def check_servers(self) -> None:
        """Notice the servers that removed the bot while it was down."""
        for server_id in await erasure.servers_without_timer(self._db.reader, SERVER_TIMER):
            if self.is_member(server_id) is False:
                await self.left_server(server_id)

    async def _set_timer(self, server_id: int, due: float | None) -> None:
        async with self._db.transaction() as db:
            await timers.put(db, SERVER_TIMER, server_id, due)
        self._timers.expect(due)

    async def _forget_server(self, server_id: int) -> None:
        member = self.is_member(server_id)
        if member is not False:
            # Just after start-up it is not yet known whether the bot has been invited back.
            await self._set_timer(server_id, None if member else self._now() + 600)
            return
        more = True
        while more:
            async with self._db.transaction() as db:
                more = await erasure.erase_finished_games(db, server_id, GAMES_AT_ONCE)
        async with self._db.transaction() as db:
            await erasure.erase_server(db, server_id)
            await timers.put(db, SERVER_TIMER, server_id, None)
        await self._db.scrub(erasure.NAMED_TABLES)


def _vacate(sitting: Sitting, person: Person) -> None:
    """Leave a game for good. Its seat keeps its player's number until the erasure itself."""
    session, seat = sitting.session, sitting.session.seat_of(person.discord_id)
    if seat is None or session.status == "over":
        return
    if session.status == "lobby":
        lobby.leave(sitting, person)
        return
    occupant = session.seats[seat]
    occupant.name, occupant.airline = erasure.ANONYMOUS, None
    sitting.post(Post(kind="status"))
    try:
        if seat in sitting.people():
            seating.resign(sitting, person)
    except UnreadableGame:
        occupant.left = "resigned"
