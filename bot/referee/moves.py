"""A user's actions and plans in a running session."""

from collections.abc import Callable
from itertools import takewhile

from bot.errors import Stale
from bot.model.actors import Ticket, User
from bot.referee import access, reliability, seating, undo
from bot.referee.change import Change
from bot.referee.pilots import play_on
from bot.referee.recording import record
from bot.referee.view import SessionView, view_of
from games.model import Action, NotYourTurn, Seat
from games.orders import Plan


def check(change: Change, actor: User, ticket: Ticket) -> Seat:
    """Return the seat of a user who may play, from a control that is not stale."""
    session = change.session
    if not session.format.shows_play and session.status == "over" and ticket != Ticket():
        # Its user may never have seen the result, which the answer to a stale control shows.
        raise Stale
    seat, table = access.seat_of(session, actor), change.table
    if ticket.decision is not None:
        decision = next((d for d in table.decisions if d.id == ticket.decision), None)
        if decision is None:
            raise Stale
        if decision.seat != seat:
            raise NotYourTurn
    if ticket.acts is not None and ticket.acts != table.acts[seat]:
        raise Stale
    return seat


def play(change: Change, actor: User, choose: Callable[[SessionView], Action | Plan], ticket: Ticket) -> None:
    """Play the action, or leave the plan, that `choose` reads from the actor's view."""
    check(change, actor, ticket)
    chosen = choose(view_of(change, actor.discord_id))
    if isinstance(chosen, Action):
        act(change, actor, chosen, ticket)
    else:
        leave_plan(change, actor, chosen, ticket)


def act(change: Change, actor: User, action: Action, ticket: Ticket = Ticket()) -> None:
    seat, session = check(change, actor, ticket), change.session
    access.require_unpaused(session)
    step = change.table.apply(seat, action)
    seating.arrive(change, seat)
    undo.before_step(change, seat)
    clock = next((clock for clock in session.clocks_on(seat) if action.is_for(clock.decision)), None)
    record(change, step, took=change.now - clock.since if clock and clock.fresh else None)
    reliability.note_answer(change, clock)
    if clock:
        clock.fresh, clock.ping_at = False, None
    if clock and clock.decision.blocks:
        change.orders(seat).acknowledge()
        if action.closes:
            session.seats[seat].last_step = session.steps
            _top_up(change, seat)
    play_on(change)


def leave_plan(change: Change, actor: User, plan: Plan, ticket: Ticket = Ticket()) -> None:
    seat = check(change, actor, ticket)
    change.orders(seat).leave(plan)
    _top_up(change, seat)
    delegate(change, seat)


def _top_up(change: Change, seat: Seat) -> None:
    if change.session.requires_plans:
        change.game.top_up(change.table.view(seat), seat, change.orders(seat))


def delegate(change: Change, seat: Seat) -> None:
    """Play on with the plan or order that a user has just left."""
    seating.arrive(change, seat)
    waiting = change.table.blocking(seat)
    play_on(change)
    if waiting is None or waiting in change.table.decisions:
        return
    entries, clock = change.log.entries, change.session.clock_for(waiting.id)
    reliability.note_answer(change, clock)
    for entry in takewhile(lambda entry: entry.seat == seat, entries):
        change.session.seats[seat].last_step = entry.number
    if clock and clock.fresh and entries[0].seat == seat:
        entries[0] = entries[0]._replace(took=change.now - clock.since)
