"""The printed scoring, the verdict on a score, and the score so far."""

from typing import NamedTuple

from games.hubs.actions import AddSpoke, ChooseHub, Play
from games.hubs.cards import points
from games.hubs.state import Deal
from games.language import lazy, trn

WINNING_SCORE = 100
DISCARD_COST = 2
"""The penalty of one point, and the deck's point for the card drawn in its place."""


class Band(NamedTuple):
    least: int | None
    name: str
    verdict: str


BANDS = (
    Band(105, lazy("Tycoon"), lazy("Sell up: you need never work again.")),
    Band(WINNING_SCORE, lazy("Winner"), lazy("Your airline turns a profit. You win!")),
    Band(96, lazy("Near miss"), lazy("Tell the shareholders it was the price of fuel.")),
    Band(91, lazy("Shake-up"), lazy("The board is looking for a new chief executive.")),
    Band(81, lazy("In the red"), lazy("You are airborne, and burning cash by the second.")),
    Band(None, lazy("Grounded"), lazy("The money ran out before the first departure.")),
)


def band(score: int) -> Band:
    return next(band for band in BANDS if band.least is None or score >= band.least)


def final_score(deal: Deal) -> int:
    """Both piles, a point for each card left in the deck, and a point off for each discard."""
    return sum(hub.points for hub in deal.hubs) + len(deal.deck) - len(deal.discards)


def score_lines(deal: Deal) -> list[tuple[str, int]]:
    """The final score's parts, as the rule sheet adds them up."""
    return [
        *(
            (
                trn("{card} and {count} spoke", "{card} and {count} spokes", len(hub.spokes), card=hub.card),
                hub.points,
            )
            for hub in deal.hubs
        ),
        (trn("{count} card in the deck", "{count} cards in the deck", len(deal.deck)), len(deal.deck)),
        (trn("{count} discard", "{count} discards", len(deal.discards)), -len(deal.discards)),
    ]


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "0"


def spare_cards(deal: Deal) -> int:
    """The cards that will be left in the deck if nothing more is discarded."""
    return max(len(deal.deck) + len(deal.hand) - deal.open_gates, 0)


def running_score(deal: Deal) -> int | None:
    """The score so far, which ends as the final score. There is none until both hubs are chosen.

    It leaves out the deck's points for the cards that must yet fill a gate, so that a spoke adds just its own
    points and a discard shows its whole cost.
    """
    if deal.choosing_hubs:
        return None
    return sum(hub.points for hub in deal.hubs) + spare_cards(deal) - len(deal.discards)


def gain(deal: Deal, play: Play) -> int:
    """What a play adds to the running score; for a hub, what its own card scores."""
    if isinstance(play, ChooseHub):
        return points(play.card, play.card)
    if isinstance(play, AddSpoke):
        return points(play.card, play.hub)
    return -DISCARD_COST if spare_cards(deal) else -1
