"""Bans users from a server's games, and lifts bans."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.errors import NoSuchSession, UnreadableSession
from bot.model.actors import User
from bot.model.moderation import Ban, Intervention
from bot.model.session import Session
from bot.referee import moderating
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import erasure, moderation, people, sessions, timers
from bot.store.sqlite.database import Database
from games.formatting import format_duration
from games.language import tr
from games.model import Refusal
from games.time_units import DAY

MOST_BANS = 200
SHORTEST, LONGEST = 60, 365 * DAY

Subscriber = Callable[[Ban, int], Awaitable[None]]
"""Is given the ban and its user's Discord id. After a crash it may be called again."""


class Bans:
    def __init__(self, db: Database, runner: Runner, timers: Timers, now: Now) -> None:
        self.subscribers: list[Subscriber] = []
        self._db = db
        self._runner = runner
        self._timers = timers
        self._now = now

    async def ban(self, server_id: int, actor: User, user: User, seconds: int | None) -> list[Session]:
        """Ban a user, with no `seconds` for good; return the sessions in which they keep their seat."""
        if user.discord_id == actor.discord_id:
            raise Refusal(tr("You cannot ban yourself."))
        if seconds is not None and not SHORTEST <= seconds <= LONGEST:
            raise Refusal(
                tr(
                    "A ban lasts from {least} to {most}. With no length it is for good.",
                    least=format_duration(SHORTEST),
                    most=format_duration(LONGEST),
                )
            )
        now = self._now()
        until = None if seconds is None else now + seconds
        async with self._db.transaction() as db:
            ban_id = await moderation.put_ban(db, server_id, user, actor, until)
            if len(await moderation.bans_in(db, server_id, now)) > MOST_BANS:
                raise Refusal(
                    tr(
                        "This server has {most} bans, the most that one may. `/moderate unban` lifts one.",
                        most=MOST_BANS,
                    )
                )
            await moderation.record(db, server_id, Intervention(now, "ban", actor, user, seconds=seconds))
            await timers.put(db, "ban", ban_id, now)
        try:
            await self.fall_due(ban_id)
        except Exception:
            self._timers.expect(now)
            raise
        return [
            session.seen_by(None)
            for session in await sessions.open_for(self._db.reader, user.discord_id)
            if session.server_id == server_id
            and moderating.is_spared(session, user.discord_id, actor.discord_id)
        ]

    async def unban(self, server_id: int, actor: User, ban_id: int) -> Ban:
        async with self._db.transaction() as db:
            ban = await moderation.ban(db, ban_id)
            if ban is None or ban.server_id != server_id:
                raise Refusal(tr("That ban is already over."))
            await moderation.remove_ban(db, ban_id)
            await timers.put(db, "ban", ban_id, None)
            await moderation.record(db, server_id, Intervention(self._now(), "unban", actor, ban.user))
        return ban

    async def on(self, server_id: int, discord_id: int) -> Ban | None:
        return await moderation.ban_on(self._db.reader, server_id, discord_id, self._now())

    async def in_server(self, server_id: int) -> Sequence[Ban]:
        return await moderation.bans_in(self._db.reader, server_id, self._now())

    async def fall_due(self, ban_id: int) -> None:
        """Take the seats of a user who has just been banned, or forget a ban that has run out."""
        ban = await moderation.ban(self._db.reader, ban_id)
        if ban and ban.user and not self._has_run_out(ban):
            await self._unseat(ban, ban.user.discord_id)
            for subscriber in self.subscribers:
                await subscriber(ban, ban.user.discord_id)
        async with self._db.transaction() as db:
            # It may have been lifted, or given again, in the meantime.
            ban = await moderation.ban(db, ban_id)
            if ban and not self._has_run_out(ban):
                await self._timers.put(db, "ban", ban_id, ban.until)
            else:
                await moderation.remove_ban(db, ban_id)
                await timers.put(db, "ban", ban_id, None)

    def _has_run_out(self, ban: Ban) -> bool:
        return ban.until is not None and ban.until <= self._now()

    async def _unseat(self, ban: Ban, discord_id: int) -> None:
        player_id = await people.find_player(self._db.reader, discord_id) or 0
        lobbies = await sessions.lobbies_in_server(self._db.reader, ban.server_id)
        organised = [lobby.id for lobby in lobbies if lobby.progress.organiser == lobby.mark(discord_id)]
        for session_id in sorted({*await erasure.open_sessions(self._db.reader, player_id), *organised}):
            with suppress(NoSuchSession, UnreadableSession):
                session = await self._runner.session(session_id)
                if session.server_id == ban.server_id and session.format.has_channel:
                    await self._runner.change(
                        session_id, moderating.unseat_banned, discord_id, ban.moderator_id
                    )
