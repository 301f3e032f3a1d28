"""Delivers one post: where it goes, and what becomes of it when Discord says no."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.client import HoldShort
from bot.errors import NoSuchSession, StoreError, report
from bot.model.posts import BulletinQueue, ChannelQueue, DirectQueue, Post, Queue, QueuedPost, ShownPost
from bot.model.session import Session
from bot.referee.view import SessionView
from bot.runtime.pacing import Pacer
from cogs.delivery import access, bulletins, refreshing, threads
from cogs.delivery.access import Unreachable
from cogs.delivery.status_edits import StatusEdits
from cogs.delivery.transport import StandIn, Transport
from cogs.messages import game_over, news, status, turn, turn_list
from cogs.messages.turn import Outgoing
from cogs.ui import errors
from cogs.ui.controls import Message
from games import language
from games.language import tr
from games.model import Refusal
from games.time_units import DAY

log = logging.getLogger(__name__)

FINISHED_WAIT = 7 * DAY
"""How long the last posts of a finished game wait for the bot to be let back in."""
OPENED_PER_SECOND = 1
"""Direct conversations. Discord refuses a bot that opens them fast."""
DIGESTS_PER_SECOND = 5
"""Most digests fall due at the same moment, and must leave room for boards."""
EXPLANATION_WAIT = 2
_UNKNOWN_CHANNEL = 10003


class Dispatcher:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._service = bot.service
        self._outbox = bot.service.outbox
        self._sessions = bot.service.sessions
        self._transport = Transport(bot)
        self._bulletins = bulletins.BulletinSender(bot, self._transport)
        self.forget = self._transport.forget
        self.status_edits = StatusEdits(bot)
        self._openings = Pacer(OPENED_PER_SECOND)
        self._digests = Pacer(DIGESTS_PER_SECOND)
        self._woken: dict[Queue, asyncio.Future[None]] = {}

    def is_swamped(self) -> bool:
        return self._transport.is_swamped()

    def post_queued(self, queue: Queue) -> None:
        """Wake a queue that is waiting for an edit of its status."""
        if woken := self._woken.pop(queue, None):
            woken.set_result(None)

    async def deliver(self, queued: QueuedPost, *, desperate: bool) -> None:
        """Deal with a queue's first post. `desperate` is for one that has failed again and again."""
        queue = queued.queue
        language.use(await self._service.preferences.queue_language(queue))
        with suppress(NoSuchSession):
            if isinstance(queue, DirectQueue):
                await self._to_user(queued, queue, desperate)
            elif isinstance(queue, BulletinQueue):
                await self._bulletins.deliver(queued, queue, desperate=desperate)
            elif queued.post.kind == "status":
                await self._update_status(queued, await self._sessions.get(queue.session_id))
            elif queued.post.kind == "hold":
                await self._release(queued, await self._sessions.get(queue.session_id))
            elif queued.post.kind == "refresh":
                await refreshing.refresh(self._bot, self._transport, queue)
            else:
                await self._to_channel(queued, await self._sessions.view(queue.session_id), desperate)
                return
        await self._outbox.delivered(queued)

    async def explain(self, why: Unreachable) -> None:
        """Record a deleted channel, and say on a session's status message why its thread has gone quiet."""
        session = why.session
        if why.cause == "deleted":
            with suppress(Refusal, StoreError):
                await self._outbox.mark_deleted(session)
        if session.home_id == session.channel_id or session.started_at is None or why.cause == "absent":
            return
        panel = status.status(session)
        if session.status != "over":
            panel.text += f"\n⚠️ {why}"
        with suppress(StoreError):
            await self._outbox.refresh_status(session.id)
            await asyncio.wait([self.status_edits.start(session, panel)], timeout=EXPLANATION_WAIT)

    async def _release(self, hold: QueuedPost, session: Session) -> None:
        """Let a hold go, or raise `Unreachable` if the session's channel still cannot be played in."""
        if session.status == "over" or session.channel_id is None:
            return
        if access.is_absent(self._bot, session.server_id):
            raise Unreachable(session, "absent")
        await self._bot.pacer.wait()
        try:
            channel = await self._bot.fetch_channel(session.channel_id)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            raise Unreachable(session, access.cause_of(error)) from error
        # A bot that manages threads can post in a locked one, but its buttons are dead there.
        if access.is_locked(channel):
            raise Unreachable(session, "locked")
        assert not isinstance(channel, discord.abc.PrivateChannel)
        # A real post is a surer test of permissions than the cache is.
        if not access.may_post(channel.guild, channel) and not await self._outbox.followed(hold):
            raise Unreachable(session, "forbidden")
        await self._outbox.release(hold, session.id)

    async def _to_channel(self, queued: QueuedPost, view: SessionView, desperate: bool) -> None:
        """Send a post and take it out of the outbox, unless it is folded into a later one instead."""
        session, shown = view.session, None
        try:
            channel = self._channel(await self._destination(session), session)
            if not (message_id := await self._transport.find(channel, queued)):
                if await self._outbox.fold(queued):
                    return
                outgoing, stand_in = await self._write(view, queued.post)
                if outgoing:
                    message_id = await self._transport.send(
                        channel, queued, outgoing, stand_in, desperate=desperate
                    )
            if message_id and queued.post.kind == "over" and session.progress.ranks:
                await self._sessions.set_result_message(session.id, message_id)
            if message_id and queued.post.kind == "over":
                await refreshing.refresh(self._bot, self._transport, ChannelQueue(session.id))
            if message_id and session.format.shows_play:
                shown = ShownPost(channel.id, message_id, queued.post)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            if not await self._give_up(queued, session, error):
                raise Unreachable(session, access.cause_of(error)) from error
            log.warning("A post of game %d is dropped: %s", session.id, error)
        await self._outbox.delivered(queued, shown)

    async def _give_up(self, queued: QueuedPost, session: Session, error: discord.HTTPException) -> bool:
        if session.status == "over" and (
            isinstance(error, discord.NotFound) or self._service.now() - queued.created_at > FINISHED_WAIT
        ):
            return True
        # A queue's last post is kept even so, because that is what stops the clocks.
        return errors.invalid(error) and await self._outbox.followed(queued)

    async def _to_user(self, queued: QueuedPost, queue: DirectQueue, desperate: bool) -> None:
        discord_id = await self._outbox.addressee(queue)
        if discord_id is None:
            return
        stand_in = None
        if queued.post.bulletin:
            outgoing = await bulletins.write(self._bot, 0, queued.post.bulletin)
        elif queued.session_id is None:
            await self._digests.wait()
            outgoing = await self._digest(discord_id)
        else:
            outgoing, stand_in = await self._write(await self._sessions.view(queued.session_id), queued.post)
        if outgoing is None:
            return
        stored = await self._outbox.direct_channel(queue)
        try:
            channel = self._bot.get_partial_messageable(stored or await self._open_direct(queue, discord_id))
            if not await self._transport.find(channel, queued):
                await self._transport.send(channel, queued, outgoing, stand_in, desperate=desperate)
            if queued.post.kind == "digest":
                await self._service.news.forget_until(queue.player_id, queued.created_at)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            if stored and error.code == _UNKNOWN_CHANNEL:
                # The database may have been another bot's. The next attempt opens a new conversation.
                await self._outbox.save_direct_channel(queue, None)
                raise
            if queued.session_id:
                await self._outbox.redirect(queued, queued.session_id)
            elif not queued.post.bulletin:
                await self._service.digests.fall_back(discord_id)

    async def _open_direct(self, queue: DirectQueue, discord_id: int) -> int:
        await self._openings.wait()
        await self._bot.pacer.wait()
        channel = await self._bot.create_dm(discord.Object(discord_id))
        await self._outbox.save_direct_channel(queue, channel.id)
        return channel.id

    async def _write(self, view: SessionView, post: Post) -> tuple[Outgoing | None, StandIn | None]:
        """Return the message for a post, and what can be sent if that cannot."""
        stand_in = partial(turn.stand_in, view, post)
        outcome = await self._service.replays.outcome(view.session) if post.kind == "over" else None
        try:
            if outgoing := turn.compose(view, post, outcome):
                news.add_pings(outgoing, view.session, post)
        except Exception as error:
            return stand_in(
                tr("error {error}", error=report(error, f"writing a post of game {view.session.id}"))
            ), None
        return outgoing, stand_in

    async def _destination(self, session: Session) -> int | None:
        """Return the channel for a session's posts. One that started by itself has its thread opened now."""
        if session.channel_id or session.started_at is None:
            return session.where
        home = self._bot.get_channel(session.home_id or 0)
        if isinstance(home, discord.ForumChannel):
            await self._bot.pacer.wait()
            post_id, message_id = await threads.open_forum_post(home, session, status.status(session).text)
            await self._sessions.set_forum_post(session.id, post_id, message_id)
            return post_id
        if home and not isinstance(home, discord.TextChannel) and await self._play_at_home(session):
            return home.id
        try:
            channel_id = await self._open_thread(session)
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_MESSAGE:
                session.message_id = None
                channel_id = await self._open_thread(session)
            elif errors.refused(error) and session.progress.threadable and await self._play_at_home(session):
                return session.home_id
            else:
                raise
        await self._sessions.set_channel(session.id, channel_id)
        return channel_id

    async def _play_at_home(self, session: Session) -> bool:
        """Have a session play in the channel of its lobby; return False if another is playing there."""
        assert session.home_id is not None
        try:
            await self._sessions.set_channel(session.id, session.home_id)
        except Refusal:
            return False
        return True

    async def _open_thread(self, session: Session) -> int:
        if session.message_id is None:
            assert session.home_id is not None
            home = self._channel(session.home_id, session)
            await self._bot.pacer.wait()
            session.message_id = (await home.send(status.status(session).text)).id
            await self._sessions.set_message(session.id, session.message_id)
        return await threads.open_thread(self._bot, session)

    async def _digest(self, discord_id: int) -> Outgoing | None:
        try:
            sessions = await self._service.digests.sessions(discord_id)
            finder = self._service.finder
            off_turn = await finder.off_turn(await finder.of_user(discord_id), discord_id)
            panel = turn_list.digest(
                sessions,
                off_turn,
                await self._service.news.of_user(discord_id),
                discord_id,
                self._service.now(),
            )
        except Exception as error:
            error_id = report(error, "writing a digest")
            panel = Message(
                tr(
                    "Your digest could not be written (error {error}). `/turns` shows what waits.",
                    error=error_id,
                )
            )
        return Outgoing(panel) if panel else None

    async def _update_status(self, queued: QueuedPost, session: Session) -> None:
        """Write the status message again. It is a courtesy, so it never holds a session up."""
        try:
            if session.message_id and await self._outbox.step_aside(queued, session.id):
                return
            if session.progress.void:
                await self._strike_result(session)
            panel = status.status(session)
            edit = self.status_edits.start(session, panel)
            if session.message_id and await self._overtaken(edit, queued, session):
                return
            if not await edit:
                channel = self._channel(session.home_id, session)
                message_id = await self._transport.find(channel, queued) or await self._transport.send(
                    channel, queued, Outgoing(panel)
                )
                await self._sessions.set_message(session.id, message_id)
        except errors.TRANSPORT as error:
            if not errors.refused(error) and not await self._outbox.step_aside(queued, session.id):
                raise
        except (StoreError, NoSuchSession):
            raise
        except Exception as error:
            report(error, f"writing the status of game {session.id}")

    async def _strike_result(self, session: Session) -> None:
        """Take the winner and the ratings out of a voided session's last message, if it is still there."""
        if message_id := session.progress.result_message_id:
            message = self._channel(session.channel_id, session).get_partial_message(message_id)
            await self._bot.pacer.wait()
            with suppress(discord.NotFound, discord.Forbidden):
                await message.edit(content=game_over.voided(), attachments=[])

    async def _overtaken(self, edit: asyncio.Task[bool], queued: QueuedPost, session: Session) -> bool:
        """Wait for an edit; return True at once if a message comes to wait behind it."""
        try:
            while not edit.done():
                woken = self._woken[queued.queue] = asyncio.get_running_loop().create_future()
                if await self._outbox.step_aside(queued, session.id):
                    return True
                await asyncio.wait([edit, woken], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._woken.pop(queued.queue, None)
        return False

    def _channel(self, channel_id: int | None, session: Session) -> discord.PartialMessageable:
        # Archived threads are not in the cache, but can be posted to by id.
        assert channel_id is not None
        return self._bot.get_partial_messageable(channel_id, guild_id=session.server_id)
