"""Games under way in the simulated server, for the tests of slow play."""

from bot.referee import recording
from games import autoplay
from tests.cogs.simulator import offered, reply

HOUR = 3600


async def airport(sim, players=2, **options):
    """Airport after its opening. The result is the players in order, from the one to move."""
    await sim.start("airport", players, length="quick", **options)

    def place_jets(change):
        table = change.table
        while table.decisions[0].kind == "place":
            move = autoplay.time_out(table, table.decisions[0], change.rng)
            recording.record(change, table.apply(move.seat, move.action))
        for seat in change.session.seats:
            seat.untried = False

    await sim.service.runner.change(sim.session_id, place_jets)
    await sim.settle()
    people, first = (
        [sim.actor(s.discord_id) for s in (await sim.session()).seats],
        (await sim.peek()).state.first,
    )
    return people[first:] + people[:first]


async def roll(sim, person):
    """A whole turn, passing on anything that the dice offer."""
    await person.slash(sim.table, "airport roll")
    if (await sim.peek()).state.phase in ("buyout", "options") and await sim.mover() is person:
        await person.slash(sim.table, "airport pass")


async def say(sim, person, command, /, **options):
    """The private answer to a command."""
    return reply(await person.slash(sim.table, command, **options))


def labels(message):
    return [label for label, _, _ in offered(message)]
