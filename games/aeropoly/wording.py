"""Phrases about aircraft, spaces and cards, shared by the story, the buttons and the picture."""

from collections import Counter
from collections.abc import Sequence

from games.aeropoly.box import (
    AIRCRAFT,
    BOARD,
    CARDS,
    CLOUD_TOPS,
    FINISH,
    GO,
    JAIL,
    Aircraft,
    Barrier,
    Card,
    Space,
)
from games.aeropoly.navigation import GIVE_WAY_SPACES, cash_on_arrival, landing, reroute_target, would_default
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, Plane
from games.formatting import capitalised, listed, plural
from games.model import Seat

NUMBERS = ("no", "one", "two", "three", "four")
_GAINS = {
    "wild": ("a wild card", "wild card"),
    "jail_card": ("a jail card", "jail card"),
    "extra_turn": ("an extra turn", "extra turn"),
}
_FIELDS = {"E": "a grass strip", "M": "a military field"}


def turns(count: int) -> str:
    return f"{NUMBERS[count]} {'turn' if count == 1 else 'turns'}"


def format_gains(effects: Counter[str]) -> str:
    """Return a count of cards by effect, such as "2 wild cards and an extra turn"; empty for none."""
    counts = [(effects[effect], one, noun) for effect, (one, noun) in _GAINS.items() if effects[effect]]
    return listed(one if count == 1 else plural(count, noun) for count, one, noun in counts)


def classes(aircraft: Aircraft) -> str:
    """List the airport classes that an aircraft may use, such as "C, D and grass"."""
    return listed({"E": "grass", "M": "military"}.get(letter, letter) for letter in aircraft.classes)


def summary(aircraft: Aircraft) -> str:
    kind, rating = "Heavy" if aircraft.heavy else "Single", "" if aircraft.instruments else "; no instruments"
    return f"{kind}. Lands at {classes(aircraft)}; needs {aircraft.runway:,} ft{rating}."


def too_short(aircraft: Aircraft) -> list[Space]:
    """The airports of its own classes whose runways it cannot use."""
    return [space for space in BOARD if aircraft.barrier(space) == "runway"]


def place(space: int) -> str:
    """The name of a space that a plane stops on without being jailed."""
    return "Just Visiting" if space == JAIL else BOARD[space].name


def whereabouts(plane: Plane) -> str:
    if plane.seized:
        return "seized by the FAA"
    if plane.space == HOLDING_SHORT:
        return "holding short"
    if plane.space == FINISH:
        return "home"
    if plane.space == GO:
        return "on Go"
    where = "just visiting jail" if plane.space == JAIL else f"at {place(plane.space)}"
    return f"{'in jail' if plane.jailed else where}, {progress(plane)}"


def progress(plane: Plane) -> str:
    """What decides a plane's place in the race, short enough for a table."""
    if plane.seized:
        return "seized"
    return {HOLDING_SHORT: "needs a 1", FINISH: "home"}.get(plane.space, f"{FINISH - plane.space} to go")


def hand(cards: list[str] | tuple[str, ...]) -> str:
    """Describe kept cards, such as "2 wild cards and a jail card"; empty for none."""
    return format_gains(Counter(CARDS[card].effect for card in cards))


def why_not(aircraft: Aircraft, space: int, barrier: Barrier) -> str:
    """Why an airport turns a plane away."""
    field = BOARD[space]
    if barrier == "full":
        return f"{field.name} is full"
    if barrier == "runway":
        return f"{field.name}'s {field.runway:,} ft is too short for {aircraft.called}"
    kind = _FIELDS.get(field.airspace, f"Class {field.airspace}")
    return f"{field.name} is {kind}, off limits to {aircraft.called}"


def why_not_any(aircraft: Aircraft, passed: Sequence[tuple[int, Barrier]]) -> str:
    """Say why each of several airports turns a plane away: briefly, unless there is only one."""
    if len(passed) == 1:
        return why_not(aircraft, *passed[0])
    return f"{aircraft.called} cannot use {_refusals(passed)}"


def why_back(aircraft: Aircraft, card: str, start: int, end: int) -> list[str]:
    """Return sentences that say why going back ended where it did; none where the count says it all."""
    said = []
    if CARDS[card].effect != "reroute":
        target = max(start - GIVE_WAY_SPACES, GO)
    else:
        target, airspace = reroute_target(aircraft.id, start), "B" if aircraft.heavy else "C"
        if target == GO:
            said.append(f"Fewer than three Class {airspace} airports lay behind.")
        else:
            said.append(f"{place(target)} is three Class {airspace} airports back.")
    # An airport that the aircraft may use can only have been skipped for the planes on it.
    if skipped := [(at, aircraft.barrier(BOARD[at])) for at in range(target, end, -1)]:
        said.append(f"{capitalised(aircraft.called)} could not stop at {_refusals(skipped)}.")
    return said


def _refusals(passed: Sequence[tuple[int, Barrier | None]]) -> str:
    """List airports, each with its reason in a word or two."""
    reasons: dict[Barrier | None, str] = {None: "occupied", "full": "full", "runway": "too short"}
    named = []
    for space, barrier in passed:
        field = BOARD[space]
        kind = {"E": "grass", "M": "military"}.get(field.airspace, f"Class {field.airspace}")
        named.append(f"{field.name} ({reasons.get(barrier, kind)})")
    return listed(named, "or")


def instruction(card: Card, aircraft: Aircraft | None = None, *, on_chance: bool = False) -> str:
    """What a card says, in a few words: to that aircraft, or to any."""
    if aircraft and card.turns and not card.delay(aircraft):
        return {"instruments": "Rated: proceed", "cloud_tops": "Fly over them"}.get(card.effect, "That's you")
    unless = {
        "instruments": " unless instrument rated",
        "cloud_tops": f" unless you can fly above {CLOUD_TOPS:,} ft",
    }
    airports = "airports" if not aircraft else "Class B" if aircraft.heavy else "Class C"
    return {
        "proceed": "No effect" if on_chance else "No delay",
        "divert": "No effect" if on_chance else "Play the lower die",
        "air_force_one": "Miss two or back two",
        "reroute": f"Back three {airports}",
        "extra_turn": "Take an extra turn",
        "jail": "Go to jail",
        "jail_card": "Get out of Jail card",
        "wild": "Keep it for a delay",
    }.get(card.effect) or f"Miss {turns(card.turns)}{'' if aircraft else unless.get(card.effect, '')}"


def forecast(view: AeropolyState, seat: Seat, die: int) -> str:
    """Where a die leads and what happens there, such as "4 · Pittsburgh, eats two"."""
    plane = view.planes[seat]
    end, _, prey = landing(view, seat, die)
    space, cash, notes = BOARD[end], cash_on_arrival(view, plane, end), []
    if end == FINISH:
        notes.append("wins!")
    if prey:
        notes.append(f"eats {NUMBERS[len(prey)]}")
    if would_default(view, plane, end):
        notes.append("can't pay: plane seized" if plane.defaulted else "can't pay: jail")
    elif space.fee > cash:
        notes.append(
            "can't pay: miss a turn" if space.kind == "airport" else f"${space.fee} in cash and cards"
        )
    elif space.fee:
        notes.append(f"pay ${space.fee}")
    elif space.kind not in ("go", "go_to_jail") and cash > plane.cash:
        notes.append(f"+${cash - plane.cash}")
    if space.kind == "chance":
        notes.append("draw a card")
    if space.kind == "go_to_jail":
        notes.append(f"back to space {JAIL}")
    return ", ".join([f"{die} · {place(end)}", *(notes or [f"{FINISH - end} to go"])])


def detour(view: AeropolyState, seat: Seat, die: int) -> str | None:
    """Why a die would carry the plane further than it counts."""
    passed = landing(view, seat, die).passed
    return why_not_any(AIRCRAFT[view.planes[seat].aircraft], passed) if passed else None
