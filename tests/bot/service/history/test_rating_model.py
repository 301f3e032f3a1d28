from datetime import UTC, datetime

import pytest

from bot.model.ratings import Placing, RatedSession, Scope
from bot.service.history.rating_model import RatingCalculator, season_of

DAY = 86_400
# Weng and Lin's Plackett-Luce update for two newcomers (mu 25, sigma 25/3, beta 25/6, tau 25/300):
# variance v = sigma² + tau², c = √(2v + 2 beta²), and the winner gains v / 2c.
FIRST_WIN = 2.635389


def contest(*people, at=0, kind="airport"):
    return RatedSession(int(at) + 1, kind, at, [Placing(*person) for person in people])


def duel(winner, loser, **when):
    return contest((winner, "played", 1), (loser, "played", 2), **when)


def rated(*contests):
    book = RatingCalculator({})
    for one in contests:
        book.rate(one)
    return book.ratings


def test_a_first_win_moves_both_newcomers_by_the_models_figure():
    ratings = rated(duel(1, 2))
    assert ratings[Scope(), 1].mu == pytest.approx(25 + FIRST_WIN, abs=1e-5)
    assert ratings[Scope(), 2].mu == pytest.approx(25 - FIRST_WIN, abs=1e-5)
    assert [ratings[Scope(), player][2:4] for player in (1, 2)] == [(1, 1), (1, 0)]


def test_a_game_counts_overall_and_in_its_own_rating_for_all_time_and_its_season():
    boards = {board for board, _ in rated(duel(1, 2))}
    assert boards == {Scope(kind, season) for kind in ("", "airport") for season in ("", "1970-Q1")}


def test_a_tie_between_equals_moves_neither():
    ratings = rated(contest((1, "played", 1), (2, "played", 1)))
    assert ratings[Scope(), 1].mu == ratings[Scope(), 2].mu == pytest.approx(25)


def test_only_the_order_among_people_counts():
    behind_two_computers = contest((1, "played", 3), (2, "played", 4))
    assert rated(behind_two_computers) == rated(duel(1, 2))
    assert rated(contest((1, "played", 1))) == {}


def test_a_substitute_can_gain_but_not_lose():
    lost = rated(contest((1, "played", 1), (2, "substitute", 2)))[Scope(), 2]
    won = rated(contest((2, "substitute", 1), (1, "played", 2)))[Scope(), 2]
    assert (lost.mu, lost.points) == (25, 1000)
    assert won.mu == pytest.approx(25 + FIRST_WIN, abs=1e-5)


def test_leaving_and_coming_back_as_a_substitute_keeps_the_last_place():
    ratings = rated(contest((1, "substitute", 1), (2, "played", 2), (1, "left", 3)))
    assert ratings[Scope(), 1].mu < 25 < ratings[Scope(), 2].mu


@pytest.mark.parametrize(("repeats", "share"), [(1, 1 / 2), (2, 1 / 3)])
def test_repeats_among_the_same_people_within_a_day_count_for_less(repeats, share):
    earlier = [duel(1, 2, at=n, kind="aeropoly") for n in range(repeats)]
    assert rated(*earlier, duel(1, 2, at=3600))[Scope("airport"), 1].mu == pytest.approx(
        25 + share * FIRST_WIN
    )


def test_a_repeat_counts_in_full_after_a_day_or_against_someone_else():
    for earlier, at in ((duel(1, 2, kind="aeropoly"), DAY + 1), (duel(1, 3, kind="aeropoly"), 60)):
        assert rated(earlier, duel(1, 2, at=at))[Scope("airport"), 1].mu == pytest.approx(25 + FIRST_WIN)


@pytest.mark.parametrize(
    ("moment", "season"),
    [
        ((2027, 3, 31, 23, 59), "2027-Q1"),
        ((2027, 4, 1, 0, 0), "2027-Q2"),
        ((2026, 12, 31, 23, 59), "2026-Q4"),
    ],
)
def test_seasons_are_calendar_quarters(moment, season):
    assert season_of(datetime(*moment, tzinfo=UTC).timestamp()) == season
