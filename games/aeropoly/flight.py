"""Moving a plane, and what it meets on the ground: corners, rivals, bills and jail."""

from typing import Literal

from games.aeropoly.box import BOARD, CARDS, FINISH, GO, JAIL, Space
from games.aeropoly.events import Eaten, Flew, Forfeited, GaveUpCards, Jailed, Seized, WentBack, Won
from games.aeropoly.navigation import corners_due, landing
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, Leg
from games.model import Seat, Turn, reused

_leg = reused(Leg)


def fly(state: AeropolyState, die: int, turn: Turn) -> None:
    seat, plane = state.mover, state.plane
    end, passed, prey = landing(state, seat, die)
    turn.emit(Flew(seat=seat, die=die, start=plane.space, end=end, passed=passed, ate=prey))
    for corner in corners_due(plane, end):
        if not state.rules.repeat_corners:
            plane.corners.append(corner)
        turn.credit(state, seat, state.rules.corner_money, "corner")
    _travel(state, _leg(seat, plane.space, end, "flew"))
    state.moved = True
    if prey:
        _eat(state, prey, turn)
    space = BOARD[end]
    if end == FINISH:
        _win(state, seat, "lap", turn)
    elif space.kind == "go_to_jail":
        send_to_jail(state, "space", turn)
    elif space.kind == "fee":
        _pay_the_faa(state, space, turn)
    elif space.airspace == "M":
        _pay_for_servicing(state, space, turn)


def go_back(state: AeropolyState, end: int, card: str, turn: Turn) -> None:
    """Move the plane back, with no effect where it ends up. Before the move, this takes the move's place."""
    seat, start = state.mover, state.plane.space
    turn.emit(WentBack(seat=seat, card=card, start=start, end=end))
    if end != start:
        _travel(state, _leg(seat, start, end, "back"))
    state.sent_back = not state.moved


def send_to_jail(state: AeropolyState, why: Literal["card", "space", "debt"], turn: Turn) -> None:
    plane = state.plane
    _travel(state, _leg(state.mover, plane.space, JAIL, "jailed"))
    plane.jailed, plane.misses, state.extra_turns = True, 0, 0
    plane.jailings += 1
    turn.emit(Jailed(seat=state.mover, why=why))


def _travel(state: AeropolyState, leg: Leg) -> None:
    if state.trail_turn != state.turn:
        state.trail, state.trail_turn = (), state.turn
    state.trail += (leg,)
    state.planes[leg.seat].space = leg.end


def _eat(state: AeropolyState, prey: tuple[Seat, ...], turn: Turn) -> None:
    for seat in prey:
        victim = state.planes[seat]
        turn.emit(Eaten(seat=seat, by=state.mover, space=victim.space))
        _travel(state, _leg(seat, victim.space, GO if state.quick else HOLDING_SHORT, "eaten"))
        victim.misses, victim.corners = 0, []
        victim.eaten += 1
    state.plane.meals += len(prey)
    state.extra_turns += 1


def _pay_for_servicing(state: AeropolyState, base: Space, turn: Turn) -> None:
    if state.plane.cash >= base.fee:
        turn.charge(state, state.mover, base.fee, "servicing")
    else:
        state.plane.misses += 1
        turn.emit(Forfeited(seat=state.mover))


def _pay_the_faa(state: AeropolyState, bill: Space, turn: Turn) -> None:
    seat, plane = state.mover, state.plane
    debt = max(0, bill.fee - plane.cash)
    turn.charge(state, seat, bill.fee - debt, "fee")
    wilds_first = sorted(plane.cards, key=lambda card: CARDS[card].effect != "wild")
    if taken := wilds_first[: debt // state.rules.card_value]:
        for card in taken:
            state.discard(card)
        state.new_wilds = min(state.new_wilds, len(plane.wilds))
        turn.emit(GaveUpCards(seat=seat, cards=tuple(taken)))
    if debt <= state.rules.card_value * len(taken):
        return
    if plane.defaulted:
        _seize(state, turn)
    else:
        plane.defaulted = True
        send_to_jail(state, "debt", turn)


def _seize(state: AeropolyState, turn: Turn) -> None:
    state.plane.seized = 1 + max(plane.seized for plane in state.planes)
    state.plane.misses = state.extra_turns = 0
    turn.emit(Seized(seat=state.mover))
    flying = [seat for seat, plane in enumerate(state.planes) if not plane.seized]
    if len(flying) == 1:
        _win(state, flying[0], "last_plane", turn)


def _win(state: AeropolyState, seat: Seat, how: Literal["lap", "last_plane"], turn: Turn) -> None:
    state.over = True
    turn.emit(Won(seat=seat, how=how))
