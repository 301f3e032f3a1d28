"""The shape of a knockout, which is fixed when it starts."""

from math import ceil

from bot.service.tournaments.pairing import Group, spread


def rounds_needed(entrants: int, size: int) -> int:
    rounds = 1
    while size**rounds < entrants:
        rounds += 1
    return rounds


def draw(entrants: int, size: int) -> list[list[Group]]:
    """Return each round's tables. The first round's hold seeds, and the others' tables of the round before.

    Both count from 1. Heads-up, the best seeds have byes in the first round, and nobody needs one later.
    """
    rounds, places = [], entrants
    for left in reversed(range(rounds_needed(entrants, size))):
        tables = 2**left if size == 2 else ceil(places / size)
        rounds.append(spread(range(1, places + 1), tables))
        places = tables
    return rounds
