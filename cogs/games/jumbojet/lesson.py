"""Jumbo Jet's lesson, and what a player's first game says of each kind of decision."""

from collections.abc import Callable, Sequence

from games.jumbojet import actions as do
from games.jumbojet import events as ev
from games.jumbojet.board import CITIES, FUEL, MOST_RIGHTS
from games.jumbojet.flying import schedule_of
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.house_rules import STANDARD
from games.jumbojet.state import JumboState
from games.language import lazy
from games.lessons import LEARNER, Lesson, Stop, happened
from games.model import Event, Seat

TIPS = {
    do.ROLL: lazy(
        "Your plane finds its own way out and home again. Only the space where a roll ends counts."
    ),
    do.LANDING: lazy(
        "Cash is certain. Rights pay whenever a rival stops there, and more with others on the continent."
    ),
    do.DEBT: lazy(
        "The bank pays half of a schedule's payment for its rights. A rival may pay more, but can refuse."
    ),
    do.BID: lazy("Bids are sealed, and the highest wins. A city is worth most beside others that you hold."),
}

_RIVAL = LEARNER + 1


def _charged(seat: Seat, reason: str) -> Callable[[JumboState, Sequence[Event]], bool]:
    return lambda _, events: any(
        isinstance(event, ev.Charged) and event.seat == seat and event.bill.reason == reason
        for event in events
    )


def _passes_fuel(view: JumboState, _: Sequence[Event]) -> bool:
    """Return whether the learner's flight passes a fuel stop, and has rights to keep."""
    airline = view.airlines[LEARNER]
    return schedule_of(airline).destination in CITIES and any(space in FUEL for space in airline.route_ahead)


def _joins_a_continent(view: JumboState, _: Sequence[Event]) -> bool:
    airline = view.airlines[LEARNER]
    city = CITIES.get(schedule_of(airline).destination)
    return city is not None and bool(airline.rights_on(city.continent))


LESSON = Lesson[JumboState](
    game=JUMBO_JET,
    setup=JUMBO_JET.setup(2, "quick"),
    stops=(
        Stop(
            text=lazy(
                "You run an airline, and the richest wins. Your plane flies from Amsterdam to the city"
                " on your **schedule** and home again, and finds the way by itself."
            ),
            kind=do.ROLL,
            when=_passes_fuel,
            merit=lambda state: -len(state.airlines[LEARNER].route_ahead),
        ),
        Stop(
            text=lazy(
                "Only the space where a roll ends counts. At a **fuel stop** you pay its price times"
                " your roll."
            ),
            when=_charged(LEARNER, "fuel"),
            turns=6,
        ),
        Stop(
            text=lazy(
                "A red space draws a **chance card**, for better or worse. Clouds cost you a turn, and"
                " a dice space is a tailwind."
            ),
            when=happened(ev.ChanceDrawn),
            turns=6,
        ),
        Stop(
            text=lazy(
                "You have landed, and this is the choice that the game is about: take the schedule's"
                " payment, or give that up for the city's **landing rights**. This time, keep the"
                " rights."
            ),
            kind=do.LANDING,
            turns=14,
            teaches=do.KeepRights,
            introduces=(ev.RightsKept,),
        ),
        Stop(
            text=lazy("A rival who stops at your city **pays you its fee**, every time. You pay at theirs."),
            when=_charged(_RIVAL, "fee"),
            merit=lambda state: -len(state.airlines[LEARNER].rights),
            turns=10,
        ),
        Stop(
            text=lazy(
                "You have rights on this continent. With two cities, **each charges double**, and with"
                " three, triple. Keep it, or take the cash: you choose."
            ),
            kind=do.LANDING,
            when=_joins_a_continent,
            merit=lambda state: -len(state.airlines[LEARNER].rights),
            turns=30,
            advised=do.KeepRights,
        ),
        Stop(
            text=lazy(
                "A quick game ends with the round in which someone lands {flights} flights. The highest"
                " **worth** wins: your cash, the fees of your rights, and the payment on your current"
                " schedule.",
                flights=STANDARD.flights,
            ),
            when=happened(ev.LastRoundCalled, None),
            turns=80,
            introduces=(ev.LastRoundCalled,),
            merit=lambda state: state.airlines[LEARNER].score - state.airlines[_RIVAL].score,
        ),
    ),
    closing=lazy(
        "Keep some cash: a bill that you cannot pay forces you to sell rights, and with none"
        " left you are bankrupt. You may hold {most_rights} rights, and trade or auction them at"
        " any time.",
        most_rights=MOST_RIGHTS,
    ),
)
