"""Plays whatever needs no user: pilots' seats, absent users' seats, plans and orders."""

from bot.referee.change import Change
from bot.referee.presence import active_seats, is_absent
from bot.referee.recording import record
from games import autoplay
from games.ace import ACE
from games.autoplay import Crew
from games.jobs import Question
from games.model import Action, Decision
from games.orders import CAPTAIN

TURNS_AT_ONCE = 50
"""Automatic play stops here and a timer carries on, so that one change stays small."""


def crews(change: Change) -> list[Crew]:
    """Return who answers for each seat."""
    session = change.session
    # With everyone absent the captain would finish the game alone, so it waits for them instead.
    covers = session.format.captain_covers and not all(is_absent(change, s) for s in active_seats(change))
    if session.tournament:
        # A round waits for nobody.
        covers = session.format.captain_covers or session.tournament.played_out
    found = []
    for number, seat in enumerate(session.seats):
        if not seat.playing:
            found.append(Crew(seat.pilot or CAPTAIN, thinks_elsewhere=seat.pilot == ACE))
        elif seat.resigns_at is not None:
            found.append(Crew(frozen=True))
        elif covers and is_absent(change, number):
            found.append(Crew(CAPTAIN, change.orders(number), covering=True))
        else:
            found.append(Crew(orders=change.orders(number)))
    return found


def play_on(change: Change) -> None:
    if change.session.status != "playing":
        return
    table = change.table
    stop = table.state.turn + TURNS_AT_ONCE
    for step in autoplay.advance(table, crews(change), change.session.config.pace, change.rng, TURNS_AT_ONCE):
        record(change, step)
    change.progress.carry_on = table.state.turn >= stop and not table.state.over
    change.progress.thinking = _aces_decision(change) is not None


def next_question(change: Change) -> Question | None:
    """Return what an ace has to think about, if anything."""
    waiting = change.progress.thinking and change.session.status == "playing"
    decision = _aces_decision(change) if waiting else None
    return decision and question_for(change, decision)


def question_for(change: Change, decision: Decision) -> Question:
    session = change.session
    view, seed = change.table.view(decision.seat), f"{session.id}:{session.steps}"
    return Question(session.game_id, session.rules_version, view, decision, seed)


def answer(change: Change, question: Question, action: Action | None) -> None:
    """Play an ace's action, or the captain's if there is none. One for an earlier position is dropped."""
    table, decision = change.table, question.decision
    is_open = change.session.status == "playing" and decision in table.decisions
    if is_open and table.view(decision.seat) == question.view:
        action = action or autoplay.fly(table, decision, CAPTAIN, change.rng)
        record(change, table.apply(decision.seat, action, "pilot"))
        if not decision.blocks:
            # Whoever made the offer or opened the auction is waiting to hear.
            change.draft.board_due = True
    play_on(change)


def holds_board(change: Change, *, asks_user: bool) -> bool:
    """Return whether the next board waits for an ace, so that a run of pilots' turns is still one post."""
    session, progress, draft = change.session, change.progress, change.draft
    draft.board_due = draft.board_due or progress.board_held
    alone = not (draft.notes or draft.held_board or asks_user)
    holds = progress.thinking and alone and session.status == "playing" and session.format.shows_play
    progress.board_held = holds and draft.board_due
    return holds


def _aces_decision(change: Change) -> Decision | None:
    """Return an ace's open decision, offers and bids first."""
    seats = change.session.seats
    waiting = [d for d in change.table.decisions if seats[d.seat].pilot == ACE and not d.held]
    return min(waiting, key=lambda decision: decision.blocks, default=None)
