from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.service.tournaments import bracket, divisions, pairing

SIZES = st.sampled_from([2, 3, 4])
quick = settings(max_examples=25, deadline=None, derandomize=True)


def swiss(count, size, rounds, seed):
    """Yield (points, earlier tables, this round's tables), with a random winner at each table."""
    rng, points, earlier = Random(seed), dict.fromkeys(range(count), 0), []
    for _ in range(rounds):
        groups = pairing.pair(sorted(points, key=lambda e: -points[e]), points, earlier, size)
        yield points, earlier, groups
        for group in groups:
            points[rng.choice(group)] += 12
        earlier = earlier + groups


def meetings(groups):
    return Counter(frozenset(met) for group in groups for met in combinations(group, 2))


def repeats(groups, earlier):
    met = meetings(earlier)
    return sum(met[pair] for pair in meetings(groups))


def arrangements(entrants, sizes):
    if not sizes:
        yield []
        return
    for group in combinations(entrants, sizes[0]):
        for rest in arrangements([e for e in entrants if e not in group], sizes[1:]):
            yield [group, *rest]


@quick
@given(st.integers(2, 21), SIZES, st.integers())
def test_everyone_sits_once_at_even_tables_and_a_bye_is_only_heads_up_and_never_twice(count, size, seed):
    byes = Counter()
    for _, _, groups in swiss(count, size, 4, seed):
        assert sorted(e for group in groups for e in group) == list(range(count))
        byes.update(group[0] for group in groups if len(group) == 1)
        sizes = [len(group) for group in groups if len(group) > 1]
        assert max(sizes) - min(sizes) <= 1
        assert max(sizes) <= size or len(byes) == count
    assert set(byes.values()) <= {1}
    assert bool(byes) == (size == 2 and count % 2 == 1)


@settings(quick, max_examples=15)
@given(st.integers(4, 8), SIZES, st.integers())
def test_no_arrangement_has_fewer_repeat_meetings(count, size, seed):
    for _, earlier, groups in swiss(count, size, 3, seed):
        tables = [group for group in groups if len(group) > 1]
        others = arrangements([e for group in tables for e in group], [len(group) for group in tables])
        assert repeats(tables, earlier) == min(repeats(other, earlier) for other in others)


@pytest.mark.parametrize(("count", "size", "rounds"), [(16, 4, 3), (32, 4, 4), (256, 4, 4), (51, 2, 10)])
def test_a_field_with_room_has_no_repeat_meeting(count, size, rounds):
    assert [repeats(groups, earlier) for _, earlier, groups in swiss(count, size, rounds, 1)] == [0] * rounds


@pytest.mark.parametrize("size", [2, 4])
def test_the_winners_of_round_one_meet_in_round_two(size):
    *_, (points, _, groups) = ((dict(p), e, g) for p, e, g in swiss(size * size, size, 2, 1))
    assert [points[entrant] for entrant in groups[0]] == [12] * size


def test_five_entrants_make_tables_of_three_and_two_and_the_top_seeds_are_apart():
    assert pairing.pair([1, 2, 3, 4, 5], dict.fromkeys(range(6), 0), [], 4) == [[1, 4], [2, 3, 5]]


def test_four_who_meet_four_times_each_have_every_seat():
    seats = Counter(seated for *_, (group,) in swiss(4, 4, 4, 1) for seated in enumerate(group))
    assert len(seats) == 16


@quick
@given(st.integers(2, 256), SIZES)
def test_a_bracket_seats_every_seed_and_every_winner_once_and_ends_in_one_final(count, size):
    rounds, places = bracket.draw(count, size), count
    for number, groups in enumerate(rounds):
        assert sorted(place for group in groups for place in group) == list(range(1, places + 1))
        assert [group[0] for group in groups] == list(range(1, len(groups) + 1))
        least = 1 if size == 2 and number == 0 else 2
        assert all(least <= len(group) <= size for group in groups)
        places = len(groups)
    assert places == 1
    assert size ** (len(rounds) - 1) < count <= size ** len(rounds)


def test_heads_up_the_best_seeds_have_the_byes_and_one_meets_two_only_in_the_final():
    assert bracket.draw(6, 2) == [[[1], [2], [3, 6], [4, 5]], [[1, 4], [2, 3]], [[1, 2]]]


@quick
@given(st.lists(st.integers(0, 20), min_size=1, max_size=8).filter(lambda sizes: sum(sizes) >= 4))
def test_divisions_have_four_to_eight_and_keep_the_order(sizes):
    formed = divisions.form(pairing.cut(range(sum(sizes)), sizes))
    assert [entrant for division in formed for entrant in division] == list(range(sum(sizes)))
    assert all(4 <= len(division) <= 8 for division in formed)


def test_divisions_that_are_of_a_good_size_are_left_alone_and_newcomers_split_only_the_bottom():
    formed = divisions.form(pairing.cut(range(21), [8, 4, 9]))
    assert [len(division) for division in formed] == [8, 4, 5, 4]


@pytest.mark.parametrize("count", range(2, 9))
def test_a_heads_up_division_is_a_round_robin(count):
    sets = divisions.games(range(count), 2, 3)
    assert meetings(group for groups in sets for group in groups) == meetings([range(count)])
    assert all(max(Counter(e for group in groups for e in group).values()) == 1 for groups in sets)


def test_a_quarter_goes_up_and_a_quarter_down_and_a_leaver_takes_a_place_that_goes_down():
    finished = pairing.cut(range(20), [8, 8, 4])
    moves = divisions.moves(finished, set(range(20)) - {15})
    assert [e for e, move in moves.items() if move == -1] == [8, 9, 16]
    assert [e for e, move in moves.items() if move == 1] == [6, 7, 14]
