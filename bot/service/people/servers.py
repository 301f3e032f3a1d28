"""Forgets a server that has removed the bot, unless it is invited back in time."""

from bot.service.people.privacy import SESSIONS_AT_ONCE, Privacy
from bot.service.platform import Platform
from bot.service.scheduling.timers import Timers
from bot.store.queries import erasure, timers
from bot.store.sqlite.database import Database
from games.time_units import DAY

SERVER_GRACE = 30 * DAY


class Servers:
    def __init__(self, db: Database, privacy: Privacy, timers: Timers, platform: Platform) -> None:
        self._db = db
        self._privacy = privacy
        self._timers = timers
        self._platform = platform

    async def left_server(self, server_id: int) -> None:
        await self._set_timer(server_id, self._platform.now() + SERVER_GRACE)

    async def joined_server(self, server_id: int) -> None:
        if await timers.is_set(self._db.reader, "server", server_id):
            await self._set_timer(server_id, None)

    async def check_servers(self) -> None:
        """Notice the servers that removed the bot while it was down."""
        for server_id in await erasure.servers_without_timer(self._db.reader, "server"):
            if self._platform.is_in_server(server_id) is False:
                await self.left_server(server_id)

    async def forget_server(self, server_id: int) -> None:
        member = self._platform.is_in_server(server_id)
        if member is not False:
            # Just after start-up it is not yet known whether the bot has been invited back.
            await self._set_timer(server_id, None if member else self._platform.now() + 600)
            return
        more = True
        while more:
            async with self._db.transaction() as db:
                more = await erasure.erase_finished_sessions(db, server_id, SESSIONS_AT_ONCE)
        async with self._db.transaction() as db:
            await erasure.erase_server(db, server_id)
        await self._privacy.scrub("server", server_id)

    async def _set_timer(self, server_id: int, due: float | None) -> None:
        async with self._db.transaction() as db:
            await self._timers.put(db, "server", server_id, due)
