"""Plays every decision that needs no person: computer seats, plans, standing orders and lone choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from games import ace, offers
from games.contract import Game
from games.model import Action, Decision, Seat
from games.orders import CAPTAIN, Halt, Orders, Skip
from games.table import Agent, Step, Table

Pace = Literal["live", "async"]


@dataclass
class Crew:
    """Who answers for a seat: a pilot, or else a person and their orders."""

    pilot: str | None = None
    orders: Orders = field(default_factory=Orders)
    covering: bool = False
    """The pilot is standing in for a person, whose plans and orders come first."""
    thinks_elsewhere: bool = False
    """Whatever an ace would have to think about is left open, for the caller to answer."""
    frozen: bool = False
    """Nothing at all is played for the seat."""


class Move(NamedTuple):
    seat: Seat
    action: Action
    by: Agent


def advance(table: Table[Any], crews: Sequence[Crew], pace: Pace, rng: Random, turns: int) -> Iterator[Step]:
    """Play on until a person is needed, the game ends, or `turns` turns have passed."""
    stop = table.state.turn + turns
    while table.state.turn < stop and (move := next_move(table, crews, pace, rng)):
        yield table.apply(*move)


def next_move(table: Table[Any], crews: Sequence[Crew], pace: Pace, rng: Random) -> Move | None:
    """Return the next action that needs no person, and count it against the order or plan that chose it."""
    # Offers and bids first, or a pilot's own turn could overtake them.
    for decision in sorted(table.decisions, key=lambda decision: decision.blocks):
        if not decision.held and (move := delegated(table, decision, crews[decision.seat], pace, rng)):
            return move
    return None


def delegated(table: Table[Any], decision: Decision, crew: Crew, pace: Pace, rng: Random) -> Move | None:
    if crew.thinks_elsewhere:
        found = ace.options(table.game, table.view(decision.seat), decision, table.choices(decision))
        return Move(decision.seat, found[0][0], "pilot") if len(found) == 1 else None
    if crew.frozen:
        return None
    if crew.pilot and not crew.covering:
        return Move(decision.seat, fly(table, decision, crew.pilot, rng), "pilot")
    if not decision.blocks and (foregone := table.game.foregone(table.view(decision.seat), decision)):
        return Move(decision.seat, foregone, "default")
    move = _left_behind(table, decision, crew.orders, pace, rng)
    if move or not crew.pilot:
        return move
    _move_past_halt(crew.orders)
    return Move(decision.seat, fly(table, decision, crew.pilot, rng), "cover")


def stand_in(table: Table[Any], decision: Decision, orders: Orders, rng: Random) -> Move:
    """Return a step for a turn whose time has run out. Plans and orders come before the captain."""
    move = _left_behind(table, decision, orders, "live", rng)
    _move_past_halt(orders)
    return move or time_out(table, decision, rng)


def _move_past_halt(orders: Orders) -> None:
    orders.halted, orders.missed_halt = None, orders.stopped


def _left_behind(
    table: Table[Any], decision: Decision, orders: Orders, pace: Pace, rng: Random
) -> Move | None:
    seat = decision.seat
    view, choices = table.view(seat), table.choices(decision)
    if planned := _planned(orders, view, decision, choices):
        return Move(seat, planned, "plan")
    if orders.halted and decision.blocks:
        return None
    if ordered := _ordered(table, decision, choices, orders, pace, rng):
        return ordered
    # An offer that cannot be afforded yet has one answer, but its recipient may raise the money.
    if pace == "async" and orders.lone_choice and decision.blocks and len(choices) == 1:
        return Move(seat, choices[0], "default")
    return None


def pilot_names(game: Game[Any]) -> list[str]:
    """Return the pilots that can take a seat, from the weakest to the strongest."""
    return [*game.pilots, ace.ACE]


def fly(table: Table[Any], decision: Decision, pilot: str, rng: Random) -> Action:
    """Return what the named pilot would do."""
    view, choices = table.view(decision.seat), table.choices(decision)
    if pilot == ace.ACE:
        return ace.choose(table.game, view, decision, choices, rng)
    return table.game.pilots[pilot](view, decision, choices, rng)


def time_out(table: Table[Any], decision: Decision, rng: Random) -> Move:
    """Return the answer to a decision whose time has run out."""
    if decision.kind == offers.KIND:
        return Move(decision.seat, offers.DeclineOffer(offer=decision.ref), "lapse")
    if action := table.game.lapse(table.view(decision.seat), decision):
        return Move(decision.seat, action, "lapse")
    return Move(decision.seat, fly(table, decision, CAPTAIN, rng), "cover")


def _planned(orders: Orders, view: Any, decision: Decision, choices: Sequence[Action]) -> Action | None:
    for plan in orders.plans:
        while isinstance(result := plan.follow(view, decision, choices), Skip):
            orders.note_skip(result)
        if isinstance(result, Halt):
            # Later plans were left on the premise that this one would be played.
            orders.plans, orders.halted = [], result.reason
            return None
        if plan.spent:
            orders.plans = [other for other in orders.plans if other is not plan]
        if result:
            return result
    return None


def _ordered(
    table: Table[Any], decision: Decision, choices: Sequence[Action], orders: Orders, pace: Pace, rng: Random
) -> Move | None:
    kind = table.game.kind[decision.kind]
    answer_id, order = orders.answer_for(kind), orders.standing.get(kind.id)
    starting = order is not None and order.starting
    if starting and pace != "async":
        return None
    action = None
    if answer_id == CAPTAIN:
        action = fly(table, decision, CAPTAIN, rng)
    elif answer := kind.answer(answer_id):
        action = answer.choose(table.view(decision.seat), decision, choices)
    if action is None:
        return None
    if order and order.uses is not None and action.closes and action.type != "offer":
        order.uses -= 1
        if not order.uses:
            del orders.standing[kind.id]
    return Move(decision.seat, action, "default" if starting or answer_id == kind.default else "order")
