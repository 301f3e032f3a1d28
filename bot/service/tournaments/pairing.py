"""Seats a Swiss round: by score, with as few repeat meetings as can be found. Entrants are numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from math import ceil
from random import Random

Group = list[int]
"""The entrants at one table, by seat. One alone has a bye."""
Costs = dict[int, dict[int, int]]

REPEAT = 10**8
"""The cost of meeting again, which outweighs any difference in points."""
BLOCK = 24
"""Pairs are matched among at least this many neighbours in the standings. If nobody has met half of them,
which takes more rounds than a tournament has, they can always be paired without a repeat."""
SEARCH = 60
"""Swaps to consider for each two entrants, after the first arrangement that no single swap improves."""
MOST_SEARCH = 100_000


def even_sizes(count: int, most: int) -> list[int]:
    """Split a count into as few parts of at most `most` as it can, as evenly as it can, the larger first."""
    parts = ceil(count / most)
    return [len(range(part, count, parts)) for part in range(parts)]


def cut(order: Sequence[int], sizes: Sequence[int]) -> list[Group]:
    """Cut a list into consecutive groups of these sizes."""
    return [list(order[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]


def spread(order: Sequence[int], tables: int) -> list[Group]:
    """Deal entrants to tables there and back, so that the best are apart and have the smaller tables."""
    groups: list[Group] = [[] for _ in range(tables)]
    for row, start in enumerate(range(0, len(order), tables)):
        dealt = order[start : start + tables]
        backwards = row % 2 or len(dealt) < tables
        for group, entrant in zip(groups[::-1] if backwards else groups, dealt, strict=False):
            group.append(entrant)
    return groups


def pair(order: Sequence[int], points: Mapping[int, int], earlier: Sequence[Group], size: int) -> list[Group]:
    """Seat two or more entrants, listed best first, given the tables of the earlier rounds."""
    playing, byes = list(order), []
    if size == 2 and len(order) % 2:
        # Once everyone has had a bye, there is a table of three instead.
        byes = [[entrant] for entrant in reversed(order) if [entrant] not in earlier][:1]
        playing = [entrant for entrant in order if [entrant] not in byes]
    sizes = even_sizes(len(playing), size)
    if sizes[-1] == 1:
        sizes[-2:] = [3]
    if not earlier:
        groups = spread(playing, len(sizes))
    elif max(sizes) == 2:
        groups = _match(playing, _costs(playing, points, earlier))
    else:
        groups = _search(cut(playing, sizes), _costs(playing, points, earlier))
    groups.sort(key=lambda group: min(map(order.index, group)))
    return [*rotate_seats(groups, earlier), *byes]


def rotate_seats(groups: Sequence[Group], earlier: Sequence[Group]) -> list[Group]:
    """Order each table so that its entrants take the seats that they have had least."""
    had = Counter(seated for group in earlier if len(group) > 1 for seated in enumerate(group))
    return [
        list(min(permutations(group), key=lambda order: sum(had[seated] for seated in enumerate(order))))
        for group in groups
    ]


def _costs(entrants: Sequence[int], points: Mapping[int, int], earlier: Sequence[Group]) -> Costs:
    costs = {a: {b: (points[a] - points[b]) ** 2 for b in entrants} for a in entrants}
    for group in earlier:
        for a, b in permutations([entrant for entrant in group if entrant in costs], 2):
            costs[a][b] += REPEAT
    return costs


def _match(order: Sequence[int], costs: Costs) -> list[Group]:
    """Return the cheapest pairs. Matching takes cubic time, so a large field is matched in blocks."""
    import networkx  # It is slow to import, and most servers never need it.

    blocks = max(1, len(order) // BLOCK)
    groups = []
    for block in cut(order, [BLOCK] * (blocks - 1) + [len(order)]):
        graph: networkx.Graph[int] = networkx.Graph()
        graph.add_weighted_edges_from((a, b, costs[a][b]) for a, b in combinations(block, 2))
        groups += [sorted(met, key=block.index) for met in networkx.min_weight_matching(graph)]
    return groups


def _search(groups: list[Group], costs: Costs) -> list[Group]:
    """Swap entrants between tables to part those who have met, shaking the tables when no swap helps."""
    rng, entrants = Random(0), len(costs)
    _descend(groups, costs)
    best = [list(group) for group in groups]
    effort, most = 0, min(SEARCH * entrants**2, MOST_SEARCH)
    while effort < most and len(groups) > 1 and _total(best, costs) >= REPEAT:
        for _ in range(2):
            one, other = rng.sample(groups, 2)
            a, b = rng.randrange(len(one)), rng.randrange(len(other))
            one[a], other[b] = other[b], one[a]
        effort += entrants * (1 + _descend(groups, costs))
        if _total(groups, costs) < _total(best, costs):
            best = [list(group) for group in groups]
    return best


def _descend(groups: list[Group], costs: Costs) -> int:
    """Make the best swap for each entrant with a repeat, until none helps; return how many were looked at."""
    looked, improved = 0, True
    while improved:
        improved = False
        for group in groups:
            for seat in range(len(group)):
                if _cost_at(group[seat], group, costs) >= REPEAT:
                    looked += 1
                    improved |= _swap(groups, group, seat, costs)
    return looked


def _swap(groups: list[Group], own: Group, seat: int, costs: Costs) -> bool:
    """Make the swap that saves most for the entrant in a seat; return whether any saves anything."""
    a, best_saving, best = own[seat], 0, None
    a_stays = _cost_at(a, own, costs)
    for other in groups:
        if other is not own:
            a_moves = _cost_at(a, other, costs)
            for other_seat, b in enumerate(other):
                moved = a_moves + _cost_at(b, own, costs) - 2 * costs[a][b]
                if (saving := a_stays + _cost_at(b, other, costs) - moved) > best_saving:
                    best_saving, best = saving, (other, other_seat)
    if best:
        other, other_seat = best
        own[seat], other[other_seat] = other[other_seat], a
    return best is not None


def _cost_at(entrant: int, group: Group, costs: Costs) -> int:
    return sum(map(costs[entrant].__getitem__, group))


def _total(groups: Sequence[Group], costs: Costs) -> int:
    return sum(costs[a][b] for group in groups for a, b in combinations(group, 2))
