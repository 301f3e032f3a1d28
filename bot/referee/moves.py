"""What a player does in a running game."""

from itertools import takewhile
from typing import NamedTuple

from bot.model.session import User
from bot.referee import seating
from bot.referee.change import Change, name
from games.model import Action, NotYourTurn, Refusal, Seat
from games.orders import Plan
from games.table import Table

TIME_TO_REDO = 10 * 60
"""The fewest seconds that an undo leaves on the clock."""


class Ticket(NamedTuple):
    """What a control was drawn for. A typed command has neither part."""

    decision: int | None = None
    acts: int | None = None


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That control is out of date, so nothing has changed.")


def check(change: Change, user: User, ticket: Ticket) -> Seat:
    """The seat of a person whose control is still good."""
    if change.game.private and change.session.status == "over" and ticket != Ticket():
        # Its player may never have seen the result, which the answer to a stale control shows.
        raise Stale
    seat, table = change.seat_of(user), change.table
    if ticket.decision is not None:
        decision = next((d for d in table.decisions if d.id == ticket.decision), None)
        if decision is None:
            raise Stale
        if decision.seat != seat:
            raise NotYourTurn
    if ticket.acts is not None and ticket.acts != table.acts[seat]:
        raise Stale
    return seat


def act(change: Change, user: User, action: Action, ticket: Ticket = Ticket()) -> None:
    seat, session, progress = check(change, user, ticket), change.session, change.progress
    _require_unpaused(change)
    step = change.table.apply(seat, action)
    seating.arrive(change, seat)
    if change.game.undoable and (not progress.undo or progress.undo[0] != seat):
        progress.undo, change.secrets.checkpoint = (seat, session.steps), change.secrets.snapshot
        progress.undo_clocks = [wait.model_copy() for wait in progress.clocks if wait.decision.seat == seat]
    wait = next((w for w in progress.clocks if w.decision.seat == seat and action.is_for(w.decision)), None)
    change.record(step, took=change.now - wait.since if wait and wait.fresh else None)
    if wait:
        wait.fresh, wait.ping_at = False, None
    if wait and wait.decision.blocks:
        change.orders(seat).acknowledge()
        if action.closes:
            session.seats[seat].last_step = session.steps
    change.play_on()


def leave_plan(change: Change, user: User, plan: Plan, ticket: Ticket = Ticket()) -> None:
    seat = check(change, user, ticket)
    change.orders(seat).leave(plan)
    delegate(change, seat)


def delegate(change: Change, seat: Seat) -> None:
    """Play on with the plan or order that a person has just left."""
    seating.arrive(change, seat)
    waiting = change.table.blocking(seat)
    change.play_on()
    if waiting and waiting not in change.table.decisions:
        for entry in takewhile(lambda entry: entry.seat == seat, change.entries):
            change.session.seats[seat].last_step = entry.number


def undo(change: Change, user: User) -> None:
    """Take back all of one's own steps since the last die, card or other player's action."""
    seat, later, session, progress = change.seat_of(user), change.table, change.session, change.progress
    if not progress.undo or progress.undo[0] != seat or change.secrets.checkpoint is None:
        raise Refusal(
            "There is nothing to undo. You can take back only your own steps, and never past a die, a card"
            " or another player's action."
        )
    _require_unpaused(change)
    length, own = progress.undo[1], progress.undo_clocks
    table = Table.load(change.game, change.secrets.checkpoint, change.secrets.seed)
    table.replace(later)
    change.use(table)
    if sum(step.number > length for step in progress.unposted) < session.steps - length:
        change.note(f"↩️ {name(seat)} took back their last steps.")
    progress.unposted = [step for step in progress.unposted if step.number <= length]
    change.cut_log_to = session.steps = length
    session.seats[seat].last_step = min(session.seats[seat].last_step, length)
    change.forget_checkpoint()
    change.actor = seat
    change.board_due = table.state.turn != later.state.turn
    # The old clocks run on, or playing and undoing could hold a game up for ever.
    for wait in own:
        wait.deadline = max(wait.deadline, change.now + min(TIME_TO_REDO, session.config.allowance))
        wait.fresh, wait.ping_at = False, None
        if wait.remind_at is not None and wait.remind_at <= change.now:
            wait.remind_at = None
    progress.clocks = [*(wait for wait in progress.clocks if wait.decision.seat != seat), *own]
    for wait in progress.clocks:
        wait.decision = next((d for d in table.decisions if d[1:] == wait.decision[1:]), wait.decision)


def show_board(change: Change) -> None:
    """Post the position and its controls again."""
    change.require_running()
    change.use(change.table)
    change.board_due = True


def _require_unpaused(change: Change) -> None:
    """A game that paused because nobody was playing is woken by any move."""
    if change.session.status == "paused" and not change.progress.silent:
        raise Refusal("This game is paused. `/game resume` starts it again.")
