"""Giving and withdrawing standing orders, and withdrawing plans."""

from bot.model.session import Session, User
from bot.referee import moves
from bot.referee.change import Change
from games.model import Refusal, Seat
from games.orders import ASK, CAPTAIN, Order, Orders
from games.registry import GAMES

MOST_USES = 99


def left_by(session: Session, seat: Seat) -> Orders:
    """A copy, for its owner's eyes alone."""
    return Orders.load(session.seats[seat].orders, GAMES[session.game_id].plans)


def takes_orders(session: Session) -> bool:
    """A game played in private is played in one go, so it has no stops for orders to save."""
    return session.mode == "table" and not GAMES[session.game_id].private


def seat_of(change: Change, user: User) -> Seat:
    """The seat of a person who may give orders in this game."""
    seat = change.seat_of(user)
    if not takes_orders(change.session):
        raise Refusal(f"{change.game.title} is played in one go, so it has no standing orders.")
    change.require_running()
    return seat


def give(change: Change, user: User, kind_id: str, answer: str, uses: int | None = None) -> None:
    """It covers a decision that is waiting now."""
    seat, kind = seat_of(change, user), change.game.kind.get(kind_id)
    if kind is None or not (answer in (ASK, CAPTAIN) or kind.answer(answer)):
        raise Refusal("This game has no such order. `/orders` shows the ones that it has.")
    if uses is not None and not 1 <= uses <= MOST_USES:
        raise Refusal(f"An order covers 1 to {MOST_USES} decisions, or the rest of the game.")
    orders = change.orders(seat)
    if answer == kind.default:
        orders.standing.pop(kind.id, None)
    else:
        orders.standing[kind.id] = Order(answer=answer, uses=None if answer == ASK else uses)
    waiting = change.table.blocking(seat)
    if waiting and waiting.kind == kind.id and answer != ASK:
        orders.acknowledge()
    moves.delegate(change, seat)


def play_lone_choices(change: Change, user: User, wanted: bool) -> None:
    seat = seat_of(change, user)
    change.orders(seat).lone_choice = wanted
    moves.delegate(change, seat)


def withdraw_plan(change: Change, user: User, plan_type: str) -> None:
    orders = change.orders(seat_of(change, user))
    if all(plan.type != plan_type for plan in orders.plans):
        raise Refusal("That plan has already ended.")
    orders.plans = [plan for plan in orders.plans if plan.type != plan_type]


def withdraw_all(change: Change, user: User) -> None:
    """All that the person has left. The default orders stay as they are, whether on or off."""
    orders = change.orders(seat_of(change, user))
    orders.plans = []
    orders.standing = {kind: order for kind, order in orders.standing.items() if order.answer == ASK}
