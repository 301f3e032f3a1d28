"""Delivers the outbox: in order within each lane, and no lane waits for another."""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.client import HoldShort
from bot.store.sqlite.file import StoreError
from cogs.delivery.dispatch import Dispatcher, Unreachable
from cogs.ui import errors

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


class DeliveryWorker(commands.Cog):
    """A lane that Discord refuses is parked: it is tried again only when something has changed."""

    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._outbox = bot.service.outbox
        self._delivery = Dispatcher(bot)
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
        bot.service.runner.on_post = self.wake

    async def cog_unload(self) -> None:
        self._bot.service.runner.on_post = lambda queue: None
        for retry in self._retries.values():
            retry.cancel()
        tasks = [*self._sweepers, *self._rounds.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self, queue: int) -> None:
        if retry := self._retries.pop(queue, None):
            retry.cancel()
        self._backlog.pop(queue, None)
        self._dirty.add(queue)
        if queue not in self._rounds:
            self._rounds[queue] = asyncio.create_task(self._round(queue), name=f"courier {queue}")

    async def drain(self) -> None:
        """Wait for the deliveries that are under way."""
        while tasks := [task for task in (*self._sweepers, *self._rounds.values()) if not task.done()]:
            await asyncio.wait(tasks)

    async def trouble(self, queue: int) -> str | None:
        """Once the lane has had its chance: a sentence on why it is held up, if it is."""
        if queue in self._rounds:
            await asyncio.wait([self._rounds[queue]], timeout=REPORT_WAIT)
        if queue in self._parked:
            return str(self._parked[queue])
        if queue in self._rounds or self._failures[queue]:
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
        for queue, why in self._parked.items():
            session = why.session
            if session.server_id == server_id and channel_id in (None, session.channel_id) and not why.gone:
                self._retry(queue, self._failures[queue] - 2)

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        self._take_up(await self._outbox.queues())

    @commands.Cog.listener()
    async def on_shard_resumed(self, _: int) -> None:
        self._take_up([queue for queue in await self._outbox.queues() if queue not in self._parked])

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
        await self._outbox.lost_channel(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._outbox.lost_channel(channel.guild.id, channel.id)

    async def _round(self, queue: int) -> None:
        changes = self._changes
        try:
            while queue in self._dirty:
                self._dirty.discard(queue)
                while queued := await self._outbox.first(queue):
                    await self._bot.priority.give_way()
                    await self._delivery.deliver(queued, desperate=self._desperate(queue))
                    self._clear(queue)
            self._clear(queue)
        except Unreachable as why:
            await self._park(queue, why, changes)
        except Exception as error:
            self._back_off(queue, error)
        finally:
            del self._rounds[queue]
        if queue in self._dirty:
            # It was given a post during an attempt that failed, and that may be a move to another channel.
            self.wake(queue)

    def _desperate(self, queue: int) -> bool:
        return self._failures[queue] >= len(RETRIES) and queue not in self._parked

    def _clear(self, queue: int) -> None:
        self._failures.pop(queue, None)
        self._parked.pop(queue, None)

    async def _park(self, queue: int, why: Unreachable, changes: int) -> None:
        before, self._parked[queue] = self._parked.get(queue), why
        self._failures[queue] += 1
        if before is None or (str(before), before.session.status) != (str(why), why.session.status):
            log.warning("Game %d cannot be posted to: %s", queue, why.__cause__)
            await self._delivery.tell_home(why)
        if self._changed.get(why.session.server_id, 0) > changes and not why.gone:
            self._retry(queue, self._failures[queue] - 2)

    def _back_off(self, queue: int, error: Exception) -> None:
        self._failures[queue] += 1
        failures = self._failures[queue]
        if isinstance(error, (*errors.TRANSPORT, StoreError)):
            log.warning("Attempt %d at a post in lane %d failed: %s", failures, queue, errors.brief(error))
        else:
            errors.report(error, f"delivering a post in lane {queue}")
        if failures < MOST_FAILURES:
            self._retry(queue, failures - 1)

    def _retry(self, queue: int, rung: int) -> None:
        """After the delay on that rung of `RETRIES`; below the first, at once."""
        if rung < 0:
            self._take_up([queue])
        elif queue not in self._retries:
            # Lanes that failed together do not all come back together.
            delay = RETRIES[min(rung, len(RETRIES) - 1)] * random.uniform(0.8, 1)
            self._retries[queue] = asyncio.get_running_loop().call_later(delay, self._take_up, [queue])

    def _take_up(self, queues: Iterable[int]) -> None:
        self._backlog |= dict.fromkeys(queues)
        self._sweepers = {task for task in self._sweepers if not task.done()}
        for _ in range(min(BACKLOG_AT_ONCE - len(self._sweepers), len(self._backlog))):
            self._sweepers.add(asyncio.create_task(self._sweep(), name="courier's backlog"))

    async def _sweep(self) -> None:
        while self._backlog:
            queue = next(iter(self._backlog))
            self.wake(queue)
            await asyncio.wait([self._rounds[queue]], timeout=BACKLOG_PATIENCE)


def _overwrites(channel: discord.abc.GuildChannel) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: overwrite for target, overwrite in channel.overwrites.items()}
