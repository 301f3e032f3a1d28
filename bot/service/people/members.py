"""Keeps leaderboards in step with who is in a server, and under what name, without the Members intent."""

import asyncio
from collections.abc import Collection

from bot.model.actors import User
from bot.model.session import Session
from bot.service.platform import Platform
from bot.store.queries import members
from bot.store.sqlite.database import Connection, Database
from games.time_units import HOUR

TRUSTED_FOR = HOUR
"""Seconds before a member is looked up again."""


class Members:
    def __init__(self, db: Database, platform: Platform) -> None:
        self._db = db
        self._platform = platform

    async def seen(self, server_id: int, user: User) -> None:
        """Note that a user is in a server now."""
        async with self._db.transaction() as db:
            await members.put(db, server_id, user.discord_id, user.name, self._platform.now())

    async def refresh(self, server_id: int, discord_ids: Collection[int]) -> bool:
        """Look up those who have not been lately; return whether anything was learnt."""
        now = self._platform.now()
        known = await members.checked_since(self._db.reader, server_id, discord_ids, now - TRUSTED_FOR)
        stale = [discord_id for discord_id in discord_ids if discord_id not in known]
        answers = await asyncio.gather(*(self._platform.look_up(server_id, id_) for id_ in stale))
        learnt = {id_: member for id_, member in zip(stale, answers, strict=True) if member}
        if learnt:
            async with self._db.transaction() as db:
                for discord_id, member in learnt.items():
                    await members.put(db, server_id, discord_id, member.name, now)
        return bool(learnt)


async def note_return(db: Connection, session: Session) -> None:
    """Forget what was known of a finished session's players, who may have come back or been renamed."""
    stayed = [seat.player_id for seat in session.seats if seat.player_id and seat.left != "gone"]
    await members.forget(db, session.server_id, stayed)
