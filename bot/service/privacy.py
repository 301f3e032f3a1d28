"""A person's say over their data, and forgetting a server that has removed the bot."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.service import lobby, seating
from bot.service.desk import Desk
from bot.service.digests import DIGEST_TIMER
from bot.service.sitting import Sitting, UnreadableGame
from bot.service.timers import Clock, Timers
from bot.store import careers, erasure, people, sessions, timers
from bot.store.database import Database
from bot.store.file import StoreError
from bot.store.posts import Post
from bot.store.records import Person

log = logging.getLogger(__name__)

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
                await self._leave(session.id, person)
        # A change that was loaded before the erasure would write the person back after it.
        games = await erasure.open_games(self._db.reader, player)
        async with self._desk.holding(games), self._db.transaction() as db:
            await erasure.erase_person(db, player)
            await timers.put(db, DIGEST_TIMER, player, None)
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

    async def _leave(self, game_id: int, person: Person) -> None:
        """Neither a rate limit nor a fault in one game may stand in the way of an erasure."""
        try:
            await self._desk.change(game_id, partial(_vacate, person=person))
        except StoreError:
            raise
        except Exception:
            log.exception("A player who is being erased could not resign from game %d", game_id)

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
    occupant.name, occupant.airline, occupant.away_told = erasure.ANONYMOUS, None, None
    sitting.clear_orders(seat)
    sitting.post(Post(kind="status"))
    try:
        if seat in sitting.people():
            seating.resign(sitting, person)
    except UnreadableGame:
        occupant.left = "resigned"
        # A wait holds its player's time zone and quiet hours.
        sitting.progress.waits = [wait for wait in sitting.progress.waits if wait.decision.seat != seat]
        sitting.forget_checkpoint()
