"""Giving and withdrawing standing orders, and withdrawing plans."""

from bot.service import play
from bot.service.sitting import Sitting
from bot.store.records import Person, Session
from games.model import Refusal, Seat
from games.orders import ASK, CAPTAIN, Order, Orders
from games.registry import GAMES

MOST_USES = 99


def left_by(session: Session, seat: Seat) -> Orders:
    """A copy, for its owner's eyes alone."""
    return Orders.load(session.seats[seat].orders, GAMES[session.kind].plans)


def takes_orders(session: Session) -> bool:
    """A game played in private is played in one go, so it has no stops for orders to save."""
    return session.mode == "table" and not GAMES[session.kind].private


def seat_of(sitting: Sitting, person: Person) -> Seat:
    """The seat of a person who may give orders in this game."""
    seat = sitting.seat_of(person)
    if not takes_orders(sitting.session):
        raise Refusal(f"{sitting.game.title} is played in one go, so it has no standing orders.")
    sitting.require_running()
    return seat


def give(sitting: Sitting, person: Person, kind_id: str, answer: str, uses: int | None = None) -> None:
    """It covers a decision that is waiting now."""
    seat, kind = seat_of(sitting, person), sitting.game.kind.get(kind_id)
    if kind is None or not (answer in (ASK, CAPTAIN) or kind.answer(answer)):
        raise Refusal("This game has no such order. `/orders` shows the ones that it has.")
    if uses is not None and not 1 <= uses <= MOST_USES:
        raise Refusal(f"An order covers 1 to {MOST_USES} decisions, or the rest of the game.")
    orders = sitting.orders(seat)
    if answer == kind.default:
        orders.standing.pop(kind.id, None)
    else:
        orders.standing[kind.id] = Order(answer=answer, uses=None if answer == ASK else uses)
    waiting = sitting.table.blocking(seat)
    if waiting and waiting.kind == kind.id and answer != ASK:
        orders.acknowledge()
    play.delegate(sitting, seat)


def play_lone_choices(sitting: Sitting, person: Person, wanted: bool) -> None:
    seat = seat_of(sitting, person)
    sitting.orders(seat).lone_choice = wanted
    play.delegate(sitting, seat)


def withdraw_plan(sitting: Sitting, person: Person, plan_type: str) -> None:
    orders = sitting.orders(seat_of(sitting, person))
    if all(plan.type != plan_type for plan in orders.plans):
        raise Refusal("That plan has already ended.")
    orders.plans = [plan for plan in orders.plans if plan.type != plan_type]


def withdraw_all(sitting: Sitting, person: Person) -> None:
    """All that the person has left. The default orders stay as they are, whether on or off."""
    orders = sitting.orders(seat_of(sitting, person))
    orders.plans = []
    orders.standing = {kind: order for kind, order in orders.standing.items() if order.answer == ASK}
