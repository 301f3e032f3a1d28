"""What people and servers choose for all of their games."""

from collections.abc import Callable
from contextlib import suppress

from bot.model.session import Preferences, ServerSettings
from bot.referee import deadlines
from bot.referee.time import clocks
from bot.service.notifications.digests import DIGEST_TIMER
from bot.service.running.runner import GAME_TIMER, Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import people, sessions, timers
from bot.store.sqlite.database import Database
from games.model import Refusal


class PreferenceService:
    def __init__(self, db: Database, runner: Runner, alarms: Timers, now: Now) -> None:
        self._db = db
        self._desk = runner
        self._timers = alarms
        self._now = now

    async def of(self, discord_id: int) -> Preferences:
        return await people.preferences(self._db.reader, discord_id)

    async def change(self, discord_id: int, edit: Callable[[Preferences, float], object]) -> Preferences:
        """`edit` is given the time. It may refuse, and then nothing changes."""
        async with self._db.transaction() as db:
            chosen, now = await people.preferences(db, discord_id), self._now()
            edit(chosen, now)
            await people.save_preferences(db, discord_id, chosen)
            digest = clocks.digest_after(chosen, now) if chosen.notify == "digest" else None
            await timers.put(db, DIGEST_TIMER, await people.player_id(db, discord_id), digest)
            found = await sessions.open_for(db, discord_id)
            games = [session.id for session in found if session.mode == "table" and session.status != "lobby"]
            for session_id in games:
                await timers.put(db, GAME_TIMER, session_id, now)
        # The timers see to it after a crash. But a move that was already under way would overwrite one.
        self._timers.expect(digest)
        try:
            for session_id in games:
                with suppress(Refusal):
                    await self._desk.change(session_id, deadlines.tick)
        finally:
            self._timers.expect(now if games else None)
        return chosen

    async def of_server(self, server_id: int) -> ServerSettings:
        return await people.server_settings(self._db.reader, server_id)

    async def change_server(self, server_id: int, edit: Callable[[ServerSettings], object]) -> ServerSettings:
        """Games that are already open keep what they began with."""
        async with self._db.transaction() as db:
            chosen = await people.server_settings(db, server_id)
            edit(chosen)
            await people.save_server_settings(db, server_id, chosen)
        return chosen
