"""The service on a clock of its own, with no Discord. Times are hours since one Monday began, UTC."""

from datetime import UTC, datetime

from bot.model.session import User
from bot.referee import lobby, moves
from bot.referee.time import absences
from bot.service.app import Service
from bot.service.running.finder import Place
from bot.store.queries import timers
from games import autoplay
from games.airport import actions as do
from games.chance import derive_seed

HOUR = 3600
MONDAY = datetime(2026, 1, 5, tzinfo=UTC).timestamp()
A, B, C, D = (User(number, name) for number, name in enumerate("ABCD", 1))


def hours(moment):
    return round((moment - MONDAY) / HOUR, 4)


class Driver:
    """Stands in for the timer task and the courier, and notes who would be pinged."""

    def __init__(self, path):
        self.now = MONDAY + 12 * HOUR
        self.gone, self.lookups = set(), []
        self.service = Service(path, lambda: self.now, self._has_left)
        self.service.finder.new_seed = lambda: derive_seed("tower")
        self.blocked = False
        """Nothing can be posted in the channel."""
        self.pings, self.posts = [], []

    async def _has_left(self, _, discord_id):
        self.lookups.append(discord_id)
        return discord_id in self.gone

    async def open(self, kind="airport", **options):
        def prepare(change):
            lobby.configure(change, A, **options)

        self.id = (await self.service.finder.open_lobby(Place(1, 1), kind, A, prepare)).session.id

    async def start(self, players=3, kind="airport", **options):
        """A, B and C play in that order. Airport's opening is over, and it is A's turn."""
        await self.open(kind, **options)
        for person in (B, C, D)[: players - 1]:
            await self.do(lobby.join, person)

        def begin(change):
            lobby.start(change, A)
            table, seats = change.table, change.session.seats
            while table.decisions[0].kind == "place":
                change.record(table.apply(*autoplay.time_out(table, table.decisions[0], change.rng)))
            first = table.decisions[0].seat
            seats[:] = [seats[(seat - first) % players] for seat in range(players)]

        await self.do(begin)
        self.pings, self.posts = [], []

    async def do(self, operation, *args, **kwargs):
        glance = await self.service.runner.change(self.id, operation, *args, **kwargs)
        await self.deliver()
        return glance

    async def roll(self, person):
        """A whole turn of Airport, with the plainest answer to whatever the dice bring."""
        position = (await self.do(moves.act, person, do.ROLL)).position
        seat = await self.seat(person)
        while decision := next((d for d in position.decisions if d.seat == seat and d.blocks), None):
            if decision.kind == "turn":
                break
            choices = await self.service.runner.ask(self.id, lambda s, d=decision: s.table.choices(d))
            position = (await self.do(moves.act, person, choices[0])).position

    async def prefer(self, person, **fields):
        def edit(preferences, _):
            for field, value in fields.items():
                setattr(preferences, field, value)

        await self.change(person, edit)

    async def leave(self, person, days, mode="clock"):
        await self.change(person, lambda p, now: absences.leave(p, now, days * 24 * HOUR, mode))

    async def change(self, person, edit):
        await self.service.preferences.change(person.discord_id, edit)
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
        mail = self.service.outbox
        for lane in await mail.queues():
            while not (self.blocked and lane > 0) and (queued := await mail.first(lane)):
                post = queued.post
                if post.kind == "digest":
                    self.pings.append((hours(self.now), "ABCD"[await mail.addressee(queued) - 1], "digest"))
                elif post.kind != "status":
                    self._note(await self.session(), lane, post)
                await mail.delivered(queued)

    def _note(self, session, lane, post):
        self.posts.append(post)
        for clock in map(session.clock_for, post.pings):
            if clock and clock.ping_at is None:
                how = "reminder" if post.kind == "reminder" else "ping"
                name = session.seats[clock.decision.seat].name
                self.pings.append((hours(self.now), name, how if lane > 0 else f"{how} by DM"))

    async def session(self):
        return await self.service.runner.session(self.id)

    async def seat(self, person):
        return (await self.session()).seat_of(person.discord_id)

    async def occupant(self, person):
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
