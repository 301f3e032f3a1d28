"""Users' preferences and servers' settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel

from bot.errors import StoreError
from bot.model.posts import BulletinQueue, DirectQueue, Queue
from bot.model.preferences import AwayMode, Preferences, ServerSettings
from bot.referee import deadlines
from bot.referee.time import absences, clocks
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import people, sessions, timers
from bot.store.sqlite.database import Database
from games.language import ENGLISH, nearest
from games.model import Refusal


class PreferenceService:
    def __init__(self, db: Database, runner: Runner, timers: Timers, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._timers = timers
        self._now = now

    async def of(self, discord_id: int) -> Preferences:
        return await people.preferences(self._db.reader, discord_id)

    async def update(self, discord_id: int, **fields: Any) -> Preferences:
        return await self._change(discord_id, lambda chosen, _: _set(chosen, fields))

    async def go_away(self, discord_id: int, seconds: int, mode: AwayMode) -> Preferences:
        return await self._change(discord_id, partial(absences.leave, seconds=seconds, mode=mode))

    async def come_back(self, discord_id: int) -> Preferences:
        return await self._change(discord_id, absences.come_back)

    async def _change(self, discord_id: int, edit: Callable[[Preferences, float], None]) -> Preferences:
        """Store an edit, unless it refuses, and bring the user's running sessions into line with it."""
        async with self._db.transaction() as db:
            chosen, now = await people.preferences(db, discord_id), self._now()
            edit(chosen, now)
            await people.save_preferences(db, discord_id, chosen)
            digest = clocks.digest_after(chosen, now) if chosen.notify == "digest" else None
            await self._timers.put(db, "digest", await people.player_id(db, discord_id), digest)
            found = await sessions.open_for(db, discord_id)
            running = [s.id for s in found if s.format.has_channel]
            for session_id in running:
                await timers.put(db, "game", session_id, now)
        # The timers see to it after a crash. But a move that was already under way would overwrite one.
        try:
            for session_id in running:
                with suppress(Refusal):
                    await self._runner.change(session_id, deadlines.tick)
        finally:
            self._timers.expect(now if running else None)
        return chosen

    async def languages(self, discord_id: int, server_id: int | None, app_language: str) -> tuple[str, str]:
        """Return the language to answer a user in, and their server's. A player's app's is remembered."""
        stored = await people.languages(self._db.reader, discord_id, server_id)
        if stored.is_player and app_language != (stored.app or ENGLISH):
            with suppress(StoreError):
                async with self._db.transaction() as db:
                    await people.save_app_language(db, discord_id, app_language)
        return nearest(stored.chosen or app_language), nearest(stored.server)

    async def server_language(self, server_id: int) -> str:
        return nearest(await people.server_language(self._db.reader, server_id))

    async def queue_language(self, queue: Queue) -> str:
        """Return the language of a queue's posts: its user's, or else its server's."""
        if isinstance(queue, DirectQueue):
            discord_id = await people.discord_id(self._db.reader, queue.player_id)
            stored = await people.languages(self._db.reader, discord_id or 0)
            return nearest(stored.chosen or stored.app)
        if isinstance(queue, BulletinQueue):
            return await self.server_language(queue.server_id)
        return nearest(await people.session_language(self._db.reader, queue.session_id))

    async def of_server(self, server_id: int) -> ServerSettings:
        return await people.server_settings(self._db.reader, server_id)

    async def update_server(self, server_id: int, **fields: Any) -> ServerSettings:
        """Change a server's settings. Sessions that are already open keep what they began with."""
        async with self._db.transaction() as db:
            chosen = await people.server_settings(db, server_id)
            _set(chosen, fields)
            await people.save_server_settings(db, server_id, chosen)
        return chosen


def _set(record: BaseModel, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(record, name, value)
