"""The two limits on a tournament table's clocks: the end of the round, and each user's share of it."""

from collections.abc import Sequence

from bot.model.rounds import RoundTerms, time_lost
from bot.model.session import Session
from bot.referee.time import calendar

Period = tuple[float, float]


def catch_up(session: Session, outages: Sequence[Period], stoppages: Sequence[Period], now: float) -> None:
    """Move the round's end for outages, and run down the time of those whom the table has waited for."""
    terms = session.tournament
    if terms is None or session.status == "over":
        return
    if lost := time_lost(outages, terms.credited, terms.length):
        move_end(session, terms, terms.ends_at + lost, now)
    waited, counted_to = 0.0, terms.counted_to
    for began, ended in [*sorted(stoppages), (now, now)]:
        waited += max(0, began - counted_to)
        counted_to = max(counted_to, ended)
    for seat in terms.awaited:
        terms.time_left[seat] -= waited
    terms.counted_to = now


def move_end(session: Session, terms: RoundTerms, ends_at: float, now: float) -> None:
    """Give the round a new end, and a whole allowance to each clock that the old one cut short."""
    for clock in session.progress.clocks:
        if clock.deadline >= terms.ends_at:
            clock.deadline = calendar.after(clock.calendar, now, session.config.allowance)
    terms.ends_at, terms.credited = ends_at, now


def apply(session: Session, now: float, reminder_share: float) -> None:
    """Note whom the table waits for, and hold their deadlines within both limits."""
    terms, running = session.tournament, session.progress.clocks
    if terms is None:
        return
    if session.format.shared_deadline:
        for clock in running:
            clock.deadline, clock.remind_at = terms.ends_at, None
        return
    holding = [clock for clock in running if clock.decision.blocks] or running
    terms.awaited = sorted({clock.decision.seat for clock in holding})
    for clock in running:
        share = terms.time_left[clock.decision.seat] if clock in holding else terms.length
        limit = min(terms.ends_at, now + share)
        clock.deadline = min(clock.deadline, limit)
        if clock.remind_at is not None and clock.remind_at >= limit:
            clock.remind_at = now + (limit - now) * reminder_share
