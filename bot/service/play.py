"""What a player does in a running game."""

from itertools import takewhile
from typing import NamedTuple

from bot.service import seating
from bot.service.sitting import Sitting, name
from bot.store.records import Person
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


def check(sitting: Sitting, person: Person, ticket: Ticket) -> Seat:
    """The seat of a person whose control is still good."""
    if sitting.game.private and sitting.session.status == "over" and ticket != Ticket():
        # Its player may never have seen the result, which the answer to a stale control shows.
        raise Stale
    seat, table = sitting.seat_of(person), sitting.table
    if ticket.decision is not None:
        decision = next((d for d in table.decisions if d.id == ticket.decision), None)
        if decision is None:
            raise Stale
        if decision.seat != seat:
            raise NotYourTurn
    if ticket.acts is not None and ticket.acts != table.acts[seat]:
        raise Stale
    return seat


def act(sitting: Sitting, person: Person, action: Action, ticket: Ticket = Ticket()) -> None:
    seat, session, progress = check(sitting, person, ticket), sitting.session, sitting.progress
    _require_unpaused(sitting)
    step = sitting.table.apply(seat, action)
    seating.arrive(sitting, seat)
    if sitting.game.undoable and (not progress.undo or progress.undo[0] != seat):
        progress.undo, sitting.vault.checkpoint = (seat, session.steps), sitting.vault.snapshot
        progress.undo_waits = [wait.model_copy() for wait in progress.waits if wait.decision.seat == seat]
    wait = next((w for w in progress.waits if w.decision.seat == seat and action.is_for(w.decision)), None)
    sitting.record(step, took=sitting.now - wait.since if wait and wait.fresh else None)
    if wait:
        wait.fresh, wait.ping_at = False, None
    if wait and wait.decision.blocks:
        sitting.orders(seat).acknowledge()
        if action.closes:
            session.seats[seat].last_step = session.steps
    sitting.play_on()


def leave_plan(sitting: Sitting, person: Person, plan: Plan, ticket: Ticket = Ticket()) -> None:
    seat = check(sitting, person, ticket)
    sitting.orders(seat).leave(plan)
    delegate(sitting, seat)


def delegate(sitting: Sitting, seat: Seat) -> None:
    """Play on with the plan or order that a person has just left."""
    seating.arrive(sitting, seat)
    waiting = sitting.table.blocking(seat)
    sitting.play_on()
    if waiting and waiting not in sitting.table.decisions:
        for entry in takewhile(lambda entry: entry.seat == seat, sitting.entries):
            sitting.session.seats[seat].last_step = entry.number


def undo(sitting: Sitting, person: Person) -> None:
    """Take back all of one's own steps since the last die, card or other player's action."""
    seat, later, session, progress = sitting.seat_of(person), sitting.table, sitting.session, sitting.progress
    if not progress.undo or progress.undo[0] != seat or sitting.vault.checkpoint is None:
        raise Refusal(
            "There is nothing to undo. You can take back only your own steps, and never past a die, a card"
            " or another player's action."
        )
    _require_unpaused(sitting)
    length, own = progress.undo[1], progress.undo_waits
    table = Table.load(sitting.game, sitting.vault.checkpoint, sitting.vault.seed)
    table.replace(later)
    sitting.use(table)
    if sum(step.number > length for step in progress.untold) < session.steps - length:
        sitting.note(f"↩️ {name(seat)} took back their last steps.")
    progress.untold = [step for step in progress.untold if step.number <= length]
    sitting.cut_log_to = session.steps = length
    session.seats[seat].last_step = min(session.seats[seat].last_step, length)
    sitting.forget_checkpoint()
    sitting.actor = seat
    sitting.board_due = table.state.turn != later.state.turn
    # The old clocks run on, or playing and undoing could hold a game up for ever.
    for wait in own:
        wait.deadline = max(wait.deadline, sitting.now + min(TIME_TO_REDO, session.config.allowance))
        wait.fresh, wait.ping_at = False, None
        if wait.remind_at is not None and wait.remind_at <= sitting.now:
            wait.remind_at = None
    progress.waits = [*(wait for wait in progress.waits if wait.decision.seat != seat), *own]
    for wait in progress.waits:
        wait.decision = next((d for d in table.decisions if d[1:] == wait.decision[1:]), wait.decision)


def show_board(sitting: Sitting) -> None:
    """Post the position and its controls again."""
    sitting.require_running()
    sitting.use(sitting.table)
    sitting.board_due = True


def _require_unpaused(sitting: Sitting) -> None:
    """A game that paused because nobody was playing is woken by any move."""
    if sitting.session.status == "paused" and not sitting.progress.silent:
        raise Refusal("This game is paused. `/game resume` starts it again.")
