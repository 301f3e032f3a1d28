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
from games.formatting import capitalised, format_money, format_number, lazy_list, lazy_number, listed
from games.language import lazy, lazyc, tr, trn
from games.model import Seat

_NUMBERS = (
    lazyc("a number", "no"),
    lazyc("a number", "one"),
    lazyc("a number", "two"),
    lazyc("a number", "three"),
    lazyc("a number", "four"),
)


def turns(count: int) -> str:
    return tr("one turn") if count == 1 else tr("{number} turns", number=_NUMBERS[count])


def format_gains(effects: Counter[str]) -> str:
    """Return a count of cards by effect, such as "2 wild cards and an extra turn"; empty for none."""
    gains = {
        "wild": trn("a wild card", "{count} wild cards", effects["wild"]),
        "jail_card": trn("a jail card", "{count} jail cards", effects["jail_card"]),
        "extra_turn": trn("an extra turn", "{count} extra turns", effects["extra_turn"]),
    }
    return listed(words for effect, words in gains.items() if effects[effect])


_FIELDS = {"E": lazyc("a kind of airport", "grass"), "M": lazyc("a kind of airport", "military")}


def classes(aircraft: Aircraft) -> str:
    """List the airport classes that an aircraft may use, such as "C, D and grass"."""
    return lazy_list([_FIELDS.get(letter, letter) for letter in aircraft.classes])


def weight(aircraft: Aircraft) -> str:
    return lazyc("a kind of aircraft", "Heavy") if aircraft.heavy else lazyc("a kind of aircraft", "Single")


def feet(length: int) -> str:
    return tr("{feet} ft", feet=format_number(length))


def summary(aircraft: Aircraft) -> str:
    facts = {"kind": weight(aircraft), "classes": classes(aircraft), "feet": lazy_number(aircraft.runway)}
    if aircraft.instruments:
        return lazy("{kind}. Lands at {classes}; needs {feet} ft.", **facts)
    return lazy("{kind}. Lands at {classes}; needs {feet} ft; no instruments.", **facts)


def too_short(aircraft: Aircraft) -> list[Space]:
    """The airports of its own classes whose runways it cannot use."""
    return [space for space in BOARD if aircraft.barrier(space) == "runway"]


def place(space: int) -> str:
    """The name of a space that a plane stops on without being jailed."""
    return tr("Just Visiting") if space == JAIL else str(BOARD[space].name)


def whereabouts(plane: Plane) -> str:
    if plane.seized:
        return tr("seized by the FAA")
    if plane.space == HOLDING_SHORT:
        return tr("holding short")
    if plane.space == FINISH:
        return tr("home")
    if plane.space == GO:
        return tr("on Go")
    where = tr("just visiting jail") if plane.space == JAIL else tr("at {place}", place=place(plane.space))
    return ", ".join([tr("in jail") if plane.jailed else where, progress(plane)])


def progress(plane: Plane) -> str:
    """What decides a plane's place in the race, short enough for a table."""
    if plane.seized:
        return tr("seized")
    return {HOLDING_SHORT: tr("needs a 1"), FINISH: tr("home")}.get(plane.space) or _to_go(plane.space)


def _to_go(space: int) -> str:
    return trn("{count} to go", "{count} to go", FINISH - space)


def hand(cards: list[str] | tuple[str, ...]) -> str:
    """Describe kept cards, such as "2 wild cards and a jail card"; empty for none."""
    return format_gains(Counter(CARDS[card].effect for card in cards))


def why_not(aircraft: Aircraft, space: int, barrier: Barrier) -> str:
    """Why an airport turns a plane away."""
    field = BOARD[space]
    if barrier == "full":
        return tr("{field} is full", field=field.name)
    if barrier == "runway":
        return tr(
            "{field}'s {runway} ft is too short for {aircraft}",
            field=field.name,
            runway=format_number(field.runway),
            aircraft=aircraft.called,
        )
    return {
        "E": tr(
            "{field} is a grass strip, off limits to {aircraft}", field=field.name, aircraft=aircraft.called
        ),
        "M": tr(
            "{field} is a military field, off limits to {aircraft}",
            field=field.name,
            aircraft=aircraft.called,
        ),
    }.get(
        field.airspace,
        tr(
            "{field} is Class {airspace}, off limits to {aircraft}",
            field=field.name,
            airspace=field.airspace,
            aircraft=aircraft.called,
        ),
    )


def why_not_any(aircraft: Aircraft, passed: Sequence[tuple[int, Barrier]]) -> str:
    """Say why each of several airports turns a plane away: briefly, unless there is only one."""
    if len(passed) == 1:
        return why_not(aircraft, *passed[0])
    return tr("{aircraft} cannot use {refusals}", aircraft=aircraft.called, refusals=_refusals(passed))


def why_back(aircraft: Aircraft, card: str, start: int, end: int) -> list[str]:
    """Return sentences that say why going back ended where it did; none where the count says it all."""
    said = []
    if CARDS[card].effect != "reroute":
        target = max(start - GIVE_WAY_SPACES, GO)
    else:
        target, airspace = reroute_target(aircraft.id, start), "B" if aircraft.heavy else "C"
        if target == GO:
            said.append(tr("Fewer than three Class {airspace} airports lay behind.", airspace=airspace))
        else:
            said.append(
                tr("{place} is three Class {airspace} airports back.", place=place(target), airspace=airspace)
            )
    # An airport that the aircraft may use can only have been skipped for the planes on it.
    if skipped := [(at, aircraft.barrier(BOARD[at])) for at in range(target, end, -1)]:
        said.append(
            tr(
                "{aircraft} could not stop at {refusals}.",
                aircraft=capitalised(aircraft.called),
                refusals=_refusals(skipped),
            )
        )
    return said


def _refusals(passed: Sequence[tuple[int, Barrier | None]]) -> str:
    """List airports, each with its reason in a word or two."""
    reasons: dict[Barrier | None, str] = {None: tr("occupied"), "full": tr("full"), "runway": tr("too short")}
    named = []
    for space, barrier in passed:
        field = BOARD[space]
        kind = _FIELDS.get(field.airspace, tr("Class {airspace}", airspace=field.airspace))
        named.append(f"{field.name} ({reasons.get(barrier, kind)})")
    return listed(named, "or")


def instruction(card: Card, aircraft: Aircraft | None = None, *, on_chance: bool = False) -> str:
    """What a card says, in a few words: to that aircraft, or to any."""
    if aircraft and card.turns and not card.delay(aircraft):
        return {"instruments": tr("Rated: proceed"), "cloud_tops": tr("Fly over them")}.get(
            card.effect, tr("That's you")
        )
    missed = turns(card.turns)
    if not aircraft and card.effect == "instruments":
        return tr("Miss {missed} unless instrument rated", missed=missed)
    if not aircraft and card.effect == "cloud_tops":
        return tr(
            "Miss {missed} unless you can fly above {cloud_tops} ft",
            missed=missed,
            cloud_tops=format_number(CLOUD_TOPS),
        )
    reroute = tr("Back three airports")
    if aircraft:
        reroute = tr("Back three Class {airspace}", airspace="B" if aircraft.heavy else "C")
    return {
        "proceed": tr("No effect") if on_chance else tr("No delay"),
        "divert": tr("No effect") if on_chance else tr("Play the lower die"),
        "air_force_one": tr("Miss two or back two"),
        "reroute": reroute,
        "extra_turn": tr("Take an extra turn"),
        "jail": tr("Go to jail"),
        "jail_card": tr("Get out of Jail card"),
        "wild": tr("Keep it for a delay"),
    }.get(card.effect) or tr("Miss {missed}", missed=missed)


def forecast(view: AeropolyState, seat: Seat, die: int) -> str:
    """Where a die leads and what happens there, such as "4 · Pittsburgh, eats two"."""
    plane = view.planes[seat]
    end, _, prey = landing(view, seat, die)
    space, cash, notes = BOARD[end], cash_on_arrival(view, plane, end), []
    if end == FINISH:
        notes.append(tr("wins!"))
    if prey:
        notes.append(tr("eats {number}", number=_NUMBERS[len(prey)]))
    if would_default(view, plane, end):
        notes.append(tr("can't pay: plane seized") if plane.defaulted else tr("can't pay: jail"))
    elif space.fee > cash:
        notes.append(
            tr("can't pay: miss a turn")
            if space.kind == "airport"
            else tr("{fee} in cash and cards", fee=format_money(space.fee))
        )
    elif space.fee:
        notes.append(tr("pay {fee}", fee=format_money(space.fee)))
    elif space.kind not in ("go", "go_to_jail") and cash > plane.cash:
        notes.append(format_money(cash - plane.cash, signed=True))
    if space.kind == "chance":
        notes.append(tr("draw a card"))
    if space.kind == "go_to_jail":
        notes.append(tr("back to space {jail}", jail=JAIL))
    return ", ".join([f"{die} · {place(end)}", *(notes or [_to_go(end)])])


def detour(view: AeropolyState, seat: Seat, die: int) -> str | None:
    """Why a die would carry the plane further than it counts."""
    passed = landing(view, seat, die).passed
    return why_not_any(AIRCRAFT[view.planes[seat].aircraft], passed) if passed else None
