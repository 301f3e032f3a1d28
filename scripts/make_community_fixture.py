"""The second database in a fixture: a tournament, a league, house rules and flight plans, all in progress."""

from itertools import count
from pathlib import Path

from bot.model.actors import Place, User
from bot.model.tournaments import TournamentFormat
from bot.referee.lobby_options import LobbyOptions
from bot.service.app import Service
from bot.service.tournaments.terms import TournamentOptions
from bot.store.queries import timers
from fake_discord.offline import Offline
from games.airport import actions as do
from games.airport.plans import FlightPlan
from games.chance import derive_seed

SERVER = 1000
USERS = [User(2001 + n, name) for n, name in enumerate(("Ada", "Ben", "Cy", "Dee", "Eli"))]
MODERATOR = User(2100, "Flo", moderator=True)
BANNED = User(2101, "Gus")
SWISS, LEAGUE = 1, 2
HOUSE_RULES = 1
"""The id of the game of Airport that has house rules and flight plans."""


class VirtualService:
    """A service on a clock of its own, whose posts all arrive."""

    def __init__(self, path: Path, now: float) -> None:
        self.now = now
        self.service = Service(path, Offline(lambda: self.now))

    async def wait(self, seconds: float) -> None:
        end, service = self.now + seconds, self.service
        while True:
            for queue in await service.outbox.queues():
                while queued := await service.outbox.first(queue):
                    await service.outbox.delivered(queued)
            due = await timers.earliest(service.db.reader, 1)
            if not due or due[0].due > end:
                break
            self.now = max(self.now, due[0].due)
            await service.timers.handlers[due[0].kind](due[0].ref)
        self.now = end


async def make_community(path: Path, now: float) -> None:
    virtual, seeds = VirtualService(path, now), count()
    service = virtual.service
    service.runner.new_seed = lambda: derive_seed("community fixture", next(seeds))
    await service.open()
    try:
        await service.feed.set_channel(SERVER, 3100)
        await _start_airport(service)
        formats: dict[str, TournamentFormat] = {"aeropoly": "swiss", "jumbojet": "league"}
        for game_id, format_ in formats.items():
            chosen = TournamentOptions(rounds=2, table_size=3)
            tournament = await service.tournaments.create(Place(SERVER, 3200), game_id, format_, chosen)
            for user in USERS:
                await service.tournaments.join(tournament.id, user)
            await service.tournaments.start(tournament.id)
        await service.bans.ban(SERVER, MODERATOR, BANNED, None)
        await virtual.wait(600)
    finally:
        await service.close()


async def _start_airport(service: Service) -> None:
    rules = await service.house_rules.parse(SERVER, "airport", "printed, starting_cash=200k")
    await service.house_rules.save(SERVER, "Rich uncle", "airport", rules)
    chosen = LobbyOptions(length="quick", thread=False, rules=rules, flight_plans=True)
    await service.opening.lobby(Place(SERVER, 3001), "airport", USERS[0], chosen)
    await service.sessions.join(HOUSE_RULES, USERS[1])
    await service.sessions.start(HOUSE_RULES, USERS[0])
    plan = FlightPlan.model_validate({"lines": [[{"action": do.BORROW}], [{"action": do.REPAY}]]})
    await service.sessions.leave_plan(HOUSE_RULES, USERS[1], plan)
