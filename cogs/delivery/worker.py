"""Delivers the outbox: in order within each queue, and no queue waits for another."""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Callable, Iterable

from discord.ext import commands

from bot.client import HoldShort
from bot.errors import StoreError, UnreadableSession, report
from bot.model.posts import Queue
from cogs.delivery.access import Unreachable
from cogs.delivery.dispatch import Dispatcher
from cogs.ui import errors
from games.language import tr
from games.time_units import HOUR

log = logging.getLogger(__name__)

RETRIES = (1, 2, 5, 15, 60, 300)
"""Seconds before each further attempt; the last repeats."""
MOST_FAILURES = 300
"""About a day of attempts. After that they come every `SLOW_RETRY`."""
SLOW_RETRY = HOUR
"""Seconds between attempts at a parked queue, in case it was let back in without an event."""
BACKLOG_AT_ONCE = 8
"""Old posts are taken up this many queues at a time, so that new ones never queue behind them."""
BACKLOG_PATIENCE = 2
"""Seconds after which a slow queue stops counting as one of those."""
REFRESH_RETRY = 5
"""Seconds for which the edit of an outdated post gives way, when new boards are waiting to go out."""
REPORT_WAIT = 10


class DeliveryWorker(commands.Cog):
    """A queue that Discord refuses is parked: it is tried again when something has changed, and hourly."""

    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._outbox = bot.service.outbox
        self._dispatcher = Dispatcher(bot)
        self._rounds: dict[Queue, asyncio.Task[None]] = {}
        self._dirty: set[Queue] = set()
        self._failures: Counter[Queue] = Counter()
        self._retries: dict[Queue, asyncio.TimerHandle] = {}
        self._parked: dict[Queue, Unreachable] = {}
        self._backlog: dict[Queue, None] = {}
        self._sweepers: set[asyncio.Task[None]] = set()
        self._changes = 0
        self._changed: dict[int, int] = {}
        """By server, the count of `_changes` at its latest."""
        self._unloaded = False
        """A listener that was already running may still ask for a delivery, after the database has closed."""

    async def cog_unload(self) -> None:
        self._unloaded = True
        for retry in self._retries.values():
            retry.cancel()
        tasks = [*self._sweepers, *self._rounds.values(), *self._dispatcher.status_edits.tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @commands.Cog.listener()
    async def on_post_queued(self, queue: Queue) -> None:
        self.wake(queue)

    def wake(self, queue: Queue) -> None:
        if self._unloaded:
            return
        if retry := self._retries.pop(queue, None):
            retry.cancel()
        self._backlog.pop(queue, None)
        self._dirty.add(queue)
        self._dispatcher.post_queued(queue)
        if queue not in self._rounds:
            self._rounds[queue] = asyncio.create_task(self._round(queue), name=f"delivery {queue}")

    async def drain(self) -> None:
        """Wait for the deliveries that are under way."""
        await asyncio.sleep(0)  # A post that has just been queued is still an event on its way here.
        while tasks := [task for task in (*self._sweepers, *self._rounds.values()) if not task.done()]:
            await asyncio.wait(tasks)

    async def why_held_up(self, queue: Queue) -> str | None:
        """Wait a while for a queue to be delivered, and return a sentence on why it was not, if so."""
        await asyncio.sleep(0)
        if queue in self._rounds:
            await asyncio.wait([self._rounds[queue]], timeout=REPORT_WAIT)
        if queue in self._parked:
            return str(self._parked[queue])
        if queue in self._rounds or self._failures[queue]:
            return tr(
                "Discord is slow to take this game's posts. I will keep trying, with the clocks stopped."
            )
        return None

    def take_up_unparked(self, queues: Iterable[Queue]) -> None:
        self._take_up([queue for queue in queues if queue not in self._parked])

    def try_pictures(self, server_id: int) -> None:
        """Forget which of a server's channels have refused them."""
        self._dispatcher.forget(server_id)

    def look_again(self, server_id: int, channel_id: int | None = None) -> None:
        """Retry parked queues, since what the bot may do has changed in a channel or a whole server."""
        self._changes += 1
        self._changed[server_id] = self._changes
        self.try_pictures(server_id)
        for queue, why in self._parked.items():
            session = why.session
            if (
                session.server_id == server_id
                and channel_id in (None, session.channel_id)
                and why.cause != "deleted"
            ):
                self._retry(queue, self._failures[queue] - 2)

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        self._take_up(await self._outbox.queues())

    @commands.Cog.listener()
    async def on_shard_resumed(self, _: int) -> None:
        self.take_up_unparked(await self._outbox.queues())

    async def _round(self, queue: Queue) -> None:
        changes = self._changes
        try:
            while queue in self._dirty:
                self._dirty.discard(queue)
                while queued := await self._outbox.first(queue):
                    if queued.post.kind == "refresh" and self._dispatcher.is_swamped():
                        self._schedule(queue, REFRESH_RETRY, self._try_again)
                        break
                    await self._bot.priority.give_way()
                    await self._dispatcher.deliver(queued, desperate=self._desperate(queue))
                    self._clear(queue)
            self._clear(queue)
        except Unreachable as why:
            await self._park(queue, why, changes)
        except UnreadableSession as error:
            report(error, f"reading game {error.session_id}, whose posts wait")
        except Exception as error:
            self._back_off(queue, error)
        finally:
            del self._rounds[queue]
        if queue in self._dirty:
            # It was given a post during an attempt that failed, and that may be a move to another channel.
            self.wake(queue)

    def _desperate(self, queue: Queue) -> bool:
        return self._failures[queue] >= len(RETRIES) and queue not in self._parked

    def _clear(self, queue: Queue) -> None:
        self._failures.pop(queue, None)
        self._parked.pop(queue, None)

    async def _park(self, queue: Queue, why: Unreachable, changes: int) -> None:
        before, self._parked[queue] = self._parked.get(queue), why
        self._failures[queue] += 1
        if before is None or before.situation != why.situation:
            log.warning("Game %d cannot be posted to: %s", why.session.id, why.__cause__ or why.cause)
            await self._dispatcher.explain(why)
        if why.cause == "deleted":
            return
        if self._changed.get(why.session.server_id, 0) > changes:
            self._retry(queue, self._failures[queue] - 2)
        else:
            self._schedule(queue, SLOW_RETRY, self._try_parked)

    def _try_parked(self, queue: Queue) -> None:
        # These attempts must not slow the one that follows the bot's being let back in.
        self._failures.pop(queue, None)
        self._take_up([queue])

    def _back_off(self, queue: Queue, error: Exception) -> None:
        self._failures[queue] += 1
        failures = self._failures[queue]
        if isinstance(error, (*errors.TRANSPORT, StoreError)):
            log.warning("Attempt %d at a post in %s failed: %s", failures, queue, errors.brief(error))
        else:
            report(error, f"delivering a post in {queue}")
        if failures < MOST_FAILURES:
            self._retry(queue, failures - 1)
        else:
            self._schedule(queue, SLOW_RETRY, self._try_again)

    def _retry(self, queue: Queue, index: int) -> None:
        """Try a queue again after that delay of `RETRIES`, or at once for a negative index."""
        if index < 0:
            self._take_up([queue])
        else:
            self._schedule(queue, RETRIES[min(index, len(RETRIES) - 1)], self._try_again)

    def _try_again(self, queue: Queue) -> None:
        self._take_up([queue])

    def _schedule(self, queue: Queue, delay: float, attempt: Callable[[Queue], None]) -> None:
        """Make an attempt after about so many seconds, unless one is due sooner."""
        loop = asyncio.get_running_loop()
        # Queues that failed together do not all come back together.
        due = loop.time() + delay * random.uniform(0.8, 1)
        if earlier := self._retries.get(queue):
            if earlier.when() <= due:
                return
            earlier.cancel()
        self._retries[queue] = loop.call_at(due, attempt, queue)

    def _take_up(self, queues: Iterable[Queue]) -> None:
        if self._unloaded:
            return
        self._backlog |= dict.fromkeys(queues)
        self._sweepers = {task for task in self._sweepers if not task.done()}
        for _ in range(min(BACKLOG_AT_ONCE - len(self._sweepers), len(self._backlog))):
            self._sweepers.add(asyncio.create_task(self._sweep(), name="delivery backlog"))

    async def _sweep(self) -> None:
        while self._backlog:
            queue = next(iter(self._backlog))
            self.wake(queue)
            await asyncio.wait([self._rounds[queue]], timeout=BACKLOG_PATIENCE)
