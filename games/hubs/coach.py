"""The review of a finished deal. It alone is told the order of the cards."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import combinations
from typing import NamedTuple

from games.hubs import rules
from games.hubs.actions import AddSpoke, ChooseHub, Discard, Play
from games.hubs.captain import best_play, expected_scores
from games.hubs.cards import CARDS, Code, points
from games.hubs.state import HUBS, OPENING_HAND, Deal

NEGLIGIBLE = 0.25
"""A play that gives away less than this, on average, is as good as the captain's."""


class Slip(NamedTuple):
    """A decision that lowered the score to be expected by `cost`. Choosing both hubs is one decision."""

    number: int
    """How many cards had been dealt with before it."""
    played: tuple[Play, ...]
    better: tuple[Play, ...]
    cost: float


class Hindsight(NamedTuple):
    score: int
    hubs: tuple[Code, Code]


class Review(NamedTuple):
    captain: Deal
    """The same deal, played without seeing ahead."""
    best: Hindsight
    slips: list[Slip]
    """The costliest first."""
    decisions: int


def review(deal: Deal, order: Sequence[Code]) -> Review:
    decisions = list(_decisions(deal, order))
    slips = sorted((slip for slip in decisions if slip.cost >= NEGLIGIBLE), key=lambda slip: -slip.cost)
    return Review(captains_deal(order), hindsight(order), slips, len(decisions))


def captains_deal(order: Sequence[Code]) -> Deal:
    draw = rules.stacked(order)
    deal = rules.new_deal(draw, sorted(order))
    while deal.status == "playing":
        rules.play_card(deal, 0, best_play(deal), draw)
    return deal


def hindsight(order: Sequence[Code]) -> Hindsight:
    """The best score that anyone could make who knew the order."""
    return max(
        (Hindsight(_best_score(order, *hubs), hubs) for hubs in combinations(order[:OPENING_HAND], 2)),
        key=lambda best: best.score,
    )


def _best_score(order: Sequence[Code], first: Code, second: Code) -> int:
    cards = [card for card in order if card not in (first, second)]
    best_by_open_gates = {
        (CARDS[first].gates, CARDS[second].gates): points(first, first) + points(second, second)
    }
    endings = []
    for taken, card in enumerate(cards, 1):
        at_first, at_second = points(card, first), points(card, second)
        after: dict[tuple[int, int], int] = {}
        for (a, b), score in best_by_open_gates.items():
            for gates, gain in (((a - 1, b), at_first), ((a, b - 1), at_second), ((a, b), -1)):
                if min(gates) >= 0 and (gates not in after or score + gain > after[gates]):
                    after[gates] = score + gain
        if (0, 0) in after:
            endings.append(after.pop((0, 0)) + len(cards) - taken)
        best_by_open_gates = after
    return max([*endings, *best_by_open_gates.values()])


def _decisions(finished: Deal, order: Sequence[Code]) -> Iterator[Slip]:
    """Play the deal again as its player did, and price each decision by what could be known at the time."""
    if finished.choosing_hubs:
        return
    draw = rules.stacked(order)
    deal = rules.new_deal(draw, sorted(order))
    ideal, cost = deepcopy(deal), 0.0
    for number, card in enumerate(finished.played):
        play, scores = _fate(finished, card), expected_scores(deal)
        better = max(scores, key=lambda other: scores[other])
        if deal.choosing_hubs:
            cost += scores[better] - scores[play]
            rules.play_card(ideal, 0, best_play(ideal), draw)
        else:
            # Of the opening three, name the better home for this same card: the order makes no difference.
            better = max((other for other in scores if other.card == card), key=lambda other: scores[other])
            yield Slip(number, (play,), (better,), scores[better] - scores[play])
        rules.play_card(deal, 0, play, draw)
        if number == HUBS - 1:
            yield Slip(0, _hubs(deal), _hubs(ideal), cost)


def _fate(deal: Deal, card: Code) -> Play:
    hub = deal.hub_of(card)
    if hub is None:
        return Discard(card=card)
    return ChooseHub(card=card) if hub.card == card else AddSpoke(card=card, hub=hub.card)


def _hubs(deal: Deal) -> tuple[Play, ...]:
    return tuple(ChooseHub(card=hub.card) for hub in deal.hubs)
