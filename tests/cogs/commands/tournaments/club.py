"""A simulated server that holds a tournament."""

import csv
import io
from random import Random

from bot.model.actors import User
from bot.referee import moves
from games import autoplay
from tests.cogs.simulator import offered, press, reply

HOUR = 3600
DAY = 24 * HOUR


class Club:
    def __init__(self, sim):
        self.sim = sim
        self.organiser = sim.member("Olive", manage_guild=True)
        self.people = []

    async def command(self, name, person=None, channel=None, /, **options):
        """Type a `/tournament` command, by default as the organiser, and return its private answer."""
        result = await (person or self.organiser).slash(
            channel or self.sim.channel, f"tournament {name}", **options
        )
        await self.wait(0)
        return reply(result)

    async def open(self, game, format_, entrants, **options):
        """Open sign-up, and have so many people, or people with these names, press Join."""
        await self.command("new", game=game, format=format_, **options)
        self.sign_up = self.sim.posts(self.sim.channel)[-1]
        names = [f"P{number}" for number in range(entrants)] if isinstance(entrants, int) else entrants
        for name in names:
            self.people.append(person := self.sim.member(name))
            await person.click(self.sign_up, label="Join")
        await self.wait(0)

    async def start(self, game, format_, entrants, **options):
        await self.open(game, format_, entrants, **options)
        await self.command("start")

    async def wait(self, seconds):
        await self.sim.env.advance_time(seconds)
        await self.sim.settle()

    async def until(self, moment):
        await self.wait(max(0, moment - self.sim.service.now()))

    async def tournament(self, number=1):
        return await self.sim.service.tournaments.get(self.sim.guild.id, number)

    async def sessions(self):
        """The tables that are open."""
        return await self.sim.service.finder.in_server(self.sim.guild.id)

    def thread(self, session):
        return next(thread for thread in self.sim.channel.threads if thread.id == session.channel_id)

    def seated(self, session):
        return [next(p for p in self.people if p.id == seat.discord_id) for seat in session.seats]

    def said(self, words, channel=None):
        """The public messages that have these words."""
        return [post for post in self.sim.posts(channel or self.sim.channel) if words in post.content]

    async def first_card(self, session, person):
        """Choose a hub by buttons."""
        (opening,) = self.said("SHA-256", self.thread(session))
        panel = reply(await press(person, opening, "Play"))
        await offered(panel)[self.people.index(person) % 5][2](person)

    async def play(self, session, people, steps=10_000, pilot="captain"):
        """Have these people answer whatever waits for them, in one change, which is quicker than buttons."""
        ids, rng = {person.id for person in people}, Random(session.id)

        def answer(change):
            for _ in range(steps):
                seats, table = change.session.seats, change.table
                own = [d for d in table.decisions if seats[d.seat].discord_id in ids and not d.held]
                if not own or change.progress.carry_on:
                    return
                seat = seats[own[0].seat]
                moves.act(change, User(seat.discord_id, seat.name), autoplay.fly(table, own[0], pilot, rng))

        await self.sim.service.runner.change(session.id, answer)
        await self.wait(0)

    async def results(self, **options):
        """The rows of the exported results, by name."""
        data = await self.sim.download(await self.command("export", **options))
        return {row["name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
