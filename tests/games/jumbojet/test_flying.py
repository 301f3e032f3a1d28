import pytest

from games.chance import derive_seed
from games.jumbojet.actions import KeepRights, Roll, TakePayment
from games.jumbojet.game import JUMBO_JET
from games.model import IllegalAction, NotYourTurn
from games.table import Table
from tests.games.jumbojet.positions import (
    BLUE,
    EIGHT,
    L1,
    L2,
    L3,
    L4,
    L5,
    L6,
    RED,
    T1,
    T4,
    YELLOW,
    asked,
    cash,
    jumbo,
    land,
    place,
    quiet_turn,
    red,
    stack,
    stop_on,
    throw,
)


@pytest.mark.parametrize("players", [2, 6])
def test_each_airline_starts_on_the_take_off_runway_with_250k_and_a_free_schedule(players):
    table, _ = Table.start(JUMBO_JET, JUMBO_JET.setup(players), derive_seed(1))
    assert [(a.cash, a.space, a.rights) for a in table.state.airlines] == [(250_000, T1, {})] * players
    assert len({a.schedule for a in table.state.airlines} - {None}) == players
    assert (len(table.state.schedules), len(table.state.chance_cards)) == (38 - players, 22)


@pytest.mark.parametrize("players", [1, 7])
def test_it_takes_two_to_six_players(players):
    with pytest.raises(IllegalAction, match="2 to 6"):
        JUMBO_JET.setup(players)


@pytest.mark.parametrize("seed", range(5))
def test_the_highest_throw_starts(seed):
    table, opening = Table.start(JUMBO_JET, JUMBO_JET.setup(4), derive_seed(seed))
    throws = dict(opening.events[0].rounds[-1])
    assert asked(table) == [(max(throws, key=throws.get), "roll")]


def test_a_plane_flies_the_sum_of_two_dice_and_the_turn_passes():
    table = jumbo()
    throw(table, 2, 4)
    assert (red(table).space, table.state.turn, asked(table)) == (2, 1, [(BLUE, "roll")])
    with pytest.raises(NotYourTurn):
        table.apply(RED, Roll())


def test_after_a_double_the_space_is_resolved_and_then_the_player_throws_again():
    table = jumbo()
    stop_on(table, 3, (2, 2))
    assert (red(table).cash, asked(table)) == (226_000, [(RED, "roll")])


def test_there_is_no_limit_to_doubles():
    table = jumbo()
    for _ in range(4):
        throw(table, 1, 1)
    assert (red(table).space, table.state.turn, asked(table)) == (4, 0, [(RED, "roll")])


def test_arriving_at_the_stopover_sets_course_for_the_destination():
    table = jumbo()
    place(table, T4, "LON-CAI")
    assert red(table).next_call == "LON"
    throw(table, 1, 2)
    assert (red(table).space, red(table).next_call, red(table).route_ahead[1]) == (54, "CAI", 55)


def test_flying_over_the_stopover_counts_and_crossing_home_is_no_landing():
    table = jumbo()
    place(table, 0, "LON-CAI")
    assert throw(table, 2, 4)[0].calls == ("LON",)
    assert (red(table).space, red(table).next_call, red(table).flights) == (2, "CAI", 0)


def test_flying_over_the_destination_turns_the_plane_for_home_in_mid_throw():
    table = jumbo()
    place(table, 4, "CAI")
    throw(table, 1, 3)
    assert (red(table).space, red(table).next_call) == (6, None)
    assert red(table).route_ahead == (6, 5, 4, 3, 2, 1, 0)


def test_reaching_the_home_airport_is_not_yet_a_landing():
    table = jumbo()
    place(table, 3, "CAI", homeward=True)
    throw(table, 1, 2)
    assert (red(table).space, red(table).flights, asked(table)) == (0, 0, [(BLUE, "roll")])


@pytest.mark.parametrize(
    ("space", "fee"),
    [(L1, 10_000), (L2, 0), (L3, 10_000), (L4, 0), (L5, 10_000), (L6, 0), (T1, 10_000), (T4, 10_000)],
)
def test_the_next_schedule_is_free_on_blue_and_10k_on_white_or_the_take_off_runway(space, fee):
    table = jumbo()
    land(table, "CAI", space)
    table.apply(RED, TakePayment())
    assert (red(table).cash, red(table).space) == (250_000 + 24_000 - fee, space)
    assert red(table).schedule not in (None, "CAI")


def test_the_runway_fee_is_due_only_on_the_throw_that_lands():
    table = jumbo()
    place(table, L2)
    throw(table, 1, 2)
    assert (red(table).space, red(table).cash, red(table).flights) == (L5, 250_000, 0)


def test_payment_comes_before_the_runway_fee_and_the_new_card():
    table = jumbo(cash={RED: 0})
    land(table, "CAI", L1)
    told = [event.type for event in table.apply(RED, TakePayment()).events if event.type != "cash"]
    assert told == ["payment_taken", "charged", "schedule_taken"]
    assert red(table).cash == 14_000


@pytest.mark.parametrize(("following", "space"), [("ROM", 1), ("LON", 55)])
def test_a_throw_that_overshoots_carries_on_along_the_new_flight(following, space):
    table = jumbo()
    place(table, 0, "CAI", homeward=True)
    stack(table.state.schedules, following)
    stack(table.state.chance_cards, "award")
    throw(table, 6, 6)
    table.apply(RED, TakePayment())
    assert (red(table).space, red(table).cash) == (space, 250_000 + 24_000 - 10_000 + 25_000)
    assert table.state.last_move.trail == [0, *range(L1, T4 + 1), 0, space]


def test_a_double_that_lands_still_throws_again():
    table = jumbo()
    place(table, 0, "CAI", homeward=True)
    throw(table, 1, 1)
    table.apply(RED, KeepRights())
    assert (asked(table), table.state.turn) == ([(RED, "roll")], 0)


def test_a_cashed_card_goes_under_the_stack():
    table = jumbo()
    land(table, "LON-CAI")
    table.apply(RED, TakePayment())
    assert (red(table).cash, red(table).rights) == (278_000, {})
    assert table.state.schedules.underneath == ["LON-CAI"]


def test_instead_of_payment_the_card_is_kept_and_its_destination_marked():
    table = jumbo()
    land(table, "LON-CAI")
    table.apply(RED, KeepRights())
    assert (red(table).cash, red(table).rights) == (250_000, {"CAI": "LON-CAI"})
    assert table.state.schedules.underneath == []


def test_a_world_trip_pays_money_only():
    table = jumbo(2)
    land(table, "RIO-DEL")
    assert (red(table).cash, red(table).rights, asked(table)) == (316_000, {}, [(BLUE, "roll")])


@pytest.mark.parametrize("owner", [RED, BLUE])
def test_a_destination_that_is_already_marked_pays_money_only(owner):
    table = jumbo(rights={owner: ["LON-CAI"]})
    land(table, "CAI")
    assert (red(table).cash, asked(table)) == (274_000, [(BLUE, "roll")])


def test_nobody_holds_more_than_eight_rights():
    table = jumbo(rights={RED: EIGHT})
    land(table, "CAI")
    with pytest.raises(IllegalAction, match="8 landing rights"):
        table.apply(RED, KeepRights())


def test_with_eight_selling_one_and_keeping_the_new_one_is_a_single_decision():
    table = jumbo(rights={RED: EIGHT})
    land(table, "CAI")
    assert table.choices(table.decisions[0]) == [TakePayment(), *(KeepRights(sell=city) for city in EIGHT)]
    table.apply(RED, KeepRights(sell="SYD"))
    assert set(red(table).rights) == {*EIGHT, "CAI"} - {"SYD"}
    assert (red(table).cash, asked(table)) == (282_000, [(BLUE, "roll")])


def test_with_room_to_spare_keeping_sells_nothing():
    table = jumbo(rights={RED: ["SYD"]})
    land(table, "CAI")
    with pytest.raises(IllegalAction, match="have room"):
        table.apply(RED, KeepRights(sell="SYD"))


@pytest.mark.parametrize(("held", "fee"), [(1, 20_000), (2, 40_000), (3, 60_000), (4, 80_000)])
def test_the_landing_fee_rises_with_the_owners_rights_on_that_continent(held, fee):
    table = jumbo(rights={BLUE: ["CAI", *["ATH", "ROM", "LIS", "LON"][:held]]})
    stop_on(table, 4)
    assert cash(table) == [250_000 - fee, 250_000 + fee, 250_000]


def test_another_airlines_rights_do_not_raise_the_fee():
    table = jumbo(rights={BLUE: ["NBO"], YELLOW: ["CAI"]})
    stop_on(table, 9)
    assert cash(table) == [235_000, 265_000, 250_000]


@pytest.mark.parametrize("rights", [{}, {RED: ["NBO"]}, {BLUE: ["CAI"]}], ids=["free", "own", "flown over"])
def test_no_fee_is_due_at_a_free_city_at_ones_own_or_for_flying_over(rights):
    table = jumbo(rights=rights)
    stop_on(table, 9)
    assert cash(table) == [250_000] * 3


@pytest.mark.parametrize(("card", "after"), [("tulips", 265_000), ("engine", 220_000)])
def test_a_red_space_draws_a_chance_card_which_is_settled_with_the_bank_and_goes_under(card, after):
    table = jumbo()
    stack(table.state.chance_cards, card)
    stop_on(table, 10)
    assert cash(table) == [after, 250_000, 250_000]
    assert table.state.chance_cards.underneath[-1] == card


def test_the_chance_cards_are_shuffled_only_once():
    table, drawn = jumbo(cash=dict.fromkeys(range(2), 900_000), players=2), []
    for _ in range(44):
        drawn.append(stop_on(table, 10)[1].card)
    assert len(set(drawn)) == 22
    assert drawn[:22] == drawn[22:]


@pytest.mark.parametrize(
    ("space", "dice", "bill"), [(3, (1, 2), 18_000), (8, (3, 4), 49_000), (25, (5, 6), 88_000)]
)
def test_fuel_costs_the_spaces_amount_times_the_throw(space, dice, bill):
    table = jumbo()
    stop_on(table, space, dice)
    assert red(table).cash == 250_000 - bill


@pytest.mark.parametrize("dice", [(1, 2), (2, 2)], ids=["plain", "double"])
def test_clouds_end_the_turn_even_after_a_double_and_the_next_is_missed(dice):
    table = jumbo(2)
    stop_on(table, 12, dice)
    assert asked(table) == [(BLUE, "roll")]
    quiet_turn(table)
    assert (asked(table), table.state.turn) == ([(BLUE, "roll")], 3)
    quiet_turn(table)
    assert asked(table) == [(RED, "roll")]


def test_when_everyone_is_in_the_clouds_everyone_misses_one_turn():
    table = jumbo(2)
    stop_on(table, 12)
    stop_on(table, 12)
    assert (asked(table), table.state.turn, table.state.round) == ([(RED, "roll")], 4, 3)


def test_an_airline_in_the_clouds_still_collects_fees():
    table = jumbo(rights={RED: ["NBO"]})
    stop_on(table, 12)
    stop_on(table, 9)
    assert cash(table)[:2] == [265_000, 235_000]


@pytest.mark.parametrize("dice", [(1, 2), (2, 2)], ids=["plain", "double"])
def test_a_tailwind_throws_one_die_and_then_the_turn_is_over_even_after_a_double(dice):
    table = jumbo(rights={BLUE: ["CAI"]})
    stop_on(table, 5, dice)
    throw(table, 2)
    assert (red(table).space, red(table).cash, asked(table)) == (7, 235_000, [(BLUE, "roll")])


def test_fuel_after_a_tailwind_counts_the_one_die():
    table = jumbo()
    stop_on(table, 5, (4, 5))
    throw(table, 3)
    assert red(table).cash == 250_000 - 21_000


def test_a_tailwind_can_reach_the_clouds():
    table = jumbo()
    stop_on(table, 20)
    throw(table, 2)
    assert red(table).in_clouds


def test_a_tailwind_can_land_the_plane():
    table = jumbo(2)
    stop_on(table, 51)
    throw(table, 6)
    assert (red(table).space, red(table).cash, asked(table)) == (L1, 306_000, [(BLUE, "roll")])


def test_a_second_dice_space_does_nothing():
    table = jumbo()
    place(table, 2, "CAI")
    throw(table, 1, 2)
    throw(table, 4)
    assert (red(table).space, asked(table)) == (5, [(BLUE, "roll")])


@pytest.mark.parametrize("space", [6, 28, 0], ids=["blue", "arrows", "home"])
def test_nothing_happens_on_a_blue_space_the_arrows_or_the_home_airport(space):
    table = jumbo()
    assert [event.type for event in stop_on(table, space)] == ["threw"]
    assert asked(table) == [(BLUE, "roll")]


def test_a_flight_counts_on_landing_kept_or_cashed():
    table = jumbo()
    land(table, "CAI")
    table.apply(RED, KeepRights())
    land(table, "ROM")
    table.apply(BLUE, TakePayment())
    assert [airline.flights for airline in table.state.airlines] == [1, 1, 0]
