"""Games under way in the simulated server, for the tests of slow play."""

from games import autoplay
from tests.cogs.club import offered, reply

HOUR = 3600


async def airport(club, players=2, **options):
    """Airport after its opening. The result is the players in order, from the one to move."""
    await club.start("airport", players, length="quick", **options)

    def place_jets(sitting):
        table = sitting.table
        while table.decisions[0].kind == "place":
            move = autoplay.time_out(table, table.decisions[0], sitting.rng)
            sitting.record(table.apply(move.seat, move.action))

    await club.service.desk.change(club.game_id, place_jets)
    await club.settle()
    people, first = (
        [club.actor(s.discord_id) for s in (await club.session()).seats],
        (await club.peek()).state.first,
    )
    return people[first:] + people[:first]


async def roll(club, person):
    """A whole turn, passing on anything that the dice offer."""
    await person.slash(club.table, "airport roll")
    if (await club.peek()).state.phase in ("buyout", "options") and await club.mover() is person:
        await person.slash(club.table, "airport pass")


async def say(club, person, command, /, **options):
    """The private answer to a command."""
    return reply(await person.slash(club.table, command, **options))


def labels(message):
    return [label for label, _, _ in offered(message)]
