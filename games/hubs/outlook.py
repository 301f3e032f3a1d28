"""What the unseen deck is worth to two hubs, on average, when every card is played as well as it can be.

A card is reduced to its worth: the points it would score at each hub. An outlook gives, for any numbers of
open gates, the expected points still to come: later spokes, plus the cards left in the deck, less later
discards.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from math import inf, prod

from games.hubs.scoring import DISCARD_COST

Worth = tuple[int, int]
Outlook = Callable[[int, int], float]

EXACT_POSITIONS = 1_000
"""The largest search that is made in full. A fresh deck has billions of positions."""


def outlook(deck: Iterable[Worth], first: int, second: int) -> Outlook:
    """For up to `first` and `second` open gates."""
    # What a card would score at a full hub no longer tells it from the others.
    counts = Counter((a if first else 0, b if second else 0) for a, b in deck)
    positions = prod(count + 1 for count in counts.values()) * ((first + 1) * (second + 1) - 1)
    return exact(counts) if positions <= EXACT_POSITIONS else estimated(counts)


def exact(deck: Counter[Worth]) -> Outlook:
    """Searches every order in which the cards could come."""
    worths = list(deck)

    @cache
    def to_come(counts: tuple[int, ...], first: int, second: int) -> float:
        size = sum(counts)
        if not size or not (first or second):
            return size
        total = 0.0
        for index, count in enumerate(counts):
            if count:
                rest = (*counts[:index], count - 1, *counts[index + 1 :])
                at_first, at_second = worths[index]
                total += count * max(
                    at_first + to_come(rest, first - 1, second) if first else -inf,
                    at_second + to_come(rest, first, second - 1) if second else -inf,
                    to_come(rest, first, second) - 1,
                )
        return total / size

    return lambda first, second: to_come(tuple(deck.values()), first, second)


def estimated(deck: Counter[Worth]) -> Outlook:
    """Takes the mix of cards to be the same for every gate, which is nearly so while the deck is large."""
    size, counts = deck.total(), list(deck.items())

    @cache
    def to_come(first: int, second: int) -> float:
        if not (first or second):
            return size
        after_first = to_come(first - 1, second) if first else -inf
        after_second = to_come(first, second - 1) if second else -inf
        placed = sorted(((max(a + after_first, b + after_second), n) for (a, b), n in counts), reverse=True)
        # Hold out for the best `wanted` cards. On average (size - wanted) / (wanted + 1) others come first.
        best, total, wanted = -inf, 0.0, 0
        for value, count in placed:
            total, wanted = total + value * count, wanted + count
            best = max(best, total / wanted - DISCARD_COST * (size - wanted) / (wanted + 1))
        return best - 1  # The card that is placed leaves the deck too.

    return to_come
