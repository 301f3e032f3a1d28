"""The captain: it weighs every play by the final score to be expected, knowing which cards are left but not
their order."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import inf
from random import Random

from games.hubs import rules
from games.hubs.actions import AddSpoke, Play
from games.hubs.cards import CARDS, Code, Region, points
from games.hubs.outlook import Outlook, Worth, outlook
from games.hubs.state import Deal, Hub, HubsState
from games.model import Action, Decision


def captain(view: HubsState, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    return best_play(view.deal(decision.seat))


def best_play(deal: Deal) -> Play:
    scores = expected_scores(deal)
    return max(scores, key=lambda play: scores[play])


def expected_scores(deal: Deal) -> dict[Play, float]:
    """For each legal play, the average final score if the captain plays on from it."""
    scores = _weigh_hubs(deal) if deal.choosing_hubs else _weigh_cards(deal)
    # Rounding makes plays of equal worth tie, so that the first is taken on any machine.
    return {play: round(score, 6) for play, score in scores.items()}


def _weigh_hubs(deal: Deal) -> dict[Play, float]:
    chosen = [hub.card for hub in deal.hubs]
    by_pair = {}
    for rest in combinations(deal.hand, 2 - len(chosen)):
        first, second = (Hub(card=card) for card in (*chosen, *rest))
        hand = [card for card in deal.hand if card not in rest]
        to_come = _with_hand(hand, first, second, _outlook(deal, first, second))
        by_pair[rest] = first.points + second.points + to_come(first.open_gates, second.open_gates)
    return {
        play: max(score for pair, score in by_pair.items() if play.card in pair) for play in rules.plays(deal)
    }


def _weigh_cards(deal: Deal) -> dict[Play, float]:
    first, second = deal.hubs
    so_far = first.points + second.points - len(deal.discards)
    a, b, from_deck = first.open_gates, second.open_gates, _outlook(deal, first, second)
    scores: dict[Play, float] = {}
    for play in rules.plays(deal):
        to_come = _with_hand([card for card in deal.hand if card != play.card], first, second, from_deck)
        if isinstance(play, AddSpoke):
            gates = (a - 1, b) if play.hub == first.card else (a, b - 1)
            scores[play] = so_far + points(play.card, play.hub) + to_come(*gates)
        else:
            scores[play] = so_far - 1 + to_come(a, b)
    return scores


def _outlook(deal: Deal, first: Hub, second: Hub) -> Outlook:
    worths = _worths(first.region, second.region)
    return outlook((worths[card] for card in deal.deck.undrawn), first.open_gates, second.open_gates)


def _with_hand(hand: Sequence[Code], first: Hub, second: Hub, from_deck: Outlook) -> Outlook:
    """The outlook when these cards must be played before the deck's."""
    if not hand:
        return from_deck
    later = _with_hand(hand[1:], first, second, from_deck)
    at_first, at_second = _worths(first.region, second.region)[hand[0]]
    return lambda a, b: max(
        at_first + later(a - 1, b) if a else -inf,
        at_second + later(a, b - 1) if b else -inf,
        later(a, b) - 1,
    )


@cache
def _worths(first: Region, second: Region) -> dict[Code, Worth]:
    return {code: (card.points_in(first), card.points_in(second)) for code, card in CARDS.items()}
