"""The lesson of Hubs and Spokes, and what a player's first deal says of each kind of decision."""

from collections.abc import Sequence

from games.hubs.actions import CARD, HUB, AddSpoke, Discard
from games.hubs.cards import CARDS, MOST_GATES, doubles
from games.hubs.game import HUBS_AND_SPOKES
from games.hubs.scoring import DISCARD_COST, WINNING_SCORE, running_score
from games.hubs.state import HUBS, HubsState
from games.language import lazy
from games.lessons import LEARNER, Lesson, Stop
from games.model import Event

TIPS = {
    HUB: lazy("Hubs with many gates take more cards, and two different regions double more of them."),
    CARD: lazy("Each button shows what it adds to your score. No card can be taken back."),
}


def _has_large_hubs(view: HubsState, _: Sequence[Event]) -> bool:
    """Return whether the two largest cards are of different regions, and leave gates for every stop."""
    hand = sorted((CARDS[card] for card in view.deal(LEARNER).hand), key=lambda card: -card.gates)
    hubs, rest = hand[:HUBS], hand[HUBS:]
    return len({hub.region for hub in hubs}) == HUBS and hubs[-1].gates >= MOST_GATES - 1 > rest[0].gates


def _drew(view: HubsState, *, doubling: bool) -> bool:
    """Return whether the one card in hand would, or would not, be doubled by a hub."""
    deal = view.deal(LEARNER)
    card, *others = deal.hand
    return not others and doubling == any(hub.open_gates and doubles(card, hub.card) for hub in deal.hubs)


def _revenue_in_hand(state: HubsState) -> int:
    return sum(CARDS[card].revenue for card in state.deal(LEARNER).hand)


LESSON = Lesson[HubsState](
    game=HUBS_AND_SPOKES,
    setup=HUBS_AND_SPOKES.setup(1),
    stops=(
        Stop(
            text=lazy(
                "Choose two of these five airports as your **hubs**. A hub scores twice its revenue,"
                " and each of its **gates** takes one more card, so many gates are good."
            ),
            kind=HUB,
            when=_has_large_hubs,
            with_prompt=False,
            merit=_revenue_in_hand,
        ),
        Stop(
            text=lazy(
                "Cards score double at a hub of their own **region**, so a second region lets you"
                " double more of them."
            ),
            kind=HUB,
            turns=1,
        ),
        Stop(
            text=lazy(
                "Every other card becomes a **spoke** at one of your hubs, or is discarded. Each button"
                " shows what it adds to your score."
            ),
            kind=CARD,
            turns=1,
        ),
        Stop(text=lazy("Deal with the rest of your hand. No card can be taken back."), kind=CARD, turns=1),
        Stop(
            text=lazy("After this card you draw one at a time, and never see the next."), kind=CARD, turns=1
        ),
        Stop(
            text=lazy("This card is from the region of one of your hubs, so there it scores **double**."),
            kind=CARD,
            when=lambda view, _: _drew(view, doubling=True),
            turns=1,
            merit=_revenue_in_hand,
            advised=AddSpoke,
        ),
        Stop(
            text=lazy(
                "This one would waste a gate, so **discard** it. That costs {discard_cost} points, and"
                " keeps the gate for a better card.",
                discard_cost=DISCARD_COST,
            ),
            kind=CARD,
            turns=1,
            advised=Discard,
        ),
        Stop(
            text=lazy("No hub doubles this card, but a large revenue is **worth a gate** even so."),
            kind=CARD,
            when=lambda view, _: _drew(view, doubling=False),
            turns=1,
            merit=_revenue_in_hand,
            advised=AddSpoke,
        ),
        Stop(
            text=lazy(
                "One gate is left. Filling it **ends the deal**, and each card still in the deck adds a"
                " point."
            ),
            kind=CARD,
            when=lambda view, _: view.deal(LEARNER).open_gates == 1,
            turns=12,
            merit=lambda state: (running_score(state.deal(LEARNER)) or 0) + _revenue_in_hand(state),
            advised=AddSpoke,
        ),
    ),
    closing=lazy(
        "Not every deal allows the {winning_score} points that win, so aim for the best that"
        " yours does. In a match or the daily deal everyone gets the same cards, and the best"
        " score wins.",
        winning_score=WINNING_SCORE,
    ),
)
