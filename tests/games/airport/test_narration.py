from random import Random

from games.airport import actions as do
from games.airport.events import Folded
from games.airport.game import AIRPORT
from games.autoplay import Crew, advance
from games.language import PSEUDO, speaking
from tests.games.airport.positions import BLUE, NAMES, RED, airport, opening


def told(game, *steps, seat=None, names=NAMES):
    events = [event for step in steps for event in step.events if seat in (None, event.seat)]
    return AIRPORT.narrate(events, game.state, names[: len(game.state.airlines)])


def test_a_turn_is_told_as_the_steps_the_roll_and_the_fares():
    game = airport({"NYC-LAX": [BLUE]})
    steps = game.play(do.LeaseJet(route="NYC-LAX")), game.play(do.OrderJets(count=2)), game.roll(3)
    assert told(game, *steps) == [
        "Red leased a jet for NYC-LAX ($10k + $10k start-up) and ordered 2 jets ($20k down).",
        "🎲 Red rolled 3 → NYC-LAX",
        "💵 Blue +$30k, Red +$30k",
    ]


def test_a_recap_tells_of_fares_and_a_buy_out_on_a_rivals_roll():
    game = airport({"NYC-LAX": [BLUE]})
    steps = (
        game.roll(3),
        game.idle_turn(),
        game.land_on("Buy Out"),
        game.play(do.BuyOut(route="NYC-LAX", rival=BLUE)),
    )
    lines = told(game, *steps, seat=BLUE)
    assert (lines[0], lines[-1]) == (
        "Blue collected $45k in fares.",
        "💼 Red paid Blue $30k for a jet on NYC-LAX.",
    )


def test_a_run_of_placements_is_one_line_an_airline():
    game = opening()
    steps = [game.play(do.PlaceJet(route=route)) for route in ("DAL-MIA", "NYC-LAX", "DAL-MIA", "SEA-SFO")]
    assert told(game, *steps) == [
        "🛫 Red placed jets on DAL-MIA ×2.",
        "🛫 Blue placed jets on NYC-LAX and SEA-SFO.",
    ]


def test_fifty_turns_fit_a_post_and_end_with_the_latest_in_full():
    game, names = opening(4), [f"**{name} Transcontinental Airways**" for name in NAMES]
    for _ in range(2):
        steps = list(advance(game, [Crew("captain")] * 4, "async", Random(1), turns=50))
        lines = told(game, *steps, names=names)
        assert len("\n".join(lines)) <= 1_500
        assert lines[0].endswith("earlier turns in brief:")
        assert [line for line in lines if " rolled " in line][-1].startswith(
            f"🎲 {names[game.state.roller]} rolled {sum(game.state.dice)}"
        )


def test_a_cards_cost_is_told_once():
    game = airport({"NYC-LAX": [RED] * 3})
    assert told(game, game.draw("inspection"))[1:] == [
        "🃏 *Inspection. The inspectors want to see every rivet.* Red −$6k ($2k a jet)"
    ]


def test_a_cards_cost_is_told_once_in_any_language():
    game = airport({"NYC-LAX": [RED] * 3})
    with speaking(PSEUDO):
        assert len(told(game, game.draw("inspection"))) == 2


def test_a_summary_never_leaves_out_that_an_airline_went_out_of_business():
    game = opening(4)
    steps = list(advance(game, [Crew("captain")] * 4, "async", Random(1), turns=90))
    events = [Folded(seat=RED), *(event for step in steps for event in step.events)]
    lines = AIRPORT.narrate(events, game.state, NAMES)
    assert lines[0].endswith("in brief:")
    assert "📉 Red could not pay and is out of business." in lines
