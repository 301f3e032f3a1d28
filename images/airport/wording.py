"""The position in words."""

from collections.abc import Sequence

from games.airport.board import BASES, ROUTES
from games.airport.game import AIRPORT
from games.airport.state import AirportState, Phase
from games.model import Seat
from images.airport.airlines import short
from images.kit import chrome
from images.kit.looks import winners
from images.scene import Scene

DOING: dict[Phase, str] = {
    "place": "to place a jet",
    "turn": "to play",
    "debt": "must raise cash",
    "delivery": "takes delivery",
    "buyout": "may buy out",
    "options": "may add jets",
}


def describe(scene: Scene[AirportState], final: Sequence[int]) -> str:
    """The alt text. `final` is each seat's rank once the game is over, and empty until then."""
    view, names = scene.view, chrome.spoken_names(scene, 16)
    stage = f"round {view.round}" if view.round else "opening"
    sentences = [f"Airport, {stage}, target {short(view.target)}."]
    if final:
        won = " and ".join(names[seat] for seat in winners(final))
        sentences.append(f"Game over, won by {won}." if won else "Game over.")
    else:
        sentences += [f"{names[seat]} {DOING[view.phase]}." for seat in scene.to_move]
    sentences.append(chrome.spoken_leader(scene, AIRPORT))
    if view.dice and view.roller is not None:
        sentences.append(f"{scene.liveries[view.roller].name} rolled {view.dice[0]} and {view.dice[1]}.")
    sentences += [f"{name}: {_airline(view, seat)}." for seat, name in enumerate(names)]
    sentences.append("Fares and jets:")
    sentences += [f"{code} {_route(scene, code)}." for code in ROUTES]
    return chrome.alt_text(sentences)


def _airline(view: AirportState, seat: Seat) -> str:
    airline = view.airlines[seat]
    if airline.out is not None:
        return "out of business"
    where = "on strike" if airline.on_strike else f"at {view.square_name(airline.square)}"
    facts = [f"cash {short(airline.cash)}", f"worth {short(view.worth(seat))}", where]
    if airline.loans:
        facts.append(f"owes {short(view.debt(seat))}")
    jets = {
        "to place": airline.to_place,
        "leased": airline.leases,
        "on order": airline.on_order,
        "in Assembly": airline.in_assembly,
        "in hangar": airline.hangar,
        **{f"at {BASES[base].name}": count for base, count in airline.maintenance.items()},
    }
    return ", ".join(facts + [f"{count} {place}" for place, count in jets.items() if count])


def _route(scene: Scene[AirportState], code: str) -> str:
    view, seats = scene.view, scene.view.routes[code]
    jets = ", ".join(f"{scene.liveries[seat].name} {seats.count(seat)}" for seat in sorted(set(seats)))
    return f"{short(view.fare(code))}: {jets}" if seats else "empty"
