"""The position in words."""

from collections.abc import Sequence

from games.airport.board import BASES, ROUTES
from games.airport.game import AIRPORT
from games.airport.state import AirportState, Phase
from games.formatting import listed
from games.language import lazy, tr, trn
from games.model import Seat
from images.airport.airlines import short
from images.kit import chrome
from images.kit.looks import winners
from images.scene import Scene

DOING: dict[Phase, str] = {
    "place": lazy("to place a jet"),
    "turn": lazy("to play"),
    "debt": lazy("must raise cash"),
    "delivery": lazy("takes delivery"),
    "buyout": lazy("may buy out"),
    "options": lazy("may add jets"),
}


def describe(scene: Scene[AirportState], final: Sequence[int]) -> str:
    """The alt text. `final` is each seat's rank once the game is over, and empty until then."""
    view, names = scene.view, chrome.spoken_names(scene, 16)
    stage = tr("round {round}", round=view.round) if view.round else tr("opening")
    sentences = [tr("Airport, {stage}, target {target}.", stage=stage, target=short(view.target))]
    if final:
        won = listed(names[seat] for seat in winners(final))
        sentences.append(tr("Game over, won by {won}.", won=won) if won else tr("Game over."))
    else:
        sentences += [f"{names[seat]} {DOING[view.phase]}." for seat in scene.to_move]
    sentences.append(chrome.spoken_leader(scene, AIRPORT))
    if view.dice and view.roller is not None:
        sentences.append(
            tr(
                "{player} rolled {dice}.",
                player=scene.liveries[view.roller].name,
                dice=listed(map(str, view.dice)),
            )
        )
    sentences += [f"{name}: {_airline(view, seat)}." for seat, name in enumerate(names)]
    sentences.append(tr("Fares and jets:"))
    sentences += [f"{code} {_route(scene, code)}." for code in ROUTES]
    return chrome.alt_text(sentences)


def _airline(view: AirportState, seat: Seat) -> str:
    airline = view.airlines[seat]
    if airline.out is not None:
        return tr("out of business")
    where = (
        tr("on strike")
        if airline.on_strike
        else tr("at {square_name}", square_name=view.square_name(airline.square))
    )
    facts = [
        tr("cash {cash}", cash=short(airline.cash)),
        tr("worth {worth}", worth=short(view.worth(seat))),
        where,
    ]
    if airline.loans:
        facts.append(tr("owes {debt}", debt=short(view.debt(seat))))
    jets = [
        (trn("{count} to place", "{count} to place", airline.to_place), airline.to_place),
        (trn("{count} leased", "{count} leased", airline.leases), airline.leases),
        (trn("{count} on order", "{count} on order", airline.on_order), airline.on_order),
        (trn("{count} in Assembly", "{count} in Assembly", airline.in_assembly), airline.in_assembly),
        (trn("{count} in hangar", "{count} in hangar", airline.hangar), airline.hangar),
        *(
            (tr("{number} at {base}", number=count, base=BASES[base].name), count)
            for base, count in airline.maintenance.items()
        ),
    ]
    return ", ".join(facts + [words for words, count in jets if count])


def _route(scene: Scene[AirportState], code: str) -> str:
    view, seats = scene.view, scene.view.routes[code]
    jets = ", ".join(f"{scene.liveries[seat].name} {seats.count(seat)}" for seat in sorted(set(seats)))
    return f"{short(view.fare(code))}: {jets}" if seats else tr("empty")
