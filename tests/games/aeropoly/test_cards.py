import pytest

from games.aeropoly.actions import DRAW_BLUE, DRAW_YELLOW, GO_BACK, PLAY_WILD, WAIT, DrawChance, PlayDie
from games.aeropoly.box import AIRCRAFT
from games.aeropoly.events import SatOut, Threw
from games.aeropoly.game import AEROPOLY, AEROPOLY_VERSION_1
from games.model import IllegalAction
from tests.games.aeropoly.rig import AT, BLUE, RED, Rig

WILD = "blue_wild"


def on_chance(*aircraft, **fields):
    return Rig(*aircraft, space=[AT["BNA"]], **fields).roll(1, 6).do(PlayDie(die=1))


@pytest.mark.parametrize(
    "card",
    [{"blue": card} for card in ("snow", "rain", "squall", "minor", "radio")]
    + [{"yellow": card} for card in ("priority", "no_plan", "deer", "disabled")],
    ids=str,
)
def test_miss_one_turn_is_this_turns_move(card):
    game = Rig().roll(2, 3, **card)
    assert (game.red.space, game.red.misses, game.asked) == (0, 0, (BLUE, "roll"))


def test_major_repairs_miss_this_turn_and_the_next_which_draws_no_cards():
    game = Rig().roll(2, 3, blue="major").move(1)
    assert game.asked == (BLUE, "roll")
    assert (len(game.happened(SatOut)), len(game.state.blue.undrawn)) == (1, 98)
    assert game.move(5).asked == (RED, "roll")


def test_two_delays_add_up():
    assert Rig().roll(2, 3, yellow="deer", blue="major").red.misses == 2


def test_doubles_are_lost_with_the_move():
    assert len(Rig().roll(3, 3, blue="rain").happened(Threw)) == 1


@pytest.mark.parametrize("aircraft", AIRCRAFT)
def test_instrument_weather_stops_only_the_camel_cub_and_pacer(aircraft):
    game = Rig(aircraft, None).roll(1, 6, blue="imc")
    assert (game.asked[0] == BLUE) == (aircraft in ("camel", "cub", "pacer"))


@pytest.mark.parametrize("aircraft", AIRCRAFT)
def test_cloud_tops_need_a_ceiling_above_20000_ft(aircraft):
    game = Rig(aircraft, None).roll(1, 6, blue="tops")
    assert (game.asked[0] == RED) == (aircraft in ("mirage", "e170", "777", "af1"))


def test_airport_closed_plays_the_lower_die():
    assert Rig().roll(5, 2, yellow="closed").red.space == 2


def test_airport_closed_binds_the_first_throw_only():
    assert Rig().roll(1, 1, 1, 4, yellow="closed").choices == [PlayDie(die=1), PlayDie(die=4)]


def test_the_angel_flight_volunteer_takes_an_extra_turn_with_new_cards():
    game = Rig().roll(1, 2, yellow="volunteer").do(PlayDie(die=1)).finish()
    assert (game.asked, game.state.turn) == ((RED, "roll"), 1)
    assert game.move(1).asked == (BLUE, "roll")
    assert len(game.state.blue.undrawn) == 98


def test_extra_turns_stack():
    game = Rig(space=[0, 1]).roll(1, 2, yellow="volunteer").do(PlayDie(die=1)).finish()
    assert [game.move(1).asked[0], game.move(1).asked[0]] == [RED, BLUE]


def test_an_owed_miss_uses_up_an_extra_turn():
    game = Rig().roll(1, 2, yellow="volunteer", blue="major")
    assert (game.asked, game.red.misses) == ((BLUE, "roll"), 0)


def test_alternate_route_sends_a_single_back_three_class_c_airports():
    assert Rig(space=[AT["LAL"]]).roll(1, 2, yellow="reroute").red.space == AT["MKE"]


def test_alternate_route_sends_a_heavy_back_three_class_b_airports_usable_or_not():
    assert Rig("777", "cub", space=[AT["AUS"]]).roll(1, 2, yellow="reroute").red.space == AT["PIT"]


def test_alternate_route_with_fewer_than_three_behind_goes_to_go():
    assert Rig(space=[AT["MKE"]]).roll(1, 2, yellow="reroute").red.space == 0


def test_going_back_ends_at_or_behind_the_target_where_the_plane_may_land():
    assert Rig("777", "cub", space=[AT["FLG"] - 2]).roll(1, 2, yellow="reroute").red.space == 20


def test_going_back_never_eats():
    game = Rig("cub", "e170", space=[AT["LAL"], AT["MKE"]]).roll(1, 2, yellow="reroute")
    assert (game.red.space, game.red.jailed, game.blue.space) == (10, False, AT["MKE"])


@pytest.mark.parametrize("start", [AT["Mechanic's fee"], 32, AT["FBO fee"]])
def test_going_back_replaces_the_move_and_nothing_happens_there(start):
    game = Rig(space=[start]).roll(1, 2, yellow="vip").do(GO_BACK)
    assert (game.red.space, game.red.cash, game.red.jailed) == (start - 2, 500, False)
    assert game.asked == (BLUE, "roll")


def test_after_going_back_a_blue_miss_counts_this_turn_as_its_first():
    assert Rig(space=[27]).roll(1, 2, yellow="reroute", blue="snow").red.misses == 0
    assert Rig(space=[27]).roll(1, 2, yellow="reroute", blue="major").red.misses == 1


def test_air_force_one_nearby_is_the_pilots_choice_of_two_turns_or_two_spaces():
    game = Rig(space=[14]).roll(1, 2, yellow="vip")
    assert game.choices == [GO_BACK, WAIT]
    assert (game.do(WAIT).red.space, game.red.misses) == (14, 1)


def test_air_force_one_nearby_is_the_pilots_choice_on_go_too():
    game = Rig().roll(1, 2, yellow="vip")
    assert game.choices == [GO_BACK, WAIT]
    game.do(GO_BACK)
    assert (game.red.space, game.red.misses, game.asked) == (0, 0, (BLUE, "roll"))


def test_air_force_one_ignores_its_own_card():
    assert Rig("af1", "cub").roll(1, 6, yellow="vip").asked == (RED, "die")


def test_wild_and_jail_cards_are_kept_out_of_the_decks_and_the_plane_moves():
    game = Rig().roll(1, 2, yellow="paws", blue=WILD)
    assert (game.red.cards, game.asked) == (["paws", WILD], (RED, "die"))
    assert len(game.state.blue) == len(game.state.yellow) == 99


def test_an_empty_deck_is_reshuffled_from_its_discards():
    game = Rig()
    game.state.blue.undrawn, game.state.blue.underneath = [], ["snow", "rain"]
    game.roll(1, 2, blue="rain")
    assert (game.state.blue.undrawn, game.state.blue.underneath) == (["snow"], ["rain"])


@pytest.mark.parametrize("wild", [WILD, "yellow_wild"])
@pytest.mark.parametrize(
    "card",
    [{"blue": "major"}, {"blue": "imc"}, {"blue": "tops"}, {"yellow": "deer"}, {"yellow": "vip"}],
    ids=str,
)
def test_a_wild_of_either_colour_cancels_one_cards_missed_turns_with_the_dice_in_view(wild, card):
    game = Rig(cards=[[wild]]).roll(1, 2, **card)
    assert game.state.dice == (1, 2)
    assert game.do(PLAY_WILD).asked == (RED, "die")
    assert (game.red.cards, game.red.misses) == ([], 0)
    assert wild in game.state.blue.underneath + game.state.yellow.underneath


def test_a_wild_may_be_kept_instead():
    game = Rig(cards=[[WILD]]).roll(1, 2, blue="snow").do(WAIT)
    assert (game.red.cards, game.asked) == ([WILD], (BLUE, "roll"))


def test_one_wild_cancels_only_the_longer_of_two_delays_and_two_cancel_both():
    game = Rig(cards=[[WILD]]).roll(1, 2, yellow="deer", blue="major").do(PLAY_WILD)
    assert (game.red.space, game.red.misses, game.asked) == (0, 0, (BLUE, "roll"))
    game = Rig(cards=[[WILD, WILD]]).roll(1, 2, yellow="deer", blue="major").do(PLAY_WILD).do(PLAY_WILD)
    assert game.asked == (RED, "die")


@pytest.mark.parametrize(
    "card", [{"yellow": "reroute", "blue": "snow"}, {"yellow": "bust"}, {"blue": "ramp"}]
)
def test_a_wild_does_not_undo_going_back_or_jail(card):
    game = Rig(space=[27], cards=[[WILD]]).roll(1, 2, **card)
    assert (game.red.cards, game.asked) == ([WILD], (BLUE, "roll"))
    assert game.red.space < 27


def test_a_wild_is_not_usable_on_the_turn_it_is_drawn_but_is_on_an_extra_turn():
    game = Rig(space=[14]).roll(1, 2, yellow="vip", blue=WILD)
    with pytest.raises(IllegalAction, match="on the turn it is drawn"):
        game.do(PLAY_WILD)
    game = Rig().roll(1, 2, yellow="volunteer", blue=WILD).do(PlayDie(die=1)).finish()
    assert game.roll(1, 2, blue="snow").choices == [PLAY_WILD, WAIT]


def test_on_chance_the_player_chooses_the_deck():
    game = on_chance()
    assert game.choices == [DRAW_BLUE, DRAW_YELLOW]
    assert game.do(DRAW_YELLOW, yellow="paws").red.cards == ["paws"]


@pytest.mark.parametrize("card", ["filed", "closed"])
def test_on_chance_proceed_and_airport_closed_do_nothing(card):
    game = on_chance().do(DRAW_YELLOW, yellow=card).finish()
    assert (game.red.space, game.red.misses, game.asked) == (24, 0, (BLUE, "roll"))


@pytest.mark.parametrize(("card", "turns"), [("snow", 1), ("tops", 1), ("major", 2)])
def test_a_delay_drawn_on_chance_starts_with_the_next_turn(card, turns):
    assert on_chance().do(DRAW_BLUE, blue=card).red.misses == turns


def test_a_wild_cancels_a_delay_drawn_on_chance():
    game = on_chance(cards=[[WILD]]).do(DRAW_BLUE, blue="major").do(PLAY_WILD)
    assert (game.red.space, game.red.misses) == (24, 0)


def test_going_back_from_chance_leaves_the_doubles_throw_intact():
    game = Rig(space=[23]).roll(1, 1).do(DRAW_YELLOW, 1, 1, yellow="reroute")
    assert game.red.space == AT["MKE"] + 1


@pytest.mark.parametrize(
    ("rules", "deck", "card", "missed"),
    [(AEROPOLY, "blue", "ramp", 1), (AEROPOLY, "yellow", "bust", 0), (AEROPOLY_VERSION_1, "blue", "ramp", 0)],
)
def test_a_ramp_check_on_chance_costs_the_next_turn_from_version_2(rules, deck, card, missed):
    game = Rig(space=[8], game=rules).move(1).do(DrawChance(deck=deck), **{deck: card})
    assert (game.red.jailed, game.red.misses) == (True, missed)
    assert ("Will sit out one turn." in game.story()) == bool(missed)
    for _ in range(1 + missed):
        assert game.asked == (BLUE, "roll")
        game.roll(1, 2, blue="snow")
    assert game.asked == (RED, "jail")


def test_a_ramp_check_before_the_move_costs_only_that_turn():
    game = Rig(space=[8]).roll(1, 2, blue="ramp").roll(1, 2, blue="snow")
    assert game.asked == (RED, "jail")
