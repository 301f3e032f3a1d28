"""Delivers one parcel: where it goes, and what becomes of it when Discord says no."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.client import HoldShort
from bot.model.posts import QueuedPost
from bot.model.session import Session
from bot.referee import lobby
from bot.referee.view import SessionView
from bot.service.running.runner import NoSuchSession
from bot.store.sqlite.file import StoreError
from cogs.commands.player import turns
from cogs.delivery.transport import StandIn, Transport
from cogs.messages import status, turn
from cogs.messages.turn import Letter
from cogs.ui import components, errors
from cogs.ui.controls import Message

log = logging.getLogger(__name__)

FINISHED_WAIT = 7 * 24 * 3600
"""How long the last posts of a finished game wait for the bot to be let back in."""
_TOO_MANY_EDITS = 30046


class Unreachable(Exception):
    """A game's channel takes no posts. The message is for its players."""

    def __init__(self, session: Session, error: discord.HTTPException) -> None:
        self.session, self.gone = session, isinstance(error, discord.NotFound)
        where = f"<#{session.channel_id}>"
        if self.gone:
            cause = "This game's thread or channel has been deleted."
        elif error.code in errors.CLOSED_THREAD:
            cause = f"I cannot post in {where} until a moderator unlocks it."
        else:
            cause = f"I cannot post in {where} until a server manager allows it."
        super().__init__(f"{cause} The clocks are stopped. Type `/game move` where you want to play on.")


class Dispatcher:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._service = bot.service
        self._outbox = bot.service.outbox
        self._sender = Transport(bot)
        self.forget = self._sender.forget

    async def deliver(self, queued: QueuedPost, *, desperate: bool) -> None:
        """Deal with the first parcel of a lane. `desperate` is for one that has failed again and again."""
        with suppress(NoSuchSession):
            if queued.queue < 0:
                await self._to_person(queued, desperate)
            elif queued.post.kind == "status":
                await self._update_status(queued, await self._service.runner.session(queued.queue))
            elif not await self._to_table(queued, await self._service.runner.view(queued.queue), desperate):
                return
        await self._outbox.delivered(queued)

    async def tell_home(self, why: Unreachable) -> None:
        """Say on a game's status message why its thread has gone quiet."""
        session = why.session
        if session.home_id == session.channel_id:
            return
        panel = status.status(session)
        if session.status != "over":
            panel.text += f"\n⚠️ {why}"
        with suppress(*errors.TRANSPORT, StoreError):
            await self._outbox.refresh_status(session.id)
            await self._edit_status(session, panel)

    async def _to_table(self, queued: QueuedPost, glance: SessionView, desperate: bool) -> bool:
        """False if the parcel was folded into a later one."""
        session = glance.session
        channel = self._channel(session.channel_id, session)
        try:
            if await self._sender.find(channel, queued):
                return True
            if await self._outbox.fold(queued):
                return False
            message_, stand_in = _write(glance, queued)
            if message_:
                await self._sender.send(channel, queued, message_, stand_in, desperate=desperate)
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
        # A lane's last post is kept even so, because that is what stops the clocks.
        return errors.invalid(error) and await self._outbox.followed(queued)

    async def _to_person(self, queued: QueuedPost, desperate: bool) -> None:
        service, discord_id = self._service, await self._outbox.addressee(queued)
        if discord_id is None:
            return
        stand_in = None
        if queued.session_id is None:
            message_ = await self._digest(discord_id)
        else:
            message_, stand_in = _write(await service.runner.view(queued.session_id), queued)
        if message_ is None:
            return
        try:
            await self._sender.pace()
            channel = await self._bot.create_dm(discord.Object(discord_id))
            if not await self._sender.find(channel, queued):
                await self._sender.send(channel, queued, message_, stand_in, desperate=desperate)
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            await (
                self._outbox.redirect(queued) if queued.session_id else service.digests.fall_back(discord_id)
            )

    async def _digest(self, discord_id: int) -> Letter | None:
        try:
            panel = await turns.digest(self._service, discord_id)
        except Exception as error:
            error_id = errors.report(error, "writing a digest")
            panel = Message(
                f"Your digest could not be written (error {error_id}). `/turns` shows what waits."
            )
        return Letter(panel) if panel else None

    async def _update_status(self, queued: QueuedPost, session: Session) -> None:
        """The status message is a courtesy, so a game is never held up for it."""
        try:
            panel = status.status(session)
            if not await self._edit_status(session, panel):
                channel = self._channel(session.home_id, session)
                message_id = await self._sender.find(channel, queued) or await self._sender.send(
                    channel, queued, Letter(panel)
                )
                await self._service.runner.change(session.id, lobby.remember_message, message_id)
        except errors.TRANSPORT as error:
            if not errors.refused(error) and not await self._outbox.step_aside(queued):
                raise
        except (StoreError, NoSuchSession):
            raise
        except Exception as error:
            errors.report(error, f"writing the status of game {session.id}")

    async def _edit_status(self, session: Session, panel: Message) -> bool:
        """False if a new message is needed: there is none, or a lobby's controls are out of reach."""
        if session.message_id is None:
            return False
        message = self._channel(session.home_id, session).get_partial_message(session.message_id)
        await self._sender.pace()
        try:
            await message.edit(content=panel.text, view=components.draw(panel.controls, session.id))
        except discord.HTTPException as error:
            if error.code not in (errors.UNKNOWN_MESSAGE, *errors.CLOSED_THREAD, _TOO_MANY_EDITS):
                raise
            return session.status != "lobby"
        return True

    def _channel(self, channel_id: int | None, session: Session) -> discord.PartialMessageable:
        # Archived threads are not in the cache, but can be posted to by id.
        assert channel_id is not None
        return self._bot.get_partial_messageable(channel_id, guild_id=session.server_id)


def _write(glance: SessionView, queued: QueuedPost) -> tuple[Letter | None, StandIn | None]:
    """The letter, and what can be sent if that cannot."""
    stand_in = partial(turn.stand_in, glance, queued.post)
    try:
        return turn.compose(glance, queued.post), stand_in
    except Exception as error:
        return stand_in(f"error {errors.report(error, f'writing a post of game {queued.session_id}')}"), None
