"""Writes and delivers the posts that belong to no session."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.client import HoldShort
from bot.errors import StoreError, report
from bot.model.posts import Bulletin, BulletinQueue, QueuedPost
from cogs.delivery.transport import Transport
from cogs.messages.turn import Outgoing
from cogs.ui import components, errors

log = logging.getLogger(__name__)

Writer = Callable[..., Awaitable[Outgoing | None]]
W = TypeVar("W", bound=Writer)

WRITERS: dict[str, Writer] = {}


def writer(topic: str) -> Callable[[W], W]:
    """Register a function of the bot, the server's id (0 in a direct message) and a bulletin's arguments.

    It returns None if there is nothing to say any more, which deletes a kept message.
    """

    def register(function: W) -> W:
        WRITERS[topic] = function
        return function

    return register


async def write(bot: HoldShort, server_id: int, bulletin: Bulletin) -> Outgoing | None:
    """Return a bulletin's message. One that cannot be written is logged, and holds up no other."""
    try:
        return await WRITERS[bulletin.topic](bot, server_id, **bulletin.arguments)
    except (StoreError, *errors.DISCORD_DOWN):
        raise
    except Exception as error:
        report(error, f"writing the {bulletin.topic} bulletin")
        return None


class BulletinSender:
    def __init__(self, bot: HoldShort, transport: Transport) -> None:
        self._bot = bot
        self._bulletins = bot.service.bulletins
        self._transport = transport

    async def deliver(self, queued: QueuedPost, queue: BulletinQueue, *, desperate: bool) -> None:
        """Send or edit a bulletin's message. One that Discord refuses is dropped, since no clock waits."""
        if (bulletin := queued.post.bulletin) is None:
            return
        try:
            message_id = await self._transport.find(self._channel(queue), queued) or await self._send(
                queued, queue, bulletin, desperate
            )
        except discord.HTTPException as error:
            if not errors.refused(error):
                raise
            log.warning("The %s bulletin in %s is dropped: %s", bulletin.topic, queue, error)
            return
        if bulletin.key:
            await self._bulletins.keep(queue, bulletin.key, message_id)

    async def _send(
        self, queued: QueuedPost, queue: BulletinQueue, bulletin: Bulletin, desperate: bool
    ) -> int | None:
        outgoing = await write(self._bot, queue.server_id, bulletin)
        if bulletin.key and (kept := await self._bulletins.kept(queue.server_id, bulletin.key)):
            channel_id, message_id = kept
            earlier = self._channel(queue, channel_id).get_partial_message(message_id)
            editable = channel_id == queue.channel_id and not bulletin.repost
            if outgoing and editable and await self._edit(earlier, outgoing):
                return message_id
            await self._bot.pacer.wait()
            with suppress(discord.NotFound, discord.Forbidden):
                await earlier.delete()
        if outgoing is None:
            return None
        return await self._transport.send(self._channel(queue), queued, outgoing, desperate=desperate)

    async def _edit(self, earlier: discord.PartialMessage, outgoing: Outgoing) -> bool:
        """Change a kept message's text and controls; return False if it has to be sent anew."""
        await self._bot.pacer.wait()
        try:
            await earlier.edit(
                content=str(outgoing.message.text), view=components.draw(outgoing.message.controls)
            )
        except discord.HTTPException as error:
            if error.code not in errors.CANNOT_EDIT:
                raise
            return False
        return True

    def _channel(self, queue: BulletinQueue, channel_id: int | None = None) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel_id or queue.channel_id, guild_id=queue.server_id)
