from random import Random

import pytest

from games.aeropoly import actions as do
from games.aeropoly.actions import PLAY_DIE
from games.aeropoly.game import AEROPOLY, AEROPOLY_VERSION_1
from games.aeropoly.navigation import winning_odds
from games.autoplay import Crew, fly, next_move
from games.model import IllegalAction
from games.offers import AcceptOffer, MakeOffer
from games.table import Table
from tests.games.aeropoly.rig import AT, BLUE, RED, YELLOW, Rig

WILD = "blue_wild"


def captains(rig):
    return fly(rig.table, rig.decision, "captain", Random(0))


def by_default(rig):
    move = next_move(rig.table, [Crew()] * len(rig.state.planes), "async", Random(0))
    return move and move.action


def behind_singles(count, **rules):
    """The 777 is a 2 from Spokane, where singles are parked."""
    spaces = [AT["SLC"], *[AT["GEG"]] * count]
    return Rig("777", "cub", "camel", space=spaces, cash=[0], house_rules=rules)


def test_eating_pairs_makes_an_airport_with_a_lone_plane_of_the_other_kind_full():
    rig = Rig("e170", "cub", space=[AT["SLC"], AT["GEG"]], house_rules={"eating": "pairs"}).roll(2, 3)
    assert (rig.red.space, rig.blue.space) == (9, AT["GEG"])


def test_eating_pairs_eats_both_or_may_be_declined():
    rig = behind_singles(2, eating="pairs").roll(2, 2)
    assert rig.choices == [PLAY_DIE[2], do.Spare(die=2)]
    assert captains(rig) == PLAY_DIE[2]
    rig.do(PLAY_DIE[2], 1, 4)
    assert [plane.space for plane in rig.state.planes] == [AT["GEG"], 0, 0]

    rig = behind_singles(2, eating="pairs").roll(2, 2).do(do.Spare(die=2))
    assert [plane.space for plane in rig.state.planes] == [9, AT["GEG"], AT["GEG"]]
    assert "Declined to eat at Spokane" in rig.story()


def test_eating_off_makes_any_airport_with_the_other_kind_full():
    rig = behind_singles(2, eating="off").roll(2, 3)
    assert [plane.space for plane in rig.state.planes] == [9, AT["GEG"], AT["GEG"]]


def test_must_land_bars_a_die_that_cannot_land_while_the_other_can():
    rig = Rig(house_rules={"must_land": True, "may_hold": True}).roll(1, 6)
    assert rig.choices == [PLAY_DIE[1], do.HOLD]
    with pytest.raises(
        IllegalAction, match=r"^The Cub cannot use Salt Lake City \(Class B\) .*, so play the 1"
    ):
        rig.do(PLAY_DIE[6])
    assert Rig(house_rules={"must_land": True}).roll(4, 6).choices == [PLAY_DIE[4], PLAY_DIE[6]]


def test_must_land_makes_a_declined_pair_leave_only_the_other_die():
    rig = behind_singles(2, eating="pairs", must_land=True).roll(2, 1).do(do.Spare(die=2))
    assert rig.red.space == AT["DEN"]


def test_must_land_lowers_the_odds_of_a_bought_roll():
    # From Albuquerque the 777 gets home only by a 6, flying on past Flagstaff. A 1 or a 6 cannot land.
    assert winning_odds(Rig("777", "cub", space=[33]).state) == 11 / 36
    assert winning_odds(Rig("777", "cub", space=[33], house_rules={"must_land": True}).state) == 3 / 36


def test_may_hold_keeps_the_plane_where_it_is_and_the_captain_holds_short_of_jail():
    rig = Rig(space=[AT["GA2"]], cash=[0], house_rules={"may_hold": True}).roll(1, 1)
    assert captains(rig) == do.HOLD
    rig.do(do.HOLD, 2, 4)
    assert (rig.red.space, rig.choices) == (AT["GA2"], [PLAY_DIE[2], PLAY_DIE[4], do.HOLD])
    with pytest.raises(IllegalAction, match="must move"):
        Rig().roll(1, 2).do(do.HOLD)


@pytest.mark.parametrize(("answer", "mover", "wilds"), [(do.PLAY_WILD, BLUE, 0), (do.WAIT, RED, 1)])
def test_late_wilds_cancel_a_miss_that_is_still_owed(answer, mover, wilds):
    rig = Rig(misses=[0, 1], cards=[[], [WILD]], house_rules={"late_wilds": True}).move(1)
    assert (rig.asked, rig.choices) == ((BLUE, "wild"), [do.PLAY_WILD, do.WAIT])
    rig.do(answer)
    assert (rig.asked, rig.blue.misses, len(rig.blue.wilds)) == ((mover, "roll"), 0, wilds)


def test_buy_any_time_sells_a_roll_before_ones_own_and_only_one_a_turn():
    rig = Rig(cash=[0, 1000], house_rules={"buy_any_time": True}).move(1)
    assert (rig.asked, by_default(rig)) == ((BLUE, "buy_first"), do.CARRY_ON)
    rig.do(do.BUY_THROW, 6, 6)
    assert (rig.blue.space, rig.blue.cash, rig.asked) == (AT["SLC"], 500, (BLUE, "roll"))
    rig.roll(1, 2)
    assert rig.choices == [PLAY_DIE[1], PLAY_DIE[2]]
    assert rig.do(PLAY_DIE[1]).asked == (RED, "roll")


def test_buy_any_time_sets_the_dice_in_view_aside():
    rig = Rig(house_rules={"buy_any_time": True}).roll(1, 2).do(do.BUY_THROW, 1, 1)
    assert (rig.red.space, rig.red.cash, rig.choices) == (1, 0, [PLAY_DIE[1], PLAY_DIE[2]])


def test_buy_any_time_sells_a_roll_in_place_of_a_missed_move():
    rig = Rig(misses=[0, 1], house_rules={"buy_any_time": True}).roll(1, 2, blue="snow")
    assert rig.asked == (RED, "buy")
    rig.do(do.BUY_THROW, 2, 2)
    assert (rig.red.space, rig.asked, rig.blue.misses) == (2, (BLUE, "buy"), 0)
    rig.do(do.BUY_THROW, 6, 6)
    assert (rig.blue.space, rig.asked) == (AT["SLC"], (RED, "roll"))


def test_buy_any_time_asks_about_a_roll_that_could_win():
    rig = Rig(space=[0, AT["LAS"]], cash=[0], house_rules={"buy_any_time": True}).move(1)
    assert (by_default(rig), captains(rig)) == (None, do.BUY_THROW)


def test_any_card_price_allows_every_multiple_of_50():
    rig = Rig(cards=[[WILD]], house_rules={"any_card_price": True})
    with pytest.raises(IllegalAction, match=r"multiple of \$50"):
        rig.do(MakeOffer(to=BLUE, give="wild", price=75))
    rig.do(MakeOffer(to=BLUE, give="wild", price=350)).do(AcceptOffer(offer=1), seat=BLUE)
    assert (rig.red.cash, rig.blue.cash) == (850, 150)


@pytest.mark.parametrize(("repeat", "cash"), [(True, 100), (False, 50)])
def test_repeat_corners_pay_at_every_forward_crossing(repeat, cash):
    rig = Rig(space=[8], cash=[0], house_rules={"repeat_corners": repeat}).move(3).move(1)
    rig.red.space = 8
    assert rig.move(3).red.cash == cash


def test_alert_for_all_stops_air_force_one_too():
    rig = Rig("af1", "cub", house_rules={"alert_for_all": True}).roll(1, 6, yellow="vip")
    assert rig.asked == (RED, "air_force_one")


def test_seize_at_once_takes_the_plane_for_a_first_unpaid_bill():
    rig = Rig("cub", "777", "camel", space=[24], cash=[0], house_rules={"seize_at_once": True}).move(2)
    assert (rig.red.seized, rig.red.jailed) == (1, False)


def test_starting_cash_goes_to_every_plane():
    assert AEROPOLY.cash(Rig(house_rules={"starting_cash": 750}).state) == [750, 750]


def test_a_game_stops_after_round_300_and_is_ranked_by_distance():
    rig = Rig("cub", "777", "camel", space=[0, 16, 0])
    rig.state.round = 300
    rig.roll(1, 2, blue="snow").roll(1, 2, blue="snow")
    assert rig.asked == (YELLOW, "roll")
    rig.move(1)
    assert rig.state.over
    assert [standing.rank for standing in AEROPOLY.standings(rig.state)] == [3, 1, 2]
    assert "Round 300 is the limit" in rig.story()


def test_the_first_releases_rules_have_no_last_round():
    assert Table.start(AEROPOLY_VERSION_1, AEROPOLY.setup(2), bytes(16))[0].state.last_round is None
