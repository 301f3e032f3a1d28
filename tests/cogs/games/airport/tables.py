"""Games of Airport under way in the simulated server."""

from random import Random

from games.airport.game import AIRPORT
from games.autoplay import fly
from tests.cogs.simulator import offered, press, reply


async def in_play(sim, routes=None, players=2, **airline):
    """Get through the opening, and return the mover and the next player.

    `routes` lists jets as 0 for the mover, 1 for the next and so on; `airline` is set on the mover's.
    """
    await sim.start("airport", players, length="quick")
    for person in sim.people[:players]:
        await person.slash(sim.table, "airport opening")

    def arrange(state):
        for route in state.routes:
            state.routes[route] = [(state.current + n) % players for n in (routes or {}).get(route, ())]
        for field, value in airline.items():
            setattr(state.airlines[state.current], field, value)

    await sim.rig(arrange)
    current = (await sim.peek()).state.current
    return sim.people[current], sim.people[(current + 1) % players]


async def say(sim, person, command, **options):
    """The private answer to a subcommand."""
    return reply(await person.slash(sim.table, f"airport {command}", **options))


async def captains_move(sim):
    """Who is to move, and what the captain would do for them; None once the game is over."""
    table = await sim.peek()
    if table.state.over:
        return None
    decision = next(decision for decision in table.decisions if decision.blocks)
    return sim.people[decision.seat], fly(table, decision, "captain", Random(0))


def labels(message):
    return [label for label, _, _ in offered(message)]


async def press_for(person, message, target):
    """Press the control with this target, and return the private answer, if any."""
    control = next(control for _, found, control in offered(message, AIRPORT) if found == target)
    return reply(await control(person))


async def walk(person, message, *steps):
    """Press each label in turn, and return the last private answer."""
    for label in steps:
        message = reply(await press(person, message, label))
    return message
