"""Decides which decisions count towards a user's reliability."""

from bot.model.clocks import Clock
from bot.referee.change import Change


def note_answer(change: Change, clock: Clock | None) -> None:
    """Count the first answer to a turn that someone else handed over, so that one visit counts once."""
    if clock and clock.fresh and clock.decision.blocks:
        _note(change, clock, in_time=True)


def note_miss(change: Change, clock: Clock) -> None:
    _note(change, clock, in_time=False)


def has_company(change: Change) -> bool:
    """Return whether more than one user is playing. Against pilots alone, nobody is kept waiting."""
    return sum(seat.playing for seat in change.session.seats) > 1


def _note(change: Change, clock: Clock, *, in_time: bool) -> None:
    if has_company(change) and (player_id := change.session.seats[clock.decision.seat].player_id):
        change.timeliness.append((player_id, in_time))
