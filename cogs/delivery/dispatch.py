"""Delivers one post: where it goes, and what becomes of it when Discord says no."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.client import HoldShort
from bot.errors import NoSuchSession, StoreError, report
from bot.model.posts import BulletinQueue, DirectQueue, Post, QueuedPost
from bot.model.session import Session
from bot.referee.view import SessionView
from cogs.delivery import bulletins, threads
from cogs.delivery.transport import StandIn, Transport
from cogs.messages import status, turn, turn_list
from cogs.messages.turn import Outgoing
from cogs.ui import components, errors
from cogs.ui.controls import Message

log = logging.getLogger(__name__)

FINISHED_WAIT = 7 * 24 * 3600
"""How long the last posts of a finished game wait for the bot to be let back in."""


class Unreachable(Exception):
    """A session's channel takes no posts. The message is for its players."""

    def __init__(self, session: Session, error: discord.HTTPException) -> None:
        self.session, self.gone = session, isinstance(error, discord.NotFound)
        locked = error.code in errors.CLOSED_THREAD
        self.situation = (session.channel_id, session.status, self.gone, locked)
        """When this changes, the players need telling again."""
        where = f"<#{session.channel_id or session.home_id}>"
        if self.gone:
            cause = "This game's thread or channel has been deleted."
        elif locked:
            cause = f"I cannot post in {where} until a moderator unlocks it."
        else:
            cause = f"I cannot post in {where} until a server manager allows it."
        super().__init__(f"{cause} The clocks are stopped. Type `/game move` where you want to play on.")


class Dispatcher:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._service = bot.service
        self._outbox = bot.service.outbox
        self._sessions = bot.service.sessions
        self._transport = Transport(bot)
        self._bulletins = bulletins.BulletinSender(bot, self._transport)
        self.forget = self._transport.forget

    async def deliver(self, queued: QueuedPost, *, desperate: bool) -> None:
        """Deal with a queue's first post. `desperate` is for one that has failed again and again."""
        queue = queued.queue
        with suppress(NoSuchSession):
            if isinstance(queue, DirectQueue):
                await self._to_user(queued, queue, desperate)
            elif isinstance(queue, BulletinQueue):
                await self._bulletins.deliver(queued, queue, desperate=desperate)
            elif queued.post.kind == "status":
                await self._update_status(queued, await self._sessions.get(queue.session_id))
            elif not await self._to_channel(queued, await self._sessions.view(queue.session_id), desperate):
                return
        await self._outbox.delivered(queued)

    async def explain_on_status(self, why: Unreachable) -> None:
        """Say on a session's status message why its thread has gone quiet."""
        session = why.session
        if session.home_id == session.channel_id:
            return
        panel = status.status(session)
        if session.status != "over":
            panel.text += f"\n⚠️ {why}"
        with suppress(*errors.TRANSPORT, StoreError):
            await self._outbox.refresh_status(session.id)
            await self._edit_status(session, panel)

    async def _to_channel(self, queued: QueuedPost, view: SessionView, desperate: bool) -> bool:
        """Send a post; return False if it was folded into a later one instead."""
        session = view.session
        try:
            channel = self._channel(session.channel_id or await self._open_thread(session), session)
            if await self._transport.find(channel, queued):
                return True
            if await self._outbox.fold(queued):
                return False
            outgoing, stand_in = await self._write(view, queued.post)
            if outgoing:
                await self._transport.send(channel, queued, outgoing, stand_in, desperate=desperate)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            if not await self._give_up(queued, session, error):
                raise Unreachable(session, error) from error
            log.warning("A post of game %d is dropped: %s", session.id, error)
        return True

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
            outgoing = await self._digest(discord_id)
        else:
            outgoing, stand_in = await self._write(await self._sessions.view(queued.session_id), queued.post)
        if outgoing is None:
            return
        try:
            await self._transport.pace()
            channel = await self._bot.create_dm(discord.Object(discord_id))
            if not await self._transport.find(channel, queued):
                await self._transport.send(channel, queued, outgoing, stand_in, desperate=desperate)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            if queued.session_id:
                await self._outbox.redirect(queued, queued.session_id)
            elif not queued.post.bulletin:
                await self._service.digests.fall_back(discord_id)

    async def _write(self, view: SessionView, post: Post) -> tuple[Outgoing | None, StandIn | None]:
        """Return the message for a post, and what can be sent if that cannot."""
        stand_in = partial(turn.stand_in, view, post)
        outcome = await self._service.replays.outcome(view.session) if post.kind == "over" else None
        try:
            return turn.compose(view, post, outcome), stand_in
        except Exception as error:
            return stand_in(f"error {report(error, f'writing a post of game {view.session.id}')}"), None

    async def _open_thread(self, session: Session) -> int:
        """Give a session that has no host its channel."""
        await self._transport.pace()
        if session.message_id is None:
            assert session.home_id is not None
            home = self._channel(session.home_id, session)
            session.message_id = (await home.send(status.status(session).text)).id
            await self._sessions.set_message(session.id, session.message_id)
        thread_id = await threads.open_thread(self._bot, session)
        await self._sessions.set_channel(session.id, thread_id)
        return thread_id

    async def _digest(self, discord_id: int) -> Outgoing | None:
        try:
            sessions = await self._service.digests.sessions(discord_id)
            panel = turn_list.digest(sessions, discord_id, self._service.now())
        except Exception as error:
            error_id = report(error, "writing a digest")
            panel = Message(
                f"Your digest could not be written (error {error_id}). `/turns` shows what waits."
            )
        return Outgoing(panel) if panel else None

    async def _update_status(self, queued: QueuedPost, session: Session) -> None:
        """Write the status message again. It is a courtesy, so it never holds a session up."""
        try:
            panel = status.status(session)
            if not await self._edit_status(session, panel):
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

    async def _edit_status(self, session: Session, panel: Message) -> bool:
        """Edit the status; return False if there is none, or a lobby's controls are out of reach."""
        if session.message_id is None:
            return False
        message = self._channel(session.home_id, session).get_partial_message(session.message_id)
        await self._transport.pace()
        try:
            await message.edit(content=panel.text, view=components.draw(panel.controls, session.id))
        except discord.HTTPException as error:
            if error.code not in errors.CANNOT_EDIT:
                raise
            return session.status != "lobby"
        return True

    def _channel(self, channel_id: int | None, session: Session) -> discord.PartialMessageable:
        # Archived threads are not in the cache, but can be posted to by id.
        assert channel_id is not None
        return self._bot.get_partial_messageable(channel_id, guild_id=session.server_id)
