"""Delivers the outbox: in order within each lane, and no lane waits for another."""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.client import HoldShort
from bot.store.file import StoreError
from cogs import faults
from cogs.delivery import Delivery, Unreachable

log = logging.getLogger(__name__)

RETRIES = (1, 2, 5, 15, 60, 300)
"""Seconds before each further attempt; the last repeats."""
MOST_FAILURES = 300
"""About a day of attempts. After that a lane waits for its next post, or for the bot to reconnect."""
BACKLOG_AT_ONCE = 8
"""Old posts are taken up this many lanes at a time, so that new ones never queue behind them."""
BACKLOG_PATIENCE = 2
"""Seconds after which a slow lane stops counting as one of those."""
REPORT_WAIT = 10


class Courier(commands.Cog):
    """A lane that Discord refuses is parked: it is tried again only when something has changed."""

    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._mail = bot.service.mail
        self._delivery = Delivery(bot)
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._dirty: set[int] = set()
        self._failures: Counter[int] = Counter()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._parked: dict[int, Unreachable] = {}
        self._backlog: dict[int, None] = {}
        self._sweepers: set[asyncio.Task[None]] = set()
        self._changes = 0
        self._changed: dict[int, int] = {}
        """By server, the count of `_changes` at its latest."""
        bot.service.desk.on_post = self.wake

    async def cog_unload(self) -> None:
        self._bot.service.desk.on_post = lambda lane: None
        for retry in self._retries.values():
            retry.cancel()
        tasks = [*self._sweepers, *self._rounds.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self, lane: int) -> None:
        if retry := self._retries.pop(lane, None):
            retry.cancel()
        self._backlog.pop(lane, None)
        self._dirty.add(lane)
        if lane not in self._rounds:
            self._rounds[lane] = asyncio.create_task(self._round(lane), name=f"courier {lane}")

    async def drain(self) -> None:
        """Wait for the deliveries that are under way."""
        while tasks := [task for task in (*self._sweepers, *self._rounds.values()) if not task.done()]:
            await asyncio.wait(tasks)

    async def trouble(self, lane: int) -> str | None:
        """Once the lane has had its chance: a sentence on why it is held up, if it is."""
        if lane in self._rounds:
            await asyncio.wait([self._rounds[lane]], timeout=REPORT_WAIT)
        if lane in self._parked:
            return str(self._parked[lane])
        if lane in self._rounds or self._failures[lane]:
            return "Discord is slow to take this game's posts. I will keep trying, with the clocks stopped."
        return None

    def try_pictures(self, server_id: int) -> None:
        """Forget which of a server's channels have refused them."""
        self._delivery.forget(server_id)

    def look_again(self, server_id: int, channel_id: int | None = None) -> None:
        """What the bot may do has changed, in one channel or anywhere in a server."""
        self._changes += 1
        self._changed[server_id] = self._changes
        self.try_pictures(server_id)
        for lane, why in self._parked.items():
            session = why.session
            if session.server_id == server_id and channel_id in (None, session.channel_id) and not why.gone:
                self._retry(lane, self._failures[lane] - 2)

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        self._take_up(await self._mail.lanes())

    @commands.Cog.listener()
    async def on_shard_resumed(self, _: int) -> None:
        self._take_up([lane for lane in await self._mail.lanes() if lane not in self._parked])

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_server(self, server: discord.Guild) -> None:
        self.look_again(server.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if _overwrites(before) != _overwrites(after):
            self.look_again(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self.look_again(after.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        # Without the Members intent, Discord tells the bot only of its own roles.
        self.look_again(member.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"].get("locked"):
            self.look_again(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._mail.lost_channel(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._mail.lost_channel(channel.guild.id, channel.id)

    async def _round(self, lane: int) -> None:
        changes = self._changes
        try:
            while lane in self._dirty:
                self._dirty.discard(lane)
                while parcel := await self._mail.first(lane):
                    await self._bot.priority.give_way()
                    await self._delivery.deliver(parcel, desperate=self._desperate(lane))
                    self._clear(lane)
            self._clear(lane)
        except Unreachable as why:
            await self._park(lane, why, changes)
        except Exception as error:
            self._back_off(lane, error)
        finally:
            del self._rounds[lane]
        if lane in self._dirty:
            # It was given a post during an attempt that failed, and that may be a move to another channel.
            self.wake(lane)

    def _desperate(self, lane: int) -> bool:
        return self._failures[lane] >= len(RETRIES) and lane not in self._parked

    def _clear(self, lane: int) -> None:
        self._failures.pop(lane, None)
        self._parked.pop(lane, None)

    async def _park(self, lane: int, why: Unreachable, changes: int) -> None:
        before, self._parked[lane] = self._parked.get(lane), why
        self._failures[lane] += 1
        if before is None or (str(before), before.session.status) != (str(why), why.session.status):
            log.warning("Game %d cannot be posted to: %s", lane, why.__cause__)
            await self._delivery.tell_home(why)
        if self._changed.get(why.session.server_id, 0) > changes and not why.gone:
            self._retry(lane, self._failures[lane] - 2)

    def _back_off(self, lane: int, error: Exception) -> None:
        self._failures[lane] += 1
        failures = self._failures[lane]
        if isinstance(error, (*faults.TRANSPORT, StoreError)):
            log.warning("Attempt %d at a post in lane %d failed: %s", failures, lane, faults.brief(error))
        else:
            faults.report(error, f"delivering a post in lane {lane}")
        if failures < MOST_FAILURES:
            self._retry(lane, failures - 1)

    def _retry(self, lane: int, rung: int) -> None:
        """After the delay on that rung of `RETRIES`; below the first, at once."""
        if rung < 0:
            self._take_up([lane])
        elif lane not in self._retries:
            # Lanes that failed together do not all come back together.
            delay = RETRIES[min(rung, len(RETRIES) - 1)] * random.uniform(0.8, 1)
            self._retries[lane] = asyncio.get_running_loop().call_later(delay, self._take_up, [lane])

    def _take_up(self, lanes: Iterable[int]) -> None:
        self._backlog |= dict.fromkeys(lanes)
        self._sweepers = {task for task in self._sweepers if not task.done()}
        for _ in range(min(BACKLOG_AT_ONCE - len(self._sweepers), len(self._backlog))):
            self._sweepers.add(asyncio.create_task(self._sweep(), name="courier's backlog"))

    async def _sweep(self) -> None:
        while self._backlog:
            lane = next(iter(self._backlog))
            self.wake(lane)
            await asyncio.wait([self._rounds[lane]], timeout=BACKLOG_PATIENCE)


def _overwrites(channel: discord.abc.GuildChannel) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: overwrite for target, overwrite in channel.overwrites.items()}
