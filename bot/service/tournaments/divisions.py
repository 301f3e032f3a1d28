"""A league's divisions: their games, and who moves between them."""

from collections.abc import Collection, Sequence

from bot.service.tournaments.pairing import Group, cut, even_sizes, pair, rotate_seats

SMALLEST, LARGEST = 4, 8


def form(wanted: Sequence[Sequence[int]]) -> list[Group]:
    """Return divisions of 4 to 8, as near to those wanted as can be. A field under 4 is one division."""
    order = [entrant for division in wanted for entrant in division]
    sizes: list[int] = []
    boundary = 0
    for division in wanted[:-1]:
        boundary += len(division)
        size = min(max(boundary - sum(sizes), SMALLEST), LARGEST)
        if boundary > sum(sizes) and len(order) - sum(sizes) - size >= SMALLEST:
            sizes.append(size)
    return cut(order, [*sizes, *even_sizes(len(order) - sum(sizes), LARGEST)])


def games(division: Sequence[int], size: int, count: int) -> list[list[Group]]:
    """Return sets of tables, in each of which an entrant sits at most once.

    Heads-up, everyone meets everyone. Otherwise there are `count` sets, with as few repeats as can be found.
    """
    sets: list[list[Group]] = []
    earlier: list[Group] = []
    for pairs in _round_robin(division) if size == 2 else [[]] * count:
        level = dict.fromkeys(division, 0)
        sets.append(rotate_seats(pairs, earlier) if pairs else pair(division, level, earlier, size))
        earlier += sets[-1]
    return sets


def moves(finished: Sequence[Sequence[int]], staying: Collection[int]) -> dict[int, int]:
    """Return -1 for each entrant who goes up, 1 for down and 0 for neither. Divisions are listed best first.

    Whoever is not `staying` in the league is left out, and takes up one of the places that go down.
    """
    found = {}
    for level, division in enumerate(finished):
        quarter, kept = len(division) // 4, [entrant for entrant in division if entrant in staying]
        for place, entrant in enumerate(kept):
            if place < quarter and level > 0:
                found[entrant] = -1
            elif place >= len(division) - quarter and level < len(finished) - 1:
                found[entrant] = 1
            else:
                found[entrant] = 0
    return found


def _round_robin(division: Sequence[int]) -> list[list[Group]]:
    """Pair by the circle method. In an odd division each entrant sits out one set."""
    circle: list[int | None] = [*division, *[None] * (len(division) % 2)]
    sets = []
    for _ in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        sets.append([[a, b] for a, b in facing if a is not None and b is not None])
        circle.insert(1, circle.pop())
    return sets
