"""What mattered in a run of Aeropoly's turns, and how far each plane got."""

from collections.abc import Sequence

from games.aeropoly import events as ev
from games.aeropoly.box import AIRCRAFT
from games.aeropoly.narration import narrate
from games.aeropoly.state import AeropolyState
from games.aeropoly.turns import ENTRY_THROW
from games.aeropoly.wording import place
from games.formatting import format_money
from games.language import tr
from games.model import CashChanged, Event, Names, Seat
from games.offers import OfferClosed, OfferMade
from games.story import Highlight, Weight

_MOST_AIRCRAFT_NAMED = 4


def highlights(events: Sequence[Event], view: AeropolyState, names: Names) -> list[Highlight]:
    found = [highlight for event in events if (highlight := _highlight(event, view, names))]
    boarded = [event for event in events if isinstance(event, ev.Boarded)]
    if 0 < len(boarded) <= _MOST_AIRCRAFT_NAMED:
        fleet = " · ".join(f"{names[event.seat]}: {AIRCRAFT[event.aircraft].short}" for event in boarded)
        found.insert(0, Highlight(f"🛩️ {fleet}", Weight.MAJOR))
    return found


def net_changes(events: Sequence[Event]) -> dict[Seat, str]:
    """Say where each plane that had a turn has got to."""
    ends: dict[Seat, str] = {}
    for event in events:
        match event:
            case ev.Flew() | ev.WentBack() if event.start != event.end:
                ends[event.seat] = tr("to {place}", place=place(event.end))
            case ev.Threw(why="entry", dice=dice) if dice == (ENTRY_THROW,):
                ends[event.seat] = tr("onto Go")
            case ev.Jailed():
                ends[event.seat] = tr("to jail")
            case ev.Eaten():
                ends[event.seat] = tr("back to the start")
            case ev.Threw(why="entry") | ev.Delayed() | ev.SatOut() | ev.WentBack():
                ends.setdefault(event.seat, tr("stayed put"))
    return ends


def _highlight(event: Event, view: AeropolyState, names: Names) -> Highlight | None:
    name = names[event.seat]
    match event:
        case ev.Won() | ev.RoundsRanOut() | OfferMade() | OfferClosed():
            return Highlight(narrate([event], view, names)[0].text, Weight.VITAL)
        case ev.Seized():
            return Highlight(
                tr("🚨 {player} could not pay. **The FAA seizes the plane.**", player=name), Weight.VITAL
            )
        case ev.Eaten():
            return Highlight(
                tr(
                    "🍽️ {eater} ate {player} at {place}.",
                    eater=names[event.by],
                    player=name,
                    place=place(event.space),
                ),
                Weight.MAJOR,
            )
        case ev.Jailed():
            jailings = {
                "card": tr("🚨 {player} was sent to **jail** by a card.", player=name),
                "space": tr("🚨 {player} landed on **Go to Jail**.", player=name),
                "debt": tr("🚨 {player} could not pay a bill, and is in **jail**.", player=name),
            }
            return Highlight(jailings[event.why], Weight.MAJOR)
        case CashChanged(reason="fee"):
            return Highlight(
                tr("💸 {player} paid a bill of {amount}.", player=name, amount=format_money(-event.amount)),
                Weight.MAJOR,
            )
        case ev.WentBack() if event.start != event.end:
            return Highlight(narrate([event], view, names)[0].text, Weight.MINOR)
        case CashChanged(reason="bought_roll"):
            return Highlight(
                tr(
                    "💵 {player} bought a roll for {amount}.", player=name, amount=format_money(-event.amount)
                ),
                Weight.MINOR,
            )
    return None
