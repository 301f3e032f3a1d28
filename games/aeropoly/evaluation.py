"""How the ace judges Aeropoly: by the turns that each plane still needs, and what could set it back."""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt
from operator import mul
from typing import NamedTuple

from games.aeropoly import actions
from games.aeropoly.box import AIRCRAFT, BARRIERS, BOARD, FINISH, GO, JAIL, JAIL_CARD
from games.aeropoly.captain import BETTER_OF_TWO, DOLLAR, JAIL_STAY, TURNS_TO_ENTER, course
from games.aeropoly.market import MARKET
from games.aeropoly.navigation import cash_on_arrival
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, Plane
from games.evaluation import Evaluation, Figure
from games.model import Action, Decision, Seat
from games.offers import MakeOffer

_BILLS = [(at, space.fee) for at, space in enumerate(BOARD) if space.kind == "fee"]
LAST_CORNER = 30
ONE_THROW = 6
PATIENT, HURRIED = 0.92, 0.7
"""The chance that the race lasts another round: as a rule, and when a rival is nearly home."""
SWEEPS = 20


class Features(NamedTuple):
    """Most are divided by the spread of luck that is still to come."""

    turns: float
    turns_at_the_end: float
    hurried_turns: float
    hurried_turns_at_the_end: float
    plain_turns: float
    delay: float
    delay_at_the_end: float
    spaces: float
    missed_turns: float
    jailed: float
    holding_short: float
    one_throw_from_home: float
    first_wild: float
    more_wilds: float
    wild_in_the_home_stretch: float
    jail_card: float
    cash: float
    cash_before_the_bills: float
    can_buy_throw: float
    will_afford_throw: float
    can_buy_last_throw: float
    bills_beyond_means: float
    next_bills_beyond_means: float
    seizure: float
    in_reach_of_hunters: float
    hunters_behind: float
    prey_ahead: float
    heavy: float
    heavy_in_the_home_stretch: float


class AeropolyEvaluation(Evaluation[AeropolyState]):
    feature_names = Features._fields
    samples = 32
    throws = (actions.ROLL,)
    quick_samples = 6
    figures = (
        Figure("turns", lambda view, seat: turns_left(view, seat), -0.1),
        Figure("rivals_turns", lambda view, seat: _rivals_turns(view, seat), 0.5),
        Figure("hunters", lambda view, seat: _traffic(view, seat)[0], -1),
        Figure("cards", lambda view, seat: len(view.planes[seat].cards), 0.5),
        Figure("cash", lambda view, seat: view.planes[seat].cash, 25),
    )

    def features(self, view: AeropolyState) -> Sequence[Features | None]:
        turns = [turns_left(view, seat) for seat in range(len(view.planes))]
        least = min([left for left, plane in zip(turns, view.planes, strict=True) if not plane.seized])
        weight = 1 / sqrt(max(least, 0) + 1)
        return [
            None if plane.seized else _features(view, seat, turns[seat], weight)
            for seat, plane in enumerate(view.planes)
        ]

    def trades(self, view: AeropolyState, decision: Decision) -> list[Action]:
        return [offer for offer in MARKET.possible(view, decision.seat) if isinstance(offer, MakeOffer)]


@cache
def race_turns(aircraft: str, lasts: float = PATIENT) -> tuple[float, ...]:
    """Return, for each space, the sure number of turns that is as good as a lone plane's prospects there.

    The average number would mislead: it is made of long runs of bad luck, which lose the race anyway.
    """
    move, jail, reroute, ahead, behind = course(aircraft)
    ready, landed, thrown = ([0.0] * FINISH + [1.0] for _ in range(3))
    for _ in range(SWEEPS):
        jailed = ready[JAIL] * lasts**JAIL_STAY
        for space in reversed(range(FINISH)):
            ends = [ahead[space + die] for die in range(1, 7)]
            thrown[space] = sum(map(mul, sorted((landed[end] for end in ends), reverse=True), BETTER_OF_TWO))
            doubles = sum(thrown[end] - landed[end] for end in ends if BOARD[end].kind != "go_to_jail") / 36
            onward = move * (thrown[space] + doubles) + jail * jailed + reroute * ready[behind[space]]
            ready[space] = lasts * onward / (1 - lasts * (1 - move - jail - reroute))
            fee = lasts ** (BOARD[space].fee * DOLLAR)
            landed[space] = jailed if BOARD[space].kind == "go_to_jail" else ready[space] * fee
    return tuple(log(worth, lasts) for worth in ready)


def turns_left(view: AeropolyState, seat: Seat) -> float:
    plane = view.planes[seat]
    entering = TURNS_TO_ENTER if plane.space == HOLDING_SHORT else 0
    extra = view.extra_turns if seat == view.mover else 0
    return race_turns(plane.aircraft)[max(plane.space, GO)] + entering + plane.misses - extra


def _rivals_turns(view: AeropolyState, seat: Seat) -> float:
    return sum(turns_left(view, rival) for rival in range(len(view.planes)) if rival != seat) / (
        len(view.planes) - 1
    )


def _features(view: AeropolyState, seat: Seat, turns: float, weight: float) -> Features:
    plane, count = view.planes[seat], len(view.planes)
    space, to_go = max(plane.space, GO), race_turns(plane.aircraft)
    wilds, use = len(plane.wilds) if plane.cards else 0, min(turns, 6) / 6 * weight
    beyond, next_beyond = _bills_beyond_means(view, plane)
    in_reach, hunters, prey = _traffic(view, seat)
    setback = (to_go[GO] - to_go[space] + (0 if view.quick else TURNS_TO_ENTER)) * weight / 10
    price = view.rules.throw_price
    hurried = race_turns(plane.aircraft, HURRIED)[space]
    rich = plane.cash >= price
    wait = (seat - view.mover - (view.moved or view.sent_back)) % count / count
    turns, delay = to_go[space], turns - to_go[space] + wait
    return Features(
        turns=turns * weight,
        turns_at_the_end=turns * weight * weight,
        hurried_turns=hurried * weight,
        hurried_turns_at_the_end=hurried * weight * weight,
        plain_turns=turns / 10,
        delay=delay * weight,
        delay_at_the_end=delay * weight * weight,
        spaces=space * weight / 10,
        missed_turns=plane.misses * weight,
        jailed=plane.jailed * weight,
        holding_short=(plane.space == HOLDING_SHORT) * weight,
        one_throw_from_home=max(space + ONE_THROW + 1 - FINISH, 0) / ONE_THROW * (not plane.misses),
        first_wild=min(wilds, 1) * use,
        more_wilds=min(max(wilds - 1, 0), 3) * use,
        wild_in_the_home_stretch=min(wilds, 1) * space / FINISH * weight,
        jail_card=(JAIL_CARD in plane.cards) * use,
        cash=min(plane.cash, 2 * price) / price * use,
        cash_before_the_bills=min(plane.cash, 2 * price) / price * (space < LAST_CORNER) * weight,
        can_buy_throw=rich * weight,
        will_afford_throw=(not rich and cash_on_arrival(view, plane, LAST_CORNER) >= price) * weight,
        can_buy_last_throw=(rich and space > LAST_CORNER) * weight,
        bills_beyond_means=beyond * weight,
        next_bills_beyond_means=next_beyond * weight,
        seizure=plane.defaulted * beyond * weight,
        in_reach_of_hunters=in_reach * setback,
        hunters_behind=hunters * min(turns, 6) / 6 * setback,
        prey_ahead=prey * weight,
        heavy=AIRCRAFT[plane.aircraft].heavy * use,
        heavy_in_the_home_stretch=AIRCRAFT[plane.aircraft].heavy * space / FINISH * weight,
    )


def _bills_beyond_means(view: AeropolyState, plane: Plane) -> tuple[float, float]:
    """Return the turns that jail would cost for the bills that it could not pay: all, and those in reach."""
    to_go, cards = race_turns(plane.aircraft), view.rules.card_value * len(plane.cards)
    total = near = 0.0
    for at, fee in _BILLS:
        if at > plane.space and plane.cash + cards < fee and cash_on_arrival(view, plane, at) + cards < fee:
            lost = (to_go[JAIL] - to_go[at]) / 10
            total += lost
            if at - plane.space <= ONE_THROW:
                near += lost
    return total, near


def _traffic(view: AeropolyState, seat: Seat) -> tuple[int, int, int]:
    """Count the planes of the other kind: those one throw from eating it, others behind, and prey ahead."""
    plane = view.planes[seat]
    heavy, exposed = AIRCRAFT[plane.aircraft].heavy, BOARD[max(plane.space, GO)].kind == "airport"
    in_reach = behind = ahead = 0
    for other in view.planes:
        if other.seized or AIRCRAFT[other.aircraft].heavy == heavy:
            continue
        gap = plane.space - other.space
        if 0 < gap <= ONE_THROW and exposed and not BARRIERS[other.aircraft][plane.space]:
            in_reach += 1
        elif 0 <= gap <= 2 * ONE_THROW:
            behind += 1
        elif 0 < -gap <= ONE_THROW and not BARRIERS[plane.aircraft][other.space]:
            ahead += 1
    return in_reach, behind, ahead


EVALUATION = AeropolyEvaluation()
