"""Delivers one parcel: where it goes, and what becomes of it when Discord says no."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.client import HoldShort
from bot.service import lobby
from bot.service.desk import NoSuchGame
from bot.service.glance import Glance
from bot.store.file import StoreError
from bot.store.posts import Parcel
from bot.store.records import Session
from cogs import components, faults, lobby_message, posts
from cogs.controls import Panel
from cogs.posts import Letter
from cogs.sending import Sender, StandIn
from cogs.slow import turns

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
        elif error.code in faults.CLOSED_THREAD:
            cause = f"I cannot post in {where} until a moderator unlocks it."
        else:
            cause = f"I cannot post in {where} until a server manager allows it."
        super().__init__(f"{cause} The clocks are stopped. Type `/game move` where you want to play on.")


class Delivery:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._service = bot.service
        self._mail = bot.service.mail
        self._sender = Sender(bot)
        self.forget = self._sender.forget

    async def deliver(self, parcel: Parcel, *, desperate: bool) -> None:
        """Deal with the first parcel of a lane. `desperate` is for one that has failed again and again."""
        with suppress(NoSuchGame):
            if parcel.lane < 0:
                await self._to_person(parcel, desperate)
            elif parcel.post.kind == "status":
                await self._update_status(parcel, await self._service.desk.session(parcel.lane))
            elif not await self._to_table(parcel, await self._service.desk.glance(parcel.lane), desperate):
                return
        await self._mail.delivered(parcel)

    async def tell_home(self, why: Unreachable) -> None:
        """Say on a game's status message why its thread has gone quiet."""
        session = why.session
        if session.home_id == session.channel_id:
            return
        panel = lobby_message.status(session)
        if session.status != "over":
            panel.text += f"\n⚠️ {why}"
        with suppress(*faults.TRANSPORT, StoreError):
            await self._mail.refresh_status(session.id)
            await self._edit_status(session, panel)

    async def _to_table(self, parcel: Parcel, glance: Glance, desperate: bool) -> bool:
        """False if the parcel was folded into a later one."""
        session = glance.session
        channel = self._channel(session.channel_id, session)
        try:
            if await self._sender.find(channel, parcel):
                return True
            if await self._mail.fold(parcel):
                return False
            letter, stand_in = _write(glance, parcel)
            if letter:
                await self._sender.send(channel, parcel, letter, stand_in, desperate=desperate)
        except discord.HTTPException as error:
            if not faults.refused(error):
                raise
            if not await self._give_up(parcel, session, error):
                raise Unreachable(session, error) from error
            log.warning("A post of game %d is dropped: %s", session.id, error)
        return True

    async def _give_up(self, parcel: Parcel, session: Session, error: discord.HTTPException) -> bool:
        if session.status == "over" and (
            isinstance(error, discord.NotFound) or self._service.now() - parcel.created_at > FINISHED_WAIT
        ):
            return True
        # A lane's last post is kept even so, because that is what stops the clocks.
        return faults.invalid(error) and await self._mail.followed(parcel)

    async def _to_person(self, parcel: Parcel, desperate: bool) -> None:
        service, discord_id = self._service, await self._mail.addressee(parcel)
        if discord_id is None:
            return
        stand_in = None
        if parcel.game_id is None:
            letter = await self._digest(discord_id)
        else:
            letter, stand_in = _write(await service.desk.glance(parcel.game_id), parcel)
        if letter is None:
            return
        try:
            await self._sender.pace()
            channel = await self._bot.create_dm(discord.Object(discord_id))
            if not await self._sender.find(channel, parcel):
                await self._sender.send(channel, parcel, letter, stand_in, desperate=desperate)
        except discord.HTTPException as error:
            if not faults.refused(error):
                raise
            await (self._mail.redirect(parcel) if parcel.game_id else service.digests.fall_back(discord_id))

    async def _digest(self, discord_id: int) -> Letter | None:
        try:
            panel = await turns.digest(self._service, discord_id)
        except Exception as error:
            error_id = faults.report(error, "writing a digest")
            panel = Panel(f"Your digest could not be written (error {error_id}). `/turns` shows what waits.")
        return Letter(panel) if panel else None

    async def _update_status(self, parcel: Parcel, session: Session) -> None:
        """The status message is a courtesy, so a game is never held up for it."""
        try:
            panel = lobby_message.status(session)
            if not await self._edit_status(session, panel):
                channel = self._channel(session.home_id, session)
                message_id = await self._sender.find(channel, parcel) or await self._sender.send(
                    channel, parcel, Letter(panel)
                )
                await self._service.desk.change(session.id, lobby.remember_message, message_id)
        except faults.TRANSPORT as error:
            if not faults.refused(error) and not await self._mail.step_aside(parcel):
                raise
        except (StoreError, NoSuchGame):
            raise
        except Exception as error:
            faults.report(error, f"writing the status of game {session.id}")

    async def _edit_status(self, session: Session, panel: Panel) -> bool:
        """False if a new message is needed: there is none, or a lobby's controls are out of reach."""
        if session.message_id is None:
            return False
        message = self._channel(session.home_id, session).get_partial_message(session.message_id)
        await self._sender.pace()
        try:
            await message.edit(content=panel.text, view=components.draw(panel.controls, session.id))
        except discord.HTTPException as error:
            if error.code not in (faults.UNKNOWN_MESSAGE, *faults.CLOSED_THREAD, _TOO_MANY_EDITS):
                raise
            return session.status != "lobby"
        return True

    def _channel(self, channel_id: int | None, session: Session) -> discord.PartialMessageable:
        # Archived threads are not in the cache, but can be posted to by id.
        assert channel_id is not None
        return self._bot.get_partial_messageable(channel_id, guild_id=session.server_id)


def _write(glance: Glance, parcel: Parcel) -> tuple[Letter | None, StandIn | None]:
    """The letter, and what can be sent if that cannot."""
    stand_in = partial(posts.stand_in, glance, parcel.post)
    try:
        return posts.compose(glance, parcel.post), stand_in
    except Exception as error:
        return stand_in(f"error {faults.report(error, f'writing a post of game {parcel.game_id}')}"), None
