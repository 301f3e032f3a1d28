"""A roll of the dice, and the squares that it passes and lands on.

A roll becomes a queue of chores whose sums are fixed at once. A player who has to stop part-way, to raise
cash or to choose a delivery, therefore cannot shrink a later fee by shedding jets.
"""

from games.airport import events as ev
from games.airport import factory, fleet
from games.airport.board import BASES, CARDS, STRIKE_ENDS_AT, TRACK
from games.airport.state import AirportState, Chore, Phase
from games.model import Seat, Turn, reused

_chore = reused(Chore)


def roll(state: AirportState, seat: Seat, turn: Turn) -> None:
    airline = state.airlines[seat]
    dice = turn.chance.die(), turn.chance.die()
    total, striking = sum(dice), airline.on_strike
    if striking:
        _bill(state, total * state.rules.union_rate, "the union")
        airline.on_strike = total < STRIKE_ENDS_AT
    steps = 0 if airline.on_strike else total
    state.path = _path(airline.square, steps)
    state.roller, state.dice, state.card, state.paid = seat, dice, None, None
    if not state.moved:
        state.jet_move = None
    airline.square = state.path[-1]
    reached = airline.square if steps else None
    turn.emit(
        ev.Rolled(seat=seat, dice=dice, square=reached, ended_strike=striking and not airline.on_strike)
    )
    for index in state.path[1:]:
        square = TRACK[index]
        if square.kind == "year":
            _bill(state, airline.loans * state.rules.interest, "interest")
            _bill(state, airline.leases * state.rules.lease_fee, "leases")
            state.chores.append(_chore(do="factory"))
        elif square.kind == "maintenance":
            state.chores.append(_chore(do="release", what=square.base))
    if steps:
        state.chores.append(_chore(do="land", amount=state.in_service(seat)))


@reused
def _path(start: int, steps: int) -> tuple[int, ...]:
    return tuple((start + step) % len(TRACK) for step in range(steps + 1))


def resolve(state: AirportState, seat: Seat, turn: Turn) -> Phase | None:
    """Work through the chores, up to the first decision that one of them needs."""
    airline = state.airlines[seat]
    while state.chores:
        chore = state.chores.pop(0)
        if chore.do == "pay":
            if chore.amount > airline.cash:
                state.chores.insert(0, chore)
                turn.emit(ev.FellShort(seat=seat, amount=chore.amount, reason=chore.what))
                return "debt"
            turn.emit(ev.BillPaid(seat=seat, amount=chore.amount, reason=chore.what))
            turn.charge(state, seat, chore.amount, chore.what)
        elif chore.do == "factory":
            if airline.in_assembly and (
                state.rules.may_forfeit or airline.in_assembly * state.rules.balance > airline.cash
            ):
                return "delivery"
            factory.advance(state, seat, airline.in_assembly, turn)
        elif chore.do == "release":
            _release(state, seat, chore.what, turn)
        elif decision := _land(state, seat, chore.amount, turn):
            return decision
    return None


def _land(state: AirportState, seat: Seat, in_service: int, turn: Turn) -> Phase | None:
    airline = state.airlines[seat]
    square = TRACK[airline.square]
    match square.kind:
        case "route":
            _pay_fares(state, seat, square.name, turn)
        case "card":
            _draw_card(state, seat, in_service, turn)
        case "cost":
            _bill(state, square.flat + square.per_jet * in_service, square.reason)
        case "maintenance":
            _ground(state, seat, square.base, turn)
        case "strike" if state.rules.strikes:
            airline.on_strike = True
            turn.emit(ev.StrikeBegan(seat=seat))
        case "buyout" if state.rules.buy_out and _rival_flies(state, seat):
            return "buyout"
        case "options" if airline.in_assembly:
            return "options"
    return None


def _rival_flies(state: AirportState, seat: Seat) -> bool:
    return any(owner != seat for jets in state.routes.values() for owner in jets)


def _bill(state: AirportState, amount: int, reason: str) -> None:
    if amount:
        state.chores.append(_chore(do="pay", amount=amount, what=reason))


def _pay_fares(state: AirportState, roller: Seat, route: str, turn: Turn) -> None:
    flying, fare = state.flying(route), state.fare(route)
    shares = tuple((seat, fare * flying.count(seat)) for seat in dict.fromkeys(flying))
    state.paid = route
    turn.emit(ev.FaresPaid(seat=roller, route=route, shares=shares))
    for seat, amount in shares:
        turn.credit(state, seat, amount, "fares")
        state.airlines[seat].best_fares = max(state.airlines[seat].best_fares, amount)


def _draw_card(state: AirportState, seat: Seat, in_service: int, turn: Turn) -> None:
    card = CARDS[state.deck.draw_reshuffling(turn.chance, "cards")]
    state.deck.put_under(card.id)
    state.card = card.id
    amount = card.cash + card.per_jet * in_service
    turn.emit(ev.CardDrawn(seat=seat, card=card.id, amount=amount))
    if card.route:
        _pay_fares(state, seat, card.route, turn)
    elif amount > 0:
        turn.credit(state, seat, amount, "card")
    else:
        _bill(state, -amount, "the card")


def _release(state: AirportState, seat: Seat, base: str, turn: Turn) -> None:
    if count := state.airlines[seat].maintenance[base]:
        state.airlines[seat].maintenance[base] = 0
        fleet.put_in_hangar(state, seat, count)
        turn.emit(ev.JetsReleased(seat=seat, base=base, count=count))


def _ground(state: AirportState, seat: Seat, base: str, turn: Turn) -> None:
    routes = tuple(route for route in BASES[base].routes if seat in state.routes[route])
    for route in routes:
        fleet.take_away(state, seat, route)
    state.airlines[seat].maintenance[base] += len(routes)
    turn.emit(ev.JetsGrounded(seat=seat, base=base, routes=routes))
