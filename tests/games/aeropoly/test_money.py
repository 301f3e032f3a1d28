"""Bills, jail, bankruptcy and trades."""

import pytest

from games.aeropoly.actions import END_TURN, PAY_FINE, PLAY_WILD, ROLL, USE_JAIL_CARD, WAIT, PlayDie
from games.aeropoly.events import Threw
from games.aeropoly.game import AEROPOLY
from games.model import IllegalAction
from games.offers import AcceptOffer, MakeOffer
from tests.games.aeropoly.rig import AT, BLUE, RED, YELLOW, Rig

WILD = "yellow_wild"


def in_jail(**fields):
    return Rig(space=[10], jailed=[True], **fields)


@pytest.mark.parametrize(
    ("bill", "fee"), [("Income Tax", 100), ("Luxury Tax", 200), ("FBO fee", 300), ("Mechanic's fee", 400)]
)
def test_taxes_and_fees_cost_what_is_printed(bill, fee):
    assert Rig(space=[AT[bill] - 1]).move(1).red.cash == 500 - fee


def test_landing_on_a_military_airport_costs_50():
    assert Rig("af1", "cub").move(4).red.cash == 450


def test_without_the_military_fee_the_next_turn_is_forfeit_and_no_wild_helps():
    game = Rig("af1", "cub", cash=[0], cards=[[WILD]]).move(4)
    assert (game.red.misses, game.red.cards, game.asked) == (1, [WILD], (BLUE, "roll"))


def test_the_faa_takes_cash_then_cards_at_50_each_wilds_first():
    game = Rig(space=[34], cash=[100], cards=[["paws", WILD, WILD]]).move(1)
    assert (game.red.cash, game.red.cards, game.red.jailed) == (0, ["paws"], False)


def test_a_pilot_who_is_still_short_goes_to_jail_and_the_debt_is_wiped():
    game = Rig(space=[34], cash=[100], cards=[["paws"]]).move(1)
    assert (game.red.cash, game.red.cards, game.red.space, game.red.jailed) == (0, [], 10, True)


def test_the_second_time_the_plane_is_seized_and_play_passes_it_by():
    game = Rig("cub", "777", "camel", space=[34], cash=[0], defaulted=[True]).move(1)
    assert [game.asked[0], game.move(1).asked[0], game.move(2).asked[0]] == [BLUE, YELLOW, BLUE]
    with pytest.raises(IllegalAction, match="no more moves"):
        game.do(ROLL, seat=RED)


def test_the_last_plane_left_wins():
    game = Rig(space=[34], cash=[0], defaulted=[True]).move(1)
    assert game.state.over
    assert [standing.rank for standing in AEROPOLY.standings(game.state)] == [2, 1]


def test_landing_on_jail_is_just_visiting():
    game = Rig(space=[8]).move(2).move(1)
    assert (game.red.space, game.asked) == (10, (RED, "roll"))


def test_go_to_jail_is_a_corner_reached_and_then_ends_everything():
    game = Rig(space=[29]).roll(1, 1, yellow="volunteer")
    assert (game.red.space, game.red.cash, game.asked) == (10, 550, (BLUE, "roll"))
    assert len(game.happened(Threw)) == 1


@pytest.mark.parametrize("card", [{"blue": "ramp"}, {"yellow": "bust"}], ids=str)
def test_a_ramp_check_or_airspace_bust_goes_straight_to_jail_with_no_corner_money(card):
    game = Rig(space=[3]).roll(1, 2, **card).move(1)
    assert (game.red.space, game.red.cash, game.asked) == (10, 500, (RED, "jail"))


def test_jail_cancels_owed_misses_and_extra_turns():
    assert Rig().roll(1, 2, yellow="volunteer", blue="ramp").asked == (BLUE, "roll")
    assert Rig(space=[29], misses=[2]).move(1).red.misses == 0


def test_after_a_yellow_jail_card_the_blue_is_ignored_unless_it_is_a_wild():
    assert Rig().roll(1, 2, yellow="bust", blue="major").red.misses == 0
    assert Rig().roll(1, 2, yellow="bust", blue="blue_wild").red.cards == ["blue_wild"]


def test_a_jail_card_gives_a_normal_turn_and_goes_to_the_discards():
    game = in_jail(cards=[["paws"]]).do(USE_JAIL_CARD, 1, 2)
    assert (game.red.cards, game.red.cash, game.asked) == ([], 500, (RED, "die"))
    assert game.state.yellow.underneath == ["paws", "filed"]


def test_the_50_dollar_fine_gives_a_normal_turn():
    game = in_jail().do(PAY_FINE, 1, 2).do(PlayDie(die=2))
    assert (game.red.space, game.red.cash) == (12, 450)


def test_doubles_break_out_by_one_dies_worth_with_no_extra_throw():
    game = in_jail().roll(3, 3).finish()
    assert (game.red.space, game.asked, len(game.state.blue.undrawn)) == (13, (BLUE, "roll"), 100)


def test_a_failed_throw_is_the_skipped_turn_and_leaves_the_plane_just_visiting():
    game = in_jail().roll(3, 4).move(1)
    assert (game.red.space, game.asked) == (10, (RED, "roll"))


def test_with_no_card_and_no_cash_the_only_way_out_is_the_dice():
    game = in_jail(cash=[0])
    assert game.choices == [ROLL]
    with pytest.raises(IllegalAction, match=r"fine is \$50, and you have \$0"):
        game.do(PAY_FINE)
    with pytest.raises(IllegalAction, match="no Get out of Jail card"):
        game.do(USE_JAIL_CARD)


def test_a_jail_card_bought_from_another_player_opens_the_door_and_the_offer_blocks_nothing():
    game = in_jail(cards=[[], ["paws"]])
    decision = game.decision
    game.do(MakeOffer(to=BLUE, take="jail", price=100))
    assert game.decision == decision
    game.do(AcceptOffer(offer=1), seat=BLUE)
    assert (game.red.cash, game.blue.cash, game.choices[0]) == (400, 600, USE_JAIL_CARD)


def test_a_wild_may_be_swapped_for_a_jail_card():
    game = Rig(cards=[[WILD], ["paws"]]).do(MakeOffer(to=BLUE, give="wild", take="jail"))
    game.do(AcceptOffer(offer=1), seat=BLUE)
    assert (game.red.cards, game.blue.cards) == (["paws"], [WILD])


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        ({"price": 100}, "Cash only moves against a card"),
        ({"give": "wild", "price": 0}, r"\$50 or \$100"),
        ({"give": "wild", "price": 500}, r"\$50 or \$100"),
        ({"give": "jail", "price": 50}, "no such card"),
        ({"give": "moon", "price": 50}, "no such card"),
    ],
)
def test_there_are_no_loans_or_gifts(offer, reason):
    with pytest.raises(IllegalAction, match=reason):
        Rig(cards=[[WILD]]).do(MakeOffer(to=BLUE, **offer))


def test_a_wild_drawn_this_turn_cannot_be_sold_and_bought_back_for_use():
    with pytest.raises(IllegalAction, match="no such card"):
        Rig().roll(1, 2, yellow=WILD).do(MakeOffer(to=BLUE, give="wild", price=50))


def test_a_trade_in_mid_decision_changes_the_choices():
    game = Rig(cards=[[WILD]]).do(MakeOffer(to=BLUE, give="wild", price=50)).roll(1, 2, blue="snow")
    assert game.choices == [PLAY_WILD, WAIT]
    assert game.do(AcceptOffer(offer=1), seat=BLUE).choices == [WAIT]
    game = Rig(cards=[[], [WILD]]).do(MakeOffer(to=BLUE, take="wild", price=50)).roll(1, 1, 1, 1)
    assert game.do(AcceptOffer(offer=1), seat=BLUE).choices == [END_TURN]
