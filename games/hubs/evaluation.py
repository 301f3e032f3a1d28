"""How the ace judges Hubs and Spokes: by the chance of reaching the winning score, not by the average score.

The chance is worked out over every card that could come, so no futures need be sampled.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from math import log
from typing import NamedTuple

from games.evaluation import Evaluation, Option
from games.hubs import rules
from games.hubs.actions import AddSpoke, Play
from games.hubs.captain import expected_scores
from games.hubs.cards import CARDS, Code, points
from games.hubs.outlook import Worth
from games.hubs.scoring import DISCARD_COST, WINNING_SCORE, running_score
from games.hubs.state import HUBS, Deal, Hub, HubsState
from games.model import Seat, Standing

Odds = Callable[[int, int, int], float]
"""The chance of scoring enough, given the gates that are open at each hub and the points still needed."""

POINT = 0.002
"""What a point of average score is worth, as a chance. It decides play once a win is out of reach."""
BEST_CARD = 10
ORDINARY_CARD = 3
"""A gate is taken to have been filled with one of the cards that score more than this."""
CERTAIN = 1e-5


class Features(NamedTuple):
    log_odds: float
    gates_open: float


class HubsEvaluation(Evaluation[HubsState]):
    feature_names = Features._fields
    samples = 0
    rivalry = False

    def features(self, view: HubsState) -> Sequence[Sequence[float]]:
        """Return the features of the first seat, and of the deck that it plays against."""
        deal = view.deal(0)
        return _against_the_deck(deal, max(odds_after(deal).values()))

    def chances(self, view: HubsState) -> list[float]:
        return [self._chance(deal) if isinstance(deal, Deal) else 0 for deal in view.deals]

    def results(self, standings: Sequence[Standing]) -> list[float]:
        return [float((standing.score or 0) >= WINNING_SCORE) for standing in standings]

    def work_out(self, view: HubsState, seat: Seat, options: Sequence[Option]) -> list[tuple[Option, float]]:
        deal = view.deal(seat)
        odds, scores = odds_after(deal), expected_scores(deal)
        ranked = sorted(odds, key=lambda play: -round(odds[play] + POINT * scores[play], 9))
        return [((play,), self._calibrated(deal, odds[play])) for play in ranked if (play,) in options]

    def average_score(self, view: HubsState, seat: Seat, option: Option) -> float:
        return next(score for play, score in expected_scores(view.deal(seat)).items() if (play,) == option)

    def _chance(self, deal: Deal) -> float:
        if deal.status == "playing":
            return self._calibrated(deal, max(odds_after(deal).values()))
        return float(deal.status == "finished" and (running_score(deal) or 0) >= WINNING_SCORE)

    def _calibrated(self, deal: Deal, odds: float) -> float:
        if not CERTAIN < odds < 1 - CERTAIN:
            return round(odds)
        return self.fitted.chances(_against_the_deck(deal, odds))[0]


def _against_the_deck(deal: Deal, odds: float) -> list[Features]:
    odds = min(max(odds, CERTAIN), 1 - CERTAIN)
    gates = 8 if deal.choosing_hubs else deal.open_gates
    return [Features(log(odds / (1 - odds)), gates / 8), Features(0, 0)]


def odds_after(deal: Deal) -> dict[Play, float]:
    """Return, for each legal play, the chance of the winning score if every later play aims for it."""
    if deal.choosing_hubs:
        return _odds_after_hubs(deal)
    first, second = deal.hubs
    a, b, needed = first.open_gates, second.open_gates, WINNING_SCORE - (running_score(deal) or 0)
    found: dict[Play, float] = {}
    for play in rules.plays(deal):
        odds = _with_hand([card for card in deal.hand if card != play.card], deal, first, second)
        if not isinstance(play, AddSpoke):
            found[play] = odds(a, b, needed + DISCARD_COST)
        elif play.hub == first.card:
            found[play] = odds(a - 1, b, needed - points(play.card, play.hub))
        else:
            found[play] = odds(a, b - 1, needed - points(play.card, play.hub))
    return found


def _odds_after_hubs(deal: Deal) -> dict[Play, float]:
    chosen, by_pair = [hub.card for hub in deal.hubs], {}
    for rest in combinations(deal.hand, HUBS - len(chosen)):
        # In one order, so that the second hub's decision finds the first's table in the cache.
        first, second = (Hub(card=card) for card in sorted((*chosen, *rest)))
        hand = [card for card in deal.hand if card not in rest]
        needed = WINNING_SCORE - (running_score(Deal(deck=deal.deck, hand=hand, hubs=[first, second])) or 0)
        by_pair[rest] = _with_hand(hand, deal, first, second)(first.open_gates, second.open_gates, needed)
    return {
        play: max(odds for pair, odds in by_pair.items() if play.card in pair) for play in rules.plays(deal)
    }


def _with_hand(hand: Sequence[Code], deal: Deal, first: Hub, second: Hub) -> Odds:
    """Return the odds when these cards must be played before the deck's."""
    if not hand:
        return _from_deck(
            tuple(deal.deck.undrawn), first.card, second.card, first.open_gates, second.open_gates
        )
    later = _with_hand(hand[1:], deal, first, second)
    at_first, at_second = points(hand[0], first.card), points(hand[0], second.card)
    return lambda a, b, needed: max(
        later(a - 1, b, needed - at_first) if a else 0,
        later(a, b - 1, needed - at_second) if b else 0,
        later(a, b, needed + DISCARD_COST),
    )


@lru_cache(maxsize=32)
def _from_deck(deck: tuple[Code, ...], first: Code, second: Code, gates_a: int, gates_b: int) -> Odds:
    """Return the odds when every card is still to be drawn. A row is worked out when first needed."""
    worths = Counter((points(card, first), points(card, second)) for card in deck)
    shared = CARDS[first].region == CARDS[second].region
    length = BEST_CARD * (gates_a + gates_b + 1) + DISCARD_COST + 1
    never = [0.0] * length
    rows: dict[tuple[int, int], list[float]] = {}

    def row(a: int, b: int) -> list[float]:
        """Return the odds for each number of points needed, starting from `-BEST_CARD`."""
        if (a, b) not in rows:
            rows[a, b] = odds = [1.0] * (BEST_CARD + a + b + 1) + never[BEST_CARD + a + b + 1 :]
            after_a, after_b = row(a - 1, b) if a else never, row(a, b - 1) if b else never
            mix = _mix(worths, gates_a - a, gates_b - b, shared)
            for at in range(BEST_CARD * (a + b + 1), BEST_CARD + a + b, -1):
                discard, total = odds[at + DISCARD_COST], 0.0
                for at_first, at_second, share in mix:
                    x, y = after_a[at - at_first], after_b[at - at_second]
                    best = x if x > y else y
                    total += share * (best if best > discard else discard)
                odds[at] = total
        return rows[a, b]

    def odds(a: int, b: int, needed: int) -> float:
        return 0 if needed > BEST_CARD * (a + b) else row(a, b)[max(needed, 0) + BEST_CARD]

    return odds


def _mix(worths: Counter[Worth], filled_a: int, filled_b: int, shared: bool) -> list[tuple[int, int, float]]:
    """Return each kind of card's share of the deck, once the better ones have filled this many gates."""
    left = {worth: float(count) for worth, count in worths.items()}
    for hub, filled in ((0, filled_a + filled_b),) if shared else ((0, filled_a), (1, filled_b)):
        appeal = {worth: max(worth[hub] - ORDINARY_CARD, 0) for worth in left}
        total = sum([appeal[worth] * count for worth, count in worths.items()]) or 1
        left = {worth: count * (1 - appeal[worth] / total) ** filled for worth, count in left.items()}
    size = sum(left.values()) or 1
    return [(a, b, count / size) for (a, b), count in left.items()]


EVALUATION = HubsEvaluation()
