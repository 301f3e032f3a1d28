import pytest
from pydantic import ValidationError

from games.airport.board import BOARD, CARDS, CITIES, ROUTES, TRACK, Board, dollars


def test_the_seven_printed_cities_are_on_the_map():
    assert set(CITIES) == {"CHI", "DAL", "LAX", "MIA", "NYC", "SEA", "SFO"}


def test_fares_fall_as_a_route_fills():
    assert all(list(route.fares) == sorted(route.fares, reverse=True) for route in ROUTES.values())


def test_the_track_has_32_squares_and_each_route_twice():
    assert len(TRACK) == 32
    assert sorted(square.name for square in TRACK if square.kind == "route") == sorted([*ROUTES] * 2)


def test_there_are_twenty_cards_with_the_ruled_effects():
    cards = CARDS.values()
    assert len(cards) == 20
    assert sorted(c.cash // 1000 for c in cards if c.cash) == [
        -25,
        -20,
        -15,
        -10,
        -10,
        -5,
        10,
        10,
        15,
        20,
        25,
        30,
    ]
    assert sorted(c.per_jet for c in cards if c.per_jet) == [-2_000, -1_000, 2_000, 3_000]
    assert sum(bool(c.route) for c in cards) == 4


def test_a_board_that_names_an_unknown_route_is_refused():
    data = BOARD.model_dump()
    data["cards"][-1]["route"] = "SEA-MIA"
    with pytest.raises(ValidationError, match="unknown route"):
        Board.model_validate(data)


@pytest.mark.parametrize(
    ("amount", "shown"), [(14_000, "$14k"), (-5_000, "−$5k"), (12_500, "$12,500"), (0, "$0")]
)
def test_short_sums_are_never_rounded(amount, shown):
    assert dollars(amount) == shown
