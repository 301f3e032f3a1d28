from collections import Counter
from importlib.resources import files
from random import Random

import pytest

from games.autoplay import fly, time_out
from games.chance import derive_seed
from games.hubs import rules
from games.hubs.actions import AskHint, ChooseHub, GiveUp
from games.hubs.cards import CARDS, parse_card, parse_deck
from games.hubs.scoring import WINNING_SCORE, band, final_score, gain, running_score
from games.hubs.state import Progress
from games.model import IllegalAction, Refusal
from games.table import Table, dump_view, visible
from tests.games.hubs.deals import EXAMPLE_ORDER, EXAMPLE_PLAYS, GAME, action, dealt, example, play

SHORT = "LGA YIP BOS DTW SFO LHR NRT"
"""Two hubs of two gates, in the East and Central regions."""


def test_the_printed_example_scores_46_plus_29_plus_27_minus_11():
    table = example()
    deal = table.state.deal(0)
    assert [hub.points for hub in deal.hubs] == [46, 29]
    assert [len(hub.pile) for hub in deal.hubs] == [6, 6]
    assert (len(deal.deck), len(deal.discards)) == (27, 11)
    assert table.state.over
    assert GAME.standings(table.view())[0].score == 91
    assert GAME.standings(table.view())[0].stats == {"score": 91, "hub": 46}


def test_the_deck_is_fifty_playable_cards_in_four_regions():
    regions = Counter(card.region for card in CARDS.values())
    assert regions == {"East": 13, "Central": 13, "West": 12, "International": 12}


@pytest.mark.parametrize(("old", "new"), [("ATL,", "PIT,"), ("East,5,2", "East,9,2"), ("West", "North")])
def test_a_faulty_deck_file_is_refused(old, new):
    with pytest.raises(ValueError, match=r"50 different|gates|region"):
        parse_deck(files("games.hubs").joinpath("deck.csv").read_text(encoding="utf-8").replace(old, new))


def test_each_deal_is_shuffled_and_opens_with_five_cards():
    hands = [Table.start(GAME, GAME.setup(1), derive_seed(n))[0].state.deal(0).hand for n in range(20)]
    assert {len(set(hand)) for hand in hands} == {5}
    assert len({tuple(hand) for hand in hands}) == 20


def test_any_two_of_the_five_may_be_hubs_even_from_one_region():
    table = dealt("BUF TPA DTW ORD LAX")
    assert [choice.card for choice in table.choices(table.blocking(0))] == ["BUF", "TPA", "DTW", "ORD", "LAX"]
    play(table, "BUF TPA")
    assert [hub.card for hub in table.state.deal(0).hubs] == ["BUF", "TPA"]


def test_both_hubs_come_before_any_spoke_and_there_is_no_third():
    table = dealt(SHORT)
    play(table, "LGA")
    with pytest.raises(IllegalAction, match="choose a hub"):
        play(table, "BOS>LGA")
    play(table, "YIP")
    with pytest.raises(IllegalAction, match="place or discard"):
        play(table, "BOS")


def test_the_opening_three_go_in_any_order_before_a_card_is_drawn():
    table = dealt(SHORT)
    play(table, "LGA YIP SFO>YIP -BOS")
    assert (table.state.deal(0).hand, len(table.state.deal(0).deck)) == (["DTW"], 45)
    play(table, "DTW>LGA")
    assert (table.state.deal(0).hand, len(table.state.deal(0).deck)) == (["LHR"], 44)


def test_the_hub_card_and_its_own_region_score_double_and_others_their_face():
    table = dealt(SHORT)
    play(table, "LGA YIP BOS>LGA SFO>LGA DTW>YIP")
    assert [hub.points for hub in table.state.deal(0).hubs] == [5 * 2 + 5 * 2 + 5, 1 * 2 + 4 * 2]


def test_the_hub_takes_no_gate_and_a_full_hub_takes_nothing():
    table = dealt(SHORT)
    play(table, "LGA YIP BOS>LGA SFO>LGA")
    assert table.choices(table.blocking(0)) == [action("DTW>YIP"), action("-DTW")]
    with pytest.raises(IllegalAction, match="Every gate at LGA is taken"):
        play(table, "DTW>LGA")


@pytest.mark.parametrize("word", ["BOS>YIP", "-BOS", "-LGA", "-LHR", "DTW>BOS", "DTW>???"])
def test_placements_are_final_and_only_a_card_in_hand_goes_to_a_hub(word):
    table = dealt(SHORT)
    play(table, "LGA YIP BOS>LGA")
    with pytest.raises(IllegalAction, match=r"not in your hand|not one of your hubs"):
        play(table, word)


def test_the_deal_ends_the_moment_both_hubs_are_full_and_no_sooner():
    table = dealt(SHORT)
    play(table, "LGA YIP BOS>LGA SFO>LGA DTW>YIP")
    assert not table.state.over
    play(table, "LHR>YIP")
    assert table.state.over
    assert final_score(table.state.deal(0)) == 25 + 15 + 44


def test_the_deal_ends_when_the_deck_is_empty():
    table = dealt(SHORT)
    play(table, "LGA YIP")
    for _ in range(48):
        play(table, f"-{table.state.deal(0).hand[0]}")
    assert table.state.over
    assert GAME.standings(table.view())[0].score == 10 + 2 - 48


def test_a_discard_costs_two_in_all_even_from_the_opening_three():
    table = dealt(SHORT)
    play(table, "LGA YIP BOS>LGA -SFO DTW>YIP LHR>LGA NRT>YIP")
    # The piles are worth what they would be with no discard: SFO, LHR and NRT each score 5.
    assert final_score(table.state.deal(0)) == 25 + 15 + 44 - 2


@pytest.mark.parametrize("discarding", [0.2, 0.95])
def test_the_cards_always_add_to_fifty_and_the_running_score_moves_as_each_play_promises(discarding):
    rng = Random(1)
    for seed in range(20):
        table, _ = Table.start(GAME, GAME.setup(1), derive_seed(seed))
        deal = table.state.deal(0)
        while not table.state.over:
            plays, before = rules.plays(deal), running_score(deal)
            chosen = plays[-1] if rng.random() < discarding else rng.choice(plays)
            promised = gain(deal, chosen)
            table.apply(0, chosen)
            piles = [card for hub in deal.hubs for card in hub.pile]
            assert sorted([*piles, *deal.hand, *deal.discards, *deal.deck.undrawn]) == sorted(CARDS)
            assert isinstance(chosen, ChooseHub) or running_score(deal) == before + promised
        assert running_score(deal) == final_score(deal)


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("Grounded", (-36, 59, 60, 80)),
        ("In the red", (81, 90)),
        ("Shake-up", (91, 95)),
        ("Near miss", (96, 99)),
        ("Winner", (100, 104)),
        ("Tycoon", (105, 140)),
    ],
)
def test_every_band_edge(name, scores):
    assert {band(score).name for score in scores} == {name}
    assert {score >= WINNING_SCORE for score in scores} == {name in ("Winner", "Tycoon")}


def test_an_abandoned_deal_has_no_score_and_ranks_below_any_score():
    table = example(players=2, mode="table")
    table.apply(*time_out(table, table.blocking(1), Random()))
    assert [(s.rank, s.score, s.stats) for s in GAME.standings(table.view())][1] == (2, None, {})
    assert table.state.over


def test_equal_scores_in_a_match_tie():
    table = example(players=2, mode="table")
    play(table, EXAMPLE_PLAYS, seat=1)
    assert [(s.rank, s.score) for s in GAME.standings(table.view())] == [(1, 91), (1, 91)]


def test_a_finished_score_cannot_be_given_up():
    with pytest.raises(IllegalAction, match="no more moves"):
        example(players=2, mode="table").apply(0, GiveUp())


def test_a_hinted_deal_is_scored_but_reports_no_statistics():
    table = dealt(EXAMPLE_ORDER)
    table.apply(0, AskHint())
    play(table, EXAMPLE_PLAYS)
    assert [(s.score, s.stats) for s in GAME.standings(table.view())] == [(91, {})]


@pytest.mark.parametrize("mode", ["daily", "table"])
def test_hints_are_for_practice_only(mode):
    table = dealt(SHORT, mode=mode)
    assert table.anytime(0) == [GiveUp()]
    with pytest.raises(IllegalAction, match="practice deals only"):
        table.apply(0, AskHint())


def test_every_seat_gets_the_seeds_order_whatever_it_does():
    seed, rng = derive_seed("match"), Random(2)
    table, opening = Table.start(GAME, GAME.setup(4), seed)
    events = list(opening.events)
    while table.decisions:
        decision = rng.choice(table.decisions)
        events += table.apply(decision.seat, fly(table, decision, "random", rng)).events
    for seat in range(4):
        drawn = [card for e in events if e.type == "drew" and e.seat == seat for card in e.cards]
        assert drawn == rules.order_of(seed)[: len(table.state.deal(seat).played)]


def test_a_match_shows_rivals_and_the_public_only_progress_until_it_is_over():
    table = dealt(EXAMPLE_ORDER, players=2, mode="table")
    events = play(table, EXAMPLE_PLAYS)
    assert visible(events, None) == visible(events, 1) == []
    for onlooker in (None, 1):
        assert table.view(onlooker).deals[0] == Progress(cards_played=23, status="finished")
        assert GAME.standings(table.view(onlooker))[0].score is None
    table.apply(1, GiveUp())
    assert table.view().deal(0).hubs[0].card == "PIT"


def test_the_public_view_of_a_daily_deal_never_holds_a_card():
    table = example(mode="daily")
    assert not any(code.encode() in dump_view(GAME, table.view()) for code in CARDS)
    assert GAME.standings(table.view(0))[0].score == 91


@pytest.mark.parametrize("typed", ["GRU", " gru ", "sao paulo", "SÃO-PAULO", "sao"])
def test_a_card_may_be_typed_by_code_or_name(typed):
    assert parse_card(typed, ["SAN", "GRU"], "in your hand") == "GRU"


def test_a_line_of_autocomplete_names_its_card():
    assert parse_card("SAN San Diego · West · 2 gates · +6", ["SAN", "SFO"], "in your hand") == "SAN"


def test_a_card_that_is_not_held_is_refused_with_those_that_are():
    with pytest.raises(Refusal, match=r"not in your hand\. Choose SAN or GRU"):
        parse_card("LAX", ["SAN", "GRU"], "in your hand")


def test_a_whole_deal_is_told_in_one_line_and_one_card_in_full():
    table = dealt(EXAMPLE_ORDER)
    events = play(table, EXAMPLE_PLAYS)
    assert GAME.narrate(events, table.view(), ["Red"]) == [
        "Red chose PIT and CLE, added 10 spokes and discarded 11, for 91 points.",
    ]
    assert len(GAME.narrate(events[-2:], table.view(), ["Red"])) == 1
    assert GAME.narrate(events[2:3], table.view(), ["Red"]) == ["Red added ATL to PIT: +6, doubled."]
