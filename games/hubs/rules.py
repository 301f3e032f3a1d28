"""Playing one deal: two hubs of five cards, then a gate or the discard pile for every card."""

from collections.abc import Callable, Sequence

from games.chance import Chance, Deck
from games.formatting import listed
from games.hubs.actions import AddSpoke, ChooseHub, Discard, Play
from games.hubs.cards import CARDS, DECK_SIZE, Code, doubles, points
from games.hubs.events import Discarded, Drew, Finished, HubChosen, SpokeAdded
from games.hubs.scoring import final_score
from games.hubs.state import OPENING_HAND, Deal, Hub
from games.language import tr
from games.model import Event, IllegalAction, Seat, reused

STREAM = "deck"

Dealer = Callable[[Deck[Code]], Code]
"""Takes the next card out of a deck."""

_choose_hub = reused(lambda card: ChooseHub(card=card))
_add_spoke = reused(lambda card, hub: AddSpoke(card=card, hub=hub))
_discard = reused(lambda card: Discard(card=card))


def shuffled(chance: Chance) -> Dealer:
    """Return a dealer that draws by the card's place in the deal, so one seed gives everyone one deal."""
    return lambda deck: deck.draw(chance, STREAM, counter=DECK_SIZE - len(deck.undrawn))


def stacked(order: Sequence[Code]) -> Dealer:
    def draw(deck: Deck[Code]) -> Code:
        card = order[len(order) - len(deck)]
        deck.undrawn.remove(card)
        return card

    return draw


def order_of(seed: bytes) -> list[Code]:
    """Every card of a seed's deal, first to last."""
    deck, draw = Deck(undrawn=list(CARDS)), shuffled(Chance(seed))
    return [draw(deck) for _ in CARDS]


def new_deal(draw: Dealer, cards: Sequence[Code] = tuple(CARDS)) -> Deal:
    deck = Deck(undrawn=list(cards))
    return Deal(hand=[draw(deck) for _ in range(OPENING_HAND)], deck=deck)


def plays(deal: Deal) -> list[Play]:
    if deal.choosing_hubs:
        return [_choose_hub(card) for card in deal.hand]
    legal: list[Play] = []
    for card in deal.hand:
        for hub in deal.hubs:
            if hub.open_gates:
                legal.append(_add_spoke(card, hub.card))
        legal.append(_discard(card))
    return legal


def play_card(deal: Deal, seat: Seat, play: Play, draw: Dealer) -> list[Event]:
    if play.card not in deal.hand:
        raise IllegalAction(tr("That card is not in your hand. You hold {hand}.", hand=listed(deal.hand)))
    events: list[Event]
    if isinstance(play, ChooseHub):
        deal.hubs.append(Hub(card=play.card))
        events = [HubChosen(seat=seat, card=play.card, points=points(play.card, play.card))]
    elif isinstance(play, AddSpoke):
        hub = _open_hub(deal, play.hub)
        hub.spokes.append(play.card)
        events = [_spoke_added(seat, play.card, hub)]
    else:
        deal.discards.append(play.card)
        events = [Discarded(seat=seat, card=play.card)]
    deal.hand.remove(play.card)
    deal.played.append(play.card)
    deal.hint_showing = False

    if deal.hand:
        return events
    if deal.deck.undrawn and deal.open_gates:
        deal.hand.append(draw(deal.deck))
        return [*events, Drew(seat=seat, cards=(deal.hand[0],))]
    deal.status = "finished"
    return [*events, Finished(seat=seat, score=final_score(deal))]


def _open_hub(deal: Deal, code: Code) -> Hub:
    for hub in deal.hubs:
        if hub.card == code:
            break
    else:
        raise IllegalAction(
            tr("That is not one of your hubs. They are {hubs}.", hubs=listed(h.card for h in deal.hubs))
        )
    if not hub.open_gates:
        raise IllegalAction(
            tr("Every gate at {code} is taken. Use your other hub, or discard the card.", code=code)
        )
    return hub


def _spoke_added(seat: Seat, card: Code, hub: Hub) -> SpokeAdded:
    scored, doubled = points(card, hub.card), doubles(card, hub.card)
    return SpokeAdded(
        seat=seat, card=card, hub=hub.card, points=scored, doubled=doubled, filled=not hub.open_gates
    )
