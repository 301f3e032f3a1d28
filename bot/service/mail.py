"""The outbox, as the courier sees it."""

from bot.service import clocks
from bot.service.desk import Desk
from bot.service.sitting import Sitting
from bot.service.timers import Clock
from bot.store import outbox, people
from bot.store.database import Database
from bot.store.records import Parcel


class Mail:
    def __init__(self, db: Database, desk: Desk, now: Clock) -> None:
        self._db = db
        self._desk = desk
        self._now = now

    async def lanes(self) -> list[int]:
        return await outbox.lanes(self._db.reader)

    async def first(self, lane: int) -> Parcel | None:
        return await outbox.first(self._db.reader, lane)

    async def addressee(self, parcel: Parcel) -> int | None:
        """The Discord id of the person whose lane a direct message is in."""
        return await people.discord_id(self._db.reader, -parcel.lane)

    async def delivered(self, parcel: Parcel) -> None:
        late = parcel.lane > 0 and self._now() - parcel.created_at > clocks.LATE_POST
        if late:
            # The time it was stuck is only known while it is still in the outbox.
            await self._desk.change(parcel.lane, _restart_clocks)
        async with self._db.transaction() as db:
            await outbox.remove(db, parcel.id)

    async def redirect(self, parcel: Parcel) -> None:
        """A direct message was refused, so it goes to its game's channel instead."""
        async with self._db.transaction() as db:
            await outbox.remove(db, parcel.id)
            if parcel.game_id:
                await outbox.add(db, parcel.game_id, self._now(), [(parcel.game_id, parcel.post)])
        if parcel.game_id:
            self._desk.on_post(parcel.game_id)


def _restart_clocks(sitting: Sitting) -> None:
    sitting.session.unposted_since = None
