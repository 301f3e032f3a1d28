"""Queues posts that belong to no session, and remembers the messages that are kept current."""

from functools import partial

from bot.model.posts import Bulletin, BulletinQueue, DirectQueue, Post
from bot.service.platform import Platform
from bot.store.queries import kept_messages, outbox, people
from bot.store.sqlite.database import Connection, Database


class Bulletins:
    def __init__(self, db: Database, platform: Platform) -> None:
        self._db = db
        self._platform = platform

    async def post(self, db: Connection, queue: BulletinQueue | DirectQueue, bulletin: Bulletin) -> None:
        """Queue a bulletin in the caller's transaction."""
        if isinstance(queue, BulletinQueue):
            await people.add_server(db, queue.server_id)
        await outbox.add(db, None, self._platform.now(), [(queue, Post(kind="bulletin", bulletin=bulletin))])
        self._db.after_commit(partial(self._platform.post_queued, queue))

    async def post_to_feed(self, db: Connection, server_id: int, bulletin: Bulletin) -> None:
        """Queue a bulletin for a server's feed, if it has one."""
        if feed := (await people.server_settings(db, server_id)).feed:
            await self.post(db, BulletinQueue(server_id, feed), bulletin)

    async def kept(self, server_id: int, key: str) -> tuple[int, int] | None:
        """Return the ids of the channel and the message that a key has."""
        return await kept_messages.get(self._db.reader, server_id, key)

    async def keep(self, queue: BulletinQueue, key: str, message_id: int | None) -> None:
        async with self._db.transaction() as db:
            if message_id is None:
                await kept_messages.remove(db, queue.server_id, key)
            else:
                await kept_messages.put(db, queue.server_id, key, queue.channel_id, message_id)
