"""Reads a server's log of what its moderators did. Each operation writes its own entry."""

from bot.model.moderation import Intervention
from bot.store.queries import moderation
from bot.store.sqlite.database import Database


class ModerationLog:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, server_id: int) -> list[Intervention]:
        return await moderation.log(self._db.history_reader, server_id)
