"""The "session ended" event: a timer, written in the transaction that ends a session for any cause."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.errors import UnreadableSession
from bot.model.session import Session
from bot.store.queries import sessions, timers
from bot.store.sqlite.database import Connection, Database

Subscriber = Callable[[Connection, Session], Awaitable[None]]
"""Holds the one writer, so it awaits nothing but its connection. It sets a timer for anything slow."""


class SessionEnded:
    def __init__(self, db: Database, subscribers: Sequence[Subscriber]) -> None:
        self._db = db
        self._subscribers = subscribers

    async def publish(self, session_id: int) -> None:
        """Run each subscriber exactly once for a session, however often this is called."""
        async with self._db.transaction() as db:
            if not await timers.is_set(db, "ended", session_id):
                return
            await timers.put(db, "ended", session_id, None)
            with suppress(UnreadableSession):
                if found := await sessions.load(db, session_id):
                    for subscriber in self._subscribers:
                        await subscriber(db, found[0])
