"""The outbox, as the courier sees it."""

import logging
from contextlib import suppress

from bot.service import clocks, play
from bot.service.desk import Desk
from bot.service.sitting import UNTOLD_STEPS, Sitting
from bot.service.timers import Clock
from bot.store import outbox, people, sessions
from bot.store.database import Database
from bot.store.posts import Attempt, Parcel, Post
from games.model import Refusal

log = logging.getLogger(__name__)

STALE = 300
LONGEST_BACKLOG = 3
"""More boards than this, held up for more than `STALE` seconds, go out as one."""
MOST_NOTES = 8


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

    async def followed(self, parcel: Parcel) -> bool:
        """Something more than a status waits behind it."""
        return any(p.post.kind != "status" for p in (await outbox.waiting(self._db.reader, parcel.lane))[1:])

    async def note_attempt(self, parcel: Parcel, attempt: Attempt | None) -> None:
        """Call this before sending, so that a crash leaves word of what may have arrived."""
        await self._db.write(outbox.note_attempt, parcel.id, attempt)

    async def fold(self, parcel: Parcel) -> bool:
        """If a long backlog begins with `parcel`, tell all of it in the post that has its last board."""
        if self._now() - parcel.created_at < STALE:
            return False
        async with self._db.transaction() as db:
            parcels = [p for p in await outbox.waiting(db, parcel.lane) if p.post.kind != "status"]
            boards = [p for p in parcels if p.post.kind in ("turn", "over")]
            if len(boards) <= LONGEST_BACKLOG:
                return False
            *earlier, last = (p for p in parcels if p.id <= boards[-1].id)
            for folded in earlier:
                await outbox.remove(db, folded.id)
            post = _merged([p.post for p in (*earlier, last)])
            await outbox.rewrite(db, last._replace(created_at=parcel.created_at, post=post))
        log.info("Game %d had %d boards waiting, which go out as one", parcel.lane, len(boards))
        return True

    async def step_aside(self, parcel: Parcel) -> bool:
        """Queue a status that cannot be delivered behind the posts that it holds up, if there are any."""
        if not await self.followed(parcel):
            return False
        await self.refresh_status(parcel.lane)
        return True

    async def refresh_status(self, game_id: int) -> None:
        async with self._db.transaction() as db:
            if await outbox.first(db, game_id):
                await outbox.add(db, game_id, self._now(), [(game_id, Post(kind="status"))])

    async def lost_channel(self, server_id: int, channel_id: int) -> None:
        """Give each game that was played there a post, since one that cannot be sent stops its clocks."""
        for game_id in await sessions.open_around(self._db.reader, server_id, channel_id):
            with suppress(Refusal):
                await self._desk.change(game_id, play.show_board)

    async def delivered(self, parcel: Parcel) -> None:
        late = parcel.lane > 0 and self._now() - parcel.created_at > clocks.LATE_POST
        if late:
            # The time it was stuck is only known while it is still in the outbox.
            await self._desk.change(parcel.lane, _restart_clocks)
        await self._db.write(outbox.remove, parcel.id)

    async def redirect(self, parcel: Parcel) -> None:
        """A direct message was refused, so it goes to its game's channel instead."""
        async with self._db.transaction() as db:
            await outbox.remove(db, parcel.id)
            if parcel.game_id:
                await outbox.add(db, parcel.game_id, self._now(), [(parcel.game_id, parcel.post)])
        if parcel.game_id:
            self._desk.on_post(parcel.game_id)


def _merged(posts: list[Post]) -> Post:
    last = posts[-1]
    buttons = [] if last.kind == "over" else [button for post in posts for button in post.buttons]
    merged = {
        "told": [step for post in posts for step in post.told][-UNTOLD_STEPS:],
        "notes": [note for post in posts for note in post.notes][-MOST_NOTES:],
        "buttons": list(dict.fromkeys(buttons)),
        "announces": [decision for post in posts for decision in post.announces],
        "pings": sorted({decision for post in posts for decision in post.pings}),
    }
    return last.model_copy(update=merged)


def _restart_clocks(sitting: Sitting) -> None:
    sitting.session.unposted_since = None
