"""A turn: the throw, the space it reaches, the landing and the next schedule."""

from games.chance import Deck
from games.jumbojet import auctions, debts, rights, rounds
from games.jumbojet.board import (
    CHANCE_CARDS,
    CITIES,
    CITY_AT,
    FREE_STEPS,
    FUEL,
    GROUND,
    KINDS,
    MOST_RIGHTS,
    RUNWAY_FEE,
    SCHEDULES,
    Schedule,
)
from games.jumbojet.events import (
    ChanceDrawn,
    LastRoundCalled,
    PaymentTaken,
    RightsKept,
    ScheduleDrawn,
    ScheduleTaken,
    Threw,
)
from games.jumbojet.house_rules import JumboRules
from games.jumbojet.state import Airline, Bill, JumboState, LastMove
from games.language import tr
from games.model import IllegalAction, Seat, Setup, Turn, reused

RUNWAY_BILL = Bill(amount=RUNWAY_FEE, reason="runway")
_bill = reused(Bill)


def start(setup: Setup, turn: Turn) -> JumboState:
    first = turn.throw_for_start(setup.players, dice=2)
    rules = JumboRules.model_validate(setup.house_rules)
    flights = setup.options.get("flights", rules.flights)
    state = JumboState(
        rules=rules,
        length=setup.length,
        flights_to_finish=flights if setup.length == "quick" else None,
        airlines=[Airline(cash=rules.starting_cash) for _ in range(setup.players)],
        schedules=Deck(undrawn=list(SCHEDULES)),
        chance_cards=Deck(undrawn=list(CHANCE_CARDS)),
        first=first,
        mover=first,
    )
    for seat in (first, *state.seats_after(first)):
        _take_schedule(state, seat, turn)
    return state


def schedule_of(airline: Airline) -> Schedule:
    if airline.schedule is None:
        raise IllegalAction(tr("You have no flight schedule at the moment."))
    return SCHEDULES[airline.schedule]


def runway_fee(airline: Airline) -> int:
    """What a plane that has just landed will pay for its next schedule."""
    return 0 if airline.step - len(schedule_of(airline).path) in FREE_STEPS else RUNWAY_FEE


def throw(state: JumboState, turn: Turn) -> None:
    seat, throwing, die = state.mover, state.throwing or "first", turn.chance.die
    airline = state.airlines[seat]
    schedule = schedule_of(airline)
    dice = (die(),) if throwing == "tailwind" else (die(), die())
    was = airline.step
    airline.step = step = was + sum(dice)
    landed = step >= len(schedule.path)
    trail = [*schedule.path[was : step + 1], *(GROUND[: step + 1 - len(schedule.path)] if landed else ())]
    if throwing != "first" and state.last_move:
        trail[:1] = state.last_move.trail
    state.last_move = move = LastMove(seat=seat, dice=dice, trail=trail)
    state.throwing = "double" if len(dice) == 2 and dice[0] == dice[1] else None
    calls = tuple([city for at, city in schedule.calls if was < at <= step])
    turn.emit(Threw(seat=seat, throwing=throwing, dice=dice, to=trail[-1], calls=calls, landed=landed))
    if landed:
        _land(state, airline, schedule, turn)
    else:
        _resolve_space(state, airline, move, turn)


def _resolve_space(state: JumboState, airline: Airline, move: LastMove, turn: Turn) -> None:
    space = move.trail[-1]
    state.stage = "resolved"
    match KINDS[space]:
        case "city":
            owner = state.owner(CITY_AT[space])
            if owner is not None and owner != state.mover:
                fee = state.airlines[owner].fee(CITY_AT[space])
                debts.charge(state, _bill(amount=fee, reason="fee", creditor=owner), turn)
        case "fuel":
            debts.charge(state, _bill(amount=FUEL[space] * sum(move.dice), reason="fuel"), turn)
        case "red":
            move.card = _draw_chance(state, turn)
        case "clouds":
            airline.in_clouds, state.throwing = True, None
        case "tailwind" if len(move.dice) == 2 or state.rules.repeat_tailwinds:
            state.throwing = "tailwind"


def _draw_chance(state: JumboState, turn: Turn) -> str:
    card = state.chance_cards.draw(turn.chance, "chance")
    state.chance_cards.put_under(card)
    turn.emit(ChanceDrawn(seat=state.mover, card=card))
    amount = CHANCE_CARDS[card].amount
    if amount > 0:
        turn.credit(state, state.mover, amount, "chance")
    else:
        debts.charge(state, _bill(amount=-amount, reason="chance"), turn)
    return card


def _land(state: JumboState, airline: Airline, schedule: Schedule, turn: Turn) -> None:
    already_called = state.last_round
    airline.flights += 1
    if state.last_round and not already_called:
        turn.emit(LastRoundCalled(seat=state.mover, flights=airline.flights))
    if schedule.world_trip or state.owner(schedule.destination) is not None:
        take_payment(state, turn)
    else:
        state.stage = "landing"
        if state.rules.schedule_first:
            state.next_schedule = state.schedules.draw(turn.chance, "schedules")
            turn.emit(ScheduleDrawn(seat=state.mover, schedule=state.next_schedule))


def take_payment(state: JumboState, turn: Turn) -> None:
    seat = state.mover
    schedule = schedule_of(state.airlines[seat])
    turn.emit(
        PaymentTaken(
            seat=seat,
            schedule=schedule.id,
            amount=schedule.payment,
            why="chosen" if state.stage == "landing" else "world_trip" if schedule.world_trip else "marked",
        )
    )
    turn.credit(state, seat, schedule.payment, "payment")
    state.schedules.put_under(schedule.id)
    _finish_flight(state, schedule, turn)


def keep_rights(state: JumboState, sell: str | None, turn: Turn) -> None:
    seat = state.mover
    airline = state.airlines[seat]
    schedule, full = schedule_of(airline), len(airline.rights) >= MOST_RIGHTS
    if sell is not None:
        if not full:
            raise IllegalAction(tr("You have room for these rights, so you need not sell any to keep them."))
        rights.check_for_sale(state, seat, sell)
        rights.sell_to_bank(state, seat, sell, turn)
    elif full:
        raise IllegalAction(
            tr(
                "You hold {most_rights} landing rights, the limit. Name one to sell, or take the payment.",
                most_rights=MOST_RIGHTS,
            )
        )
    city = schedule.destination
    airline.rights[city] = schedule.id
    held = len(airline.rights_on(CITIES[city].continent))
    turn.emit(RightsKept(seat=seat, city=city, fee=airline.fee(city), held=held))
    _finish_flight(state, schedule, turn)


def _finish_flight(state: JumboState, schedule: Schedule, turn: Turn) -> None:
    airline = state.airlines[state.mover]
    fee = runway_fee(airline)
    airline.schedule, airline.step = None, airline.step - len(schedule.path)
    state.stage = "new_schedule"
    if fee:
        debts.charge(state, RUNWAY_BILL, turn)


def _take_schedule(state: JumboState, seat: Seat, turn: Turn) -> None:
    card = state.next_schedule or state.schedules.draw(turn.chance, "schedules")
    state.airlines[seat].schedule, state.next_schedule = card, None
    turn.emit(ScheduleTaken(seat=seat, schedule=card))


def _begin_next_flight(state: JumboState, turn: Turn) -> None:
    airline, move = state.airlines[state.mover], state.last_move
    _take_schedule(state, state.mover, turn)
    state.stage = "resolved"
    if move and airline.step >= len(GROUND):
        move.trail += schedule_of(airline).path[len(GROUND) : airline.step + 1]
        _resolve_space(state, airline, move, turn)


def carry_on(state: JumboState, turn: Turn) -> None:
    """After any action, play out all that needs no decision."""
    while not state.over:
        if state.auctions:
            auctions.close_answered(state, turn)
        if state.debt:
            debts.review(state, state.debt, turn)
            if state.debt:
                return
        elif state.stage == "new_schedule":
            _begin_next_flight(state, turn)
        elif state.stage != "resolved":
            return
        elif state.throwing:
            state.stage = "roll"
        else:
            rounds.end_turn(state, turn)
