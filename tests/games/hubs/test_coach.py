"""The captain and the coach, against searches that know nothing but the rules."""

from copy import deepcopy
from random import Random
from statistics import fmean

import pytest

from games.hubs import rules
from games.hubs.captain import best_play, expected_scores
from games.hubs.cards import CARDS
from games.hubs.coach import captains_deal, hindsight, review
from games.hubs.scoring import final_score
from games.simulation import play as simulate
from tests.games.hubs.deals import EXAMPLE_ORDER, GAME, action, dealt, example, order, play

FEW_GATES = [code for code, card in CARDS.items() if card.gates <= 3]


def brute_force(cards):
    """Tries every line of play, scoring each by the rule sheet."""

    def pile(hub, spokes):
        return sum(c.revenue * (2 if c.region == hub.region else 1) for c in (hub, *spokes))

    def best(a, b, at_a, at_b, rest, discards):
        if not rest or (len(at_a), len(at_b)) == (a.gates, b.gates):
            return pile(a, at_a) + pile(b, at_b) + len(rest) - discards
        lines = [best(a, b, at_a, at_b, rest[1:], discards + 1)]
        if len(at_a) < a.gates:
            lines.append(best(a, b, [*at_a, rest[0]], at_b, rest[1:], discards))
        if len(at_b) < b.gates:
            lines.append(best(a, b, at_a, [*at_b, rest[0]], rest[1:], discards))
        return max(lines)

    deck = [CARDS[code] for code in cards]
    pairs = [(a, b) for index, a in enumerate(deck[:5]) for b in deck[:index]]
    return max(best(a, b, [], [], [c for c in deck if c is not a and c is not b], 0) for a, b in pairs)


def average_after(deal, chosen):
    """The mean final score of best play, over every card that could be drawn at every point."""
    scores = []
    for card in deal.deck.undrawn if len(deal.hand) == 1 and deal.deck else [None]:
        after = deepcopy(deal)
        rules.play_card(after, 0, chosen, lambda deck, card=card: deck.undrawn.remove(card) or card)
        over = after.status == "finished"
        scores.append(
            final_score(after) if over else max(average_after(after, p) for p in rules.plays(after))
        )
    return fmean(scores)


@pytest.mark.parametrize("seed", range(24))
def test_hindsight_equals_brute_force_on_small_decks(seed):
    cards = Random(seed).sample(FEW_GATES if seed % 2 else list(CARDS), 5 + seed % 6)
    assert hindsight(cards).score == brute_force(cards)


@pytest.mark.parametrize("seed", range(6))
def test_the_captains_expectation_is_exact_on_small_decks(seed):
    cards = Random(seed).sample(FEW_GATES, 9)
    draw = rules.stacked(cards)
    deal = rules.new_deal(draw, cards)
    for _ in range(5):
        rules.play_card(deal, 0, rules.plays(deal)[0], draw)
    expected = {chosen: average_after(deal, chosen) for chosen in rules.plays(deal)}
    assert expected_scores(deal) == pytest.approx(expected)


def test_the_captain_plays_alike_whatever_is_to_come():
    tables = [dealt(f"PIT CLE ATL BUF DXB {rest}") for rest in ("BOS LGA DCA", "YIP MSY CUN")]
    assert tables[0].view(0) == tables[1].view(0)
    assert expected_scores(tables[0].view(0).deal(0)) == expected_scores(tables[1].view(0).deal(0))


def test_the_captain_takes_big_hubs_keeps_a_doubled_card_and_discards_a_poor_one():
    table = dealt("YIP JFK BOS DTW CUN")
    deal = table.state.deal(0)
    while len(deal.played) < 5:
        table.apply(0, best_play(deal))
    assert [hub.pile for hub in deal.hubs] == [["JFK", "BOS"], ["DTW"]]
    assert sorted(deal.discards) == ["CUN", "YIP"]


def test_the_captain_beats_random_play_by_ten_points_and_never_beats_hindsight():
    margins = []
    for seed in range(40):
        table = simulate(GAME, GAME.setup(2), ["captain", "random"], seed).table
        captain, random = (standing.score for standing in GAME.standings(table.view()))
        margins.append(captain - random)
        cards = Random(seed).sample(list(CARDS), 50)
        assert final_score(captains_deal(cards)) <= hindsight(cards).score
    assert fmean(margins) > 10


def test_the_coach_finds_no_slip_in_the_captains_own_play():
    cards = order(EXAMPLE_ORDER)
    assert review(captains_deal(cards), cards).slips == []


def test_the_coach_names_the_costliest_decisions_first():
    top = "YIP JFK BOS DTW CUN LGA DCA"
    table = dealt(top)
    play(table, "JFK YIP -BOS DTW>YIP -CUN")
    while not table.state.over:
        table.apply(0, best_play(table.state.deal(0)))
    first, second = sorted(review(table.state.deal(0), order(top)).slips, key=lambda slip: slip.number)
    assert (first.played, first.better) == ((action("JFK"), action("YIP")), (action("JFK"), action("DTW")))
    assert (second.played, second.better) == ((action("-BOS"),), (action("BOS>JFK"),))
    costs = [slip.cost for slip in review(example().state.deal(0), order(EXAMPLE_ORDER)).slips]
    assert costs == sorted(costs, reverse=True)
