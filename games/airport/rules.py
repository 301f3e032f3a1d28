"""The course of a game: set-up, turns, raising cash and the end."""

from games.airport import actions as do
from games.airport import bank, earnings, factory, fleet, track
from games.airport.board import BASES, CARDS, LAST_ROUND, ROUTES, STARTING_JETS, TARGETS
from games.airport.events import Folded, GameEnded, Passed, PlayBegan, TimeCalled
from games.airport.house_rules import AirportRules
from games.airport.state import Airline, AirportState
from games.chance import Chance, Deck
from games.copying import copied
from games.formatting import lazy_money
from games.language import lazy
from games.model import NOBODY, Action, IllegalAction, Seat, Setup, Turn

ROUNDS = "rounds"
"""The id of the lobby's round limit."""


def start(setup: Setup, turn: Turn) -> AirportState:
    first, jets = turn.throw_for_start(setup.players, dice=2), STARTING_JETS[setup.players]
    rules = AirportRules.model_validate(setup.house_rules)
    return AirportState(
        rules=rules,
        first=first,
        current=first,
        airlines=[
            Airline(
                cash=rules.starting_cash, to_place=jets, most_jets=jets, maintenance=dict.fromkeys(BASES, 0)
            )
            for _ in range(setup.players)
        ],
        routes={route: [] for route in ROUTES},
        deck=Deck(undrawn=list(CARDS)),
        target=rules.target or TARGETS[setup.length],
        last_round=min(setup.options.get(ROUNDS, LAST_ROUND), LAST_ROUND),
    )


def apply(state: AirportState, seat: Seat, action: Action, turn: Turn) -> None:
    match action:
        case do.MoveJet():
            fleet.move(state, seat, action.source, action.route, turn)
        case do.LeaseJet():
            fleet.lease(state, seat, action.route, turn)
        case do.OrderJets():
            factory.order(state, seat, action.count, turn)
        case do.Borrow():
            bank.borrow(state, seat, action.amount, turn)
        case do.Repay():
            bank.repay(state, seat, action.amount, turn)
        case do.SellJet():
            fleet.sell_to_bank(state, seat, action.source, turn)
        case do.EndLease():
            fleet.end_lease(state, seat, action.source, turn)
        case do.Announce():
            _announce(state, seat, turn)
        case _:
            _decide(state, seat, action, turn)
            if decision := track.resolve(state, seat, turn):
                state.phase = decision
            else:
                _end_turn(state, turn)


def rehearse(view: AirportState, seat: Seat, step: Action) -> AirportState:
    """Return a copy of the position after a step that uses no chance."""
    after = copied(view)
    apply(after, seat, step, Turn(Chance(b"")))
    return after


def call_time(state: AirportState, turn: Turn) -> None:
    state.last_round = max(state.round, 1)
    turn.emit(TimeCalled(seat=NOBODY, round=state.last_round))


def can_announce(state: AirportState, seat: Seat) -> bool:
    return state.worth(seat) >= state.target


def bill(state: AirportState) -> int:
    """What the airline that is raising cash has to pay."""
    return state.chores[0].amount


def _decide(state: AirportState, seat: Seat, action: Action, turn: Turn) -> None:
    """Apply one of the actions after which the turn runs on by itself."""
    match action:
        case do.PlaceJet():
            fleet.place_opening_jet(state, seat, action.route, turn)
        case do.Roll():
            _check_roll(state, seat, action)
            track.roll(state, seat, turn)
        case do.TakeDelivery():
            factory.advance(state, seat, action.count, turn)
        case do.BuyOut():
            fleet.buy_out(state, seat, action.route, action.rival, turn)
        case do.BuyOptions():
            factory.buy_options(state, seat, action.count, turn)
        case do.Pass():
            turn.emit(Passed(seat=seat))
        case do.PayBill():
            _raise_cash(state, seat, turn)
        case do.Fold():
            _fold(state, seat, turn)
        case _:
            raise IllegalAction(lazy("That is not a move in Airport."))


def _check_roll(state: AirportState, seat: Seat, action: do.Roll) -> None:
    if action.anyway == can_announce(state, seat):
        return
    if action.anyway:
        raise IllegalAction(
            lazy("You are no longer at the target, so there is no win to pass up. Just roll.")
        )
    raise IllegalAction(
        lazy(
            "You are worth {worth}, which wins! Announce it, or roll anyway.",
            worth=lazy_money(state.worth(seat)),
        )
    )


def _announce(state: AirportState, seat: Seat, turn: Turn) -> None:
    worth = state.worth(seat)
    if worth < state.target:
        raise IllegalAction(
            lazy(
                "You are worth {worth}, and need {target} to announce a win.",
                worth=lazy_money(worth),
                target=lazy_money(state.target),
            )
        )
    state.turn += 1
    state.over, state.winner = True, seat
    turn.emit(GameEnded(seat=seat, how="announced", worth=worth))


def _raise_cash(state: AirportState, seat: Seat, turn: Turn) -> None:
    airline, means = state.airlines[seat], bank.means(state, seat)
    if means < bill(state):
        raise IllegalAction(
            lazy(
                "The bill is {bill} and you can raise only {means}. Sell a jet to a rival for more, or fold.",
                bill=lazy_money(bill(state)),
                means=lazy_money(means),
            )
        )
    while airline.cash < bill(state):
        if airline.loans < state.rules.most_loans:
            bank.borrow(state, seat, state.rules.loan, turn)
        else:
            fleet.sell_to_bank(state, seat, earnings.least_missed(state, seat), turn)


def _fold(state: AirportState, seat: Seat, turn: Turn) -> None:
    if bank.means(state, seat) >= bill(state):
        raise IllegalAction(lazy("You can still pay this bill, by borrowing or selling jets."))
    airline = state.airlines[seat]
    turn.charge(state, seat, airline.cash, "bankruptcy")
    for jets in state.routes.values():
        jets[:] = [owner for owner in jets if owner != seat]
    airline.hangar = airline.on_order = airline.in_assembly = airline.leases = airline.loans = 0
    airline.maintenance = dict.fromkeys(BASES, 0)
    airline.on_strike, airline.out = False, state.turn
    state.chores.clear()
    turn.emit(Folded(seat=seat))


def _end_turn(state: AirportState, turn: Turn) -> None:
    state.turn += 1
    state.moved = False
    if state.phase == "place":
        state.current = (state.current + 1) % len(state.airlines)
        if not state.airlines[state.current].to_place:
            state.phase, state.round = "turn", 1
            turn.emit(PlayBegan(seat=state.current))
        return
    state.phase = "turn"
    left = state.in_business()
    if len(left) == 1:
        state.over, state.winner = True, left[0]
        turn.emit(GameEnded(seat=left[0], how="outlasted", worth=state.worth(left[0])))
        return
    while True:
        state.current = (state.current + 1) % len(state.airlines)
        if state.current == state.first:
            if state.round >= state.last_round:
                state.over = True
                turn.emit(GameEnded(seat=NOBODY, how="limit"))
                return
            state.round += 1
        if state.current in left:
            return
