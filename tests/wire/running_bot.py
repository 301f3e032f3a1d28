"""The real client inside the test's own process, where a test can reach its clock, rules and painters."""

import asyncio
from datetime import timedelta
from functools import partialmethod
from random import Random

import discord
from discord.ext.commands import AutoShardedBot

from bot.client import create_bot
from bot.model.actors import User
from bot.model.posts import ChannelQueue
from bot.referee import moves
from bot.settings import Settings
from bot.store.queries import outbox, steps
from fake_discord.player_group import PlayerGroup
from fake_discord.process import TOKEN, addresses
from fake_discord.server import WAIT_SECONDS
from games import autoplay
from games.chance import derive_seed


class RunningBot:
    def __init__(self, server, db, monkeypatch):
        self.server, self.db, self.client = server, db, None
        self._ahead, now = 0, discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + timedelta(seconds=self._ahead))
        quick_start = partialmethod(AutoShardedBot.__init__, guild_ready_timeout=0.01)
        monkeypatch.setattr(AutoShardedBot, "__init__", quick_start)
        for address in addresses(server.port):
            monkeypatch.setattr(*address)

    @property
    def service(self):
        return self.client.service

    async def start(self, **settings):
        self.client = create_bot(Settings(db=self.db, workers=0, **settings))
        self.service.runner.new_seed = lambda: derive_seed("wire")
        await self.client.login(TOKEN)
        self._running = asyncio.create_task(self.client.connect())
        await self.server.until(self.client.is_ready)

    async def stop(self):
        await self.client.close()
        await self._running
        await self.server.until(lambda: not self.server.gateway.connected)

    def drop_interactions(self):
        """Cancel the answers that are under way, as the program's exit does, before they find it closed."""
        for task in asyncio.all_tasks():
            if task.get_name().startswith(("CommandTree-invoker", "discord-ui-dynamic-item")):
                task.cancel()

    def skip(self, seconds):
        """Move the bot's clock on. Its alarms do not ring for that."""
        self._ahead += seconds

    async def start_game(self, game="aeropoly", players=2, guild=None, **options):
        """A live game that has just started, by default in a thread."""
        group = PlayerGroup.gather(self.server, players, guild)
        await group.open(game, **{"pace": "live", **options})

        async def lobby_is_recorded():
            return (await self.session(group)).message_id

        # A host alone would press Start within the moment that this takes, as no person can.
        await self.eventually(lobby_is_recorded)
        await group.begin()
        await self.delivered(group)
        return group

    async def session(self, group):
        return await self.service.runner.session(group.session_id)

    async def mover(self, group):
        session = await self.session(group)
        seat = next(wait.decision.seat for wait in session.progress.clocks if wait.decision.blocks)
        return self.server.users[session.seats[seat].discord_id]

    async def turn(self, group):
        """Play one turn without Discord, so that all that is left to do is its post."""

        def finish(change):
            table, turn = change.table, change.table.state.turn
            while table.state.turn == turn:
                decision = next(decision for decision in table.decisions if decision.blocks)
                seat, action, *_ = autoplay.time_out(table, decision, Random(0))
                moves.act(change, User(change.session.seats[seat].discord_id, ""), action)

        await self.service.runner.change(group.session_id, finish)

    async def moves(self, group):
        """How many steps users have played."""
        return sum(
            entry.agent == "person" for entry in await steps.read(self.service.db.reader, group.session_id)
        )

    async def waiting(self, group):
        """The kinds of the posts in a game's outbox."""
        return [
            queued.post.kind
            for queued in await outbox.waiting(self.service.db.reader, ChannelQueue(group.session_id))
        ]

    async def delivered(self, group):
        async with asyncio.timeout(WAIT_SECONDS):
            while await self.waiting(group):
                await self.server.wait(lambda: False, 0.01)

    async def eventually(self, condition):
        """Wait until awaiting `condition()` gives something true."""
        async with asyncio.timeout(WAIT_SECONDS):
            while not await condition():
                await self.server.wait(lambda: False, 0.01)

    async def settle(self):
        """Wait until the bot has seen every event so far, and has nothing in hand or due within moments."""
        for _ in range(2):
            await asyncio.sleep(0.04)
            await self.client.get_cog("DeliveryWorker").drain()
