"""Events as sentences. A draw gets none, and nor does a finish: the score sheet follows it."""

from collections.abc import Sequence

from games.formatting import listed, plural
from games.hubs.cards import CARDS
from games.hubs.events import Began, Discarded, Finished, GaveUp, Hinted, HubChosen, Played, SpokeAdded
from games.model import Event, Names
from games.story import Line

CARD_BY_CARD = 4
"""A seat that played more cards than this has them summed up in one line."""


def narrate(events: Sequence[Event], names: Names) -> list[Line]:
    lines = [Line(_began(event)) for event in events if isinstance(event, Began)]
    for seat, name in enumerate(names):
        own = [event for event in events if event.seat == seat]
        played = [event for event in own if isinstance(event, Played)]
        if len(played) > CARD_BY_CARD:
            score = next((event.score for event in own if isinstance(event, Finished)), None)
            lines.append(Line(_summary(played, name, score), [seat]))
            own = [event for event in own if not isinstance(event, Played | Hinted)]
        lines += [Line(text, [seat]) for event in own if (text := _sentence(event, name))]
    return lines


def _began(event: Began) -> str:
    if event.players == 1:
        return "🃏 The deck is shuffled and five cards are dealt."
    return "🃏 Everyone has the same deal, to play in private. The scores are revealed together."


def _summary(played: Sequence[Played], name: str, score: int | None) -> str:
    hubs = [event.card for event in played if isinstance(event, HubChosen)]
    spokes = sum(isinstance(event, SpokeAdded) for event in played)
    discards = sum(isinstance(event, Discarded) for event in played)
    clauses = [f"added {plural(spokes, 'spoke')}", f"discarded {discards or 'none'}"]
    result = "" if score is None else f", for {plural(score, 'point')}"
    return f"{name} {listed([f'chose {listed(hubs)}', *clauses] if hubs else clauses)}{result}."


def _sentence(event: Event, name: str) -> str | None:
    match event:
        case HubChosen(card=card):
            return f"{name} made {card} a hub, with {CARDS[card].gates} gates: +{event.points}."
        case SpokeAdded():
            doubled = ", doubled" if event.doubled else ""
            filled = f" {event.hub} is full." if event.filled else ""
            return f"{name} added {event.card} to {event.hub}: +{event.points}{doubled}.{filled}"
        case Discarded(card=card):
            return f"{name} discarded {card}."
        case Hinted():
            return f"💡 {name} took a hint."
        case GaveUp():
            return f"{name} did not finish, and has no score."
    return None
