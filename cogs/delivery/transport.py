"""Gets one message into one channel, once, in the fullest form that Discord will take."""

import asyncio
import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from bot.client import HoldShort
from bot.errors import StoreError, report
from bot.model.posts import Attempt, QueuedPost
from cogs.messages.turn import Outgoing
from cogs.ui import components, errors, pictures
from games.language import tr
from games.time_units import HOUR

IN_HAND = 8
"""Pictures that are being painted or wait for their turn to be sent. The rest of a burst waits unpainted."""
CLOCK_ERROR = 300
"""Seconds by which the host's clock may be ahead of Discord's."""
NO_FILES_FOR = HOUR
"""Seconds before a picture is tried again where one was refused. No event ends a limit on uploads."""
EDIT_WAIT = 5
"""Seconds for which the edit of a post may hold up the posts behind it."""
_EMOJI_STYLE = "\ufe0f"

Channel = discord.PartialMessageable
StandIn = Callable[[str], Outgoing]
"""Given the reason, the least that can be sent in a message's place."""


class _NoFiles(NamedTuple):
    why: str
    until: float


class Transport:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._service = bot.service
        self._in_hand = asyncio.Semaphore(IN_HAND)
        self._no_files: defaultdict[int | None, dict[int, _NoFiles]] = defaultdict(dict)

    def forget(self, server_id: int) -> None:
        """Try pictures again in a server's channels."""
        self._no_files.pop(server_id, None)

    def is_swamped(self) -> bool:
        """Return whether pictures come faster than they can be painted or sent."""
        return self._in_hand.locked()

    async def find(self, channel: Channel, queued: QueuedPost) -> int | None:
        """Return the message that an earlier attempt made, if any. A nonce lasts only a few minutes."""
        if queued.attempt is None:
            return None
        at, wanted = queued.attempt
        await self._bot.pacer.wait()
        try:
            async for message in channel.history(around=datetime.fromtimestamp(at, UTC), limit=100):
                own = message.author == self._bot.user and message.webhook_id is None
                if own and message.created_at.timestamp() > at - CLOCK_ERROR:
                    rows = [row.to_dict() for row in message.components]
                    if _fingerprint(message.content, rows, message.attachments) == wanted:
                        return message.id
        except discord.Forbidden:
            pass  # Sending may be allowed all the same, and a post twice is better than none.
        return None

    async def send(
        self,
        channel: Channel,
        queued: QueuedPost,
        outgoing: Outgoing,
        stand_in: StandIn | None = None,
        *,
        desperate: bool = False,
    ) -> int | None:
        """Try the message, then its picture in words, then the `stand_in`; return the sent one's id."""
        server_id, barred = channel.guild_id, None
        known = self._no_files.get(server_id, {}).get(channel.id)
        if known and known.until > self._service.now():
            outgoing = _in_words(outgoing, known.why)
        while True:
            try:
                message_id = await self._attempt(channel, queued, outgoing)
            except Exception as error:
                picture = outgoing.message.picture
                if picture and (barred := pictures.why_refused(error)):
                    outgoing = _in_words(outgoing, barred)
                    continue
                if not (picture or stand_in) or not _plainer_may_help(error, desperate):
                    raise
                why = tr("error {error}", error=report(error, f"sending a post of game {queued.session_id}"))
                if picture:
                    outgoing = _in_words(outgoing, why)
                elif stand_in:
                    outgoing, stand_in = stand_in(why), None
            else:
                if barred:
                    self._no_files[server_id][channel.id] = _NoFiles(
                        barred, self._service.now() + NO_FILES_FOR
                    )
                return message_id

    async def edit(self, channel: Channel, message_id: int, session_id: int, outgoing: Outgoing) -> None:
        """Replace a message's text, picture and controls. Raise `TimeoutError` if Discord is slow to."""
        if known := self._no_files.get(channel.guild_id, {}).get(channel.id):
            outgoing = _in_words(outgoing, known.why)
        panel = outgoing.message
        async with self._in_hand if panel.picture else nullcontext():
            await self._bot.priority.give_way()
            files = [await pictures.attach(self._bot.painters, panel.picture)] if panel.picture else []
            await self._bot.pacer.wait()
        view = components.draw(panel.controls, session_id, outgoing.seat_view)
        async with asyncio.timeout(EDIT_WAIT):
            await channel.get_partial_message(message_id).edit(
                content=panel.text, attachments=files, view=view
            )

    async def _attempt(self, channel: Channel, queued: QueuedPost, outgoing: Outgoing) -> int | None:
        panel, outbox = outgoing.message, self._service.outbox
        async with self._in_hand if panel.picture else nullcontext():
            await self._bot.priority.give_way()
            files = [await pictures.attach(self._bot.painters, panel.picture)] if panel.picture else []
            view = components.draw(panel.controls, queued.session_id or 0, outgoing.seat_view)
            fingerprint = _fingerprint(panel.text, view.to_components(), files)
            await outbox.note_attempt(queued, Attempt(self._service.now(), fingerprint))
            await self._bot.pacer.wait()
        try:
            message = await channel.send(
                panel.text,
                files=files,
                view=view,
                allowed_mentions=discord.AllowedMentions(
                    everyone=False,
                    roles=[discord.Object(outgoing.role)] if outgoing.role else False,
                    users=[discord.Object(id_) for id_ in outgoing.pings],
                ),
                # A restored database uses its ids again, and a moved game needs its post in the new channel.
                nonce=_digest(f"{queued.id} {queued.created_at} {channel.id}"),
            )
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_MESSAGE:
                return None  # The nonce belongs to a message that arrived, and has been deleted since.
            if errors.refused(error) or errors.temporary(error):
                await outbox.note_attempt(queued, queued.attempt)
            raise
        return message.id


def _plainer_may_help(error: Exception, desperate: bool) -> bool:
    if errors.refused(error) or errors.temporary(error):
        return errors.invalid(error)
    if isinstance(error, errors.TRANSPORT):
        return desperate
    return not isinstance(error, StoreError)


def _in_words(outgoing: Outgoing, why: str) -> Outgoing:
    return replace(outgoing, message=pictures.in_words(outgoing.message, why))


def _fingerprint(
    content: str, rows: Iterable[Any], files: Iterable[discord.File | discord.Attachment]
) -> str:
    """Return a hash of what Discord keeps of a message, without its times and spacing, which change."""
    ids = (control.get("custom_id", "") for row in rows for control in row.get("components", ()))
    parts = (re.sub(r"<t:\d+", "", content), *ids, *(file.description or "" for file in files))
    return _digest("".join(filter(_is_kept, unicodedata.normalize("NFC", "".join(parts)))))


@lru_cache(maxsize=1024)
def _is_kept(character: str) -> bool:
    """Return whether a character is a letter, mark, digit or emoji, in any script."""
    category = unicodedata.category(character)
    return (category[0] in "LMN" or category == "So") and character != _EMOJI_STYLE


def _digest(text: str) -> str:
    """Return a hash that is short enough for a nonce."""
    return hashlib.blake2s(text.encode(), digest_size=12).hexdigest()
