"""Events as sentences. A draw gets none, and nor does a finish: the score sheet follows it."""

from collections.abc import Sequence

from games.formatting import listed
from games.hubs.cards import CARDS
from games.hubs.events import Began, Discarded, Finished, GaveUp, Hinted, HubChosen, Played, SpokeAdded
from games.language import tr, trn
from games.model import Event, Names
from games.story import Line, one_sentence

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
        return tr("🃏 The deck is shuffled and five cards are dealt.")
    return tr("🃏 Everyone has the same deal, to play in private. The scores are revealed together.")


def _summary(played: Sequence[Played], name: str, score: int | None) -> str:
    hubs = [event.card for event in played if isinstance(event, HubChosen)]
    spokes = sum(isinstance(event, SpokeAdded) for event in played)
    discards = sum(isinstance(event, Discarded) for event in played)
    did = [tr("{player} chose {hubs}.", player=name, hubs=listed(hubs))] if hubs else []
    did.append(trn("{player} added {count} spoke.", "{player} added {count} spokes.", spokes, player=name))
    did.append(
        tr("{player} discarded {discards}.", player=name, discards=discards)
        if discards
        else tr("{player} discarded none.", player=name)
    )
    plays = one_sentence(did, name)
    if score is None:
        return plays
    return trn("{plays}, for {count} point.", "{plays}, for {count} points.", score, plays=plays.rstrip("."))


def _sentence(event: Event, name: str) -> str | None:
    match event:
        case HubChosen(card=card):
            return tr(
                "{player} made {card} a hub, with {gates} gates: +{points}.",
                player=name,
                card=card,
                gates=CARDS[card].gates,
                points=event.points,
            )
        case SpokeAdded():
            said = (
                tr(
                    "{player} added {card} to {hub}: +{points}, doubled.",
                    player=name,
                    card=event.card,
                    hub=event.hub,
                    points=event.points,
                )
                if event.doubled
                else tr(
                    "{player} added {card} to {hub}: +{points}.",
                    player=name,
                    card=event.card,
                    hub=event.hub,
                    points=event.points,
                )
            )
            return f"{said} " + tr("{hub} is full.", hub=event.hub) if event.filled else said
        case Discarded(card=card):
            return tr("{player} discarded {card}.", player=name, card=card)
        case Hinted():
            return tr("💡 {player} took a hint.", player=name)
        case GaveUp():
            return tr("{player} did not finish, and has no score.", player=name)
    return None
