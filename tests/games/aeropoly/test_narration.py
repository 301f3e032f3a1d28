from random import Random

import pytest

from games.aeropoly.actions import DRAW_BLUE, GO_BACK, PAY_FINE, PlayDie
from games.aeropoly.box import AIRCRAFT, CARDS
from games.aeropoly.excuses import BRIEFLY, in_full
from games.aeropoly.game import AEROPOLY
from games.aeropoly.wording import forecast, summary
from games.autoplay import Crew, advance
from games.chance import derive_seed
from games.table import Table
from tests.games.aeropoly.rig import AT, BLUE, RED, Rig


def test_a_plane_that_flies_on_is_told_why():
    assert "Cain's 1,200 ft is too short for the Pacer" in Rig("pacer", "777", space=[33]).move(1).story()
    assert "Denver is Class A, off limits to the Cub" in Rig(space=[5]).move(2).story()
    assert "Billings is full" in Rig("cub", "camel", "pacer", space=[0, 1, 1]).move(1).story()


@pytest.mark.parametrize(
    ("aircraft", "fields", "die", "words"),
    [
        (("777", "182t", "arrow"), {"space": [12, AT["PIT"], AT["PIT"]]}, 4, "4 · Pittsburgh, eats two"),
        ((), {"space": [24]}, 4, "4 · Mechanic's fee, pay $400"),
        ((), {"space": [24], "cash": [0]}, 4, "4 · Mechanic's fee, can't pay: jail"),
        ((), {"space": [34], "cash": [0], "defaulted": [True]}, 1, "1 · Luxury Tax, can't pay: plane seized"),
        (("af1", "cub"), {"cash": [0]}, 1, "1 · Fairchild AFB, can't pay: miss a turn"),
        ((), {"space": [8]}, 2, "2 · Just Visiting, +$50"),
        ((), {"space": [26]}, 4, "4 · Go to Jail, back to space 10"),
        ((), {"space": [8]}, 1, "1 · Chance, draw a card"),
        ((), {"space": [39]}, 2, "2 · Go, wins!"),
    ],
)
def test_a_die_says_where_it_leads_and_what_happens_there(aircraft, fields, die, words):
    assert forecast(Rig(*aircraft, **fields).state, RED, die) == words


def test_a_run_of_idle_turns_is_one_line_that_still_mentions_cards_gained():
    game = Rig()
    for _ in range(10):
        game.state.blue.undrawn += ["snow"]
        game.roll(1, 2, blue="snow")
    story = game.roll(1, 2, yellow="deer", blue="blue_wild").story()
    assert "\n" not in story
    assert "11 turns" in story
    assert "Red scraped ice (×5) and yielded to a deer, but gained a wild card." in story


def test_pilots_with_the_same_excuse_share_it():
    game = Rig("cub", "777", "pacer", length="classic")
    for die in (2, 3, 4, 5):
        game.roll(die)
    assert game.story().endswith(" Red, Blue and Yellow rolled no 1.")


def test_a_whole_turn_is_one_line():
    story = Rig(space=[10], jailed=[True]).do(PAY_FINE, 1, 2).do(PlayDie(die=1)).story()
    assert story == "✈️ Red paid the $50 fine. Rolled 1 and 2. Flew 1 to **Milwaukee**."


def test_a_harmless_chance_card_is_named():
    assert "*Clear weather*: no harm done" in Rig(space=[8]).roll(1, 3, yellow="closed").do(DRAW_BLUE).story()


def test_the_victims_own_events_tell_who_ate_them():
    game = Rig(space=[0, 1]).move(1)
    assert game.story().count("Blue") == 1
    game.events = [event for event in game.events if event.seat == BLUE]
    assert "Blue was eaten by Red at Billings" in game.story()


def test_every_setback_has_its_words_and_every_aircraft_fits_a_menu():
    setbacks = [card.id for card in CARDS.values() if card.turns or card.effect == "jail"]
    assert all(in_full(card, "Ada", "the Cub").startswith("Ada ") for card in setbacks)
    assert set(BRIEFLY) == {card.id for card in CARDS.values() if card.turns or card.effect == "reroute"}
    assert all(len(summary(aircraft)) <= 100 for aircraft in AIRCRAFT.values())


def test_every_step_that_has_events_is_told():
    for seed in range(15):
        table, _ = Table.start(AEROPOLY, AEROPOLY.setup(3), derive_seed(seed))
        for step in advance(table, [Crew("random")] * 3, "async", Random(seed), 150):
            assert bool(AEROPOLY.narrate(step.events, table.state, "ABC")) == bool(step.events)


def test_every_airport_that_a_move_could_not_use_is_explained():
    story = Rig(space=[5]).move(1).story()
    assert "on to **Spokane**: the Cub cannot use Salt Lake City (Class B) or Denver (Class A)." in story


@pytest.mark.parametrize(
    ("aircraft", "spaces", "words"),
    [
        (("cub", "777"), [AT["BUF"] + 1], "back 12 to **Spokane**. Spokane is three Class C airports back."),
        (("cub", "777"), [AT["MKE"]], "back 11 to **Go**. Fewer than three Class C airports lay behind."),
        (
            ("cub", "777"),
            [AT["BUF"] + 1, AT["GEG"]],
            "The Cub could not stop at Spokane (occupied), Denver (Class A) or Salt Lake City (Class B).",
        ),
    ],
)
def test_a_reroute_says_why_it_ended_where_it_did(aircraft, spaces, words):
    assert words in Rig(*aircraft, space=spaces).roll(1, 2, yellow="reroute").story()


def test_giving_way_says_why_it_went_back_more_than_two():
    story = Rig(space=[AT["GEG"]]).roll(1, 2, yellow="vip").do(GO_BACK).story()
    assert "back 3 to **Lower Loon Creek**. The Cub could not stop at Salt Lake City (Class B)." in story


def test_the_highlights_are_meals_bills_and_jail_and_not_plain_flights():
    game = Rig("cub", "777", space=[AT["MKE"], AT["GEG"] - 1]).move(1)
    assert AEROPOLY.highlights(game.events, game.state, ["Red", "Blue"]) == []
    game = Rig("mirage", "777", space=[AT["SLC"], AT["DEN"]]).move(1).roll(1, 2, blue="ramp")
    told = [highlight.text for highlight in AEROPOLY.highlights(game.events, game.state, ["Red", "Blue"])]
    assert told == ["🍽️ Red ate Blue at Denver.", "🚨 Red was sent to **jail** by a card."]
