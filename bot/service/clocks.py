"""The clocks on people's decisions: starting them, and giving back time that should not count."""

from collections.abc import Sequence

from bot.service import calendar
from bot.store.records import Calendar, Session, Wait
from games.model import Decision

REMINDER_SHARE = 0.75
"""The one reminder comes when this much of the time has gone."""
LATE_POST = 15
"""A post still undelivered after this many seconds stops its game's clocks."""


def calendar_for(session: Session, decision: Decision) -> Calendar:
    if session.config.pace == "live":
        return Calendar()
    preferences = session.seats[decision.seat].preferences
    # An offer or an auction cannot wait a fortnight for one of its recipients.
    away = preferences.away if decision.blocks else None
    return Calendar(zone=preferences.zone, quiet=preferences.quiet, away=away and (away.began, away.until))


def start(session: Session, decision: Decision, now: float) -> Wait:
    own, allowance = calendar_for(session, decision), session.config.allowance
    return Wait(
        decision=decision,
        since=now,
        credited=now,
        calendar=own,
        deadline=calendar.after(own, now, allowance),
        remind_at=calendar.after(own, now, allowance * REMINDER_SHARE),
    )


def credit(session: Session, began: float, ended: float) -> None:
    """Stop every clock from `began` to `ended`. No moment is credited twice."""
    for wait in session.progress.waits:
        if ended > wait.credited:
            _move(wait, max(began, wait.credited), ended, wait.calendar)
            wait.credited = ended


def catch_up(session: Session, outages: Sequence[tuple[float, float]], now: float) -> None:
    """Account for what happened since the game was last saved: stoppages, and changed preferences."""
    stoppages = list(outages)
    if session.progress.paused_at is not None:
        stoppages.append((session.progress.paused_at, now))
    if session.unposted_since is not None and now - session.unposted_since > LATE_POST:
        stoppages.append((session.unposted_since, now))
    for began, ended in sorted(stoppages):
        credit(session, began, ended)
    for wait in session.progress.waits:
        wanted = calendar_for(session, wait.decision)
        if wait.calendar.quiet:
            # Otherwise moving one's quiet hours twice a day would stop the clock for good.
            wanted.zone, wanted.quiet = wait.calendar.zone, wait.calendar.quiet
        if wanted != wait.calendar and wait.deadline > now:
            _move(wait, now, now, wanted)


def _move(wait: Wait, stopped: float, restarted: float, new: Calendar) -> None:
    def moved(moment: float) -> float:
        return calendar.after(new, restarted, calendar.between(wait.calendar, stopped, moment))

    wait.deadline = moved(wait.deadline)
    if wait.remind_at is not None:
        wait.remind_at = moved(wait.remind_at)
    if wait.ping_at is not None:
        wait.ping_at = calendar.after(new, restarted, 0)
    wait.calendar = new
