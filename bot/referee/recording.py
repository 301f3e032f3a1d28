"""Logs each step, and passes it on to be posted."""

import zlib

from pydantic_core import to_json

from bot.model.log import LogEntry, StepSummary
from bot.model.posts import Post
from bot.referee import undo
from bot.referee.change import Change
from bot.referee.presence import active_seats
from games.model import sole_leader
from games.table import Step, dump_view, visible


def record(change: Change, step: Step, took: float | None = None) -> None:
    """Log a step that has just been applied to the table."""
    session, log = change.session, change.log
    ends_turn = step.turn > log.turn or step.by == "start" or change.table.state.over
    turns, log.turn = step.turn - log.turn, step.turn
    session.steps += 1
    events = change.game.event_codec.dump_json(step.events).decode()
    action = step.action.model_dump_json(exclude_none=True) if step.action else None
    view, scores = _position(change) if ends_turn else (None, None)
    stored_scores = to_json(scores).decode() if scores else None
    logged = (action, events, to_json(step.draws).decode(), stored_scores, view and zlib.compress(view))
    log.entries.append(LogEntry(session.steps, step.seat, step.by, step.turn, change.now, took, *logged))
    if change.present is not None and not change.draft.board_due:
        log.own_events += visible(step.events, change.present)
    undo.after_step(change, step)
    if session.format.has_channel:
        action_type = step.action.type if step.action else ""
        # Steps inside a decision, such as borrowing, are left for the turn's own post.
        if step.action and (step.action.closes or not step.action.answers):
            change.draft.board_outdated = True
        led = change.progress.leader
        change.draft.add_step(StepSummary(session.steps, step.seat, step.by, action_type, events, turns, led))
        if scores and (leader := sole_leader(scores)) is not None:
            change.progress.leader = leader
        if view and (session.format.shows_play or step.by == "start"):
            _show_board(change, view)


def _position(change: Change) -> tuple[bytes, list[int | None] | None]:
    """Return the view and the scores to log at the end of a turn."""
    game, table = change.game, change.table
    if not change.session.format.shows_play:
        # The public sees nothing of such a game, so a replay filters the state for its reader instead.
        return dump_view(game, table.state), None
    public = table.view()
    return dump_view(game, public), [standing.score for standing in game.standings(public)]


def _show_board(change: Change, view: bytes) -> None:
    session, draft = change.session, change.draft
    draft.board_due = True
    every_turn = session.config.pace == "live" or session.config.every_board
    if every_turn and session.format.shows_play and active_seats(change):
        draft.held_board = Post(
            kind="turn",
            steps=session.progress.unposted,
            notes=draft.notes,
            view=view.decode(),
            decisions=change.table.decisions,
        )
