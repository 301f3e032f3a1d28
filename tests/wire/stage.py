"""The real client inside the test's own process, where a test can reach its clock, rules and painters."""

import asyncio
from datetime import timedelta
from random import Random

import discord

from bot.client import create_bot
from bot.model.session import User
from bot.referee import moves
from bot.settings import Settings
from bot.store.queries import outbox, steps
from games import autoplay
from games.chance import derive_seed
from tests.wire.launcher import TOKEN, addresses
from tests.wire.party import Party
from tests.wire.server import PATIENCE


class Stage:
    def __init__(self, server, db, monkeypatch):
        self.server, self.db, self.bot = server, db, None
        self._ahead, now = 0, discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + timedelta(seconds=self._ahead))
        for address in addresses(server.port):
            monkeypatch.setattr(*address)

    @property
    def service(self):
        return self.bot.service

    async def start(self, **settings):
        self.bot = create_bot(Settings(db=self.db, **settings))
        self.bot._connection.guild_ready_timeout = 0.01
        self.service.finder.new_seed = lambda: derive_seed("wire")
        await self.bot.login(TOKEN)
        self._running = asyncio.create_task(self.bot.connect())
        await self.server.until(self.bot.is_ready)

    async def stop(self):
        await self.bot.close()
        await self._running
        await self.server.until(lambda: not self.server.gateway.connected)

    def skip(self, seconds):
        """Move the bot's clock on. Its alarms do not ring for that."""
        self._ahead += seconds

    async def party(self, game="aeropoly", players=2, guild=None, **options):
        """A live game that has just started, by default in a thread."""
        party = Party.gather(self.server, players, guild)
        await party.start(game, **{"pace": "live", **options})
        await self.delivered(party)
        return party

    async def session(self, party):
        return await self.service.runner.session(party.session_id)

    async def mover(self, party):
        session = await self.session(party)
        seat = next(wait.decision.seat for wait in session.progress.clocks if wait.decision.blocks)
        return self.server.people[session.seats[seat].discord_id]

    async def turn(self, party):
        """Play one turn without Discord, so that all that is left to do is its post."""

        def finish(change):
            table, turn = change.table, change.table.state.turn
            while table.state.turn == turn:
                decision = next(decision for decision in table.decisions if decision.blocks)
                seat, action, *_ = autoplay.time_out(table, decision, Random(0))
                moves.act(change, User(change.session.seats[seat].discord_id, ""), action)

        await self.service.runner.change(party.session_id, finish)

    async def moves(self, party):
        """How many steps people have played."""
        return sum(
            entry.agent == "person" for entry in await steps.read(self.service.db.reader, party.session_id)
        )

    async def waiting(self, party):
        """The kinds of the posts in a game's outbox."""
        return [queued.post.kind for queued in await outbox.waiting(self.service.db.reader, party.session_id)]

    async def delivered(self, party):
        async with asyncio.timeout(PATIENCE):
            while await self.waiting(party):
                await self.server.wait(lambda: False, 0.01)

    async def rest(self):
        """Wait until the bot has seen every event so far, and has nothing in hand or due within moments."""
        for _ in range(2):
            await asyncio.sleep(0.04)
            await self.bot.get_cog("DeliveryWorker").drain()
