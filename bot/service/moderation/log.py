"""A server's log of what its moderators did. A change to a session writes its own entries."""

from bot.model.moderation import Intervention
from bot.store.queries import moderation
from bot.store.sqlite.database import Database


class ModerationLog:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, server_id: int) -> list[Intervention]:
        return await moderation.log(self._db.history_reader, server_id)

    async def record(self, server_id: int, entry: Intervention) -> None:
        async with self._db.transaction() as db:
            await moderation.record(db, server_id, entry)
