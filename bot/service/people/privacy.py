"""A person's say over their data, and forgetting a server that has removed the bot."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.model.posts import Post
from bot.model.session import User
from bot.referee import lobby, seating
from bot.referee.change import Change, UnreadableSession
from bot.service.notifications.digests import DIGEST_TIMER
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import erasure, history, people, sessions, timers
from bot.store.sqlite.database import Database
from bot.store.sqlite.file import StoreError

log = logging.getLogger(__name__)

SERVER_TIMER = "server"
SERVER_GRACE = 30 * 24 * 3600
GAMES_AT_ONCE = 20
"""A server's history is erased so many games at a time, so that other servers' moves go in between."""


class Privacy:
    def __init__(self, db: Database, runner: Runner, alarms: Timers, now: Now) -> None:
        self.is_member: Callable[[int], bool | None] = lambda server_id: None
        """Whether the bot is in a server, or None while that is not known."""
        self._db = db
        self._desk = runner
        self._timers = alarms
        self._now = now
        alarms.handlers[SERVER_TIMER] = self._forget_server

    async def summary(self, discord_id: int) -> dict[str, int] | None:
        """How many rows of each kind there are; None if the person is unknown."""
        player = await history.find_player(self._db.reader, discord_id)
        return None if player is None else await erasure.counts(self._db.history_reader, player)

    async def export(self, discord_id: int) -> dict[str, Any]:
        db = self._db.history_reader
        return {
            "format": "holdshort-person",
            "version": 1,
            "discord_id": str(discord_id),
            "preferences": (await people.preferences(db, discord_id)).model_dump(mode="json"),
            **await erasure.about(db, await history.find_player(db, discord_id) or 0),
        }

    async def erase(self, user: User) -> None:
        player = await history.find_player(self._db.reader, user.discord_id)
        if player is None:
            return
        for session in await sessions.open_for(self._db.reader, user.discord_id):
            if session.mode == "table":
                await self._leave(session.id, user)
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

    async def _leave(self, session_id: int, user: User) -> None:
        """Neither a rate limit nor a fault in one game may stand in the way of an erasure."""
        try:
            await self._desk.change(session_id, partial(_vacate, user=user))
        except StoreError:
            raise
        except Exception:
            log.exception("A player who is being erased could not resign from game %d", session_id)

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


def _vacate(change: Change, user: User) -> None:
    """Leave a game for good. Its seat keeps its player's number until the erasure itself."""
    session, seat = change.session, change.session.seat_of(user.discord_id)
    if seat is None or session.status == "over":
        return
    if session.status == "lobby":
        lobby.leave(change, user)
        return
    record = session.seats[seat]
    record.name, record.airline, record.away_told = erasure.ANONYMOUS, None, None
    change.clear_orders(seat)
    change.post(Post(kind="status"))
    try:
        if seat in change.people():
            seating.resign(change, user)
    except UnreadableSession:
        record.left = "resigned"
        # A wait holds its player's time zone and quiet hours.
        change.progress.clocks = [wait for wait in change.progress.clocks if wait.decision.seat != seat]
        change.forget_checkpoint()
