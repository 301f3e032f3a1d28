"""Shows, exports and erases a user's data."""

import asyncio
import logging
from typing import Any

from bot.errors import StoreError
from bot.model.actors import User, mark
from bot.model.clocks import TimerKind
from bot.model.moderation import Ban
from bot.referee import erasing
from bot.service.platform import Platform
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Timers
from bot.store.queries import erasure, moderation, people, sessions, solo, timers, tournaments
from bot.store.sqlite import scrubbing
from bot.store.sqlite.database import Database
from games.time_units import DAY

log = logging.getLogger(__name__)

SESSIONS_AT_ONCE = 20
"""A history is erased so many games at a time, so that moves go in between."""
RECENT = 2 * DAY
"""Games that ended within so many seconds are erased last, since a rating or today's deal may need them."""
RESUMED_AFTER = 600
"""Seconds after which an erasure that a crash cut short is finished by its timer."""


class Privacy:
    def __init__(self, db: Database, runner: Runner, timers: Timers, platform: Platform) -> None:
        self._db = db
        self._runner = runner
        self._timers = timers
        self._platform = platform
        self._scrubbing = asyncio.Lock()

    async def summary(self, discord_id: int) -> dict[str, int] | None:
        """Count a user's rows of each kind; return None if they are unknown."""
        player = await people.find_player(self._db.reader, discord_id)
        return None if player is None else await erasure.counts(self._db.history_reader, player)

    async def bans(self, discord_id: int) -> list[Ban]:
        """Return the bans that a user is under, which an erasure leaves in force."""
        return await moderation.bans_on(self._db.history_reader, discord_id, self._platform.now())

    async def export(self, discord_id: int) -> dict[str, Any]:
        db = self._db.history_reader
        player = await people.find_player(db, discord_id) or 0
        direct_channel = await people.direct_channel(db, player)
        return {
            "format": "holdshort-person",
            "version": 1,
            "discord_id": str(discord_id),
            "username": await people.username(db, discord_id),
            "direct_channel_id": direct_channel and str(direct_channel),
            "preferences": (await people.preferences(db, discord_id)).model_dump(mode="json"),
            "bans": [
                {"server": str(ban.server_id), "until": ban.until} for ban in await self.bans(discord_id)
            ],
            **await erasure.about(db, player),
        }

    async def erase(self, user: User) -> None:
        player = await people.find_player(self._db.reader, user.discord_id)
        if player is None:
            return
        async with self._db.transaction() as db:
            await self._timers.put(db, "erasure", player, self._platform.now() + RESUMED_AFTER)
        await self.finish_erasure(player)

    async def finish_erasure(self, player: int) -> None:
        """Do whatever is left of a player's erasure, and clear its timer."""
        if discord_id := await people.discord_id(self._db.reader, player):
            await self._erase_rows(player, User(discord_id, erasure.ANONYMOUS))
        await self.scrub("erasure", player)

    async def _erase_rows(self, player: int, user: User) -> None:
        for session in await sessions.open_for(self._db.history_reader, user.discord_id):
            if session.format.has_channel:
                await self._leave(session.id, user)
        old = await erasure.sessions_of(self._db.history_reader, player, self._platform.now() - RECENT)
        for start in range(0, len(old), SESSIONS_AT_ONCE):
            async with self._db.transaction() as db:
                await erasure.erase_from_sessions(db, player, old[start : start + SESSIONS_AT_ONCE])
        # A change that was loaded before the erasure would write the person back after it.
        games = await erasure.open_sessions(self._db.history_reader, player)
        async with self._runner.holding(games), self._db.transaction() as db:
            for deal in await solo.open_deals_tried(db, player, self._platform.now()):
                await solo.spend_try(db, deal.id, mark(deal.seed, user.discord_id))
            for tournament_id in await tournaments.entered_by(db, user.discord_id):
                await self._timers.put(db, "tournament", tournament_id, self._platform.now())
            await erasure.erase_player(db, player)
            await timers.put(db, "digest", player, None)

    async def scrub(self, kind: TimerKind, ref: int) -> None:
        """Remove the traces of erased rows from the file, and only then clear the erasure's timer."""
        async with self._scrubbing:
            await scrubbing.scrub(self._db, erasure.NAMED_TABLES)
        async with self._db.transaction() as db:
            await timers.put(db, kind, ref, None)

    async def _leave(self, session_id: int, user: User) -> None:
        """Resign a user. Neither a rate limit nor an error in one session may hold up an erasure."""
        try:
            await self._runner.change(session_id, erasing.vacate, user)
        except StoreError:
            raise
        except Exception:
            log.exception("A player who is being erased could not resign from game %d", session_id)
