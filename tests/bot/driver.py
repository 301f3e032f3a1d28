"""The service on a clock of its own, with no Discord. Times are hours since one Monday began, UTC."""

from datetime import UTC, datetime

from bot.model.actors import Place, User
from bot.model.posts import ChannelQueue
from bot.referee import leaving, lobby, moves, recording
from bot.referee.lobby_options import LobbyOptions
from bot.service.app import Service
from bot.store.queries import timers
from fake_discord.offline import Offline
from games import autoplay
from games.airport import actions as do
from games.chance import derive_seed

HOUR = 3600
MONDAY = datetime(2026, 1, 5, tzinfo=UTC).timestamp()
A, B, C, D = (User(number, name) for number, name in enumerate("ABCD", 1))


def hours(moment):
    return round((moment - MONDAY) / HOUR, 4)


class Driver:
    """Stands in for the timer task and the delivery worker, and notes who would be pinged."""

    def __init__(self, path):
        self.now = MONDAY + 12 * HOUR
        platform = Offline(lambda: self.now)
        self.gone, self.lookups = platform.gone, platform.lookups
        self.service = Service(path, platform)
        self.service.runner.new_seed = lambda: derive_seed("tower")
        self.blocked = False
        """Nothing can be posted in the channel."""
        self.pings, self.posts = [], []
        self.told = []
        """(hour, name, how) for each ping that is for news."""

    async def open(self, kind="airport", **options):
        self.id = (await self.service.opening.lobby(Place(1, 1), kind, A, LobbyOptions(**options))).session.id

    async def start(self, players=3, kind="airport", **options):
        """A, B and C play in that order. Airport's opening is over, and it is A's turn."""
        await self.open(kind, **options)
        for person in (B, C, D)[: players - 1]:
            await self.do(lobby.join, person)

        def begin(change):
            lobby.start(change, A)
            table, seats = change.table, change.session.seats
            while table.decisions[0].kind == "place":
                recording.record(
                    change, table.apply(*autoplay.time_out(table, table.decisions[0], change.rng))
                )
            first = table.decisions[0].seat
            for seat in seats:
                seat.untried = False
            seats[:] = [seats[(seat - first) % players] for seat in range(players)]

        await self.do(begin)
        self.pings, self.posts, self.told = [], [], []

    async def do(self, operation, *args, **kwargs):
        """Run a referee's function, and return the view of the user who is its first argument, if any."""
        await self.service.runner.change(self.id, operation, *args, **kwargs)
        view = await self.service.runner.view(self.id, getattr(args[0], "discord_id", None) if args else None)
        await self.deliver()
        return view

    async def roll(self, person):
        """A whole turn of Airport, with the plainest answer to whatever the dice bring."""
        position = (await self.do(moves.act, person, do.ROLL)).position
        seat = await self.seat(person)
        while decision := next((d for d in position.decisions if d.seat == seat and d.blocks), None):
            if decision.kind == "turn":
                break
            choices = await self.service.runner.ask(self.id, lambda s, d=decision: s.table.choices(d))
            position = (await self.do(moves.act, person, choices[0])).position

    async def resign(self, person):
        """Resign, and let the time to take it back pass."""
        await self.do(leaving.resign, person)
        await self.wait(minutes=2)

    async def wait(self, minutes):
        await self.until((self.now - MONDAY + 60 * minutes + 0.001) / HOUR)

    async def prefer(self, person, **fields):
        await self.service.preferences.update(person.discord_id, **fields)
        await self.deliver()

    async def leave(self, person, days, mode="clock"):
        await self.service.preferences.go_away(person.discord_id, days * 24 * HOUR, mode)
        await self.deliver()

    async def come_back(self, person):
        await self.service.preferences.come_back(person.discord_id)
        await self.deliver()

    async def until(self, hour):
        end = MONDAY + hour * HOUR
        for _ in range(500):
            due = await timers.earliest(self.service.db.reader, 1)
            if not due or due[0].due > end:
                self.now = end
                return
            self.now = max(self.now, due[0].due)
            await self.service.timers.handlers[due[0].kind](due[0].ref)
            await self.deliver()
        raise AssertionError(f"the timers never rest: {due}")

    async def down_until(self, hour):
        await self.service.uptime.came_up()
        await self.service.uptime.went_down()
        self.now = MONDAY + hour * HOUR
        await self.service.uptime.came_up()
        await self.until(hour)

    async def deliver(self):
        outbox = self.service.outbox
        for queue in await outbox.queues():
            while not (self.blocked and isinstance(queue, ChannelQueue)) and (
                queued := await outbox.first(queue)
            ):
                post = queued.post
                if post.kind == "digest":
                    self.pings.append((hours(self.now), "ABCD"[await outbox.addressee(queue) - 1], "digest"))
                elif post.kind not in ("status", "hold"):
                    self._note(await self.session(), queue, post)
                await outbox.delivered(queued)

    def _note(self, session, queue, post):
        self.posts.append(post)
        for seat in post.tells:
            how = "channel" if isinstance(queue, ChannelQueue) else "dm"
            self.told.append((hours(self.now), session.seats[seat].name, how))
        for clock in map(session.clock_for, post.pings):
            if clock and clock.ping_at is None:
                how = "reminder" if post.kind == "reminder" else "ping"
                name = session.seats[clock.decision.seat].name
                self.pings.append(
                    (hours(self.now), name, how if isinstance(queue, ChannelQueue) else f"{how} by DM")
                )

    async def session(self):
        return await self.service.runner.session(self.id)

    async def seat(self, person):
        return (await self.session()).seat_of(person.discord_id)

    async def seat_record(self, person):
        return (await self.session()).seats[await self.seat(person)]

    async def waiting(self):
        """(name, deadline) for each decision that waits for a person."""
        session = await self.session()
        return [(session.seats[w.decision.seat].name, hours(w.deadline)) for w in session.progress.clocks]

    async def agents(self, person):
        """Who chose each step that has been posted for the person's seat."""
        seat = await self.seat(person)
        return [step.by for post in self.posts for step in post.steps if step.seat == seat]

    def said(self, words):
        """How many of the referee's remarks have these words."""
        return sum(words in note.text for post in self.posts for note in post.notes)
