"""Users playing a population's open games on the wire, and what they had to wait for."""

import asyncio
import gc
import os
import re
from bisect import bisect
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.population import OpenGame, Population, populate
from fake_discord import limits
from fake_discord.objects import Message
from fake_discord.player_group import Move, PlayerGroup
from fake_discord.process import Process
from fake_discord.server import Server
from games.registry import GAMES

PER_CHANNEL = (5, 5)
"""Five messages in five seconds, the limit that Discord is usually seen to set."""
LIVE_SESSIONS = 100
"""Live games that are being played at any one time."""
RAMP = 3
"""Seconds of flat-out play that are counted apart, since every game begins at the same instant."""


@dataclass
class Measurement:
    """A stretch of play. Times are in seconds."""

    seconds: float
    cpu: float
    moves: int
    acknowledgements: list[float]
    pictures: list[float]
    """From each move that ended a turn to the first picture that it caused."""
    boards: list[float]
    """When each picture arrived, from the start."""
    requests: int
    """Those that count against Discord's 50 a second."""
    in_ramp: int = 0
    """How many of the acknowledgements came in the `RAMP`."""


class Traffic:
    def __init__(self, server: Server, process: Process, population: Population) -> None:
        self.server, self.process, self.population = server, process, population
        self._rng = Random(1)
        self._live = deque(game for game in population.games if game.live)
        self._slow = deque(game for game in population.games if not game.live)
        self._playing: deque[PlayerGroup] = deque()
        self._groups: dict[int, PlayerGroup] = {}
        self._moves: dict[PlayerGroup, list[Move]] = {}

    def group(self, game: OpenGame) -> PlayerGroup:
        """At first a game has a post with only **My panel**, so its players open that to find their move."""
        if game.id not in self._groups:
            group = PlayerGroup(self.server, game.thread.parent, game.users, game.id)
            group.channel, group.session_id = game.thread, game.id
            button = {
                "type": limits.BUTTON,
                "style": 2,
                "label": "My panel",
                "custom_id": f"hs:{game.id}:::p",
            }
            asked = " ".join(f"<@{game.users[seat].id}>" for seat in game.waiting)
            body = {"content": f"{asked}, please play", "components": [{"type": 1, "components": [button]}]}
            game.thread.posts.append(Message(game.thread, body, {}))
            game.thread.parent.posts.append(status := Message(game.thread.parent, {"content": "Game"}, {}))
            status.id = game.thread.id
            self._groups[game.id] = group
        return self._groups[game.id]

    async def warm_up(self) -> None:
        """Each painter draws its static layer for its first picture, which takes about a second."""
        for kind in GAMES:
            game = next(game for game in self._slow if game.kind == kind)
            group = self.group(game)
            await game.users[0].ask(game.thread, "game board")
            await self.server.until(lambda group=group: group.post.attachments)
            await group.move()
        await self.caught_up()

    async def raise_limit(self, per_second: int) -> None:
        """Discord allows more requests, and the bot is started again to make use of them."""
        await self.process.stop()
        self.server.per_second = per_second
        self.process.environment["HOLDSHORT_REQUEST_LIMIT"] = str(per_second)
        await self.process.start()
        await self.warm_up()

    async def caught_up(self, quiet: float = 0.5) -> None:
        """Wait until the bot has made no request for so many seconds."""
        await self.server.until(lambda: monotonic() - self.server.calls[-1].at > quiet, 120)

    async def steady(self, rate: float, seconds: float, live_share: float = 0.5) -> Measurement:
        """Moves at random moments, however the bot is coping. Each slow game gets one, and then the next."""
        async with self._measure(seconds) as measurement, asyncio.TaskGroup() as moves:
            began = monotonic()
            for at in sorted(self._rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
                await asyncio.sleep(began + at - monotonic())
                moves.create_task(self._live_move() if self._rng.random() < live_share else self._slow_move())
        return measurement

    async def flat_out(self, seconds: float) -> Measurement:
        """Live games whose every turn is posted, each moving again as soon as it has its board."""
        games = (game for game in self._live if not GAMES[game.kind].simultaneous)

        async def keep_playing(end: float) -> None:
            for game in games:
                while await self._move(self.group(game)):
                    if monotonic() > end:
                        return

        async with self._measure(seconds) as measurement, asyncio.TaskGroup() as playing:
            for _ in range(LIVE_SESSIONS):
                playing.create_task(keep_playing(monotonic() + seconds))
            await asyncio.sleep(RAMP)
            measurement.in_ramp = len(self.server.ack_times)
        return measurement

    async def _live_move(self) -> None:
        if len(self._playing) < LIVE_SESSIONS and self._live:
            group = self.group(self._live.popleft())
        else:
            group = self._playing.popleft()
        if await self._move(group):
            self._playing.append(group)

    async def _slow_move(self) -> None:
        game = self._slow.popleft()
        if await self._move(self.group(game)):
            self._slow.append(game)

    async def _move(self, group: PlayerGroup) -> Move | None:
        if move := await group.move():
            self._moves.setdefault(group, []).append(move)
        return move

    @asynccontextmanager
    async def _measure(self, seconds: float) -> AsyncIterator[Measurement]:
        server, measurement = self.server, Measurement(seconds, 0, 0, [], [], [], 0)
        server.calls.clear()
        server.ack_times.clear()
        self._moves.clear()
        began, cpu = monotonic(), self.cpu()
        yield measurement
        await self.caught_up(1)
        measurement.cpu, measurement.acknowledgements = self.cpu() - cpu, list(server.ack_times)
        measurement.requests = sum(call.counted for call in server.calls)
        for group, moves in self._moves.items():
            pressed = [move.asked.at for move in moves]
            boards = [post.at for post in group.channel.posts if post.attachments and post.at > pressed[0]]
            first = {pressed[bisect(pressed, at) - 1]: at for at in reversed(boards)}
            measurement.moves += len(moves)
            measurement.pictures += [at - press for press, at in first.items()]
            measurement.boards += [at - began for at in boards]

    def errors(self) -> list[str]:
        """The errors in the bot's log, and the requests that broke a limit or came too late."""
        errors = [line for line in self.process.log.splitlines() if " ERROR " in line]
        refused = [f"{n} × HTTP {status}" for status, n in self.server.statuses.items() if status != 200]
        return [*errors, *self.server.violations, *refused]

    def cpu(self) -> float:
        """Seconds that the bot and its workers have used, on all cores."""
        ticks = sum(int(field) for stat in self._read_all("stat") for field in stat.split()[13:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def memory(self) -> float:
        """Megabytes of the bot and its workers together, with shared pages counted once (PSS)."""
        found = (re.search(r"^Pss: +(\d+)", text, re.MULTILINE) for text in self._read_all("smaps_rollup"))
        return sum(int(kilobytes[1]) for kilobytes in found if kilobytes) * 1024 / 1e6

    @asynccontextmanager
    async def watching_memory(self, every: float = 1) -> AsyncIterator[list[float]]:
        """Yield a list, to which a reading of `memory` is added every so many seconds."""
        readings = []

        async def watch() -> None:
            while True:
                readings.append(await asyncio.to_thread(self.memory))
                await asyncio.sleep(every)

        watcher = asyncio.create_task(watch())
        try:
            yield readings
        finally:
            watcher.cancel()

    def _read_all(self, file: str) -> Iterator[str]:
        for pid in (self.process.child.pid, *self.process.workers()):
            with suppress(OSError):
                yield Path(f"/proc/{pid}/{file}").read_text()


@asynccontextmanager
async def seeded(stored: int, open_games: int, *, upgraded: bool = True) -> AsyncIterator[Traffic]:
    """The real process, not yet started, with its database."""
    with TemporaryDirectory(prefix="holdshort-") as folder:
        async with Server(per_channel=PER_CHANNEL) as server:
            server.keep_files = False
            process = Process(server, folder)
            population = await populate(server, process.db, stored, open_games, upgraded=upgraded)
            # Neither writing out the new file nor this program's collector is to be charged to the bot.
            with process.db.open("r+b") as file:
                os.fsync(file.fileno())
            gc.freeze()
            gc.set_threshold(10_000, 10, 10**6)
            try:
                yield Traffic(server, process, population)
            finally:
                if process.child:
                    await process.stop()


def percentile(values: Sequence[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * sorted(values)[min(int(share * len(values)), len(values) - 1)]
