"""Giving and withdrawing standing orders, and withdrawing plans."""

from bot.model.actors import User
from bot.referee import access, moves
from bot.referee.change import Change
from games.language import tr
from games.model import Refusal, Seat
from games.orders import ASK, CAPTAIN, Order

MOST_USES = 99


def seat_of(change: Change, actor: User) -> Seat:
    """Return the seat of a user who may give orders in this session."""
    seat = access.seat_of(change.session, actor)
    if not change.session.format.takes_orders:
        raise Refusal(tr("{game} is played in one go, so it has no standing orders.", game=change.game.title))
    access.require_running(change.session)
    return seat


def give(change: Change, actor: User, kind_id: str, answer: str, uses: int | None = None) -> None:
    """Set a standing order, and apply it to any decision that is already open."""
    seat, kind = seat_of(change, actor), change.game.kind.get(kind_id)
    if kind is None or not (answer in (ASK, CAPTAIN) or kind.answer(answer)):
        raise Refusal(tr("This game has no such order. `/orders` shows the ones that it has."))
    if uses is not None and not 1 <= uses <= MOST_USES:
        raise Refusal(tr("An order covers 1 to {most} decisions, or the rest of the game.", most=MOST_USES))
    orders = change.orders(seat)
    if answer == kind.default:
        orders.standing.pop(kind.id, None)
    else:
        orders.standing[kind.id] = Order(answer=answer, uses=None if answer == ASK else uses)
    waiting = change.table.blocking(seat)
    if waiting and waiting.kind == kind.id and answer != ASK:
        orders.acknowledge()
    moves.delegate(change, seat)


def use_starting_orders(change: Change, actor: User, wanted: bool) -> None:
    """Switch all of the game's starting orders on or off, in its lobby or later."""
    seat = access.seat_of(change.session, actor)
    for kind in change.game.kinds:
        if kind.starting:
            order = Order(answer=kind.starting, starting=True) if wanted else Order(answer=ASK)
            change.orders(seat).standing[kind.id] = order
    if change.session.status != "lobby":
        moves.delegate(change, seat)


def play_lone_choices(change: Change, actor: User, wanted: bool) -> None:
    seat = seat_of(change, actor)
    change.orders(seat).lone_choice = wanted
    moves.delegate(change, seat)


def withdraw_plan(change: Change, actor: User, plan_type: str) -> None:
    orders = change.orders(seat_of(change, actor))
    kept = [plan for plan in orders.plans if plan_type not in (plan.type, *plan.former_types)]
    if kept == orders.plans:
        raise Refusal(tr("That plan has already ended."))
    if change.session.requires_plans:
        raise Refusal(tr("This game requires flight plans. You can change yours from your panel."))
    orders.plans = kept


def withdraw_all(change: Change, actor: User) -> None:
    """Withdraw every order, and every plan that is not required. The default orders stay as they are."""
    orders = change.orders(seat_of(change, actor))
    if not change.session.requires_plans:
        orders.plans = []
    orders.standing = {kind: order for kind, order in orders.standing.items() if order.answer == ASK}
