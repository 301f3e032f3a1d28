import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.tournaments import TournamentTable
from bot.service.tournaments import scoring, stages
from tests.bot.service.tournaments.records import table, tournament


@pytest.mark.parametrize(
    ("ranks", "points"),
    [
        ([1, 2], [12, 0]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 1, 3], [9, 9, 0]),
        ([1, 2, 2, 4], [12, 6, 6, 0]),
    ],
)
def test_points_by_placing(ranks, points):
    assert list(scoring.points_at(table(list(range(len(ranks))), ranks)).values()) == points


@given(st.lists(st.integers(1, 4), min_size=2, max_size=4))
def test_the_average_is_six_points_at_a_table_of_any_size(ranks):
    assert sum(scoring.points_at(table(list(range(len(ranks))), ranks)).values()) == 6 * len(ranks)


def test_a_forfeit_scores_nothing_a_void_game_is_a_tie_and_a_bye_is_a_win():
    assert scoring.points_at(table([1, 2, 3], [1, 2, 3], forfeited=[1, 2])) == {1: 0, 2: 0, 3: 12}
    assert scoring.points_at(table([1, 2], [1, 2], void=True)) == {1: 6, 2: 6}
    assert scoring.points_at(TournamentTable(round=1, number=1, entrants=[7])) == {7: 12}


def test_level_entrants_are_parted_by_their_opponents_points():
    tables = [table([1, 2], [1, 2]), table([3, 4], [1, 2]), table([3, 5], [2, 1]), table([2, 4], [2, 1])]
    (rows,) = scoring.standings(tournament("swiss", 5, tables))
    found = [(row.entrant, row.place, row.points, row.opponents) for row in rows]
    assert found == [(3, 1, 12, 12), (5, 1, 12, 12), (4, 3, 12, 6), (1, 4, 12, 0), (2, 5, 0, 12)]


def test_a_tie_at_a_knockout_table_goes_to_the_better_seed():
    final = table([3, 2, 1], [1, 1, 3])
    assert scoring.champions(tournament("knockout", 3, [final], status="over", round=1)) == [2]


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
def test_a_champion_who_is_removed_passes_the_title_on(format_):
    over = tournament(format_, 3, [table([1, 2, 3], [1, 2, 3])], status="over", round=1)
    over.entrants[1].left = "removed"
    assert scoring.champions(over) == [2]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(["swiss", "knockout", "league"]), st.integers(2, 18), st.integers(2, 4), st.randoms())
def test_whoever_leaves_it_ends_within_its_rounds_and_no_leaver_is_paired_or_crowned(
    format_, count, size, rng
):
    running = tournament(format_, count, size=size, rounds=5 if format_ == "knockout" else 3)
    stages.start(running, dict.fromkeys(running.entrants, 1000))
    for _ in range(len(running.round_ends)):
        if running.status == "over":
            break
        for seated in running.tables_in(running.round):
            assert not any(running.entrants[entrant].left for entrant in seated.entrants)
        for seated in running.tables_in(running.round):
            seated.result = table(seated.entrants, [rng.randint(1, 3) for _ in seated.entrants]).result
            seated.void = rng.random() < 0.1
        for entrant in rng.sample(list(running.entrants), rng.randint(0, 2)):
            stages.drop(running, entrant, "withdrawn")
        stages.close_round(running)
    assert running.status == "over"
    assert sum(map(len, scoring.standings(running))) == count
    assert not any(running.entrants[entrant].left for entrant in scoring.champions(running))
