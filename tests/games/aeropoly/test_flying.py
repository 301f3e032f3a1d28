"""Dice, landing, eating and the finish."""

import pytest

from games.aeropoly.actions import BUY_THROW, DRAW_BLUE, END_TURN, ROLL, PlayDie
from games.aeropoly.events import Flew, SatOut, Threw
from games.aeropoly.game import AEROPOLY
from games.aeropoly.state import HOLDING_SHORT
from games.model import IllegalAction, NotYourTurn
from tests.games.aeropoly.rig import AT, BLUE, RED, YELLOW, Rig


def test_classic_entry_is_one_die_and_no_cards_and_a_1_ends_the_turn_on_go():
    game = Rig(length="classic").roll(6).roll(1)
    assert (game.red.space, game.blue.space) == (HOLDING_SHORT, 0)
    assert game.asked == (RED, "roll")
    assert len(game.state.blue.undrawn) == len(game.state.yellow.undrawn) == 100


def test_quick_starts_everyone_on_go():
    assert [plane.space for plane in Rig().state.planes] == [0, 0]


def test_play_follows_the_seats():
    game = Rig("cub", "777", "camel")
    assert [game.move(die).asked[0] for die in (2, 1, 3)] == [BLUE, YELLOW, RED]


def test_a_turn_cannot_be_skipped_because_out_of_turn_play_is_refused():
    with pytest.raises(NotYourTurn):
        Rig().do(ROLL, seat=BLUE)


def test_a_turn_draws_one_card_from_each_deck():
    game = Rig().roll(2, 3)
    assert len(game.state.blue.undrawn) == len(game.state.yellow.undrawn) == 99


def test_a_2_and_a_4_play_as_2_or_4_but_not_6_and_the_move_is_compulsory():
    game = Rig("182t", "777").roll(2, 4)
    assert game.choices == [PlayDie(die=2), PlayDie(die=4)]
    with pytest.raises(IllegalAction, match="You rolled 2 and 4"):
        game.do(PlayDie(die=6))
    assert game.do(PlayDie(die=4)).red.space == 4


def test_dice_that_lead_to_the_same_place_ask_nothing():
    game = Rig("777", "cub").roll(2, 5)
    assert game.red.space == AT["SLC"]


def test_doubles_move_one_die_then_throw_again_with_no_new_cards():
    game = Rig("182t", "777").roll(4, 4, 2, 5)
    assert game.red.space == 4
    assert game.do(PlayDie(die=2)).red.space == 6
    assert len(game.state.blue.undrawn) == 99


def test_there_are_two_throws_at_most():
    game = Rig().roll(1, 1, 2, 2).finish()
    assert (game.red.space, game.asked) == (3, (BLUE, "roll"))


def test_a_plane_that_cannot_land_flies_on_to_the_next_space_where_it_may():
    game = Rig("pacer", "777", space=[AT["1B2"]]).move(1)
    assert game.red.space == AT["HEF"]
    assert game.happened(Flew)[0].passed == ((AT["0P2"], "runway"), (AT["PIT"], "class"))


def test_flying_on_may_end_at_a_fee_or_go_to_jail():
    assert Rig("cub", "777", space=[AT["BNA"]]).move(2).red.cash == 500 - 300
    assert Rig("777", "cub", space=[AT["Mechanic's fee"]]).move(1).red.jailed


def test_an_airport_holds_two_of_one_kind_and_a_third_flies_on():
    assert Rig("cub", "camel", space=[0, 1]).move(1).red.space == 1
    game = Rig("cub", "camel", "pacer", space=[0, 1, 1]).move(1)
    assert (game.red.space, game.happened(Flew)[0].passed) == (2, ((1, "full"),))


def test_landing_among_the_other_kind_eats_both_and_earns_one_extra_turn():
    game = Rig("e170", "cub", "camel", space=[5, 8, 8]).move(3)
    assert [plane.space for plane in game.state.planes] == [8, 0, 0]
    assert game.asked == (RED, "roll")
    assert game.move(3).asked == (BLUE, "roll")


def test_a_single_eats_a_lone_heavy():
    assert Rig("cub", "777", space=[0, 1]).move(1).blue.space == 0


def test_the_eaten_keep_cash_and_cards_owe_no_misses_and_need_a_1_again():
    game = Rig(length="classic", space=[0, 1], cash=[0, 350], cards=[[], ["paws"]], misses=[0, 2]).move(1)
    assert (game.blue.space, game.blue.cash, game.blue.cards) == (HOLDING_SHORT, 350, ["paws"])
    assert game.move(1).roll(3).happened(Threw)[-1].why == "entry"
    assert not game.happened(SatOut)


def test_other_spaces_are_safe_and_unlimited():
    game = Rig("cub", "777", "e170", "camel", space=[19, 20, 20, 20]).move(1)
    assert [plane.space for plane in game.state.planes] == [20] * 4


def test_a_seized_plane_is_no_longer_on_the_board():
    game = Rig("cub", "777", "camel", space=[0, 1], seized=[0, 1]).move(1)
    assert game.asked == (YELLOW, "roll")


def test_reaching_or_passing_a_corner_pays_50():
    assert Rig(space=[8]).move(2).red.cash == 550
    assert Rig(space=[8]).move(3).red.cash == 550


def test_each_corner_pays_once_per_flight_from_go():
    game = Rig(space=[8, 1], corners=[[10], [10, 20]])
    assert game.move(3).red.cash == 500
    assert Rig(space=[0, 1], corners=[[], [10, 20]]).move(1).blue.corners == []


def test_a_throw_costs_500_after_the_last_move_and_draws_no_cards():
    game = Rig().roll(1, 1, 1, 1)
    assert game.choices == [BUY_THROW, END_TURN]
    game.do(BUY_THROW, 1, 3).do(PlayDie(die=3))
    assert (game.red.space, game.red.cash, len(game.state.blue.undrawn)) == (5, 0, 99)


def test_a_throw_can_be_bought_once_a_turn_and_its_doubles_earn_nothing():
    game = Rig(cash=[1500]).roll(1, 2).do(PlayDie(die=1)).do(BUY_THROW, 2, 2)
    assert (game.red.space, game.asked) == (3, (BLUE, "roll"))


def test_no_throw_is_offered_without_500_or_without_a_move():
    assert Rig(cash=[450]).roll(1, 2).do(PlayDie(die=1)).asked == (BLUE, "roll")
    assert Rig().roll(1, 2, blue="snow").asked == (BLUE, "roll")


def test_the_first_to_reach_or_pass_go_wins():
    for die in (1, 6):
        game = Rig(space=[39]).move(die)
        assert game.state.over
        assert AEROPOLY.standings(game.state)[RED].rank == 1


def test_a_plane_with_no_airport_left_flies_on_home():
    assert Rig("777", "cub", space=[38]).move(1).state.over


def test_the_others_rank_by_distance_then_cash_with_ties_shared_and_the_latest_seized_highest():
    game = Rig(
        *["cub", "777", "camel", "pacer", "arrow", "mirage", "e170", "af1"],
        space=[39, 10, 10, 10, 11, 35, 37, 0],
        jailed=[False, True],
        cash=[0, 100, 100, 150, 0, 0, 0, 0],
        seized=[0, 0, 0, 0, 0, 2, 1, 0],
    ).move(1)
    assert [standing.rank for standing in AEROPOLY.standings(game.state)] == [1, 4, 4, 3, 2, 7, 8, 6]


def test_a_delay_on_chance_leaves_the_doubles_throw_and_a_bought_throw_intact():
    game = Rig(space=[8]).roll(1, 1).do(DRAW_BLUE, 2, 2, blue="snow")
    assert (game.red.space, game.red.misses, game.asked) == (11, 1, (RED, "buy"))
