"""The checkpoint before a user's run of steps, and going back to it."""

from bot.model.actors import User
from bot.referee import access
from bot.referee.change import Change
from bot.referee.draft import name
from games.formatting import lazy_list
from games.language import lazy, tr
from games.model import Refusal, Seat
from games.table import Step, Table

TIME_TO_REDO = 10 * 60
"""The fewest seconds that a decision's first undo leaves on its clock."""


def before_step(change: Change, seat: Seat) -> None:
    """Take a checkpoint, unless this user's last steps already have one."""
    session, progress = change.session, change.progress
    if change.game.undoable and (not progress.undo or progress.undo[0] != seat):
        progress.undo, change.secrets.checkpoint = (seat, session.steps), change.secrets.snapshot
        progress.undo_actions = []
        progress.undo_clocks = [clock.model_copy() for clock in session.clocks_on(seat)]


def after_step(change: Change, step: Step) -> None:
    """Drop the checkpoint if the step cannot be taken back, or is someone else's."""
    checkpoint = change.progress.undo
    if step.by != "person" or step.final or (checkpoint and checkpoint[0] != step.seat):
        drop_checkpoint(change)
    elif checkpoint and step.action:
        change.progress.undo_actions.append(step.action.type)


def drop_checkpoint(change: Change) -> None:
    change.progress.undo = change.secrets.checkpoint = None
    change.progress.undo_clocks, change.progress.undo_actions = [], []


def undo(change: Change, actor: User) -> None:
    """Take back all of one's own steps since the last die, card or other player's action."""
    session, progress = change.session, change.progress
    seat, later = access.seat_of(session, actor), change.table
    if not progress.undo or progress.undo[0] != seat or change.secrets.checkpoint is None:
        raise Refusal(
            tr(
                "There is nothing to undo. You can take back only your own steps, and never past a "
                "die, a card or another player's action."
            )
        )
    access.require_unpaused(session)
    if any(clock.had_grace and clock.deadline <= change.now for clock in progress.undo_clocks):
        raise Refusal(tr("It is too late to undo that: the time for that decision has run out."))
    length = progress.undo[1]
    table = change.use(Table.load(change.game, change.secrets.checkpoint, change.secrets.seed))
    table.replace(later)
    if sum(step.number > length for step in progress.unposted) < session.steps - length:
        undone = list(dict.fromkeys(change.game.past_tenses[type_] for type_ in progress.undo_actions))
        if undone:
            change.draft.note(
                # Translators: {steps} is a list of what the player had done, such as "leased a jet".
                lazy(
                    "↩️ {player} took back their last steps: {steps}.",
                    player=name(seat),
                    steps=lazy_list(undone),
                )
            )
        else:
            change.draft.note(lazy("↩️ {player} took back their last steps.", player=name(seat)))
    progress.unposted = [step for step in progress.unposted if step.number <= length]
    change.log.cut_to = session.steps = length
    session.seats[seat].last_step = min(session.seats[seat].last_step, length)
    change.present = seat
    change.draft.board_due = table.state.turn != later.state.turn
    _restore_clocks(change, seat)
    drop_checkpoint(change)


def _restore_clocks(change: Change, seat: Seat) -> None:
    """Put the old clocks back. New ones would let playing and undoing hold a game up for ever."""
    progress = change.progress
    for clock in progress.undo_clocks:
        if not clock.had_grace:
            grace = min(TIME_TO_REDO, change.session.config.allowance)
            clock.deadline, clock.had_grace = max(clock.deadline, change.now + grace), True
        clock.fresh, clock.ping_at = False, None
        if clock.remind_at is not None and clock.remind_at <= change.now:
            clock.remind_at = None
    others = [clock for clock in progress.clocks if clock.decision.seat != seat]
    progress.clocks = [*others, *progress.undo_clocks]
    reopened = {decision._replace(id=0): decision for decision in change.table.decisions}
    for clock in progress.clocks:
        clock.decision = reopened.get(clock.decision._replace(id=0), clock.decision)
