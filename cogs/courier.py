"""Delivers the outbox: in order within each lane, and no lane waits for another."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import HoldShort
from bot.service import lobby
from bot.store.records import Parcel, Session
from cogs import components, faults, lobby_message, pictures, posts, text
from cogs.posts import Letter
from cogs.slow import turns

log = logging.getLogger(__name__)

RETRIES = (1, 2, 5, 15, 60, 300)
"""Seconds before each further attempt; the last repeats."""


class Courier(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._mail = bot.service.mail
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._dirty: set[int] = set()
        self._failures: dict[int, int] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}
        bot.service.desk.on_post = self.wake

    async def cog_unload(self) -> None:
        self._bot.service.desk.on_post = lambda lane: None
        for retry in self._retries.values():
            retry.cancel()
        rounds = list(self._rounds.values())
        for task in rounds:
            task.cancel()
        await asyncio.gather(*rounds, return_exceptions=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for lane in await self._mail.lanes():
            self.wake(lane)

    def wake(self, lane: int) -> None:
        if retry := self._retries.pop(lane, None):
            retry.cancel()
        self._dirty.add(lane)
        if lane not in self._rounds:
            self._rounds[lane] = asyncio.create_task(self._round(lane), name=f"courier {lane}")

    async def drain(self) -> None:
        """Wait for the deliveries that are under way."""
        while self._rounds:
            await asyncio.wait(self._rounds.values())

    async def _round(self, lane: int) -> None:
        try:
            while lane in self._dirty:
                self._dirty.discard(lane)
                while parcel := await self._mail.first(lane):
                    await self._deliver(parcel)
                    self._failures.pop(lane, None)
        except (discord.Forbidden, discord.NotFound) as error:
            # Asking again would get the same answer, so the lane waits for its game's next post.
            log.warning("Game %d cannot be posted to: %s", lane, error)
        except Exception as error:
            failures = self._failures[lane] = self._failures.get(lane, 0) + 1
            delay = RETRIES[min(failures, len(RETRIES)) - 1]
            log.warning(
                "A post in lane %d failed (%r); trying again in %d s", lane, error, delay, exc_info=True
            )
            self._retries[lane] = asyncio.get_running_loop().call_later(delay, self.wake, lane)
        finally:
            del self._rounds[lane]

    async def _deliver(self, parcel: Parcel) -> None:
        if parcel.game_id is None:
            await self._deliver_digest(parcel)
            return
        glance = await self._bot.service.desk.glance(parcel.game_id)
        session = glance.session
        if parcel.post.kind == "status":
            await self._update_status(parcel, session)
        elif letter := posts.compose(glance, parcel.post):
            if parcel.lane > 0:
                await self._send(self._channel(session.channel_id), parcel, letter)
            elif not await self._send_directly(parcel, letter):
                await self._mail.redirect(parcel)
                return
        await self._mail.delivered(parcel)

    async def _deliver_digest(self, parcel: Parcel) -> None:
        service, discord_id = self._bot.service, await self._mail.addressee(parcel)
        panel = discord_id and await turns.digest(service, discord_id)
        if discord_id and panel and not await self._send_directly(parcel, Letter(panel)):
            await service.digests.fall_back(discord_id)
        await self._mail.delivered(parcel)

    async def _send_directly(self, parcel: Parcel, letter: Letter) -> bool:
        if discord_id := await self._mail.addressee(parcel):
            try:
                await self._send(await self._bot.create_dm(discord.Object(discord_id)), parcel, letter)
            except (discord.Forbidden, discord.NotFound):
                return False
        return True

    async def _send(
        self, channel: discord.abc.Messageable, parcel: Parcel, letter: Letter
    ) -> discord.Message:
        panel, files = letter.panel, []
        content = panel.text
        if panel.picture:
            try:
                files.append(await pictures.attach(panel.picture))
            except Exception as error:
                error_id = faults.report(error, f"painting game {parcel.game_id}")
                content = text.fitted([], content.splitlines(), [f"-# No picture: error {error_id}."])
        return await channel.send(
            content,
            files=files,
            view=components.draw(panel.controls, parcel.game_id or 0, letter.cockpit),
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(id_) for id_ in letter.pings]
            ),
            nonce=f"hs-{parcel.id}-{int(parcel.created_at)}",
        )

    async def _update_status(self, parcel: Parcel, session: Session) -> None:
        """The status message is a courtesy, so a game is never held up for it."""
        panel, channel = lobby_message.status(session), self._channel(session.home_id)
        with suppress(discord.Forbidden, discord.NotFound):
            if session.message_id:
                view = components.draw(panel.controls, session.id)
                await channel.get_partial_message(session.message_id).edit(content=panel.text, view=view)
            else:
                message = await self._send(channel, parcel, Letter(panel))
                await self._bot.service.desk.change(session.id, lobby.remember_message, message.id)

    def _channel(self, channel_id: int | None) -> discord.PartialMessageable:
        # Archived threads are not in the cache, but can be posted to by id.
        assert channel_id is not None
        return self._bot.get_partial_messageable(channel_id)
